#pragma once

#include "core/baroque/events.hpp"
#include "sim/interface/replay.hpp"

// The terms of each roll by name, for replays and odds alike.
namespace muster::baroque {

inline Modifiers modifiers_of(const FireDice& dice) {
    return {{"vbu", dice.vbu},
            {"range", dice.range},
            {"musket_modifier", dice.muskets},
            {"regimental_gun", dice.regimental_gun},
            {"moved", dice.moved},
            {"disordered", dice.disordered},
            {"cover", dice.cover},
            {"skirmishers", dice.skirmishers}};
}

inline Modifiers modifiers_of(const MeleeDice& dice) {
    return {{"vbu", dice.vbu},          {"impetus", dice.impetus},
            {"pike_depth", dice.depth}, {"disordered", dice.disordered},
            {"flanked", dice.flanked},  {"difficult_ground", dice.ground},
            {"minimum", dice.minimum},  {"supports", dice.supports}};
}

inline Modifiers modifiers_of(const CohesionTest& test) {
    return {{"vbu", test.vbu},
            {"hits", -test.hits},
            {"disordered", test.disordered},
            {"general", test.general},
            {"uphill", test.uphill}};
}

} // namespace muster::baroque
