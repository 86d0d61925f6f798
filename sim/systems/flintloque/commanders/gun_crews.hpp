#pragma once

#include "sim/systems/flintloque/commanders/evaluation_cache.hpp"

// How the heuristic policy mans its guns.

namespace muster::flintloque {

/// The gunner whose crew the figure should join, or nobody. Each gun takes the friends nearest to
/// it, and takes the leader last.
UnitId gunner_served_by(const Battle& battle, UnitId figure);

/// The figures that should do nothing else in this turn: each gunner who has a target or must
/// reload, and the crew of each gun that can fire.
UnitSet kept_for_guns(const Battle& battle, EvaluationCache& cache, Side side);

} // namespace muster::flintloque
