#pragma once

#include "core/flintloque/choice.hpp"
#include "sim/systems/flintloque/commanders/place_scores.hpp"

namespace muster::flintloque {

/// What a figure means to do with its turn.
struct FigurePlan {
    enum class Kind : std::uint8_t {
        wait,           ///< for Aimed Fire or to reload
        fire_then_move, ///< the move may be none, and an action may stand for the shot
        move_then_fire, ///< if there is a shot by then
        fight,          ///< after closing, if it is not in contact
    };

    /// What another figure keeps of the move, if he takes the plan.
    enum class Copy : std::uint8_t { never, same_step, same_goal };

    Kind kind = Kind::wait;
    float worth = -far_away;
    float worth_of_orders = 0; ///< what Direct Orders would add
    Choice move;
    Choice attack; ///< for a figure that waits to aim, only its target
    Copy copy = Copy::never;
};

using FigurePlans = FixedVector<FigurePlan, place_count + 1>;

/// A figure that is about to plan.
struct Situation {
    static Situation of(const Battle& battle, const Activation& allowed, bool may_wait);
    /// Before its checks, which it is assumed to pass.
    static Situation before_activation(const Battle& battle, UnitId figure);

    UnitId figure;
    Activation allowed; ///< what the rules let it do
    bool may_wait;      ///< for Aimed Fire or to reload
    UnitId nearest_enemy;
    float gap;     ///< to that enemy
    float lag = 0; ///< how much further from the enemy than its section it began the turn

    bool may_move_and_fire() const { return allowed.may_fire && allowed.actions_left > 1; }
};

/// It serves a gun, could heal a friend by moving, or has triggers that reach others.
bool is_needed_by_friends(const Battle& battle, const EvaluationCache& cache, UnitId figure);

/// The plan for a case that needs no scores, if this is one.
std::optional<FigurePlan> obvious_plan(const Battle& battle, EvaluationCache& cache,
                                       const Situation& situation);
/// The plan of the highest worth, checked against the real table.
FigurePlan best_plan(const Battle& battle, EvaluationCache& cache, const Situation& situation);
FigurePlans all_plans(const Battle& battle, EvaluationCache& cache, const Situation& situation);

} // namespace muster::flintloque
