#pragma once

#include "core/baroque/choice.hpp"
#include "core/baroque/referee.hpp"

// The turn sequence. Whoever plays a battle calls only these functions.
namespace muster::baroque {

/// Starts the next turn of a deployed battle, and plays it up to its first decision.
void begin_turn(Battle& battle, const Referee& referee);

/// Whether the choice answers the pending decision within the rules.
bool is_legal(const Battle& battle, Choice choice);

/// Plays the choice, and goes on to the next decision or the end. Throws `IllegalChoice`.
void apply(Battle& battle, Choice choice, const Referee& referee);

} // namespace muster::baroque
