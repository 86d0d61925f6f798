#pragma once

#include "core/flintloque/referee.hpp"

namespace muster::flintloque {

/// The circumstances in which a figure initiates melee.
struct MeleeStart {
    bool charging = false;
    bool direct_orders = false;
};

/// The modifiers that a figure has in any melee, wherever it stands and whoever starts it.
MeleeModifiers own_melee_modifiers(const Battle& battle, UnitId fighter);

inline MeleeModifiers start_modifiers(bool charging, const Rules& rules) {
    MeleeModifiers modifiers;
    modifiers["charge"] = charging ? rules.charge_bonus : 0;
    modifiers["initiating"] = charging ? 0 : rules.initiating_bonus;
    return modifiers;
}

/// The other modifiers of the attacker and then the defender, who are in contact or about to be.
std::array<MeleeModifiers, 2> contact_modifiers(const Battle& battle, UnitId attacker,
                                                UnitId defender, MeleeStart start);

/// The Impact of a win is the lead plus this.
int melee_impact_bonus(const Battle& battle, UnitId winner);

/// One round of melee between figures in base contact. A tie does nothing.
void fight(Battle& battle, UnitId attacker, UnitId defender, MeleeStart start,
           const Referee& referee);

} // namespace muster::flintloque
