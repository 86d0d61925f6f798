#pragma once

#include "sim/lists/pricing/priced_armies.hpp"
#include "sim/statistics/sampling.hpp"

namespace muster {

/// A match-up of two made-up lists, and how it went.
struct DrawnBattles {
    PerSide<List> lists;
    Sums result; ///< the first list's half-points
    int set = 0; ///< of the commanders' weights, which plays all its pairs

    double score() const {
        return static_cast<double>(result.sum) / static_cast<double>(4 * result.pairs);
    }
};

/// Any number of threads may call it. It is called again if it gives nothing.
using PairDraw = std::function<std::optional<PerSide<List>>(Generator&)>;

/// Draws match-ups, each in any one of the scenarios, and plays so many pairs of each. Those that
/// could not be drawn or played are left out.
std::vector<DrawnBattles> play_drawn(const PairDraw& draw, const PricedArmies& armies,
                                     BattleBudget budget, Count pairs_each, Runner& runner);

} // namespace muster
