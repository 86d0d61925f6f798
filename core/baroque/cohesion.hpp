#pragma once

#include "core/baroque/referee.hpp"

namespace muster::baroque {

/// Fills in the critical number and the result of a test whose VBU, hits, modifiers and die are
/// set.
void judge_test(CohesionTest& test, const Rules& rules);

/// Tests a unit that `by` has hit, and applies the disorder and the losses. A unit left without
/// VBU is still on the table: the caller routs it.
CohesionTest test_cohesion(Battle& battle, UnitId unit, int hits, UnitId by, bool in_melee,
                           const Referee& referee);

} // namespace muster::baroque
