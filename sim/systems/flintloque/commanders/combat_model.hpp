#pragma once

#include "core/flintloque/battle.hpp"
#include "sim/systems/flintloque/commanders/weights.hpp"

namespace muster::flintloque {

/// The expected worth that a Steady Check takes off its target, as a line in the Impact.
struct Harm {
    float base = 0;
    float slope = 0;

    float at(float impact) const { return std::max(base + slope * impact, 0.0F); }
};

/// What a figure has to lose as it stands.
struct FigureEvaluation {
    float worth = 0;
    Harm body;
    Harm unaimed;       ///< the mount's, if it has one
    float melee = 0;    ///< the modifiers that it brings to any melee
    float accuracy = 0; ///< its own modifier, as a chance
    float advance = 0;  ///< the cm that it is expected to close before it fires
    float reach = 0;    ///< of its Double March
    float onset = 0;    ///< the bonus that it would begin a melee with
};

/// A figure's main firearm, as a chance to hit that falls evenly with the range.
struct MainWeapon {
    int slot = 0;
    float chance = 0;
    float impact = 0;
    float full_range = 0; ///< the end of the first column
    float fall = 0;       ///< for each cm beyond it
    float end_range = -far_away;
    float shot_worth =
        1; ///< what a shot in hand is worth to this figure, against a line infantryman
};

/// What a weapon gains at the end of a column, coming nearer.
struct Step {
    float range;
    float accuracy; ///< as a chance
    float impact;
};
using Steps = FixedVector<Step, max_columns>;

/// A round of melee, for the fighter whose modifiers are so much higher.
struct MeleeOdds {
    float wins = 0;
    float winning_impact = 0;
    float loses = 0;
    float losing_impact = 0;
};

/// A commander's figures of merit for one match-up. They come from stats, never from points, so
/// that a price has no bearing on how its troop is played.
class CombatModel {
public:
    CombatModel(const Setup& setup, const Weights& weights);

    FigureEvaluation evaluate(const Battle& battle, UnitId figure) const;

    const MainWeapon& main_weapon(UnitId figure) const { return main_weapons_[figure]; }

    const Steps& steps(UnitId figure, int weapon) const { return steps_[figure][weapon]; }

    const MeleeOdds& melee_odds(float lead) const {
        return melee_odds_[std::clamp(static_cast<int>(lead), -longest_lead, longest_lead) +
                           longest_lead];
    }

    /// What `attacker` can expect to gain by a melee in which he is `bonus` up on his usual.
    float melee_gain(const FigureEvaluation& attacker, const FigureEvaluation& defender,
                     float bonus, float priority = 1) const {
        const MeleeOdds& odds = melee_odds(attacker.melee + bonus - defender.melee);
        return weights_.melee * priority * odds.wins * defender.body.at(odds.winning_impact) -
               weights_.melee_risk * odds.loses * attacker.body.at(odds.losing_impact);
    }

private:
    static constexpr int longest_lead = 12;
    static constexpr int widest_margin = 64;

    /// The chances of 0 to 4 hits, then of Out of Action.
    using SteadyOdds = std::array<float, 6>;

    const SteadyOdds& steady_odds(int margin) const;
    /// `kept(hits)` is the worth left after that many more hits.
    template <typename Kept> Harm harm_to(int steady, float worth, float fallen, Kept kept) const;

    const Weights& weights_;
    PerUnit<float> fresh_worth_{};
    PerUnit<MainWeapon> main_weapons_{};
    PerUnit<std::array<Steps, max_weapons>> steps_;
    std::array<SteadyOdds, 2 * widest_margin + 1> steady_odds_{};
    std::array<MeleeOdds, 2 * longest_lead + 1> melee_odds_{};
};

} // namespace muster::flintloque
