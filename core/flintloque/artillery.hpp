#pragma once

#include "core/flintloque/choice.hpp"
#include "core/flintloque/referee.hpp"

// Crewed guns. The book leaves artillery to a supplement, so these are house rules.

namespace muster::flintloque {

/// The figures that would serve the gun, its bearer included: the nearest that are undisturbed, and
/// other gunners last. It is empty if the weapon is no loaded gun, or too few are at hand.
UnitSet crew_of(const Battle& battle, UnitId gunner, int weapon, UnitSet among);
inline UnitSet crew_of(const Battle& battle, UnitId gunner, int weapon) {
    return crew_of(battle, gunner, weapon, battle.undisturbed(side_of(gunner)));
}

/// The side's gunners who have a loaded gun and a crew for it.
[[gnu::noinline]] UnitSet ready_gunners(const Battle& battle, Side side);

/// Serving the gun is the activation of all its crew. The gunner has begun his own.
void serve_gun(Battle& battle, const Choice& order, const Referee& referee);

} // namespace muster::flintloque
