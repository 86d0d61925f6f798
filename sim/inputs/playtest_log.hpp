#pragma once

#include "sim/inputs/inputs.hpp"

namespace muster {

/// A game that people played.
struct PlayedGame {
    PerSide<int> lists{}; ///< places among the inputs' lists
    int scenario = 0;
    Side winner = neither_side;
    PerSide<std::optional<int>> lost;
    std::optional<int> turns;
};

struct PlaytestLog {
    Inputs inputs; ///< with each list and scenario that the games name
    std::vector<PlayedGame> games;
};

/// Reads a sheet with a row for each game. The lists and scenarios that it names are looked for
/// beside it, and `names` has the scenario of the rows that give none.
PlaytestLog read_playtests(const std::string& file, InputNames names,
                           const std::shared_ptr<Documents>& documents);

} // namespace muster
