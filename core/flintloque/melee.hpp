#pragma once

#include "core/flintloque/referee.hpp"

namespace muster::flintloque {

/// How a figure comes to initiate melee.
struct MeleeStart {
    bool charging = false;
    bool direct_orders = false;
};

/// What a figure brings to any melee, wherever it stands and whoever starts it.
MeleeModifiers own_melee_modifiers(const Battle& battle, UnitId fighter);

/// One round of melee between figures in base contact. A tie does nothing.
void fight(Battle& battle, UnitId attacker, UnitId defender, MeleeStart start,
           const Referee& referee);

} // namespace muster::flintloque
