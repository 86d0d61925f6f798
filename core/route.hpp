#pragma once

#include "core/table.hpp"

namespace muster {

/// The corners of a move, from its start to its end.
using Route = FixedVector<Point, 12>;

/// A short way round blocking terrain for a circle of `radius`. It ends beside a goal that is too
/// near a wall. Where there is none, the route is the straight line, and whoever follows it is
/// stopped on the way.
Route find_route(const Table& table, Point from, Point to, float radius);

} // namespace muster
