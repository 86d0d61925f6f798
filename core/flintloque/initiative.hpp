#pragma once

#include "core/flintloque/referee.hpp"

namespace muster::flintloque {

InitiativeModifiers initiative_modifiers(const Battle& battle, Side side);

/// Both sides roll until one is higher, and it takes the initiative.
void roll_initiative(Battle& battle, const Referee& referee);

/// The loser pays to roll his own die again. After a tie, both roll again.
void reroll_initiative(Battle& battle, const Referee& referee);

} // namespace muster::flintloque
