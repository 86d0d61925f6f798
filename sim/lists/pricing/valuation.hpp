#pragma once

#include "sim/lists/pricing/priced_items.hpp"
#include "sim/statistics/sampling.hpp"

// Playing random lists, to value their items and to measure how even a set of prices makes them.
namespace muster {

struct Valuation {
    std::vector<Observation> observations;
    ValueFit fit;
    /// Each item's fair value or, where there is none, its starting one.
    Vector values;
};

/// Plays rounds that double in size, each drawn at the values that the rounds before it gave.
/// A larger budget begins with the same battles as a smaller one.
Valuation value_items(PricedItems& priced, const Vector& start, BattleBudget budget,
                      Runner& runner);

/// The root mean square distance of true scores from 50%, over new match-ups at equal points and
/// these prices. The variance that the dice add is taken out. Nothing, if the battles are too few.
std::optional<Estimate> imbalance_at(PricedItems& priced, const Vector& prices, BattleBudget budget,
                                     Runner& runner);

/// Pairs of the items, where lists of the first did best against lists of the second beyond what
/// their values explain. The likeliest comes first.
std::vector<std::array<int, 2>> likely_counters(const PricedItems& priced,
                                                const Valuation& valuation);

} // namespace muster
