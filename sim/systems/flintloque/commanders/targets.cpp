#include "sim/systems/flintloque/commanders/targets.hpp"

#include "sim/systems/flintloque/commanders/place_scores.hpp"

namespace muster::flintloque {
namespace {

/// What a grenade that lands on the target does to those around him, friends included.
float blast_harm(const Battle& battle, EvaluationCache& cache, UnitId thrower, UnitId target,
                 float blast, float impact) {
    const UnitSet caught =
        battle.bases.within(battle.on_table.without(target), battle.at(target), blast);
    cache.refresh(battle, caught);
    float harm = 0;
    for (const UnitId figure : caught) {
        const float own = cache.evaluation(figure).unaimed.at(impact);
        harm += side_of(figure) == side_of(thrower) ? -own : own;
    }
    return harm;
}

/// A shot by the sketch, before the table has had its say.
struct Candidate {
    float worth;
    float harm;
    float cost;
    UnitId target;
    int weapon;
    bool checked;
};
using Candidates = FixedVector<Candidate, max_side_size * max_weapons>;

bool prefers_rider(const FigureEvaluation& target, float impact) {
    return target.body.at(impact) >= target.unaimed.at(impact);
}

void list_shots(const Battle& battle, EvaluationCache& cache, UnitId figure, int slot,
                const Stance& stance, UnitSet targets, Candidates& candidates) {
    const Weapon& weapon = battle.profile(figure).weapons[slot];
    const int columns = std::min(columns_allowed(battle, figure, stance), weapon.columns.size());
    if (columns == 0) return;
    targets = battle.near(targets, figure, weapon.columns[columns - 1].range);
    if (targets.empty()) return;
    cache.refresh(battle, targets | UnitSet::only(figure));
    const bool aimed = stance.mode == FireMode::aimed;
    const float skill = cache.evaluation(figure).accuracy +
                        (aimed ? static_cast<float>(battle.rules().aimed_fire_bonus) * 0.01F : 0);
    const float firing_cost = cache.cost_of_firing(battle, figure, weapon);
    for (const UnitId target : targets) {
        const float gap = battle.gap(figure, target);
        const float cost = firing_cost + worth_of_a_cm_nearer * gap;
        int band = 0;
        for (int at = 0; at + 1 < columns; ++at) band += gap > weapon.columns[at].range ? 1 : 0;
        const auto impact = static_cast<float>(weapon.columns[band].impact);
        const FigureEvaluation& his = cache.evaluation(target);
        float harm = std::max(his.unaimed.at(impact), aimed ? his.body.at(impact) : 0) *
                     cache.priority(battle, target);
        if (weapon.is_grenade())
            harm += blast_harm(battle, cache, figure, target, weapon.blast, impact);
        const float chance = static_cast<float>(weapon.columns[band].accuracy) * 0.01F + skill -
                             cache.cover_at(target).against(battle.at(figure) - battle.at(target));
        const float worth = std::clamp(chance, 0.0F, 1.0F) * harm - cost;
        candidates.push_back({worth, harm, cost, target, slot, false});
    }
}

} // namespace

BestAttack best_shot(const Battle& battle, EvaluationCache& cache, UnitId figure,
                     const Stance& stance, UnitSet targets) {
    Candidates candidates;
    const auto& weapons = battle.profile(figure).weapons;
    for (int slot = 0; slot < weapons.size(); ++slot) {
        if (!battle.is_loaded(figure, slot)) continue;
        list_shots(battle, cache, figure, slot, stance, targets - battle.engaged, candidates);
    }
    // Sight only makes a shot worse, so the best one that has been checked is the best of all.
    while (!candidates.empty()) {
        Candidate& best = *std::ranges::max_element(candidates, {}, &Candidate::worth);
        if (best.worth <= 0) break;
        Choice order = Choice::fire(figure, best.weapon, best.target);
        if (best.checked) {
            const auto impact = static_cast<float>(weapons[best.weapon].columns[0].impact);
            order.at_rider = prefers_rider(cache.evaluation(best.target), impact);
            const auto orders = static_cast<float>(battle.rules().direct_orders_accuracy) * 0.01F;
            return {order, best.worth, orders * best.harm};
        }
        const std::optional<Shot> shot = line_up_shot(battle, order, stance);
        const float worth =
            shot ? static_cast<float>(shot->accuracy()) * 0.01F * best.harm - best.cost : 0;
        best.worth = shot && worth > best.worth - 1e-4F ? best.worth : worth;
        best.checked = true;
    }
    return {};
}

BestAttack best_melee(const Battle& battle, EvaluationCache& cache, UnitId figure, UnitSet targets,
                      bool charging) {
    const Rules& rules = battle.rules();
    cache.refresh(battle, targets | UnitSet::only(figure));
    const CombatModel& model = cache.model();
    const FigureEvaluation& own = cache.evaluation(figure);
    const bool engaged = battle.engaged.has(figure);
    const int own_crowd = engaged ? battle.enemies_touching(figure).size() - 1 : 0;
    BestAttack best{.worth = -far_away};
    float best_bonus = 0;
    for (const UnitId target : targets) {
        const int his_crowd = battle.enemies_touching(target).size() - (engaged ? 1 : 0);
        const auto bonus =
            static_cast<float>((charging ? rules.charge_bonus : rules.initiating_bonus) +
                               (his_crowd - own_crowd) * rules.outnumbered_penalty);
        float worth =
            model.melee_gain(own, cache.evaluation(target), bonus, cache.priority(battle, target));
        if ((battle.armed - battle.engaged).has(target)) worth += cache.weights().pin;
        worth -= 1e-4F * distance(battle.at(figure), battle.at(target)); // of equals, the nearest
        if (worth <= best.worth) continue;
        best = {Choice::fight(target), worth};
        best_bonus = bonus;
    }
    if (best.order.target != nobody && battle.initiative == side_of(figure)) {
        const FigureEvaluation& his = cache.evaluation(best.order.target);
        const auto orders = static_cast<float>(rules.direct_orders_melee);
        best.worth_of_orders = model.melee_gain(own, his, best_bonus + orders) -
                               model.melee_gain(own, his, best_bonus);
    }
    return best;
}

} // namespace muster::flintloque
