#pragma once

#include "sim/lists/pricing/valuation.hpp"
#include "sim/studies/price.hpp"

namespace muster {

/// Battles among lists of units that are known by their parts.
struct PartBattles {
    std::vector<std::vector<int>> units;
    std::vector<Observation> observations;
    double slope = 1; ///< of the fit that values those units best

    /// Adds a valuation's battles. `parts_of` gives the parts of each of its compositions.
    void add(const ValueModel& model, const Valuation& valuation,
             const std::function<std::vector<int>(const Composition&)>& parts_of);
};

/// The catalogue's surcharges, and then any new ones that the battles call for. They are fitted
/// with the parts at these prices, so each is what is left for the pair to pay.
std::vector<Price> price_surcharges(const Catalogue& catalogue, const HeldPrices& held,
                                    const Vector& part_prices, const PartBattles& battles);

} // namespace muster
