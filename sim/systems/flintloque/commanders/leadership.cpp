#include "sim/systems/flintloque/commanders/leadership.hpp"

#include "core/flintloque/command.hpp"
#include "core/flintloque/ground.hpp"
#include "core/flintloque/initiative.hpp"
#include "core/flintloque/morale.hpp"
#include "core/flintloque/turn.hpp"

namespace muster::flintloque {
namespace {

/// The chance that a D10 plus `lead` is higher than another D10.
float chance_to_outroll(int lead) {
    if (lead > 0) return 1 - chance_to_outroll(1 - lead);
    const int most = std::max(9 + lead, 0);
    return static_cast<float>(most * (most + 1)) / 200;
}

/// How many of the figures could hurt the enemy at once, and be hurt by him. It counts up to
/// `most`.
int ready_to_strike(const Battle& battle, const EvaluationCache& cache, UnitSet figures, int most) {
    const UnitSet able = figures - battle.activated - battle.shaken - battle.hit;
    int ready = (able & battle.engaged).size();
    for (const UnitId figure : (able & (battle.armed | battle.mounted)) - battle.engaged) {
        if (ready >= most) break;
        const MarchRates march = march_rates(battle, figure);
        const float reach = battle.mounted.has(figure)
                                ? march[0]
                                : march[1] + cache.model().main_weapon(figure).full_range;
        ready += int{battle.near(battle.enemies_of(figure), figure, reach).any()};
    }
    return std::min(ready, most);
}

/// How many of `own` could act ahead of an enemy who is also ready to attack, up to `most`.
float strikers_affected(const Battle& battle, const EvaluationCache& cache, Side side, UnitSet own,
                        int most) {
    const int ours = ready_to_strike(battle, cache, own, most);
    return static_cast<float>(ready_to_strike(battle, cache, battle.standing(other(side)), ours));
}

} // namespace

bool wants_first_go(const Battle& battle, const EvaluationCache& cache, Side side) {
    return ready_to_strike(battle, cache, battle.standing(side), 1) > 0;
}

bool wants_reroll(const Battle& battle, const EvaluationCache& cache, Side side) {
    const int needed =
        battle.sides[other(side)].initiative_total - initiative_modifiers(battle, side).total();
    const float chance = std::clamp((10.5F - static_cast<float>(needed)) / 10, 0.0F, 1.0F);
    const float gain = chance * cache.weights()["initiative"];
    const float cost = cache.cost_of_command(battle, side);
    constexpr int most = 4;
    return gain * most > cost &&
           gain * strikers_affected(battle, cache, side, battle.standing(side), most) > cost;
}

bool wants_to_retain(const Battle& battle, const EvaluationCache& cache, Side side) {
    const int lead = retain_bonus(battle, side) - retain_bonus(battle, other(side));
    const float gain = chance_to_outroll(lead) * cache.weights()["retain"];
    const float cost = cache.cost_of_command(battle, side);
    const int most = battle.rules()["retain_activations"];
    if (gain * static_cast<float>(most) <= cost) return false;
    return gain * strikers_affected(battle, cache, side, may_activate(battle, side), most) > cost;
}

bool wants_to_coordinate(const Battle& battle, const EvaluationCache& cache, Side side) {
    if (battle.go.made > 0 || !can_command(battle, side)) return false;
    const auto own_rules = rules_for(battle, battle.section(side).leader);
    const Rules& rules = *own_rules;
    const int most = rules["coordinated_figures"] + 1;
    const auto gain = [&](int figures) {
        const int extra = std::min(figures, most) - rules["activations_at_a_time"];
        return static_cast<float>(extra) * cache.weights()["coordinate"];
    };
    const float cost = cache.cost_of_command(battle, side);
    if (gain(may_activate(battle, side).size()) <= cost) return false;
    const UnitSet group = coordinated_group(battle, side) & may_activate(battle, side);
    return gain(group.size()) > cost && gain(ready_to_strike(battle, cache, group, most)) > cost &&
           ready_to_strike(battle, cache, battle.standing(other(side)), 1) > 0 &&
           can_coordinate(battle, side);
}

bool wants_to_rally(const Battle& battle, const EvaluationCache& cache, Side side) {
    if (!can_command(battle, side) || (battle.shaken & units_of(side)).empty()) return false;
    const int shaken = within_rally_range(battle, side).size();
    const int sides = rules_for(battle, battle.section(side).leader)["rally_die"];
    int tokens = 0;
    for (int roll = 1; roll <= sides; ++roll) tokens += std::min(roll, shaken);
    return static_cast<float>(tokens) / static_cast<float>(sides) * cache.weights()["rally"] >
           cache.cost_of_command(battle, side);
}

bool wants_direct_orders(const Battle& battle, EvaluationCache& cache, UnitId figure, float gain) {
    const float cost = cache.cost_of_command(battle, side_of(figure));
    const bool takes_check = (battle.shaken | battle.hit).has(figure);
    if ((gain <= cost && !takes_check) || !can_give_direct_orders(battle, figure)) return false;
    cache.refresh(battle, UnitSet::only(figure));
    const auto worth_of = [&](const DisciplineModifiers& check) {
        return static_cast<float>(check["direct_orders"]) * cache.weights()["steadying"] *
               cache.evaluation(figure).worth;
    };
    if (battle.shaken.has(figure)) gain += worth_of(discipline_modifiers(battle, figure, true));
    if (battle.hit.has(figure)) gain += worth_of(contest_modifiers(battle, figure, true)) / 4;
    return gain > cost;
}

UnitId choose_hit_recipient(const Battle& battle, EvaluationCache& cache, Side side) {
    cache.refresh(battle, hit_recipients(battle, side));
    UnitId chosen = nobody;
    float least = far_away;
    for (const UnitId figure : hit_recipients(battle, side)) {
        const float loss = cache.evaluation(figure).worth +
                           1e-4F * battle.gap(figure, battle.section(side).leader);
        if (loss < least) chosen = figure;
        least = std::min(least, loss);
    }
    return chosen;
}

} // namespace muster::flintloque
