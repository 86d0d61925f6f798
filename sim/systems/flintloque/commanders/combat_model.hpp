#pragma once

#include "core/flintloque/battle.hpp"
#include "sim/systems/common/auras.hpp"
#include "sim/systems/common/memo.hpp"
#include "sim/systems/flintloque/commanders/special_bonuses.hpp"
#include "sim/systems/flintloque/commanders/weights.hpp"

namespace muster::flintloque {

/// A number for each result of a Steady Check: 0 to 4 hits, then Out of Action.
using ByResult = std::array<float, 6>;
/// A number for each Impact, padded to whole vectors.
using ByImpact = std::array<float, (max_impact / 8 + 1) * 8>;

/// What a figure loses when it, or its mount, is struck. Harm is the expected loss of worth.
struct Vulnerability {
    int steady; ///< the modifiers of its check
    ByResult loss;
    ByImpact shot_harm; ///< for each point of the shot's Accuracy

    float harm(const ByResult& odds) const {
        return odds[1] * loss[1] + odds[2] * loss[2] + odds[3] * loss[3] + odds[4] * loss[4] +
               odds[5] * loss[5];
    }
};

/// What a commander works out about a figure whenever its markers change.
struct FigureEvaluation {
    float worth;
    float loss_if_shaken;
    float accuracy; ///< its own modifiers to a shot with its main weapon
    float quick_march;
    float reach;      ///< of its Double March
    int melee;        ///< its own modifiers to any melee
    int start_bonus;  ///< for a melee that it begins
    int impact_bonus; ///< when it wins
    bool mounted;
    Vulnerability body;
    Vulnerability unaimed; ///< what a shot that is not aimed strikes: its mount, or else its body
};

/// A figure's longest weapon as its enemies see it: an Accuracy that falls evenly with the range.
struct MainWeapon {
    int slot = 0;
    int impact = 0;
    float shots = 1;
    float accuracy = 0;
    float full_range = 0; ///< the end of the first column
    float fall = 0;       ///< for each cm beyond it
    float end_range = -far_away;
    float shot_worth = 1; ///< of being loaded, where a line infantryman's is 1
};

/// Roughly how much a figure's best shot does, where a line infantryman's is 1.
float firepower(const Profile& profile);
/// Roughly how much it can take, on the same scale.
float toughness(const Profile& profile);

/// What figures are worth in one match-up, and the harm that attacks do to them. The odds come
/// from the rules' own functions. Points play no part, so a price cannot change how a troop is
/// played.
class CombatModel {
public:
    CombatModel(const Setup& setup, const Weights& weights);

    void evaluate(const Battle& battle, UnitId figure, FigureEvaluation& result) const;
    const MainWeapon& main_weapon(UnitId figure) const { return main_weapons_[figure]; }
    /// How far off an enemy may be, for the fresh figure to move and then attack him well.
    float striking_range(UnitId figure) const { return striking_ranges_[figure]; }
    /// The fresh figure's Double March.
    float reach(UnitId figure) const { return reaches_[figure]; }
    /// The figures of its side with the same profile and specials. A leader is like none.
    UnitSet alike(UnitId figure) const { return alike_[figure]; }
    /// The commander's own, which do not adapt.
    const Weights& weights() const { return weights_; }
    const AuraModel& auras() const { return auras_; }

    /// The chances of a Steady Check whose modifiers, with the Impact, have this total.
    const ByResult& check_odds(int total) const;

    /// What `attacker` can expect to gain by a melee in which his modifiers are `lead` higher.
    /// `weights` are his own.
    float melee_gain(const Weights& weights, const FigureEvaluation& attacker,
                     const FigureEvaluation& defender, int lead, float priority = 1,
                     const MeleeBonus& bonus = {}) const {
        lead += bonus.lead;
        return weights["melee"] * priority * melee_harm(attacker, defender, lead, bonus.impact[0]) -
               weights["melee_risk"] * melee_harm(defender, attacker, -lead, bonus.impact[1]);
    }

private:
    /// For each result, its chance at each Impact and for each point of Accuracy.
    using ShotOdds = std::array<ByImpact, ByResult{}.size()>;

    float melee_harm(const FigureEvaluation& by, const FigureEvaluation& to, int lead,
                     int impact) const;
    ByResult melee_odds(int steady, int lead) const;
    ShotOdds shot_odds(int steady) const;
    void add_shot_harm(Vulnerability& target) const;

    const Rules& rules_;
    const Weights& weights_;
    AuraModel auras_;
    int highest_impact_ = 0;
    PerUnit<float> fresh_worth_{};
    PerUnit<float> striking_ranges_{};
    PerUnit<float> reaches_{};
    PerUnit<UnitSet> alike_{};
    PerUnit<MainWeapon> main_weapons_{};
    mutable Memo<ByResult, 7> check_odds_;
    mutable Memo<ByResult, 8> melee_odds_;
    mutable Memo<ShotOdds, 5> shot_odds_;
};

} // namespace muster::flintloque
