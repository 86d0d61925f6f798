#pragma once

#include "sim/lists/pricing/valuation.hpp"

// Battles that put a valuation's prices to the test, on seeds that its fit never saw.
namespace muster {

/// The player's lists that rely on an item, against those of his that lack it, at equal points.
struct PriceTrial {
    Estimate before;     ///< at its present price, with every other price as suggested
    Estimate after;      ///< at its suggested price
    bool raises = false; ///< the suggested price is the higher
    /// One of the first match-ups, in which the first list spends much on it.
    Matchup example;

    /// The lists are shown to be uneven in the way that the new price mends, and end nearer to
    /// even.
    bool supports() const;
    /// The new price is shown to leave them further from even.
    bool refutes() const;
};

/// Nothing, if no such match-ups could be played.
std::optional<PriceTrial> try_price(const Valuation& valuation, const Vector& suggested, int item,
                                    BattleBudget budget, Runner& runner);

/// The root mean square distance of true scores from 50%, over new match-ups of the player's lists
/// at equal points and these prices. The variance that the dice add is taken out. Nothing, if the
/// battles are too few.
std::optional<Estimate> imbalance_at(const Valuation& valuation, const Vector& prices,
                                     BattleBudget budget, Runner& runner);

} // namespace muster
