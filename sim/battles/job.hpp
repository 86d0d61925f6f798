#pragma once

#include "sim/battles/tally.hpp"
#include "sim/systems/system.hpp"

namespace muster {

/// Pairs by number, from `first` up to but not including `end`. Pair k is battles 2k and 2k + 1.
struct PairRange {
    Count first = 0;
    Count end = 0;

    Count size() const { return end - first; }
};

/// One match-up to be played over a range of pairs.
struct Job {
    Matchup matchup;
    std::uint64_t seed = 1;
    PairRange pairs;
    Detail detail = Detail::score;

    /// A hash of all but the range. Jobs of one series give the same tally for the same pairs.
    std::uint64_t series() const {
        return subkey(subkey(matchup.hash(), seed), static_cast<std::uint64_t>(detail));
    }
};

/// Part of a job.
struct Slice {
    std::size_t job = 0;
    PairRange pairs;
};

} // namespace muster
