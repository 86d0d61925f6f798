#pragma once

#include "core/flintloque/events.hpp"
#include "scenarios/reader/schema/flintloque/unit.hpp"
#include "sim/interface/replay.hpp"

// What replays and odds take from the catalogue's description of a figure.
namespace muster::flintloque {

/// The same modifiers, with "skill" split among the parts that give the figure `stat`.
Modifiers with_skill_split(const Modifiers& modifiers, const Unit& unit, Summed stat);

inline Modifiers named(const Shot& shot, const Unit& firer) {
    return with_skill_split(named(shot.modifiers), firer, Summed::accuracy);
}
inline Modifiers named(const MeleeModifiers& modifiers, const Unit& fighter) {
    return with_skill_split(named(modifiers), fighter, Summed::melee);
}

/// The catalogue's name for one of the weapons that a unit's profile can fire.
const std::string& weapon_name(const Unit& unit, int weapon);

} // namespace muster::flintloque
