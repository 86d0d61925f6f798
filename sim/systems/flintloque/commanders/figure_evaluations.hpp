#pragma once

#include "sim/systems/flintloque/commanders/combat_model.hpp"
#include "sim/systems/flintloque/commanders/terrain_approximation.hpp"

namespace muster::flintloque {

/// The evaluation of each figure and of its cover, kept until the figure changes. Two commanders
/// who value figures alike can share one.
class FigureEvaluations {
public:
    explicit FigureEvaluations(const CombatModel& model) : model_(&model) {}

    /// From now on, both sides call `note_changes`.
    void share() { shared_ = true; }
    /// Call this at each of the side's decisions.
    void note_changes(const Battle& battle, Side side) {
        stale_ |= battle.revised[side] & battle.revised[shared_ ? other(side) : side];
    }
    /// Drops the evaluations that a special's conditions may have outdated.
    void begin_turn(const Battle& battle);
    void forget() {
        known_ = {};
        stale_ = UnitSet{~std::uint64_t{0}};
    }
    /// Call this before reading about any of these figures.
    void refresh(const Battle& battle, UnitSet figures) {
        if ((figures & stale_).any()) update(battle, figures & stale_);
    }

    const CombatModel& model() const { return *model_; }
    const FigureEvaluation& of(UnitId figure) const { return evaluations_[figure]; }
    const LocalCover& cover_at(UnitId figure) const { return covers_[figure]; }
    bool is_on_objective(UnitId figure) const { return on_objectives_.has(figure); }

private:
    void update(const Battle& battle, UnitSet figures);
    void update(const Battle& battle, UnitId figure);

    const CombatModel* model_;
    bool shared_ = false;
    UnitSet known_;
    UnitSet stale_{~std::uint64_t{0}};
    UnitSet on_objectives_;
    PerUnit<Point> places_{};
    PerUnit<Figure> markers_{};
    PerUnit<FigureEvaluation> evaluations_;
    PerUnit<LocalCover> covers_;
};

} // namespace muster::flintloque
