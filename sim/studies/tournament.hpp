#pragma once

#include "sim/statistics/standings.hpp"
#include "sim/studies/duel.hpp"
#include "sim/training/practice.hpp"

namespace muster {

/// All the lists against each other under one commander in one scenario. Each match-up has pairs
/// of its own, so that their battles can be pooled.
struct Tournament {
    std::string name; ///< the scenario's, or the setting that makes it differ
    std::shared_ptr<const Scenario> scenario;
    Count battles = 0;
    Standings standings;
    Character character;
    /// For each of the vocabulary's abilities, its uses by both sides in an average battle.
    std::vector<double> ability_uses;
    std::optional<CommanderRange> seat_range; ///< of the first seat's score
    std::optional<CommanderRange> initiative_range;
    std::optional<CommanderRange> draws_range;
};

/// All the match-ups share the battles. Their commanders have practised the same match-ups of
/// `baseline`.
Tournament play_tournament(const Inputs& inputs, int scenario, const Sampling& sampling,
                           Count battles, const Practice& practice, const Inputs& baseline);

} // namespace muster
