#pragma once

#include "core/flintloque/deployment.hpp"
#include "sim/systems/flintloque/commanders/weights.hpp"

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

/// The cost of each cm to the goal, the further cost beyond `spare_cm`, and the worth of arriving.
struct GoalWorth {
    float each_cm;
    float spare_cm;
    float each_late_cm;
    float arrival;
};

GoalWorth goal_worth_of(const Battle& battle, const Weights& weights, UnitId figure,
                        Goal::Kind goal, float quick_march);

/// Whether the figure must start for its goal now, or miss the turn in which that decides.
bool is_pressed_for_time(const Battle& battle, const Weights& weights, UnitId figure);

/// A line across the front of the zone, opposite the goal, with the leader in its middle, then
/// guns and bearers of auras, and the rest in random order. Reserves are listed last. `spacing` is
/// the room between bases.
Deployment line_facing_goal(const Battle& battle, Side side, float spacing, Generator& generator);

} // namespace muster::flintloque
