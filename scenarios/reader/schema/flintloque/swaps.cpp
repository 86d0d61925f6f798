// A figure that takes one part or special in place of another.

#include "scenarios/reader/schema/flintloque/catalogue.hpp"

namespace muster::flintloque {
namespace {

/// A weapon takes the place of the one that it replaces. So that the order of a line's words does
/// not matter, one that replaces a special comes first.
bool swap_carried(Unit& unit, const Swap& swap, const Parts& parts) {
    std::vector<int>& specials = unit.grants.specials;
    auto place = unit.weapons.begin();
    if (swap.dropped.table() == "weapons") {
        place = std::ranges::find(unit.weapons, swap.dropped.item, &Part::item);
        if (place == unit.weapons.end()) return false;
        place = unit.weapons.erase(place);
    } else if (std::erase(specials, *parts.specials->find(swap.dropped.item)) == 0) {
        return false;
    }
    if (swap.taken.table() == "weapons") {
        unit.weapons.insert(place, parts.weapons.find(swap.taken.name()));
        return true;
    }
    const int special = *parts.specials->find(swap.taken.item);
    if (std::ranges::count(specials, special) > 0) return false;
    specials.push_back(special);
    return true;
}

} // namespace

Names Unit::own_gear() const {
    Names items = transformed(parts(), &Part::item);
    for (const int special : grants.specials) items.push_back(catalogue->specials[special].item);
    return items;
}

bool make_swap(Unit& unit, const Swap& swap, const Parts& parts) {
    unit.swaps.push_back(swap);
    const auto replace = [&](auto*& slot, const auto& table) {
        if (slot == nullptr || slot->item != swap.dropped.item) return false;
        slot = table.find(swap.taken.name());
        return true;
    };
    if (is_among(swap.taken.table(), {"weapons", "specials"}))
        return swap_carried(unit, swap, parts);
    return replace(unit.race, parts.races) || replace(unit.experience, parts.experience) ||
           replace(unit.type, parts.types) || replace(unit.mount, parts.mounts);
}

Unit after_swaps(Unit troop, const Unit& unit) {
    for (const Swap& swap : unit.swaps)
        make_swap(troop, swap, dynamic_cast<const Catalogue&>(*unit.catalogue).part_tables());
    return troop;
}

} // namespace muster::flintloque
