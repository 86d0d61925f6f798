#pragma once

#include "core/baroque/referee.hpp"
#include "core/baroque/triggers.hpp"

namespace muster::baroque {

/// The state in which a unit fights a melee.
struct Posture {
    bool charging = false;
    bool disordered = false;
    bool flanked = false;
    bool charged = false;
    bool flanking = false;
    bool advanced = false; ///< in its side's latest go
};

inline Posture posture_of(const Battle& battle, UnitId unit, UnitId enemy) {
    return {battle.charging.has(unit),
            battle.disordered.has(unit),
            battle.is_flanked(unit),
            battle.charged.has(unit),
            battle.units[enemy].flankers.has(unit),
            battle.advanced.has(unit)};
}

/// A melee as the unit's specials see it.
inline Circumstances fighting(UnitId enemy, Posture posture) {
    Circumstances now = Circumstances{enemy}
                            .with(Condition{"in-melee"}, true)
                            .with(Condition{"charging"}, posture.charging)
                            .with(Condition{"charged"}, posture.charged)
                            .with(Condition{"flanking"}, posture.flanking)
                            .with(Condition{"disordered"}, posture.disordered);
    if (posture.charging) now = now.with(Condition{"moved"}, true);
    return now;
}

/// Whether the unit fires pistols in a melee that a charge begins.
inline bool fires_pistols(const Battle& battle, UnitId unit, bool flanked) {
    return battle.profile(unit).has_pistols() && battle.is_fresh(unit) && !flanked;
}

inline bool has_impetus_against(const Battle& battle, UnitId unit, UnitId enemy) {
    const Profile& target = battle.profile(enemy);
    const bool cancelled =
        battle.profile(unit).is_mounted() ? target.has_pikes() : target.is_mounted();
    return battle.is_fresh(unit) && !cancelled && !battle.in_rough.has(unit) &&
           !battle.in_rough.has(enemy);
}

/// Under these rules, without what specials add, and before the minimum.
[[gnu::always_inline]] inline MeleeDice plain_melee_dice(const Battle& battle, UnitId unit,
                                                         Posture posture, UnitId enemy,
                                                         const Rules& rules) {
    const Profile& profile = battle.profile(unit);
    MeleeDice dice;
    dice["vbu"] = battle.vbu(unit);
    if (posture.charging && has_impetus_against(battle, unit, enemy))
        dice["impetus"] = profile.impetus;
    const bool presses =
        posture.charging || (posture.charged && posture.advanced && !posture.flanked);
    if (presses && profile.has_pikes() && battle.profile(enemy).has_pikes())
        dice["push_of_pike"] = rules["push_of_pike_dice"];
    if (battle.has_rear_base(unit)) {
        dice["pike_depth"] = battle.profile(enemy).is_mounted()
                                 ? rules["depth_bonus_against_mounted"]
                                 : rules["depth_bonus_against_foot"];
    }
    if (posture.disordered) dice["disordered"] = -rules["disordered_melee_penalty"];
    if (posture.flanked) dice["flanked"] = -rules["flanked_penalty"];
    if (battle.in_difficult.has(unit) && (profile.is_mounted() || profile.has_pikes())) {
        dice["difficult_ground"] = -rules["difficult_melee_penalty"];
    }
    return dice;
}

inline MeleeDice with_minimum(MeleeDice dice, const Rules& rules) {
    dice["minimum"] = std::max(rules["least_melee_dice"] - dice.total(), 0);
    return dice;
}

MeleeDice melee_dice_with_specials(const Battle& battle, UnitId unit, Posture posture,
                                   UnitId enemy);

/// The unit's own dice against this enemy.
inline MeleeDice melee_dice(const Battle& battle, UnitId unit, Posture posture, UnitId enemy) {
    if (may_have_special(battle, unit, set_of(Effect{"impetus"}, Effect{"melee_dice"})))
        return melee_dice_with_specials(battle, unit, posture, enemy);
    return with_minimum(plain_melee_dice(battle, unit, posture, enemy, battle.rules()),
                        battle.rules());
}

/// What a supporting unit adds, rounded up.
inline int support_dice(int own_dice, const Rules& rules) {
    return (own_dice * rules["support_percent"] + 99) / 100;
}

/// The melee that the unit is in, among the units that have yet to fight. Contacts are paired off
/// from the most front shared down, and each unit left over supports where it shares the most.
Melee melee_of(const Battle& battle, UnitId unit);

/// One side's pistols and dice.
PartyRoll roll_party(Battle& battle, const Party& party, UnitId enemy, const Referee& referee);

/// What the party's roll sets off, for its main unit and for the enemy's.
AttackTriggers triggers_of_party(const Battle& battle, const Party& party, UnitId enemy,
                                 const PartyRoll& roll);

/// Tests the main units for the hits that each party made, and removes those that rout. Returns
/// the place in `melee` of the winner, if there is one. `granted` has the specials that
/// applied to their dice.
std::optional<int> settle(Battle& battle, const Melee& melee, std::array<int, 2> hits,
                          const Referee& referee, SpecialSet granted = {});

/// Settles a melee whose dice have been rolled, and fires the triggers that they set off.
std::optional<int> resolve_melee(Battle& battle, const MeleeFought& fought, const Referee& referee);

/// Rolls for both parties, and resolves the melee.
std::optional<int> fight(Battle& battle, const Melee& melee, const Referee& referee);

/// Routs a unit from melee, with the harm that this does to the friends behind it.
void rout_from_melee(Battle& battle, UnitId unit, UnitId by, Cause cause, const Referee& referee);

} // namespace muster::baroque
