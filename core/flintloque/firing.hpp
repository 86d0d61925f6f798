#pragma once

#include "core/flintloque/choice.hpp"
#include "core/flintloque/referee.hpp"

#include <optional>

namespace muster::flintloque {

/// How a figure comes to fire.
struct Stance {
    FireMode mode = FireMode::manoeuvre;
    March march = March::none;
    bool direct_orders = false;
    bool tied_contest = false;
};

/// How many of a weapon's columns a march leaves within reach, before the leader's extra one.
int columns_allowed(March march, const Rules& rules);

/// The same for this figure where it stands, with the leader's extra column and aimed fire.
int columns_allowed(const Battle& battle, UnitId firer, const Stance& stance);

/// The shot that `order` (its figure, weapon and target) asks for, if the rules allow it.
std::optional<Shot> line_up_shot(const Battle& battle, const Choice& order, const Stance& stance);

/// Rolls the shot, and the Steady Checks that it causes.
void fire(Battle& battle, const Shot& shot, const Referee& referee);

/// The enemies that could use Interrupt Fire on a figure that has just moved.
UnitSet able_to_interrupt(const Battle& battle, UnitId mover);

bool can_reload(const Battle& battle, UnitId figure, int weapon);
void reload(Battle& battle, UnitId figure, int weapon, const Referee& referee);

} // namespace muster::flintloque
