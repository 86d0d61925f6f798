#pragma once

#include "core/flintloque/battle.hpp"

namespace muster::flintloque {

/// A battle with nobody on the table yet. The first list takes `first_seat`.
Battle empty_battle(const Setup& setup, const Table& table, int first_seat);

/// Puts each figure at the free place in its seat's zone that is nearest to the requested one. If
/// the zone is full, it takes the nearest free ground outside.
void deploy(Battle& battle, const Deployment& deployment);

} // namespace muster::flintloque
