#include "sim/battles/completed_ranges.hpp"

namespace muster {

void CompletedRanges::add(PairRange pairs, const Tally& tally) {
    if (pairs.size() == 0) return;
    const auto next = ranges_.lower_bound(pairs.first);
    const bool follows =
        next != ranges_.begin() && std::prev(next)->second.pairs.end == pairs.first;
    CompletedRange& own = follows ? std::prev(next)->second : ranges_[pairs.first];
    own.pairs = {follows ? own.pairs.first : pairs.first, pairs.end};
    own.tally.merge(tally);
    if (next == ranges_.end() || next->first != pairs.end) return;
    own.pairs.end = next->second.pairs.end;
    own.tally.merge(next->second.tally);
    ranges_.erase(next);
}

} // namespace muster
