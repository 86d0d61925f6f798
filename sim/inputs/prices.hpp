#pragma once

#include "sim/inputs/inputs.hpp"

#include <set>

// A catalogue's prices, as the studies that change them see them. An item is a key such as
// `troops.orc-line`, `weapons.rifle` or `surcharges.halfling+rifle`.
namespace muster {

constexpr int dearest_price = 10'000;
constexpr int least_surcharge_points = -dearest_price;

/// The nearest whole price that a catalogue accepts, for an item that must cost at least `least`.
int nearest_price(double value, int least);

/// The change that gives an item this price.
Setting price_setting(const std::string& item, int points);

/// Of the catalogue's troops, or 1 if it has none.
double mean_price(const Catalogue& catalogue);

/// Whether the troop's price follows those of its parts, because it states none for the whole.
bool follows_its_parts(const Inputs& inputs, const UnitType& troop);

/// A price for everything in a catalogue, in its order.
struct CataloguePrices {
    /// Its own.
    explicit CataloguePrices(const Catalogue& catalogue);

    std::vector<int> troops;           ///< of each as a whole, with any specials that it has
    std::vector<int> parts;            ///< that of a part which is a troop is ignored
    std::vector<Surcharge> surcharges; ///< new ones may follow the catalogue's

    /// What the troop would cost if only the parts and surcharges changed.
    int following(const Inputs& inputs, int troop) const;
    /// The changes that put these prices in the inputs' catalogue.
    std::vector<Setting> settings(const Inputs& inputs) const;
};

/// The items whose prices must stay.
using HeldPrices = std::set<std::string>;

/// Each name is a troop, a part, a surcharge, a faction, or `inherited` for all that the catalogue
/// takes from the one that it extends. A faction stands for its troops, their parts and its
/// options. Throws `InputError` for a name that holds nothing.
HeldPrices held_prices(const Inputs& inputs, const Names& names);

/// Whether a study may propose a surcharge for these two parts: they have none yet, each is a
/// choice, and it would change nothing that is held.
bool may_surcharge(const Catalogue& catalogue, std::array<int, 2> parts, const HeldPrices& held);

} // namespace muster
