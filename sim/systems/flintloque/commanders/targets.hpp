#pragma once

#include "core/flintloque/firing.hpp"
#include "sim/systems/flintloque/commanders/evaluation_cache.hpp"

// Whom to shoot or fight, from where a figure stands.
namespace muster::flintloque {

struct BestAttack {
    Choice order; ///< `decline` if nothing is worth doing
    float worth = 0;
    float worth_of_orders = 0; ///< what Direct Orders would add
};

/// The best legal shot at one of `targets`, if it is worth more than staying loaded.
BestAttack best_shot(const Battle& battle, EvaluationCache& cache, UnitId figure,
                     const Stance& stance, UnitSet targets);

/// The best melee with one of `targets`, whom the figure touches or is about to. It may be a loss.
BestAttack best_melee(const Battle& battle, EvaluationCache& cache, UnitId figure, UnitSet targets,
                      bool charging);

/// The best thing for which the figure could give up his attack: an objective to take, or an
/// action. `at` is a place other than his own, for which only actions are weighed.
BestAttack best_use_of_attack(const Battle& battle, const EvaluationCache& cache, UnitId figure,
                              const Point* at = nullptr);

/// Whether the figure may declare a charge, and would fight better for it.
bool gains_by_charging(const Battle& battle, UnitId figure);

} // namespace muster::flintloque
