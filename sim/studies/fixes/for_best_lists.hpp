#pragma once

#include "sim/inputs/prices.hpp"
#include "sim/lists/pricing/field.hpp"
#include "sim/studies/fixes/search.hpp"

// What no price mends: the search for the smallest change of a stat or a list limit that does.
namespace muster {

/// Something that is still wrong after repricing.
struct LeftoverFault {
    enum class Kind : std::uint8_t {
        troop,   ///< its best list is too weak or too strong
        faction, ///< the same
        counter, ///< one list beats another, though neither is the stronger
    };
    /// Why no price mends it.
    enum class Cause : std::uint8_t { held, least_price, shared, counter };

    Kind kind = Kind::troop;
    Cause cause = Cause::shared;
    PerSide<int> lists{}; ///< places among the field's lists of that kind. A counter has two
    Estimate score;
    std::optional<Fix> fix; ///< its `list` is 0 or 1, for one of `lists`
};

/// A match-up of two best lists is a counter if its score is shown to lie above this.
constexpr double counter_score = 0.65;

/// The lists that lie outside the band, furthest first, and then the worst counter.
std::vector<LeftoverFault> leftover_faults(const MeasuredField& field, Band band,
                                           const HeldPrices& held);

/// Looks for a fix of each of the first few. It changes nothing that is held.
void find_rule_fixes(std::vector<LeftoverFault>& faults, const MeasuredField& field,
                     const BestLists& lists, const HeldPrices& held, Band band, BattleBudget budget,
                     Runner& runner);

} // namespace muster
