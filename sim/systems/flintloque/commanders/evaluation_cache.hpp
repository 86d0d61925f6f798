#pragma once

#include "core/flintloque/victory.hpp"
#include "sim/systems/common/errands.hpp"
#include "sim/systems/flintloque/commanders/figure_evaluations.hpp"
#include "sim/systems/flintloque/game.hpp"

namespace muster::flintloque {

/// What one side's commander knows in this turn: his weights, the terrain and the figures.
class EvaluationCache {
public:
    /// Until a turn begins, every figure has the model's weights.
    EvaluationCache(FigureEvaluations& figures, const TerrainApproximation& terrain);

    /// Call this before reading `evaluation` or `cover_at`. It recomputes only what has changed.
    void refresh(const Battle& battle, UnitSet figures) { figures_->refresh(battle, figures); }
    /// Takes the side's weights for this turn.
    void begin_turn(const Battle& battle, Side side, const AdaptedWeights<Game>& adapted);
    /// Call this at each of the side's decisions, after `begin_turn`. It keeps up with what
    /// triggers and errands depend on.
    void follow(const Battle& battle, Side side) {
        if (follows_) [[unlikely]]
            catch_up(battle, side);
    }

    FigureEvaluations& figures() { return *figures_; }
    /// For a copy that is to play on from another battle.
    void use(FigureEvaluations& figures) { figures_ = &figures; }

    const CombatModel& model() const { return figures_->model(); }
    /// For the side as a whole.
    const Weights& weights() const { return *weights_; }
    const Weights& weights(UnitId figure) const { return *figure_weights_[figure]; }
    const TerrainApproximation& terrain() const { return *terrain_; }
    const FigureEvaluation& evaluation(UnitId figure) const { return figures_->of(figure); }
    const LocalCover& cover_at(UnitId figure) const { return figures_->cover_at(figure); }
    bool is_on_objective(UnitId figure) const { return figures_->is_on_objective(figure); }

    /// Whether neither seat has a way to win of its own.
    bool is_plain_scenario() const { return plain_scenario_; }
    /// A scenario that only holds, kills a leader, breaks out or lasts needs none.
    const Errands<Battle>* errands() const { return has_errands_ ? &errands_ : nullptr; }
    Errand::Kind errand_of(UnitId figure) const {
        return has_errands_ ? errands_.of(figure).kind : Errand::Kind::none;
    }
    /// Whether a goal would be lost with this figure.
    bool is_ward(UnitId figure) const { return has_errands_ && errands_.wards().has(figure); }
    /// The side that its goals would give the battle to at the time limit.
    Side wins_on_time() const { return wins_on_time_; }
    /// The enemies whose death would win the battle, or count toward a goal.
    UnitSet quarry() const { return quarry_; }
    /// Whether this figure's death would lose it.
    bool is_hunted(UnitId figure) const { return hunted_.has(figure); }

    /// The factor on harm to this enemy: for holding an objective, being yet to act, or being the
    /// quarry.
    float priority(const Battle& battle, UnitId enemy) const {
        const bool holds = is_on_objective(enemy);
        const bool ready = !(battle.activated | battle.hit | battle.shaken).has(enemy);
        const int arms = 2 * int{battle.armed.has(enemy)} + int{battle.unloaded.has(enemy)};
        return 1 + static_cast<float>(holds) * holder_bonus_ +
               static_cast<float>(ready) * disruption_[arms] +
               static_cast<float>(quarry_.has(enemy)) * quarry_bonus_;
    }
    /// Factors on an enemy's threat: for being loaded and yet to act, and for being hindered.
    float readiness(const Battle& battle, UnitId enemy) const {
        return readiness_[2 * int{battle.armed.has(enemy)} + int{battle.activated.has(enemy)}];
    }
    float trouble(const Battle& battle, UnitId enemy) const {
        return trouble_[int{(battle.hit | battle.shaken | battle.engaged).has(enemy)}];
    }

    /// The worth of keeping the weapon loaded, the figure hidden, or a scarce shot for a better
    /// one.
    float cost_of_firing(const Battle& battle, UnitId figure, int slot) const;
    /// What a Command Point is worth to the side now.
    float cost_of_command(const Battle& battle, Side side) const;

private:
    void use(const Weights& weights);
    [[gnu::noinline]] void catch_up(const Battle& battle, Side side);
    [[gnu::noinline]] float worth_of_holding_fire(const Battle& battle, UnitId figure,
                                                  int slot) const;

    FigureEvaluations* figures_;
    const Weights* weights_ = nullptr;
    PerUnit<const Weights*> figure_weights_{};
    const TerrainApproximation* terrain_;
    std::array<float, 4> readiness_{};
    std::array<float, 4> disruption_{};
    std::array<float, 2> trouble_{};

    float holder_bonus_ = 0;
    float quarry_bonus_ = 0;
    bool plain_scenario_ = false;
    bool has_errands_ = false;
    bool follows_ = false;
    Side wins_on_time_ = neither_side;
    Errands<Battle> errands_;
    std::array<UnitSet, 2>
        assigned_at_; ///< who stood and who carried, when errands were last given
    UnitSet quarry_;
    UnitSet hunted_;
};

inline bool wins_by_leader_kill(const Battle& battle, Side side) {
    const Goal* kill = battle.winning(side, Goal::Kind::kill);
    return kill != nullptr && kill->leader;
}

/// Whether the scenario has goals that `Errands` must share out.
inline bool needs_errands(const Mission& mission) {
    const auto is_special = [](const Goal& goal) {
        return goal.points != 0 || goal.who || goal.objective || goal.kind == Goal::Kind::carry ||
               goal.leader != (goal.kind == Goal::Kind::kill);
    };
    return std::ranges::any_of(mission.goals[0], is_special) ||
           std::ranges::any_of(mission.goals[1], is_special);
}

/// The count of the side's goal of this kind that wins outright, or 0.
inline int needed_to(const Battle& battle, Side side, Goal::Kind kind) {
    const Goal* goal = battle.winning(side, kind);
    return goal != nullptr ? goal->count : 0;
}

inline int turns_left(const Battle& battle) { return battle.setup->mission.turns - battle.turn; }

/// From 0 early in the battle to 1 in any turn that may be its last.
inline float lateness(const Battle& battle) {
    return 1 / static_cast<float>(1 + sure_turns_left(battle));
}

} // namespace muster::flintloque
