// What specials change in an attack, in the terms in which a commander weighs it. What a figure's
// own specials always add with a weapon is left out: it is counted with his profile.
#pragma once

#include "core/flintloque/firing.hpp"
#include "core/flintloque/melee.hpp"
#include "sim/systems/flintloque/commanders/evaluation_cache.hpp"

namespace muster::flintloque {

/// What a figure's specials do to one Steady Check, on him or on his mount.
class SteadyTerms {
public:
    /// `now` must outlast it.
    SteadyTerms(const Battle& battle, const CombatModel& model, UnitId figure, bool mount,
                const Circumstances& now)
        : battle_(battle), model_(model), figure_(figure), now_(now) {
        if (model.has_check_bonus(figure)) note_specials(mount);
    }

    bool is_usual() const { return bonus_ == 0 && !reroll_ && !own_rules_; }
    /// Of a check whose other modifiers, with the Impact, have this total.
    ByResult odds(int total) const;
    /// Of a melee in which his opponent's modifiers are `lead` higher: that he loses, with each
    /// result.
    ByResult odds_in_melee(int steady, int lead, MeleeRerolls rerolls) const;

private:
    void note_specials(bool mount);

    const Battle& battle_;
    const CombatModel& model_;
    UnitId figure_;
    const Circumstances& now_;
    int bonus_ = 0;
    bool reroll_ = false;
    bool own_rules_ = false; ///< they may change his Steady table
};

struct ShotBonus {
    int accuracy = 0;
    bool reroll = false;
    float harm = 0;      ///< for each point of Accuracy, with the worth of what its hits set off
    float best_roll = 0; ///< the worth of what a best roll sets off

    /// Of a shot whose Accuracy is this, with the bonus.
    float worth_of_best_roll(float total) const {
        return best_roll * best_shot_roll / 100 * (reroll ? 2 - total / 100 : 1);
    }
};

/// One shot that a commander supposes.
struct SupposedShot {
    Circumstances own; ///< as the firer's specials see it
    Circumstances his; ///< and as the target's do
    Stance stance;
    int impact;    ///< with what the firer's specials always add
    float penalty; ///< for concealment
    bool at_mount;
};

/// It is needed only where `CombatModel::has_shot_bonus`.
ShotBonus shot_bonus(const Battle& battle, const EvaluationCache& cache, const SupposedShot& shot);

/// The chance to hit, in percent, after a second roll for the share `reroll` of the misses.
template <typename Number> Number with_reroll(const Number& accuracy, const Number& reroll) {
    return accuracy + reroll * accuracy * (1 - accuracy * 0.01F);
}

/// `CombatModel::melee_gain` in a match-up with specials. `lead` has the specials' Melee, unless
/// `with_melee` asks for that too. `closes` says that the attacker has yet to make contact.
struct SupposedMelee {
    UnitId attacker;
    UnitId defender;
    MeleeStart start;
    bool closes;
    bool with_melee;
};
float melee_gain_with_specials(const Battle& battle, const EvaluationCache& cache,
                               const Weights& weights, const SupposedMelee& melee, int lead,
                               float priority);

} // namespace muster::flintloque
