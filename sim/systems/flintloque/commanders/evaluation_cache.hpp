#pragma once

#include "sim/systems/flintloque/commanders/combat_model.hpp"
#include "sim/systems/flintloque/commanders/terrain_approximation.hpp"

namespace muster::flintloque {

/// A commander's evaluation of each figure and its cover, kept until the figure changes.
class EvaluationCache {
public:
    EvaluationCache(const CombatModel& model, const Weights& weights,
                    const TerrainApproximation& terrain)
        : model_(&model), weights_(&weights), terrain_(&terrain),
          readiness_{weights.threat_reloading, weights.threat_empty, 1, weights.threat_spent},
          trouble_{1, weights.threat_troubled} {}

    /// Call this before reading `evaluation` or `cover_at`. It recomputes only what has changed.
    void refresh(const Battle& battle, UnitSet figures) {
        UnitSet stale = figures - known_;
        for (const UnitId figure : figures) {
            stale |=
                UnitSet{std::uint64_t{battle.revisions[figure] != revisions_[figure]} << figure};
        }
        for (const UnitId figure : stale) update(battle, figure);
    }
    /// Drops the evaluations that a special's conditions may have outdated.
    void begin_turn(const Battle& battle);
    void forget() { known_ = {}; }

    const CombatModel& model() const { return *model_; }
    const Weights& weights() const { return *weights_; }
    const TerrainApproximation& terrain() const { return *terrain_; }
    const FigureEvaluation& evaluation(UnitId figure) const { return evaluations_[figure]; }
    const LocalCover& cover_at(UnitId figure) const { return covers_[figure]; }

    /// The factor on harm to this enemy, for holding an objective or being about to fire.
    float priority(const Battle& battle, UnitId enemy) const {
        const bool holds = on_objectives_.has(enemy);
        const bool disrupts =
            (battle.armed - battle.activated - battle.hit - battle.shaken).has(enemy);
        return 1 + static_cast<float>(holds) * holder_bonus_ +
               static_cast<float>(disrupts) * weights_->disrupt;
    }
    /// Factors on an enemy's threat: for being loaded and yet to act, and for being hindered.
    float readiness(const Battle& battle, UnitId enemy) const {
        return readiness_[2 * int{battle.armed.has(enemy)} + int{battle.activated.has(enemy)}];
    }
    float trouble(const Battle& battle, UnitId enemy) const {
        return trouble_[int{(battle.hit | battle.shaken | battle.engaged).has(enemy)}];
    }

    /// The worth of keeping the weapon loaded.
    float cost_of_firing(const Battle& battle, UnitId figure, const Weapon& weapon) const;
    /// What a Command Point is worth to the side now.
    float cost_of_command(const Battle& battle, Side side) const;

private:
    void update(const Battle& battle, UnitId figure);

    const CombatModel* model_;
    const Weights* weights_;
    const TerrainApproximation* terrain_;
    std::array<float, 4> readiness_;
    std::array<float, 2> trouble_;

    float holder_bonus_ = 0;
    UnitSet known_;

    UnitSet on_objectives_;
    PerUnit<std::uint8_t> revisions_{};
    PerUnit<Point> places_{};
    PerUnit<Figure> markers_{};
    PerUnit<FigureEvaluation> evaluations_;
    PerUnit<LocalCover> covers_;
};

inline int turns_left(const Battle& battle) { return battle.setup->mission.turns - battle.turn; }

/// From 0 early in the battle to 1 in its last turn.
inline float lateness(const Battle& battle) {
    return 1 / static_cast<float>(1 + turns_left(battle));
}

} // namespace muster::flintloque
