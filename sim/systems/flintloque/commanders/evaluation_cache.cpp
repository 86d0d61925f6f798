#include "sim/systems/flintloque/commanders/evaluation_cache.hpp"

#include <utility>

namespace muster::flintloque {

void EvaluationCache::begin_turn(const Battle& battle) {
    holder_bonus_ = weights_->holder * lateness(battle);
    const SpecialTable& table = battle.specials();
    const SpecialSet evaluated = table.with(set_of(Effect::march_percent)) | table.changing_rules();
    if ((evaluated - table.always_applying()).any()) forget();
}

void EvaluationCache::update(const Battle& battle, UnitId figure) {
    const bool known = known_.has(figure);
    if (const Point at = battle.at(figure); !known || at != places_[figure]) {
        places_[figure] = at;
        covers_[figure] = local_cover(*battle.table, battle.rules(), battle.bases[figure]);
        const auto is_near = [&](Circle objective) {
            return squared_distance(at, objective.centre) < squared(objective.radius + 5);
        };
        on_objectives_.set(figure, std::ranges::any_of(battle.setup->layout.objectives, is_near));
    }
    const Figure& now = battle.figures[figure];
    Figure& seen = markers_[figure];
    if (!known || now.body != seen.body || now.mount != seen.mount ||
        now.shaken_tokens != seen.shaken_tokens ||
        evaluations_[figure].mounted != battle.rides(figure)) {
        model_->evaluate(battle, figure, evaluations_[figure]);
    }
    seen = now;
    revisions_[figure] = battle.revisions[figure];
    known_.add(figure);
}

float EvaluationCache::cost_of_firing(const Battle& battle, UnitId figure,
                                      const Weapon& weapon) const {
    const int turns = turns_left(battle);
    if (turns == 0) return 0;
    if (weapon.is_grenade()) return weights_->grenade;
    return weights_->loaded * model_->main_weapon(figure).shot_worth *
           static_cast<float>(std::min(
               reload_steps(battle, weapon, applying(battle, figure, set_of(Effect::reload_steps))),
               turns));
}

float EvaluationCache::cost_of_command(const Battle& battle, Side side) const {
    const int held = battle.sides[side].command_points;
    const int cost = battle.rules().command_point_cost;
    const float worth = weights_->command_point * static_cast<float>(cost);
    // The last one is kept for Officer's Fortune. In the last turn the rest are worth nothing.
    if (held <= cost) return 2 * worth;
    if (turns_left(battle) == 0) return 0;
    return held == battle.rules().command_points ? worth / 2 : worth;
}

} // namespace muster::flintloque
