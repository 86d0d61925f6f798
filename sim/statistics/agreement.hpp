#pragma once

#include "core/dice.hpp"
#include "sim/statistics/estimate.hpp"

// Whether a few real results could have come from the distributions that a simulation gives.
namespace muster {

/// One measure of a game, for each side.
using SideValues = std::array<double, 2>;

/// How often the simulation gave each value, in one kind of game.
using Frequencies = std::vector<std::pair<SideValues, Count>>;

struct ObservedGame {
    std::size_t kind = 0;
    SideValues values{};
};

/// Some of the games, each with the weights by which its two values count.
using GameGroup = std::vector<std::pair<std::size_t, SideValues>>;

/// A group's means for one game.
struct GroupGap {
    double observed = 0;
    double predicted = 0;
    double error = 0;    ///< the standard error of their difference, if the simulation is right
    double surprise = 0; ///< its squared z-score, less a penalty for a group of few of the games

    Estimate gap() const;
};

struct Agreement {
    std::vector<GroupGap> groups;
    std::size_t worst = 0; ///< the group of most surprise
    /// How often results drawn from the simulation itself have a group as surprising.
    double p_value = 1;
};

/// A Monte Carlo test of the largest gap, which allows for the number of groups and their overlap,
/// and for the simulation's own error. No group may be empty.
Agreement test_agreement(const std::vector<Frequencies>& kinds,
                         const std::vector<ObservedGame>& games,
                         const std::vector<GameGroup>& groups, Generator generator);

} // namespace muster
