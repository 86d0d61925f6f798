#include "sim/systems/flintloque/commanders/evaluation_cache.hpp"

#include "core/flintloque/ground.hpp"
#include "core/flintloque/victory.hpp"

namespace muster::flintloque {

EvaluationCache::EvaluationCache(FigureEvaluations& figures, const TerrainApproximation& terrain)
    : figures_(&figures), terrain_(&terrain) {
    use(model().weights());
    figure_weights_.fill(weights_);
}

void EvaluationCache::use(const Weights& weights) {
    weights_ = &weights;
    readiness_ = {weights["threat_reloading"], weights["threat_empty"], 1, weights["threat_spent"]};
    disruption_ = {weights["disrupt_charge"], weights["disrupt_reload"], weights["disrupt"],
                   weights["disrupt"]};
    trouble_ = {1, weights["threat_troubled"]};
}

void EvaluationCache::begin_turn(const Battle& battle, Side side,
                                 const AdaptedWeights<Game>& adapted) {
    const BattleStage stage = Features::stage(battle, side);
    use(adapted.of_side(stage));
    for (const UnitId figure : battle.standing(side))
        figure_weights_[figure] = &adapted.of(figure, stage);
    holder_bonus_ = weights()["holder"] * lateness(battle);
    plain_scenario_ = !battle.mission().has_goals();
    const auto leader_at_stake = [&](Side whose, float weight) {
        return weight > 0 && wins_by_leader_kill(battle, other(whose))
                   ? UnitSet::only(battle.section(whose).leader)
                   : UnitSet{};
    };
    quarry_ = leader_at_stake(other(side), weights()["quarry"]);
    wins_on_time_ = side_that_wins_on_time(battle);
    const bool must_kill = wins_on_time_ == other(side);
    quarry_bonus_ = must_kill ? weights()["quarry"] : weights()["quarry"] / 3;
    hunted_ = leader_at_stake(side, weights()["hunted"]);
    figures_->begin_turn(battle);
    has_errands_ = needs_errands(battle.mission());
    follows_ = has_errands_ || battle.specials().triggers().any() || battle.crafty.any();
    assigned_at_ = {};
}

void EvaluationCache::catch_up(const Battle& battle, Side side) {
    refresh(battle, battle.on_table);
    const std::array now{battle.on_table, battle.carrying};
    if (!has_errands_ || std::exchange(assigned_at_, now) == now) return;
    PerUnit<float> speeds{};
    for (const UnitId figure : battle.standing(side)) speeds[figure] = evaluation(figure).reach;
    errands_.assign(battle, side, speeds, weights()["fighting"]);
    quarry_ = weights()["quarry"] > 0 ? errands_.quarry() : UnitSet{};
    quarry_bonus_ = weights()["prize"];
}

/// It waits for a share of what it could do to its best target, aimed, in its first column.
/// Hiding is worth that only while some enemy who could shoot is too far off to see it.
float EvaluationCache::worth_of_holding_fire(const Battle& battle, UnitId figure, int slot) const {
    const Weapon& weapon = battle.profile(figure).weapons[slot];

    const int shots_left = weapon.ammo - battle.figures[figure].fired[slot];
    const bool scarce =
        weapon.ammo > 0 && shots_left * (1 + weapon.reload_steps) <= turns_left(battle);
    const UnitSet firers = battle.enemies_of(figure) & (battle.armed | battle.unloaded);
    if (!scarce && battle.near(firers, figure, exposure_of(battle, figure)) == firers) return 0;
    figures_->refresh(battle, battle.enemies_of(figure));
    const Column& best = weapon.columns[0];
    float harm = 0;
    for (const UnitId enemy : battle.enemies_of(figure))
        harm = std::max(harm,
                        priority(battle, enemy) * evaluation(enemy).unaimed.shot_harm[best.impact]);
    const int accuracy = accuracy_of(best.accuracy + battle.profile(figure).accuracy +
                                     battle.rules()["aimed_fire_bonus"]);
    return weights(figure)["holding_fire"] * static_cast<float>(accuracy * weapon.shots) * harm;
}

float EvaluationCache::cost_of_firing(const Battle& battle, UnitId figure, int slot) const {
    const Weapon& weapon = battle.profile(figure).weapons[slot];
    const int turns = turns_left(battle);
    if (turns == 0) return 0;
    if (weapon.is_grenade()) return weights(figure)["grenade"];
    const SpecialSet specials =
        applying(battle, figure, set_of(Effect{"reload_steps"}), {.weapon = slot});
    const float reloading =
        weights(figure)["loaded"] * model().main_weapon(figure).shot_worth *
        static_cast<float>(std::min(reload_steps(battle, weapon, specials), turns));
    if (weapon.ammo == 0 && !battle.unrevealed.has(figure)) [[likely]]
        return reloading;
    return std::max(reloading, worth_of_holding_fire(battle, figure, slot));
}

float EvaluationCache::cost_of_command(const Battle& battle, Side side) const {
    const int held = battle.sides[side].command_points;
    const int cost = battle.rules()["command_point_cost"];
    const float worth = weights()["command_point"] * static_cast<float>(cost);
    // The last one is kept for Officer's Fortune. In the last turn the rest are worth nothing.
    const std::array<float, 4> factors{1, 0.5F, 0, 2};
    const int full = int{held == battle.rules()["command_points"]};
    return worth *
           factors[std::max({full, 2 * int{turns_left(battle) == 0}, 3 * int{held <= cost}})];
}

} // namespace muster::flintloque
