#pragma once

#include "core/flintloque/choice.hpp"
#include "core/flintloque/referee.hpp"

// The turn sequence. Whoever plays a battle calls only these functions.
namespace muster::flintloque {

/// Starts the next turn of a deployed battle, and plays it up to its first decision.
void begin_turn(Battle& battle, const Referee& referee);

/// The side's figures that may be activated in this sub-phase, and in this go if it is theirs.
UnitSet may_activate(const Battle& battle, Side side);

/// The figures that keep the side from passing: the Shaken, and an Aggressive leader. In a
/// Coordinated Activation they may lie outside `may_activate`.
UnitSet must_activate(const Battle& battle, Side side);

bool can_coordinate(const Battle& battle, Side side);

/// Whether the choice answers the pending decision within the rules.
bool is_legal(const Battle& battle, const Choice& choice);

/// Plays the choice, and goes on to the next decision or the end. Throws `IllegalChoice`.
void apply(Battle& battle, const Choice& choice, const Referee& referee);

} // namespace muster::flintloque
