// What triggers do in Flintloque, and the removals that set them off.
#pragma once

#include "core/flintloque/referee.hpp"

namespace muster::flintloque {

/// Whether the figure has a line of sight to another. `at` is its centre, if not where it stands.
bool sees(const Battle& battle, UnitId figure, UnitId target, const Point* at);

/// A Steady Check on the figure itself, never its mount.
void strike_unit(Battle& battle, UnitId by, UnitId figure, int impact, const Referee& referee);
/// A Morale Check, whose result the figure obeys at once.
void test_unit(Battle& battle, UnitId by, UnitId figure, int modifier, const Referee& referee);
void shake_unit(Battle& battle, UnitId figure, const Referee& referee);
void rally_unit(Battle& battle, UnitId figure);

/// The triggers of a figure's removal: his own, and his killer's.
struct Fall {
    Triggered removed;
    Triggered kill;
    int trigger_depth = 0; ///< of the blow that felled him
    bool killed = false;   ///< and not routed, from which nothing revives him
};

/// Call this while he is still on the table.
Fall fall_of(const Battle& battle, UnitId figure, Cause cause);
/// Tries the triggers that would revive him.
bool gets_up(Battle& battle, Fall& fall, const Referee& referee);
/// Fires the others, once he is off the table.
void resolve_fall(Battle& battle, const Fall& fall, const Referee& referee);

/// The figure has moved into contact with these enemies.
void trigger_contacts(Battle& battle, UnitId figure, UnitSet enemies, const Referee& referee);

} // namespace muster::flintloque
