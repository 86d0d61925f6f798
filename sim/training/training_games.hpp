#pragma once

#include "sim/lists/random_matchups.hpp"

namespace muster {

/// A match-up in which both battles of a pair have the same seats.
struct TrainingGame {
    /// `led_by` has the place of each side's learner, or nothing where its commander stays as he
    /// is.
    TrainingGame(Matchup played, PerSide<std::optional<int>> led_by);

    Matchup matchup;
    PerSide<std::optional<int>> learners;
    PerSide<FeatureSummary> features;
};

/// Gives the game for a sample. Any number of threads may call it.
using DrawGame = std::function<TrainingGame(Generator&)>;

/// The match-ups under these commanders, each from every seat that its first list takes.
std::vector<TrainingGame> games_of(std::span<const Matchup> matchups,
                                   PerSide<std::optional<int>> learners,
                                   const PerSide<std::shared_ptr<const Commander>>& commanders);

/// Random lists to train a commander on. Any number of threads may draw.
class TrainingLists {
public:
    /// Of the catalogue or, given `variations` above 0, of so many random variations of it. Half
    /// are `of_parts` too, if that is asked for, and the rest are of named troops.
    TrainingLists(const Inputs& inputs, int variations, bool of_parts, std::uint64_t seed);

    /// Two lists, which swap seats. Throws `InputError` if the catalogue makes no legal pair.
    Matchup draw(Generator& generator) const;
    /// The same as a game, in which one learner leads both sides.
    TrainingGame draw_game(Generator& generator) const { return {draw(generator), {0, 0}}; }

private:
    std::vector<RandomMatchups> sources_;
};

} // namespace muster
