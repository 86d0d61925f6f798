#pragma once

#include "sim/systems/flintloque/commanders/evaluation_cache.hpp"

// The heuristic policy's decisions about the initiative and Command Points.
namespace muster::flintloque {

bool wants_first_go(const Battle& battle, const EvaluationCache& cache, Side side);
bool wants_reroll(const Battle& battle, const EvaluationCache& cache, Side side);
bool wants_to_retain(const Battle& battle, const EvaluationCache& cache, Side side);
bool wants_to_coordinate(const Battle& battle, const EvaluationCache& cache, Side side);
bool wants_to_rally(const Battle& battle, const EvaluationCache& cache, Side side);

/// `gain` is what the orders would add to the figure's attack.
bool wants_direct_orders(const Battle& battle, EvaluationCache& cache, UnitId figure, float gain);

/// The friend who would lose least by a Dastardly leader's hits.
UnitId choose_hit_recipient(const Battle& battle, EvaluationCache& cache, Side side);

} // namespace muster::flintloque
