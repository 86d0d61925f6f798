#pragma once

#include "sim/runner/job.hpp"

#include <map>

namespace muster {

/// Pairs that have been played, and their tally.
struct Stretch {
    PairRange pairs;
    Tally tally;
};

/// One job's finished pairs. Stretches that meet are joined, so that they stay few.
class Finished {
public:
    void add(PairRange pairs, const Tally& tally);
    /// By their first pairs.
    const std::map<Count, Stretch>& stretches() const { return stretches_; }

private:
    std::map<Count, Stretch> stretches_;
};

} // namespace muster
