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
        return worth_[unit] * weights()["rout"] +
               per_vbu_[unit] * static_cast<float>(battle.units[unit].strength);
    }

    /// Whether a shot between them is worth the same at any range and place, for the same dice.
    bool is_plain(const Battle& battle, UnitId unit, UnitId target) const {
        return !has_triggers_ &&
               (battle.specials().bearing_on(unit) | battle.specials().bearing_on(target)).empty();
    }
    float worth_of_vbu(UnitId unit) const { return per_vbu_[unit]; }
    /// Whether its triggers make it matter where it stands.
    bool has_reach(UnitId unit) const { return with_reach_.has(unit); }

    /// The harm of a trigger's strike with so many dice, or with none of its test at that modifier.
    float harm_of_special(const Battle& battle, UnitId by, UnitId unit, int dice,
                          int modifier) const;

    /// The harm of a shot with so many dice, which is the worth that its target can expect to lose.
    [[gnu::always_inline]] float shot(const Battle& battle, UnitId unit, int dice, float range,
                                      UnitId target, Bearing bearing) const {
        if (dice <= 0) return 0;
        const Expected odds =
            odds_of(battle, {unit, false, dice, 0, range}, target,
                    {.disordered = bearing.disordered, .advanced = bearing.advanced});
        if (has_triggers_) [[unlikely]]
            return harm(battle, odds, target, bearing.disordered) +
                   triggers_of_shot(battle, unit, dice, range, target, odds);
        return harm(battle, odds, target, bearing.disordered);
    }

    /// What a charge that arrives is worth to the charger's side. `weights` are the charger's.
    /// `supports` are the other enemies that it strikes.
    float charge(const Battle& battle, const Weights& weights, UnitId charger, bool disordered,
                 UnitId target, Posture defence, UnitSet supports = {}) const;

private:
    struct Attack {
        UnitId by;
        bool in_melee;
        int dice;
        int pistol_dice = 0;
        float range = 0;
    };
    struct Expected {
        float tests = 0;
        float routs = 0;
        float losses = 0;
    };

    /// A cohesion test, apart from the hits.
    struct Test {
        int modifiers;
        bool reroll;
        int rules_key; ///< the unit's own numbers for a test
    };

    /// All that the odds of an attack depend on, apart from the rules.
    struct Blow {
        int dice;
        int pistol_dice;
        Test test;
        int strength;
        bool disordered;
        bool flanked;
    };

    /// The odds of a charge's melee, for the target and for the charger.
    struct Exchange {
        Expected dealt;
        Expected taken;
        std::array<int, 2> dice; ///< the charger's, and the target's
    };

    /// Packs conditions into one number of a memo's key.
    static int flags(auto... conditions) {
        int all = 0;
        ((all = 2 * all + int{conditions}), ...);
        return all;
    }
    /// The rules that change the odds of a test, as one number, and back again.
    static int rules_key_of(const Rules& rules) {
        return 8 * rules["disorder_losses"] + rules["least_critical"];
    }
    static Rules rules_of(int key) {
        Rules rules;
        rules["disorder_losses"] = key / 8;
        rules["least_critical"] = key % 8;
        return rules;
    }

    static Test test_with_specials(const Battle& battle, UnitId unit, Bearing bearing,
                                   const Circumstances& now);
    [[gnu::noinline]] float triggers_of_shot(const Battle& battle, UnitId unit, int dice,
                                             float range, UnitId target,
                                             const Expected& odds) const;
    /// To the charger's side.
    [[gnu::noinline]] float triggers_of_charge(const Battle& battle, UnitId charger,
                                               Posture charging, UnitId target, Posture defence,
                                               const Exchange& odds) const;
    [[gnu::noinline]] static Test test_with_specials(const Battle& battle, Attack attack,
                                                     UnitId unit, Posture posture);
    static Attack melee_attack(const Battle& battle, UnitId unit, Posture posture, UnitId enemy);
    [[gnu::noinline]] Exchange exchange(const Battle& battle, UnitId charger, Posture charging,
                                        UnitId target, Posture defence, UnitSet supports) const;
    [[gnu::noinline]] float harm_of_support(const Battle& battle, UnitId charger, Posture charging,
                                            UnitId target, Posture defence) const;

    [[gnu::always_inline]] Expected odds_of(const Battle& battle, const Attack& attack, UnitId unit,
                                            Posture posture) const {
        const Test test =
            may_have_special(battle, unit, set_of(Effect{"cohesion"}, Effect{"reroll_cohesion"}))
                ? test_with_specials(battle, attack, unit, posture)
                : Test{plain_cohesion_modifiers(battle, unit,
                                                {posture.disordered, posture.advanced}, attack.by,
                                                attack.in_melee, battle.rules())
                           .total(),
                       false, rules_key_};
        return odds_of(battle, attack, unit, posture, test);
    }

    [[gnu::always_inline]] static Expected odds_of(const Battle& battle, const Attack& attack,
                                                   UnitId unit, Posture posture, Test test) {
        const int strength = battle.units[unit].strength;
        const int state = flags(test.reroll, posture.disordered, posture.flanked);
        const Blow blow{attack.dice, attack.pistol_dice, test,
                        strength,    posture.disordered, posture.flanked};
        return known_odds.get([blow] { return expected(blow); }, attack.dice, attack.pistol_dice,
                              test.modifiers, strength, state, test.rules_key);
    }

    float harm(const Battle& battle, const Expected& odds, UnitId unit, bool disordered) const {
        const float disorder = disordered ? 0 : odds.tests * weights()["disorder"];
        const float general =
            battle.with_general.has(unit) ? odds.tests * general_risk(battle, unit) : 0;
        return general + odds.losses * per_vbu_[unit] +
               (odds.routs * weights()["rout"] + disorder) * worth_[unit];
    }

    float general_risk(const Battle& battle, UnitId unit) const {
        if (!battle.specials().may_change_rules(unit)) [[likely]]
            return general_risk_;
        return weights()["general"] * chance_general_dies(*rules_for(battle, unit));
    }

    static Expected expected(const Blow& blow);
    /// Adds a test that is taken with this chance, after so many hits.
    static void add_test(Expected& sum, const Blow& blow, int hits, float chance);

    /// Every match on a thread shares it, since a match may be as short as two battles.
    static constinit thread_local Memo<Expected, 12> known_odds;

    int rules_key_; ///< of the game's rules
    bool has_triggers_;
    UnitSet with_reach_;
    const Weights* weights_ = nullptr;
    AuraModel auras_;
    float general_risk_ = 0; ///< the worth lost with the general, for each test of his unit
    PerUnit<float> worth_{};
    PerUnit<float> per_vbu_{};
    /// For each unit, the first that has its profile.
    PerUnit<UnitId> kinds_{};
    mutable Memo<Exchange, 11> exchanges_; ///< between units that no special affects
};

} // namespace muster::baroque
