#pragma once

#include "sim/lists/pricing/imbalance.hpp"

namespace muster {

/// A set of prices, and the best lists at them.
struct PriceSolution {
    PriceMoves moves;
    GoalLists best;
    /// For each item, how much more imbalance there would be if its move alone were undone.
    Vector importance;
};

struct SolverTerms {
    PriceMoves fixed;   ///< the moves of the fixed items, and 0 for the others
    double penalty = 0; ///< the imbalance that a move must remove
    /// How firmly it keeps to the moves before, near which the model has seen battles.
    double damping = 0;
    double large_penalty = 0; ///< what a move of over a point and 5% must remove besides
};

/// The fewest whole-number moves that level the best lists, on the model alone. `now` has the best
/// lists at the present prices.
PriceSolution solve_prices(BestLists& lists, const PriceVariables& prices, const GoalLists& now,
                           const PriceMoves& before, const SolverTerms& terms);

/// The part of the imbalance among these best lists that a player would notice.
double noticeable_imbalance(const GoalLists& best, const BestLists& lists,
                            const PriceVariables& prices, const GoalLists& now);

} // namespace muster
