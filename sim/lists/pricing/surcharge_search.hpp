#pragma once

#include "sim/inputs/prices.hpp"
#include "sim/lists/pricing/list_pool.hpp"

namespace muster {

/// Looks for pairs of parts that are worth more together than the sum of their prices.
///
/// Where there are factions, a pair is a troop's first part, such as its race, and one of its
/// options, since no legal list could choose whether to pay any other. Without factions, units that
/// are priced by their parts may have any pair.
class SurchargeSearch {
public:
    /// The variables must outlive it. The prices are fair in random lists.
    SurchargeSearch(const PriceVariables& variables, const HeldPrices& held, const Vector& prices);

    /// The few pairs that best explain what is left of the lists' values.
    std::vector<Surcharge> likeliest(std::span<const PooledList> lists,
                                     const ListPool::Choice& choice, double slope) const;
    /// Those of the proposed surcharges that their fitted prices bear out. There are none unless
    /// one is shown to be large, and then smaller ones come with it. So a catalogue that has taken
    /// them is not given more by chance in the next run.
    std::vector<Surcharge> confirmed(const Posterior& prices) const;

private:
    struct Candidate {
        std::array<int, 2> parts;
        double bearers = 0;
        double unit_cost = 0; ///< the mean of those that would pay it
    };

    const PriceVariables* variables_;
    std::vector<Candidate> candidates_;
    std::vector<std::vector<int>> by_form_; ///< the candidates that each would pay
};

} // namespace muster
