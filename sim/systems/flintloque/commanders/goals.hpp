#pragma once

#include "core/flintloque/deployment.hpp"
#include "sim/systems/flintloque/commanders/evaluation_cache.hpp"
#include "sim/systems/flintloque/commanders/weights.hpp"

#include <optional>

// Where the scenario wants a commander's figures.
namespace muster::flintloque {

struct Destination {
    enum class Kind : std::uint8_t {
        objective,
        exit,  ///< a point beyond the seat's exit edge
        enemy, ///< there is no ground worth taking
    };
    Kind kind;
    Circle area;
    Errand::Kind errand = Errand::Kind::none; ///< that it comes from, if any
};

Destination goal_of(const Battle& battle, UnitId figure);
/// The place of the figure's errand, if he has one. Otherwise the same, unless only killing can
/// still save the side from losing on time. The goal is then the enemy: his leader if that death
/// wins, or else the nearest.
Destination goal_of(const Battle& battle, const EvaluationCache& cache, UnitId figure);

/// How far from its goal the figure may end this turn, if its side is still to win. It is
/// `far_away` for a figure on whose advance nothing depends.
float furthest_under_goals(const Battle& battle, const EvaluationCache& cache, UnitId figure,
                           const Destination& goal);
inline float furthest_from_goal(const Battle& battle, const EvaluationCache& cache, UnitId figure,
                                const Destination& goal) {
    return cache.is_plain_scenario() ? far_away : furthest_under_goals(battle, cache, figure, goal);
}

/// The heading on which a Double March takes the figure nearest to leaving by the edge at `exit`,
/// on the real table. A road under its end counts for the next march too.
Point best_way_out(const Battle& battle, UnitId figure, Point exit, float allowance);

/// The ground that the side need only keep: its zone, with the cover along its edge.
std::optional<Box> position_to_hold(const Battle& battle, Side side, const Destination& goal);

/// Whether the side's leader should keep out of the battle: his death loses it, and his men need
/// only last. Where they must take ground or kill, his Regulars need him near.
bool leader_hides(const Battle& battle, const Weights& weights, Side side);

/// The cost of each cm to the goal, the further cost beyond `spare_cm`, and the worth of arriving.
struct GoalWorth {
    float each_cm;
    float spare_cm;
    float each_late_cm;
    float arrival;
};

GoalWorth goal_worth_of(const Battle& battle, const Weights& weights, UnitId figure,
                        const Destination& goal, float quick_march);

/// Whether the figure must start for its goal now, or miss the turn in which that decides.
bool is_pressed_for_time(const Battle& battle, const EvaluationCache& cache, UnitId figure);

} // namespace muster::flintloque
