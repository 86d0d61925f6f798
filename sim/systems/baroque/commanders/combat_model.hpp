#pragma once

#include "core/baroque/cohesion.hpp"
#include "core/baroque/firing.hpp"
#include "core/baroque/melee.hpp"
#include "sim/systems/baroque/commanders/weights.hpp"
#include "sim/systems/common/auras.hpp"
#include "sim/systems/common/memo.hpp"

namespace muster::baroque {

/// What units are worth in one match-up, and the harm that attacks do to them. The odds come from
/// the rules' own functions. Points play no part, so a price cannot change how a troop is played.
class CombatModel {
public:
    CombatModel(const Setup& setup, const Weights& weights);

    /// Values every unit afresh. The weights must outlive their use.
    void revalue(const Setup& setup, const Weights& weights);

    const Weights& weights() const { return *weights_; }
    const AuraModel& auras() const { return auras_; }
    /// Of the unit at full strength.
    float worth(UnitId unit) const { return worth_[unit]; }
    float worth_left(const Battle& battle, UnitId unit) const {
        return worth_[unit] * weights_->rout +
               per_vbu_[unit] * static_cast<float>(battle.units[unit].strength);
    }

    /// The harm of a shot, which is the worth that its target can expect to lose.
    [[gnu::always_inline]] float shot(const Battle& battle, UnitId unit, Stance stance,
                                      UnitId target, Bearing bearing, float range,
                                      const Base* from = nullptr) const {
        const int dice = fire_dice(battle, unit, stance, target, range, from).total();
        return dice <= 0 ? 0
                         : harm(battle, {unit, false, dice, 0, range}, target,
                                {.disordered = bearing.disordered, .advanced = bearing.advanced});
    }

    /// What a charge that arrives is worth to the charger's side. `weights` are the charger's.
    float charge(const Battle& battle, const Weights& weights, UnitId charger, bool disordered,
                 UnitId target, Posture defence) const;

private:
    struct Attack {
        UnitId by;
        bool in_melee;
        int dice;
        int pistol_dice = 0;
        float range = 0;
    };
    struct Expected {
        float tests;
        float routs;
        float losses;
    };

    /// A cohesion test, apart from the hits.
    struct Test {
        int modifiers;
        bool reroll;
    };

    [[gnu::noinline]] static Test test_with_specials(const Battle& battle, Attack attack,
                                                     UnitId unit, Posture posture);

    [[gnu::always_inline]] float harm(const Battle& battle, const Attack& attack, UnitId unit,
                                      Posture posture) const {
        const Test test = battle.specials().reaching(unit).any()
                              ? test_with_specials(battle, attack, unit, posture)
                              : Test{plain_cohesion_modifiers(
                                         battle, unit, {posture.disordered, posture.advanced},
                                         attack.by, attack.in_melee, battle.rules())
                                         .total(),
                                     false};
        const int modifiers = test.modifiers;
        const bool reroll = test.reroll;
        const int strength = battle.units[unit].strength;
        const Expected& odds = expected_.get(
            [&] { return expected(attack, modifiers, strength, posture, reroll, battle.rules()); },
            attack.dice, attack.pistol_dice, modifiers, strength, posture.disordered,
            2 * int{reroll} + int{posture.flanked});
        const float disorder = posture.disordered ? 0 : odds.tests * weights_->disorder;
        const float general = battle.with_general.has(unit) ? odds.tests * general_risk_ : 0;
        return general + odds.losses * per_vbu_[unit] +
               (odds.routs * weights_->rout + disorder) * worth_[unit];
    }

    static Expected expected(const Attack& attack, int modifiers, int strength, Posture posture,
                             bool reroll, const Rules& rules);

    const Weights* weights_ = nullptr;
    AuraModel auras_;
    float general_risk_ = 0; ///< the worth lost with the general, for each test of his unit
    PerUnit<float> worth_{};
    PerUnit<float> per_vbu_{};
    mutable Memo<Expected, 10> expected_;
};

} // namespace muster::baroque
