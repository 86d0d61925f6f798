#pragma once

#include "core/baroque/battle.hpp"

namespace muster::baroque {

/// A battle before deployment. `first_seat` is the first list's.
Battle empty_battle(const Setup& setup, const Table& table, int first_seat);

/// Puts the centre of each unit's front as near the requested point as its zone has room, facing
/// the enemy. With no room there, it stands in its own half of the table, or else takes no part.
void deploy(Battle& battle, const Deployment& deployment);

} // namespace muster::baroque
