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
void add_start_bonus(MeleeModifiers& attacker, bool charging, const Rules& rules);

/// All the modifiers of the attacker and then the defender, in contact or about to be.
std::array<MeleeModifiers, 2> melee_modifiers(const Battle& battle, UnitId attacker,
                                              UnitId defender, MeleeStart start);

/// The Impact of a win is the lead plus this.
int melee_impact_bonus(const Battle& battle, UnitId winner);

/// One round of melee between figures in base contact. A tie does nothing.
void fight(Battle& battle, UnitId attacker, UnitId defender, MeleeStart start,
           const Referee& referee);

} // namespace muster::flintloque
