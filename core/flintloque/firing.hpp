#pragma once

#include "core/flintloque/choice.hpp"
#include "core/flintloque/referee.hpp"

#include <optional>

namespace muster::flintloque {

/// The circumstances in which a figure fires.
struct Stance {
    FireMode mode = FireMode::manoeuvre;
    March march = March::none;
    bool direct_orders = false;
    bool tied_contest = false;
};

/// How many of a weapon's columns are within reach after a march.
int columns_allowed(March march, bool near_leader, const Rules& rules);
/// The same for a figure where it stands. Aimed Fire may use every column.
int columns_allowed(const Battle& battle, UnitId firer, const Stance& stance);

/// The modifiers that depend on neither the range nor the target.
ShotModifiers firer_modifiers(const Battle& battle, UnitId firer, const Stance& stance);

/// The chance of each result for a shot that cannot miss.
float share_of_hits(ShotResult result, const Rules& rules);

inline int impact_of(int column_impact, ShotResult result, const Rules& rules) {
    return column_impact * (result == ShotResult::critical ? rules.critical_impact_multiplier : 1);
}

/// The chance that a grenade which misses still bursts within `reach` cm of where it was aimed.
float chance_of_scatter_within(float reach, const Rules& rules);

/// The shot that `order` (its figure, weapon and target) asks for, if the rules allow it.
std::optional<Shot> line_up_shot(const Battle& battle, const Choice& order, const Stance& stance);

/// Rolls the shot, and the Steady Checks that it causes.
void fire(Battle& battle, const Shot& shot, const Referee& referee);

/// The enemies that could use Interrupt Fire on a figure that has just moved.
UnitSet able_to_interrupt(const Battle& battle, UnitId mover);

bool can_reload(const Battle& battle, UnitId figure, int weapon);
void reload(Battle& battle, UnitId figure, int weapon, const Referee& referee);

} // namespace muster::flintloque
