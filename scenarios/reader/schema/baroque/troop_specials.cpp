// Which of a unit's specials belong to its weapon, and what the unit rules out for them.

#include "core/baroque/effects.hpp"
#include "scenarios/reader/schema/baroque/troop.hpp"

namespace muster::baroque {
namespace {

IndexSet modifiers_never_had(const Profile& profile) {
    const SpecialTerms& terms = special_terms();
    IndexSet found;
    if (!profile.has_pikes()) found |= terms.modifiers_named({"push_of_pike", "pike_depth"});
    if (!profile.regimental_gun) found |= terms.modifiers_named({"regimental_gun"});
    if (profile.musket_modifier == 0) found |= terms.modifiers_named({"musket_modifier"});
    if (profile.is(Type::artillery)) found |= terms.modifiers_named({"impetus"});
    if (profile.fires_only_at_rest()) found |= terms.modifiers_named({"moved"});
    return found;
}

} // namespace

const WeaponEntry* TroopDetails::weapon_entry() const {
    return weapon.empty() ? nullptr : tables->weapons.find(weapon);
}

std::string printed_name(const WeaponEntry& entry, const TroopTables& tables) {
    return name_in_print(tables.weapons.names()[tables.weapons.place_of(entry)], entry.labels);
}

std::vector<WeaponSpecial> TroopDetails::weapon_specials() const {
    const WeaponEntry* entry = weapon_entry();
    if (entry == nullptr || entry->specials.empty()) return {};
    TroopDetails unarmed = *this;
    unarmed.weapon.clear();
    const std::vector<int> own = unarmed.specials().all;
    std::vector<WeaponSpecial> found;
    for (const int each : specials().all) {
        const Special& special = (*tables->specials)[each].special;
        if (!has_weapon_trigger(special) || std::ranges::count(own, each) > 0) continue;
        found.push_back({.special = each,
                         .weapons = {printed_name(*entry, *tables)},
                         .slots = set_of(fire_slot),
                         .why_idle = "is not used in melee",
                         .idle_trigger = (special.when & occasions::shot.never).any()});
    }
    return found;
}

UnitFacts TroopDetails::facts() const {
    UnitFacts found{.no_modifiers = modifiers_never_had(profile)};
    found.weapons.emplace();
    if (const WeaponEntry* entry = weapon_entry())
        found.weapons->push_back({tables->weapons.place_of(*entry), set_of(fire_slot)});
    if (profile.weapon.bands.empty()) found.useless |= set_of(Effect{"fire_dice"});
    if (profile.full_strength() == 1) found.useless |= set_of(Effect{"heal"});
    if (profile.is(Type::artillery)) {
        found.useless |= set_of(Effect{"impetus"});
        found.never |= set_of(Condition{"charging"}, Condition{"flanking"});
    }
    if (profile.is(Type::artillery) || profile.move == 0)
        found.no_events |= events_of(Trigger::Event::contact);
    return found;
}

} // namespace muster::baroque
