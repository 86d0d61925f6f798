#pragma once

#include "core/baroque/battle.hpp"

namespace muster::baroque {

struct Placement {
    UnitId unit;
    Point front; ///< where the centre of its front edge is wanted
};

/// Each of a side's units once.
using Deployment = FixedVector<Placement, max_side_size>;

/// A battle before deployment. `first_seat` is the first list's.
Battle empty_battle(const Setup& setup, const Table& table, int first_seat);

/// Sets each unit down in its zone, facing the enemy's, as near its wish as there is room. With no
/// room there it stands in its own half of the table, and with none there it takes no part.
void deploy(Battle& battle, const Deployment& deployment);

} // namespace muster::baroque
