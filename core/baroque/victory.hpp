#pragma once

#include "core/baroque/referee.hpp"

namespace muster::baroque {

int vd_lost(const Battle& battle, Side side);
/// Of the units that were deployed, and the reserves.
/// The side whose units have on average come further forward, by 1 U or more. It wins a battle that
/// ends with level losses. There is none if the rules leave such a battle drawn.
Side holder_of_field(const Battle& battle);
int total_vd(const Battle& battle, Side side);

constexpr int break_point(int total_vd, const Rules& rules) {
    return (total_vd * rules.break_percent + 99) / 100;
}

/// At the end of a turn: ends the battle if an army has broken or concedes, or time is up.
void check_victory(Battle& battle, const Referee& referee);

} // namespace muster::baroque
