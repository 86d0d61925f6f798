// A unit that takes one weapon or special in place of another.

#include "scenarios/reader/schema/baroque/troop.hpp"

namespace muster::baroque {
namespace {

/// False if the unit lacks what it gives up, or would have a special twice or two weapons.
bool make_swap(TroopDetails& troop, const Swap& swap) {
    const TroopTables& tables = *troop.tables;
    troop.swaps.push_back(swap);
    if (swap.dropped.table() == "weapons") {
        if (fold(troop.weapon) != fold(swap.dropped.name())) return false;
        troop.weapon.clear();
        troop.profile.weapon = {};
    } else if (std::erase(troop.given, *tables.specials->find(swap.dropped.item)) == 0) {
        return false;
    }
    if (swap.taken.table() == "weapons") {
        if (!troop.weapon.empty()) return false;
        troop.weapon = swap.taken.name();
        troop.profile.weapon = tables.weapons.find(troop.weapon)->weapon;
        return true;
    }
    const int special = *tables.specials->find(swap.taken.item);
    if (std::ranges::count(troop.given, special) > 0) return false;
    troop.given.push_back(special);
    return true;
}

} // namespace

Names TroopDetails::own_gear() const {
    Names items =
        transformed(given, [&](int special) { return (*tables->specials)[special].item; });
    if (const WeaponEntry* entry = weapon.empty() ? nullptr : tables->weapons.find(weapon))
        items.push_back("weapons." + tables->weapons.names()[tables->weapons.place_of(*entry)]);
    return items;
}

void read_swap(TroopDetails& troop, const Value& word) {
    const muster::Catalogue& catalogue = *troop.tables->catalogue;
    const std::optional<Swap> swap = catalogue.swap_table.named_by(word);
    if (!swap) return;
    const Names own = troop.place ? catalogue.troops[*troop.place].details->own_gear() : Names{};
    if (!has_to_give_up(own, troop.swaps, *swap) || !make_swap(troop, *swap))
        word.refuse(swap_refusal(troop.place ? troop.name : "", *swap));
}

TroopDetails after_swaps(TroopDetails troop, const TroopDetails& unit) {
    for (const Swap& swap : unit.swaps) make_swap(troop, swap);
    return troop;
}

} // namespace muster::baroque
