#pragma once

#include "core/flintloque/deployment.hpp"

namespace muster::flintloque {

/// A line across the front of each zone, opposite the goal, with the leader in the middle of the
/// first, then guns and bearers of auras, and the rest in random order. Infiltrators stand as far
/// before it as they may, and those who must get away stand behind it. Reserves are listed last.
/// `spacing` is the room between bases.
Deployment line_facing_goal(const Battle& battle, Side side, float spacing, Generator& generator);

} // namespace muster::flintloque
