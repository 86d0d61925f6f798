#pragma once

#include "sim/battles/job.hpp"

#include <map>

namespace muster {

/// Pairs that have been played, and their tally.
struct CompletedRange {
    PairRange pairs;
    Tally tally;
};

/// One job's finished pairs. Ranges that meet are joined, so that they stay few.
class CompletedRanges {
public:
    void add(PairRange pairs, const Tally& tally);
    /// By their first pairs.
    const std::map<Count, CompletedRange>& ranges() const { return ranges_; }

private:
    std::map<Count, CompletedRange> ranges_;
};

} // namespace muster
