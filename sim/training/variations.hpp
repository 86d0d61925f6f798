#pragma once

#include "sim/training/practice.hpp"

// A variation of a match-up reuses the practice of its baseline, so that a small difference between
// the two is not lost among the differences between practices.
namespace muster {

/// Whether each match-up plays like the one in its place.
bool play_alike(const std::vector<Matchup>& a, const std::vector<Matchup>& b);

/// Whether a change in score is shown to be so large that the old practice may no longer suit.
bool moves_far(const Estimate& change);

/// The varied match-up, ready to play. It has a practice of its own if it has other lists,
/// commanders or seats than the baseline, or another scenario. That is `again`, if it is given.
Matchup practised_variation(const Matchup& varied, const Matchup& baseline,
                            const Practice& practice,
                            const std::optional<Practice>& again = std::nullopt);

/// If the tally shows that reused practice has moved far from the baseline's score, practises the
/// varied match-up itself, and plays the same pairs again.
void practise_again_if_far(const Matchup& varied, const Tally& baseline, Tally& tally,
                           std::uint64_t seed, const Practice& practice);

/// Match-ups as they were before practice, and their grouped or full tallies after it.
struct Baselines {
    std::vector<Matchup> matchups;
    std::vector<Tally> tallies;
};

/// Plays only those of the varied match-ups that play unlike their baselines. The others keep the
/// baselines' tallies. `again` is for those that need a practice of their own.
std::vector<Tally> play_variations(std::span<const Matchup> varied, const Baselines& baselines,
                                   const Sampling& sampling, const Practice& practice,
                                   const std::optional<Practice>& again = std::nullopt);

} // namespace muster
