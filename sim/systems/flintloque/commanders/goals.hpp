#pragma once

#include "core/flintloque/deployment.hpp"

// Where the scenario wants a commander's figures.
namespace muster::flintloque {

struct Goal {
    enum class Kind : std::uint8_t {
        objective,
        exit,  ///< a point beyond the seat's exit edge
        enemy, ///< there is no ground to take, so the nearest enemy
    };
    Kind kind;
    Circle area;
};

Goal goal_of(const Battle& battle, UnitId figure);

/// A line across the front of the zone, opposite the goal, with the leader in its middle and the
/// rest in random order. `spacing` is the room between bases.
Deployment line_facing_goal(const Battle& battle, Side side, float spacing, Generator& generator);

} // namespace muster::flintloque
