#pragma once

#include "sim/statistics/estimate.hpp"

#include <span>

// Intervals for whatever is worked out from scores that share seeds, and so share their errors.
namespace muster {

/// A figure from all the pairs, and again with each group of pairs left out in turn.
struct Replicated {
    static constexpr int whole = group_count; ///< the place of the figure from all the pairs

    std::array<double, group_count + 1> values{};
    Count pairs = 0; ///< the fewest behind any score that it comes from

    double value() const { return values[whole]; }
    /// `verdicts` widens the interval so that so many hold at once. `span` is the range of the
    /// figure, from which the interval gets some width even if every pair went alike.
    Estimate estimate(double span = 1, std::int64_t verdicts = 1) const;
    Replicated operator-(const Replicated& other) const;
};

/// The first list's score, averaged over grouped tallies with equal weight.
Replicated replicated_score(std::span<const Tally> tallies);

/// The same as an estimate, whose interval covers the dice alone. For one tally it is `score_of`.
Estimate sampled_score(std::span<const Tally> tallies, std::int64_t verdicts = 1);
/// The same, but for practised match-ups the interval covers `practice_variance` too.
Estimate mean_score(std::span<const Tally> tallies, std::int64_t verdicts = 1);

/// How far the score moved from `before` to `after`. Exactly zero if every battle went alike. Its
/// interval allows for practice only where the two were practised apart.
Estimate change_of(std::span<const Tally> before, std::span<const Tally> after,
                   std::int64_t verdicts = 1);

/// Whether over half of all their battles were drawn.
bool mostly_draws(std::span<const Tally> tallies);

} // namespace muster
