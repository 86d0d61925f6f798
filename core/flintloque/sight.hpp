#pragma once

#include "core/flintloque/events.hpp"

namespace muster::flintloque {

/// How terrain conceals a base at `target` from one at `firer`. Figures hide nothing.
Concealment concealment(const Table& table, const Rules& rules, Circle firer, Circle target);
/// The same between two figures, under the game's rules or the firer's own.
Concealment concealment(const Battle& battle, const Rules& rules, UnitId firer, UnitId target);

Concealment concealment_of(Cover cover);
/// The Accuracy that concealment takes off a shot.
int concealment_penalty(Concealment concealment, const Rules& rules);

} // namespace muster::flintloque
