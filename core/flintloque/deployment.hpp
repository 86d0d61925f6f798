#pragma once

#include "core/flintloque/battle.hpp"
#include "core/flintloque/referee.hpp"

namespace muster::flintloque {

/// A battle with nobody on the table yet. The first list takes `first_seat`.
Battle empty_battle(const Setup& setup, const Table& table, int first_seat);

/// Puts each figure at the free place in its seat's zone that is nearest to the requested one. If
/// the zone is full, it takes the nearest free ground outside.
/// A reserve stays off the table, and will arrive as near the requested place as its own zone
/// allows.
void deploy(Battle& battle, const Deployment& deployment);

/// The reserves whose turn has come take their places, clear of the enemy's engagement ranges.
[[gnu::noinline]] void bring_on_reserves(Battle& battle, const Referee& referee);

} // namespace muster::flintloque
