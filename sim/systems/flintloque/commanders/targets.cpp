#include "sim/systems/flintloque/commanders/targets.hpp"

#include "core/flintloque/activation.hpp"
#include "core/flintloque/artillery.hpp"
#include "core/flintloque/command.hpp"
#include "core/flintloque/melee.hpp"
#include "sim/systems/flintloque/commanders/place_scores.hpp"
#include "sim/systems/flintloque/commanders/special_bonuses.hpp"
#include "sim/systems/flintloque/commanders/trigger_values.hpp"

namespace muster::flintloque {
namespace {

/// What a grenade that lands on the target does to those around him, friends included.
float blast_harm(const Battle& battle, EvaluationCache& cache, UnitId thrower, UnitId target,
                 float blast, int impact) {
    const UnitSet caught =
        battle.bases.within(battle.on_table.without(target), battle.at(target), blast);
    cache.refresh(battle, caught);
    float harm = 0;
    for (const UnitId figure : caught) {
        const float own = cache.evaluation(figure).unaimed.shot_harm[impact];
        harm += side_of(figure) == side_of(thrower) ? -own : own;
    }
    return harm;
}

/// A shot whose line of sight may not have been traced yet. Harm is for each point of Accuracy.
struct Candidate {
    UnitId target;
    int weapon;
    bool at_rider;
    bool traced;
    float cost;
    float harm;
    float harm_on_miss;
    float worth;

    bool reroll;

    float worth_at(float accuracy) const {
        if (reroll) accuracy = with_reroll(accuracy, 1.0F);
        return accuracy * harm + (100 - accuracy) * harm_on_miss - cost;
    }
};
using Candidates = FixedVector<Candidate, max_side_size * max_weapons>;

void list_shots(const Battle& battle, EvaluationCache& cache, UnitId figure, int slot,
                const Stance& stance, UnitSet targets, Candidates& candidates) {
    const Weapon& weapon = battle.profile(figure).weapons[slot];
    const bool moved = has_moved(battle, figure, stance);
    const auto rules = rules_for(battle, figure, firing_at(nobody, slot, 0, stance.mode, moved));
    // A special may allow more columns against some targets. Tracing the shot settles that.
    const bool own_rules = battle.specials().may_change_rules(figure);
    const int columns =
        std::min(own_rules ? max_columns : columns_allowed(battle, figure, stance, *rules),
                 weapon.columns.size());
    if (columns == 0) return;
    targets = battle.near(targets, figure, weapon.columns[columns - 1].range);
    if (targets.empty()) return;
    cache.refresh(battle, targets | UnitSet::only(figure));
    const int own = firer_modifiers(battle, figure, stance, *rules).total() +
                    battle.specials().constant_bonus(figure, Effect{"accuracy"}, slot);
    const int own_impact = battle.specials().constant_bonus(figure, Effect{"impact"}, slot);
    const float cost = cache.cost_of_firing(battle, figure, slot);
    const auto shots = static_cast<float>(weapon.shots);
    for (const UnitId target : targets) {
        const float gap = battle.gap(figure, target);
        const Column& column = weapon.columns[std::min(weapon.column_at(gap), columns - 1)];
        const float cover = cache.cover_at(target).against(battle.at(figure) - battle.at(target));
        if (gap > exposure_of(battle, target) + tolerance) continue;
        const int impact = impact_place(column.impact + own_impact);
        const Vulnerability& unaimed = cache.evaluation(target).unaimed;
        const bool special = cache.model().has_shot_bonus(figure, target);
        const bool rides = cache.evaluation(target).mounted;
        const auto bonus_at = [&](bool mount) {
            return shot_bonus(battle, cache,
                              {firing_at(target, slot, gap, stance.mode, moved),
                               under_fire(figure, slot, gap, stance.mode, cover > 0), stance,
                               column.impact + own_impact, cover, mount});
        };
        ShotBonus bonus{.harm = unaimed.shot_harm[impact]};
        if (special) [[unlikely]]
            bonus = bonus_at(rides);
        bool at_rider = stance.mode == FireMode::aimed;
        if (at_rider && rides) [[unlikely]] {
            const ShotBonus aimed =
                special ? bonus_at(false)
                        : ShotBonus{.harm = cache.evaluation(target).body.shot_harm[impact]};
            at_rider = aimed.harm >= bonus.harm;
            if (at_rider) bonus = aimed;
        }
        const float priority = cache.priority(battle, target);
        const float accuracy =
            accuracy_of(static_cast<float>(column.accuracy + own + bonus.accuracy) - cover);
        Candidate shot{target,
                       slot,
                       at_rider,
                       false,
                       cost + worth_of_a_cm_nearer * gap,
                       bonus.harm * priority};
        if (special) shot.cost -= shots * bonus.worth_of_best_roll(accuracy);
        shot.reroll = bonus.reroll;
        if (weapon.bursts()) [[unlikely]] {
            const float others = blast_harm(battle, cache, figure, target, weapon.blast, impact);
            const int total = unaimed.steady - impact;
            const float burst = unaimed.harm(cache.model().has_check_bonus(target)
                                                 ? SteadyTerms{battle, cache.model(), target, rides,
                                                               under_fire(figure, slot, gap,
                                                                          stance.mode, cover > 0)}
                                                       .odds(total)
                                                 : cache.model().check_odds(total)) /
                                100;
            shot.harm += others;
            shot.harm_on_miss =
                (burst * priority + others) *
                chance_of_scatter_within(weapon.blast + battle.radius(target), *rules);
        }
        shot.harm *= shots;
        shot.harm_on_miss *= shots;
        shot.worth = shot.worth_at(accuracy);
        candidates.push_back(shot);
    }
}

} // namespace

BestAttack best_shot(const Battle& battle, EvaluationCache& cache, UnitId figure,
                     const Stance& stance, UnitSet targets) {
    if (targets.empty()) return {};
    Candidates candidates;
    for (int slot = 0; slot < battle.profile(figure).weapons.size(); ++slot) {
        if (!battle.is_loaded(figure, slot) ||
            !fires_in(battle.profile(figure).weapons[slot], stance.mode))
            continue;
        if (battle.phase == Phase::artillery_fire && crew_of(battle, figure, slot).empty())
            continue;
        list_shots(battle, cache, figure, slot, stance, targets - battle.engaged, candidates);
    }
    // Tracing a shot only makes it worse, so the best one is found once it has been traced.
    while (!candidates.empty()) {
        Candidate& best = candidates[first_greatest(candidates, &Candidate::worth)];
        if (best.worth <= 0) break;
        Choice order = Choice::fire(figure, best.weapon, best.target);
        order.at_rider = best.at_rider;
        if (best.traced) {
            const auto orders = static_cast<float>(battle.rules()["direct_orders_accuracy"]);
            return {order, best.worth, orders * (best.harm - best.harm_on_miss)};
        }
        const std::optional<Shot> shot = line_up_shot(battle, order, stance);
        best.worth = shot ? best.worth_at(static_cast<float>(shot->accuracy())) : 0;
        best.traced = true;
    }
    return {};
}

BestAttack best_use_of_attack(const Battle& battle, const EvaluationCache& cache, UnitId figure,
                              const Point* at) {
    if (at == nullptr && battle.setup->layout.movable.any()) {
        if (const std::optional<int> objective = Errands<Battle>::worth_taking(battle, figure))
            return {Choice::take(*objective), cache.weights(figure)["exit"]};
    }
    if (!cache.model().has_reach(figure)) return {};
    const TriggerUse use = trigger_worth(battle, cache).best_action(figure, at);
    return use.special < 0 ? BestAttack{}
                           : BestAttack{Choice::use(use.special, use.target), use.worth};
}

bool gains_by_charging(const Battle& battle, UnitId figure) {
    if (!can_charge(battle, figure)) return false;
    const auto rules = rules_for(
        battle, figure, Circumstances{.weapon = melee_slot}.with(Condition{"charging"}, true));
    return start_modifiers(true, true, *rules).total() >
           start_modifiers(false, true, *rules).total();
}

BestAttack best_melee(const Battle& battle, EvaluationCache& cache, UnitId figure, UnitSet targets,
                      bool charging) {
    cache.refresh(battle, targets | UnitSet::only(figure));
    const CombatModel& model = cache.model();
    const Weights& weights = cache.weights(figure);
    const FigureEvaluation& own = cache.evaluation(figure);
    const bool ordered = can_give_direct_orders(battle, figure);
    const bool moved = battle.decision == Decision::act && battle.activation.moved;
    BestAttack best{.worth = -far_away};
    for (const UnitId target : targets) {
        const FigureEvaluation& his = cache.evaluation(target);
        const bool moves = moved || !battle.enemies_touching(figure).has(target);
        const auto [attack, defence] =
            contact_modifiers(battle, figure, target, {charging, ordered, moves});
        const int orders = attack["direct_orders"];
        const int lead = own.melee + attack.total() - orders - his.melee - defence.total();
        const float priority = cache.priority(battle, target);
        const auto gain_at = [&](int with_lead) {
            if (!model.has_melee_bonus(figure, target))
                return model.melee_gain(weights, own, his, with_lead, priority);
            const bool closes = !battle.enemies_touching(figure).has(target);
            return melee_gain_with_specials(
                battle, cache, weights, {figure, target, {charging, ordered, moves}, closes, false},
                with_lead, priority);
        };
        const float gain = gain_at(lead);
        float worth = gain + ((battle.armed - battle.engaged).has(target) ? weights["pin"] : 0);
        worth -= 1e-4F * distance(battle.at(figure), battle.at(target)); // the nearest wins a tie
        if (model.has_reach(figure) && !battle.engaged.has(figure)) {
            worth +=
                trigger_worth(battle, cache)
                    .of_place(figure, place_in_contact(battle, figure, target), weights["falling"]);
        }
        if (worth <= best.worth) continue;
        best = {Choice::fight(target), worth};
        if (orders != 0) best.worth_of_orders = gain_at(lead + orders) - gain;
    }
    return best;
}

} // namespace muster::flintloque
