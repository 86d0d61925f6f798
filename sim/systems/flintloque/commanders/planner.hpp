#pragma once

#include "core/flintloque/choice.hpp"
#include "sim/systems/flintloque/commanders/place_scores.hpp"

namespace muster::flintloque {

/// What a figure means to do with its turn.
struct ActivationPlan {
    enum class Kind : std::uint8_t {
        wait,           ///< for Aimed Fire or to reload
        fire_then_move, ///< the move may be none
        move_then_fire, ///< if there is a shot by then
        fight,          ///< after closing, if it is not in contact
    };

    Kind kind = Kind::wait;
    float worth = -far_away;
    float worth_of_orders = 0; ///< what Direct Orders would add
    Choice move;
    Choice attack;
};

using ActivationPlans = FixedVector<ActivationPlan, place_count + 1>;

/// What a figure may still do. Before its checks, a commander assumes that it will pass them.
struct Freedom {
    bool may_wait = true;
    bool may_move = true;
    bool may_fire = true;
    bool may_fight = true;
    bool may_advance = true;
    bool two_actions = true;
    bool charging = false;
    March fastest = March::double_march;

    static Freedom before_checks(const Battle& battle, UnitId figure);
    static Freedom of_acting_figure(const Battle& battle);
};

/// A figure that is about to plan.
struct Situation {
    UnitId figure;
    Freedom freedom;
    UnitId nearest_enemy;
    float gap; ///< to him

    static Situation of(const Battle& battle, UnitId figure, const Freedom& freedom);
};

/// The plan of the highest worth, checked against the real table.
ActivationPlan best_plan(const Battle& battle, EvaluationCache& cache, const Situation& situation);
ActivationPlans all_plans(const Battle& battle, EvaluationCache& cache, const Situation& situation);

} // namespace muster::flintloque
