#pragma once

#include "core/baroque/referee.hpp"

namespace muster::baroque {

/// The modifiers of a test that `by` causes, apart from the hits.
inline CohesionModifiers cohesion_modifiers(const Battle& battle, UnitId unit, bool disordered,
                                            UnitId by, bool in_melee) {
    const Rules& rules = battle.rules();
    CohesionModifiers modifiers;
    modifiers["vbu"] = battle.vbu(unit);
    if (disordered) modifiers["disordered"] = -rules.disordered_test_penalty;
    if (battle.with_general.has(unit)) modifiers["general"] = rules.general_test_bonus;
    if (in_melee && battle.on_hill.has(unit) && !battle.on_hill.has(by))
        modifiers["uphill"] = rules.uphill_test_bonus;
    return modifiers;
}

/// `total` is the sum of the modifiers, with the hits.
CohesionResult cohesion_result(int total, bool disordered, int die, const Rules& rules);

/// The chance that one test kills a general who is with the unit: a 6, and then his own roll.
inline float chance_general_dies(const Rules& rules) {
    return static_cast<float>(7 - rules.general_dies_from) / 36;
}

/// A flanked unit that fails a test routs, whatever VBU it has left.
inline bool is_rolled_up(const CohesionResult& result, bool flanked) {
    return result.failed && flanked;
}

/// Tests a unit that `by` has hit, and applies the disorder and the losses. A unit left without
/// VBU is still on the table: the caller routs it.
CohesionTest test_cohesion(Battle& battle, UnitId unit, int hits, UnitId by, bool in_melee,
                           const Referee& referee);

} // namespace muster::baroque
