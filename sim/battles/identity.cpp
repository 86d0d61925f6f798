#include "sim/battles/identity.hpp"

#include "sim/battles/runner.hpp"
#include "sim/inputs/inputs.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

std::string shown(const StudyTerms& study, const std::string& label) {
    const auto found = study.terms.find(label);
    return found == study.terms.end() ? "none" : "'" + clean(found->second) + "'";
}

/// Look-ahead is left out: it is slow, and calculates with the same code as the others.
std::uint64_t sample_of_play(const System& system) {
    const BenchCase standard = system.bench_cases().front();
    const auto job = [&](const Names& commanders, Count pairs) {
        const InputNames names{standard.catalogue, {standard.list}, {}, commanders};
        const Inputs inputs{gather(names, std::make_shared<Documents>())};
        return Job{inputs.matchup(0, 0), 1, {0, pairs}, Detail::full};
    };
    const std::vector<Job> jobs{job({}, 6), job({"rush", "random"}, 2)};
    std::uint64_t hash = 0;
    for (const Tally& tally : Runner{{}}.play(jobs)) hash = hash_of(tally.packed(), hash);
    return hash;
}

} // namespace

std::string StudyTerms::packed() const {
    Packer packer;
    for (const auto& [label, words] : terms) packer.text(label).text(words);
    return packer.bytes();
}

std::optional<std::string> StudyTerms::difference_from(std::string_view other) const {
    StudyTerms there;
    for (Unpacker unpacker{other}; !unpacker.done();) {
        const std::string label{unpacker.text()};
        there.terms[label] = unpacker.text();
    }
    auto all = terms;
    all.insert(there.terms.begin(), there.terms.end());
    Names differences;
    for (const auto& [label, words] : all) {
        if (shown(there, label) == shown(*this, label)) continue;
        differences.push_back(fmt::format("{}: {} there, {} here", clean(label),
                                          shown(there, label), shown(*this, label)));
    }
    return differences.empty() ? std::nullopt : std::optional{joined(differences, "; ")};
}

std::uint64_t build_fingerprint() {
    static const std::uint64_t fingerprint = [] {
        std::uint64_t hash = hash_of(source_digest());
        for (const System* system : systems()) hash = subkey(hash, sample_of_play(*system));
        return hash;
    }();
    return fingerprint;
}

} // namespace muster
