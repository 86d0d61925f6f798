#pragma once

#include "core/flintloque/battle.hpp"
#include "core/flintloque/firing.hpp"
#include "sim/systems/common/auras.hpp"
#include "sim/systems/common/memo.hpp"
#include "sim/systems/flintloque/commanders/check_odds.hpp"
#include "sim/systems/flintloque/commanders/weights.hpp"

namespace muster::flintloque {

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

    /// `odds` are those of losing a melee, with each result of the check.
    float harm_of_lost_melee(const ByResult& odds) const {
        return body.harm(odds) + odds[0] * loss_if_shaken;
    }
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

/// The profile with what the figure's own specials always add, and that share of what they
/// sometimes do. What they add to a shot is in the columns of each weapon. It says only roughly
/// what the figure is like, so a re-roll counts as a bonus.
Profile profile_with_specials(const Setup& setup, UnitId figure, float sometimes_share);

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

    /// The chances that the fighter with the `lead` wins, and that the loser's check has each
    /// result.
    const ByResult& melee_odds(int steady, int lead, MeleeRerolls rerolls = {},
                               bool steady_reroll = false) const {
        steady = std::clamp(steady, -480, 480);
        lead = std::clamp(lead, -10, 500);
        return melee_odds_.get(
            [=, this] { return work_out_melee(steady, lead, rerolls, steady_reroll); },
            int{rerolls[0]} + 2 * int{rerolls[1]} + 4 * int{steady_reroll}, steady, lead);
    }
    /// `share_of_hits`, remembered.
    float share_of(ShotResult result, const Rules& rules) const {
        return shares_.get([&] { return share_of_hits(result, rules); }, static_cast<int>(result),
                           rules["misfire_up_to"]);
    }

    /// What `attacker` can expect to gain by a melee in which his modifiers are `lead` higher, if
    /// no special bears on it. `weights` are his own.
    float melee_gain(const Weights& weights, const FigureEvaluation& attacker,
                     const FigureEvaluation& defender, int lead, float priority = 1) const {
        return weights["melee"] * priority * melee_harm(attacker, defender, lead) -
               weights["melee_risk"] * melee_harm(defender, attacker, -lead);
    }

    /// Whether any special may bear on a shot between the two.
    bool has_shot_bonus(UnitId firer, UnitId target) const {
        return firing_specials_.has(firer) || target_specials_.has(target);
    }
    /// And on a melee between them.
    bool has_melee_bonus(UnitId one, UnitId another) const {
        return melee_specials_.has(one) || melee_specials_.has(another);
    }
    /// And on the figure's Steady Checks, beyond what they always add.
    bool has_check_bonus(UnitId figure) const { return check_specials_.has(figure); }
    bool may_change_steady_check(const Battle& battle, UnitId figure) const {
        return (battle.specials().bearing_on(figure) & changing_checks_).any();
    }
    bool may_change_doubles(const Battle& battle, UnitId figure) const {
        return (battle.specials().reaching(figure) & changing_doubles_).any();
    }
    /// Whether the match-up has no specials, no fieldcraft and no limits to ammunition.
    bool is_plain() const { return plain_; }
    /// Whether its triggers make it matter where it stands.
    bool has_reach(UnitId figure) const { return with_reach_.has(figure); }

private:
    /// For each result, its chance at each Impact and for each point of Accuracy.
    using ShotOdds = std::array<ByImpact, ByResult{}.size()>;

    float melee_harm(const FigureEvaluation& by, const FigureEvaluation& to, int lead) const {
        return to.harm_of_lost_melee(melee_odds(to.body.steady - by.impact_bonus, lead));
    }
    void note_specials(const SpecialTable& table, UnitSet figures);
    ByResult work_out_melee(int steady, int lead, MeleeRerolls rerolls, bool steady_reroll) const;
    ShotOdds shot_odds(int steady) const;
    void add_shot_harm(Vulnerability& target) const;

    const Rules& rules_;
    const Weights& weights_;
    AuraModel auras_;
    SpecialSet changing_checks_; ///< the Steady table, or its modifiers
    SpecialSet changing_doubles_;
    UnitSet firing_specials_; ///< whose specials may bear on their own shots
    UnitSet target_specials_; ///< and on shots at them
    UnitSet melee_specials_;
    UnitSet check_specials_;
    UnitSet with_reach_;
    bool plain_ = true;
    int highest_impact_ = 0;
    PerUnit<float> fresh_worth_{};
    PerUnit<float> striking_ranges_{};
    PerUnit<float> reaches_{};
    PerUnit<UnitSet> alike_{};
    PerUnit<MainWeapon> main_weapons_{};
    mutable Memo<ByResult, 7> check_odds_;
    mutable Memo<ByResult, 8> melee_odds_;
    mutable Memo<ShotOdds, 5> shot_odds_;
    mutable Memo<float, 4> shares_;
};

} // namespace muster::flintloque
