#pragma once

#include "core/flintloque/referee.hpp"

namespace muster::flintloque {

/// The die that sets off a `best-roll` trigger.
constexpr int best_melee_roll = 10;

/// The circumstances in which a figure initiates melee.
struct MeleeStart {
    bool charging = false;
    bool direct_orders = false;
    bool moved = false; ///< in this activation
};

/// The modifiers that a figure has in any melee, wherever it stands and whoever starts it.
/// Specials are not among them.
MeleeModifiers own_melee_modifiers(const Battle& battle, UnitId fighter, const Rules& rules);

/// A melee as the specials of its attacker, and then of its defender, see it.
std::array<Circumstances, 2> melee_circumstances(const Battle& battle, UnitId attacker,
                                                 UnitId defender, MeleeStart start);

/// The bonus for initiating. `cavalry_moved` says that mounted Cavalry have moved into the melee.
inline MeleeModifiers start_modifiers(bool charging, bool cavalry_moved, const Rules& rules) {
    MeleeModifiers modifiers;
    if (rules.is({"cavalry_bonus", "charge"}) && charging) {
        modifiers["charge"] = rules["charge_bonus"];
    } else if (!rules.is({"cavalry_bonus", "charge"}) && (charging || cavalry_moved)) {
        modifiers["cavalry"] = rules["charge_bonus"];
        if (charging && rules.is({"cavalry_bonus", "both"}))
            modifiers["charge"] = rules["declared_charge_bonus"];
    } else {
        modifiers["initiating"] = rules["initiating_bonus"];
    }
    return modifiers;
}

/// The other modifiers of the attacker and then the defender, who are in contact or about to be.
std::array<MeleeModifiers, 2> contact_modifiers(const Battle& battle, UnitId attacker,
                                                UnitId defender, MeleeStart start);

/// All their modifiers, without those that specials cancel.
std::array<MeleeModifiers, 2> melee_modifiers(const Battle& battle, UnitId attacker,
                                              UnitId defender, MeleeStart start);

/// The Impact of a win is the lead plus this, and what specials add.
int melee_impact_bonus(const Battle& battle, UnitId winner, const Rules& rules);

/// One round of melee between figures in base contact. A tie does nothing.
void fight(Battle& battle, UnitId attacker, UnitId defender, MeleeStart start,
           const Referee& referee);

} // namespace muster::flintloque
