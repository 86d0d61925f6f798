// What triggers do in Basic Baroque.
#pragma once

#include "core/baroque/units.hpp"

namespace muster::baroque {

/// Whether terrain leaves the unit a line of sight to another. `at` is its centre, if not where it
/// stands.
bool sees(const Battle& battle, UnitId unit, UnitId target, const Point* at);

/// So many dice of fire, and the cohesion test for their hits.
void strike_unit(Battle& battle, UnitId by, UnitId unit, int dice, const Referee& referee);
/// A cohesion test without any hits.
void test_unit(Battle& battle, UnitId by, UnitId unit, int modifier, const Referee& referee);
void shake_unit(Battle& battle, UnitId unit, const Referee& referee);
void rally_unit(Battle& battle, UnitId unit);

/// A test that a special causes, as the tested unit's own specials see it.
Circumstances tested_by_special(const Battle& battle, UnitId by, UnitId unit);

/// What a rout sets off: the unit's `removed`, and its enemy's `kill`. Call this while it is still
/// on the table.
std::pair<Triggered, Triggered> triggers_of_rout(const Battle& battle, UnitId unit,
                                                 HitSource source);

/// What one unit's dice set off: `hit`, `best-roll`, and its target's `was-hit`.
using AttackTriggers = std::array<Triggered, 3>;

/// Call this before the target's test. `own` and `his` are the attack as each one's specials see
/// it.
AttackTriggers triggers_of_attack(const Battle& battle, const Circumstances& own,
                                  const Circumstances& his, int hits, const Pool& pool);

/// Healing, and then the `turn-end` triggers.
void resolve_turn_end(Battle& battle, const Referee& referee);

} // namespace muster::baroque
