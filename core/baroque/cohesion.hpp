#pragma once

#include "core/baroque/referee.hpp"

namespace muster::baroque {

/// A test that `by` causes, as the tested unit's specials see it. The range is 0 in melee.
inline Circumstances tested_by(UnitId by, bool in_melee, float range = 0) {
    return Circumstances{
        .opponent = by, .range = range, .opponent_weapon = in_melee ? no_weapon : fire_slot}
        .with(Condition{"in-melee"}, in_melee);
}

/// The state in which a unit takes a test.
struct Bearing {
    bool disordered = false;
    bool advanced = false; ///< in its side's latest go
};

inline Bearing bearing_of(const Battle& battle, UnitId unit) {
    return {battle.disordered.has(unit), battle.advanced.has(unit)};
}

/// The modifiers of a test that `by` causes, under these rules, apart from the hits and specials.
inline CohesionModifiers plain_cohesion_modifiers(const Battle& battle, UnitId unit,
                                                  Bearing bearing, UnitId by, bool in_melee,
                                                  const Rules& rules) {
    CohesionModifiers modifiers;
    modifiers["vbu"] = battle.vbu(unit);
    if (bearing.disordered) modifiers["disordered"] = -rules["disordered_test_penalty"];
    if (battle.with_general.has(unit)) modifiers["general"] = rules["general_test_bonus"];
    if (in_melee && battle.on_hill.has(unit) && !battle.on_hill.has(by))
        modifiers["uphill"] = rules["uphill_test_bonus"];
    if (!in_melee && bearing.advanced && battle.profile(unit).is_formed_foot())
        modifiers["advancing"] = rules["advancing_test_bonus"];
    return modifiers;
}

/// The same with the unit's specials.
CohesionModifiers cohesion_modifiers(const Battle& battle, UnitId unit, Bearing bearing,
                                     Circumstances now);

/// `total` is the sum of the modifiers, with the hits.
CohesionResult cohesion_result(int total, bool disordered, int die, const Rules& rules);

/// The chance that one test kills a general who is with the unit: a 6, and then his own roll.
inline float chance_general_dies(const Rules& rules) {
    return static_cast<float>(7 - rules["general_dies_from"]) / 36;
}

/// A flanked unit that fails a test routs, whatever VBU it has left.
inline bool is_rolled_up(const CohesionResult& result, bool flanked) {
    return result.failed && flanked;
}

/// Tests a unit that has been hit, and applies the disorder and the losses. A unit left without
/// VBU is still on the table: the caller routs it.
CohesionTest test_cohesion(Battle& battle, UnitId unit, int hits, Circumstances now,
                           const Referee& referee, int from_trigger = 0);

} // namespace muster::baroque
