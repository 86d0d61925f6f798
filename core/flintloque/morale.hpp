#pragma once

#include "core/flintloque/referee.hpp"

// The checks that an activated figure takes before it acts.
namespace muster::flintloque {

DisciplineModifiers discipline_modifiers(const Battle& battle, UnitId figure, bool direct_orders);
DisciplineModifiers contest_modifiers(const Battle& battle, UnitId figure, bool direct_orders);

/// The morale table's row for a total.
Morale morale_result(int total, const Rules& rules);

/// What a special changes in a Morale Check that it causes.
struct MoraleTest {
    int modifier = 0;
    bool recovers = true; ///< a pass removes Shaken tokens, as it does unless an enemy caused it
};

/// Of the figure's Morale Check, with the specials that apply.
DisciplineModifiers morale_modifiers(const Battle& battle, UnitId figure, bool direct_orders,
                                     int from_trigger = 0);

/// A Shaken figure's check. It recovers tokens; the caller carries out a rout or a flight.
Morale morale_check(Battle& battle, UnitId figure, bool direct_orders, const Referee& referee,
                    MoraleTest test = {});

/// The contested roll of a figure with hits.
Contest hits_contest(Battle& battle, UnitId figure, bool direct_orders, const Referee& referee);

/// The enemies that a figure could touch with one Double March.
UnitSet enemies_in_reach(const Battle& battle, UnitId figure);

/// Whether a Heroic leader whose checks hold him back may go into melee all the same.
bool is_inspired(const Battle& battle, UnitId figure, const Referee& referee);

} // namespace muster::flintloque
