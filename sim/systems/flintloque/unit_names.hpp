#pragma once

#include "core/flintloque/events.hpp"
#include "scenarios/reader/schema/flintloque/unit.hpp"
#include "sim/systems/common/phrases.hpp"

// What replays and odds take from the catalogue's description of a figure.
namespace muster::flintloque {

/// The same modifiers, with "skill" split among the parts that give the figure `stat`.
Modifiers with_skill_split(const Modifiers& modifiers, const Unit& unit, Summed stat);

inline Modifiers named(const Shot& shot, const SpecialTable& specials, const Unit& firer) {
    return with_skill_split(named<AllModifiers>(shot.modifiers, specials, shot.target,
                                                set_of(Effect{"accuracy_against"})),
                            firer, Summed::accuracy);
}
inline Modifiers named(const MeleeModifiers& modifiers, const SpecialTable& specials,
                       const Unit& fighter) {
    return with_skill_split(named<AllModifiers>(modifiers, specials), fighter, Summed::melee);
}

/// What the attacker's specials add to the Impact goes under their names.
Modifiers named(const SteadyChecked& check, const SpecialTable& specials);

/// The catalogue's entry for one of the weapons that a unit's profile can fire.
const WeaponPart& fired_weapon(const Unit& unit, int weapon);

/// Nothing if the weapon's ammunition has no limit.
inline std::optional<int> ammunition_of(const Battle& battle, UnitId figure, int weapon) {
    const int ammo = battle.profile(figure).weapons[weapon].ammo;
    return ammo > 0 ? std::optional{ammo - battle.figures[figure].fired[weapon]} : std::nullopt;
}

} // namespace muster::flintloque
