#include "sim/battles/packing.hpp"
#include "sim/battles/tally.hpp"

namespace muster {
namespace {

constexpr std::uint64_t most_series = 256;
constexpr std::uint64_t most_counts = std::uint64_t{1} << 28U;

/// Most counts are 0, so each of the others is given with its distance from the one before.
void pack_counts(Packer& packer, const Counts& counts) {
    packer.number(counts.size());
    for (std::size_t at = 0, passed = 0; at < counts.size(); ++at) {
        if (counts[at] == 0) continue;
        packer.number(at + 1 - passed).number(counts[at]);
        passed = at + 1;
    }
    packer.number(0);
}

Counts unpack_counts(Unpacker& unpacker) {
    Counts counts(unpacker.below(most_counts));
    for (std::size_t passed = 0;;) {
        const std::size_t step = unpacker.below(counts.size() - passed + 1);
        if (step == 0) return counts;
        passed += step;
        counts[passed - 1] = static_cast<Count>(unpacker.number());
    }
}

} // namespace

std::string Tally::packed() const {
    Packer packer;
    for (const Count count : base_) packer.number(count);
    packer.word(signature_).number(series_.size());
    for (const Counts& counts : series_) pack_counts(packer, counts);
    pack_counts(packer, earliest_);
    return packer.bytes();
}

Tally Tally::unpacked(std::string_view bytes) {
    Unpacker unpacker{bytes};
    Tally tally;
    for (Count& count : tally.base_) count = static_cast<Count>(unpacker.number());
    tally.signature_ = unpacker.word();
    tally.series_.resize(unpacker.below(most_series));
    for (Counts& counts : tally.series_) counts = unpack_counts(unpacker);
    tally.earliest_ = unpack_counts(unpacker);
    return tally;
}

} // namespace muster
