#pragma once

#include "core/baroque/referee.hpp"

namespace muster::baroque {

int vd_lost(const Battle& battle, Side side);
/// Of the units that were deployed, and the reserves.
int total_vd(const Battle& battle, Side side);

inline int break_point(int total_vd, const Rules& rules) {
    return (total_vd * rules["break_percent"] + 99) / 100;
}

/// From the nearest point of the unit's base.
inline float gap_to_point(const Battle& battle, UnitId unit, Point point) {
    return battle.base(unit).distance_to(point);
}

/// The units that count toward holding an objective: any that are within its radius.
UnitSet holders_of(const Battle& battle, Circle objective);

/// At the end of a turn: ends the battle if a goal wins it, an army has broken or concedes, or time
/// is up.
void check_victory(Battle& battle, const Referee& referee);

} // namespace muster::baroque
