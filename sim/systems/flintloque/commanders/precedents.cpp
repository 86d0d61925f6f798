#include "sim/systems/flintloque/commanders/precedents.hpp"

#include "core/flintloque/sight.hpp"

namespace muster::flintloque {
namespace {

/// Whether a few cm make little difference to the figure. They may make much within reach of a
/// melee, by a gun, or where a side has its own way to win.
bool is_routine(const Battle& battle, const EvaluationCache& cache, const Situation& situation) {
    const UnitId figure = situation.figure;
    return situation.may_wait && !battle.shaken.has(figure) &&
           situation.gap > std::max(cache.model().reach(figure),
                                    cache.model().reach(situation.nearest_enemy)) &&
           cache.is_plain_scenario() && !is_needed_by_friends(battle, cache, figure);
}

/// What two figures must share for one plan to suit both.
int state_of(const Battle& battle, const EvaluationCache& cache, UnitId figure) {
    const LocalCover& cover = cache.cover_at(figure);
    return int{battle.armed.has(figure)} + 2 * int{cover.all_round + cover.behind > 0} +
           4 * int{cache.is_on_objective(figure)} + 8 * int{battle.unloaded.has(figure)};
}

} // namespace

void Precedents::add(const Battle& battle, const EvaluationCache& cache, const Situation& situation,
                     const FigurePlan& plan) {
    if (plan.copy == FigurePlan::Copy::never || !is_routine(battle, cache, situation)) return;
    const UnitId figure = situation.figure;
    makers_.add(figure);
    precedents_[figure % max_side_size] = {battle.at(figure), situation.gap,
                                           state_of(battle, cache, figure), plan};
}

std::optional<FigurePlan> Precedents::plan_for(const Battle& battle, EvaluationCache& cache,
                                               const Situation& situation) const {
    // The gap to the enemy matters more than the place along the line.
    constexpr float share_for_gap = 0.4F;
    const UnitId figure = situation.figure;
    const UnitSet makers = makers_ & cache.model().alike(figure);
    if (makers.empty() || !is_routine(battle, cache, situation)) return std::nullopt;
    cache.refresh(battle, UnitSet::only(figure));
    const int state = state_of(battle, cache, figure);
    const float range = cache.weights(figure)["imitation"];
    for (const UnitId maker : makers) {
        const Precedent& precedent = precedents_[maker % max_side_size];
        const Point offset = battle.at(figure) - precedent.from;
        if (precedent.state != state || dot(offset, offset) > squared(range) ||
            std::abs(precedent.gap - situation.gap) >= share_for_gap * range)
            continue;
        FigurePlan plan = precedent.plan;
        if (plan.kind == FigurePlan::Kind::wait && plan.attack.target != nobody &&
            concealment(battle, battle.rules(), figure, plan.attack.target) == Concealment::hidden)
            continue;
        if (plan.copy == FigurePlan::Copy::same_step) plan.move.goal = plan.move.goal + offset;
        plan.attack.figure = figure;
        return plan;
    }
    return std::nullopt;
}

} // namespace muster::flintloque
