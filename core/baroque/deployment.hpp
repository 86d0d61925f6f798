#pragma once

#include "core/baroque/battle.hpp"
#include "core/baroque/referee.hpp"

namespace muster::baroque {

/// A battle before deployment. `first_seat` is the first list's.
Battle empty_battle(const Setup& setup, const Table& table, int first_seat);

/// Puts the centre of each unit's front as near the requested point as its zone has room, facing
/// the enemy. With no room there, it stands in its own half of the table, or else takes no part.
/// A reserve stays off the table, and will arrive as near the requested point as its own zone
/// allows.
void deploy(Battle& battle, const Deployment& deployment);

/// The reserves whose turn has come take their places. One that finds no room in its zone tries
/// again in the next turn.
void bring_on_reserves(Battle& battle, const Referee& referee);

/// The seat's own way, or inward from a zone on a flank or behind the enemy.
Point facing_of_reserves(const Battle& battle, Side side, const Box& zone);

} // namespace muster::baroque
