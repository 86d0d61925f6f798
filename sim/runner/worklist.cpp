#include "sim/runner/worklist.hpp"

namespace muster {

Worklist::Worklist(std::deque<Slice> slices, int takers, Sink sink)
    : waiting_(std::move(slices)), takers_(takers), sink_(std::move(sink)) {
    std::erase_if(waiting_, [](const Slice& slice) { return slice.pairs.size() <= 0; });
    for (const Slice& slice : waiting_) pairs_waiting_ += slice.pairs.size();
}

std::optional<Slice> Worklist::take(Count pairs) {
    const std::scoped_lock lock(mutex_);
    if (waiting_.empty()) return std::nullopt;
    Slice& next = waiting_.front();
    const Count size = std::min({pairs, next.pairs.size(), 1 + pairs_waiting_ / (2 * takers_)});
    const Slice taken{next.job, {next.pairs.first, next.pairs.first + size}};
    next.pairs.first += size;
    pairs_waiting_ -= size;
    if (next.pairs.size() == 0) waiting_.pop_front();
    return taken;
}

void Worklist::finish(const Slice& slice, const Tally& tally) {
    const std::scoped_lock lock(mutex_);
    sink_(slice, tally);
}

} // namespace muster
