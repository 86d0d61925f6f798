#include "sim/systems/flintloque/commanders/heuristic_policy.hpp"

#include "core/flintloque/activation.hpp"
#include "core/flintloque/command.hpp"
#include "core/flintloque/morale.hpp"
#include "core/flintloque/turn.hpp"
#include "core/simd_sets.hpp"
#include "sim/systems/flintloque/commanders/deployment.hpp"
#include "sim/systems/flintloque/commanders/goals.hpp"
#include "sim/systems/flintloque/commanders/gun_crews.hpp"
#include "sim/systems/flintloque/commanders/leadership.hpp"

namespace muster::flintloque {
namespace {

/// The first of the figures reloads the weapon with the most reach for each reload step that it
/// needs.
Choice reload_order(const Battle& battle, UnitSet figures) {
    if (figures.empty()) return {};
    const UnitId figure = figures.first();
    const auto& weapons = battle.profile(figure).weapons;
    int best = 0;
    float most = -1;
    for (int weapon = 0; weapon < weapons.size(); ++weapon) {
        if (!can_reload(battle, figure, weapon)) continue;
        const float merit = weapons[weapon].reach() / battle.figures[figure].reload_tokens[weapon];
        if (merit > most) best = weapon;
        most = std::max(most, merit);
    }
    return Choice::reload(figure, best);
}

} // namespace

void HeuristicPolicy::begin_battle(const Deployment& line) {
    for (std::uint8_t place = 0; const Placement& each : line) places_[each.unit] = place++;
    turn_ = plans_scored_ = 0;
    aiming_ = {};
}

void HeuristicPolicy::adopt(const Battle& battle, const Situation& situation,
                            const FigurePlan& plan) {
    const UnitId figure = situation.figure;
    plan_ = plan;
    planned_ = figure;
    if (plan.kind != FigurePlan::Kind::wait || battle.decision == Decision::act) return;
    planned_ = nobody;
    waiting_.add(figure);
    waited_in_trouble_.set(figure, (battle.hit | battle.engaged).has(figure));
    gap_when_waiting_[figure] = situation.gap;
}

/// A figure that chose to stand and aim does so again, until something near it changes.
bool HeuristicPolicy::keeps_aiming(const Battle& battle, const Situation& situation) const {
    const UnitId figure = situation.figure;
    const Weights& weights = cache_.weights(figure);
    return situation.may_wait && ((aiming_ & battle.armed) - battle.engaged).has(figure) &&
           std::abs(situation.gap - gap_when_aiming_[figure]) < weights["persistence"] &&
           !cache_.is_hunted(figure) && !cache_.model().has_reach(figure) &&
           !is_pressed_for_time(battle, cache_, figure);
}

void HeuristicPolicy::plan(const Battle& battle, Situation situation, PlanSelector* selector) {
    const UnitId figure = situation.figure;
    situation.lag = gaps_[figure] - mean_gap_;
    if (selector != nullptr) return adopt(battle, situation, selector->select(battle, situation));
    if (keeps_aiming(battle, situation)) return adopt(battle, situation, {});
    if (const std::optional<FigurePlan> obvious = obvious_plan(battle, cache_, situation))
        return adopt(battle, situation, *obvious);
    if (const std::optional<FigurePlan> copied = precedents_.plan_for(battle, cache_, situation)) {
        adopt(battle, situation, *copied);
    } else {
        ++plans_scored_;
        adopt(battle, situation, best_plan(battle, cache_, situation));
        precedents_.add(battle, cache_, situation, plan_);
    }
    if (plan_.kind != FigurePlan::Kind::wait) {
        aiming_.remove(figure);
    } else if (situation.may_wait && (battle.armed & battle.marksmen).has(figure)) {
        aiming_.add(figure);
        gap_when_aiming_[figure] = situation.gap;
    }
}

/// Those who can strike go first, nearest first. The Shaken go last, in case of a Rally.
UnitId HeuristicPolicy::most_urgent(const Battle& battle, UnitSet figures) const {
    const Weights& weights = cache_.weights();
    const UnitId leader = battle.section(side_).leader;
    if (figures.empty()) return nobody;
    if (figures == UnitSet::only(figures.first())) return figures.first();
    if (figures.has(leader) && wants_to_rally(battle, cache_, side_)) return leader;
    const UnitSet strikers = battle.armed | battle.engaged | battle.mounted;
    const bool troubled = (figures & (battle.hit | battle.shaken)).any();
    const UnitSet tied = simd::run([&]<typename Floats>() {
        const auto ranks = [&](int first) {
            const auto unless = [&](UnitSet spared, float delay) {
                return Floats::mask_without(spared.bits() >> first) & delay;
            };
            const Floats rank = Floats{&urgency_[first]} + unless(strikers, weights["delay_empty"]);
            if (!troubled) return rank + 1;
            return rank + unless(figures - battle.hit, weights["delay_hit"]) +
                   unless(figures - battle.shaken, weights["delay_shaken"]) + 1;
        };
        return simd::least_of<Floats>(figures, ranks).members;
    });
    UnitId first = tied.first();
    for (const UnitId figure : tied.without(first))
        first = places_[figure] < places_[first] ? figure : first;
    return first;
}

/// The waiting figures that have since been hit, or have seen an enemy come much nearer.
UnitSet HeuristicPolicy::disturbed_while_waiting(const Battle& battle) const {
    constexpr float much_nearer = 4;
    const UnitSet waiting = waiting_ & may_activate(battle, side_);
    UnitSet disturbed = (waiting & (battle.hit | battle.engaged)) - waited_in_trouble_;
    const UnitSet movers = battle.moved & battle.standing(other(side_));
    for (const UnitId figure : (waiting & battle.armed) - disturbed) {
        const float room =
            std::min(gap_when_waiting_[figure] - much_nearer, cache_.weights(figure)["alertness"]);
        disturbed.set(figure, room > 0 && battle.near(movers, figure, room).any());
    }
    return disturbed;
}

Choice HeuristicPolicy::order_to_activate(const Battle& battle, UnitId figure) {
    Choice order = Choice::activate(figure);
    const bool planned = planned_ == figure;
    order.charge = planned && plan_.kind == FigurePlan::Kind::fight && !battle.hit.has(figure) &&
                   gains_by_charging(battle, figure);
    order.direct_orders =
        wants_direct_orders(battle, cache_, figure, planned ? plan_.worth_of_orders : 0);
    return order;
}

UnitSet HeuristicPolicy::free_to_act(const Battle& battle) {
    const UnitSet able = may_activate(battle, side_);
    if (battle.gunners.empty() || battle.phase == Phase::artillery_fire) return able;
    return able - kept_for_guns(battle, cache_, side_);
}

/// A side that activates one figure at a time sees more of the enemy's moves before its own. That
/// is worth doing while the next figure has nothing to strike.
bool HeuristicPolicy::stalls(const Battle& battle, UnitId figure) const {
    const float stalling = cache_.weights(figure)["stalling"];
    if (stalling == 0 || battle.go.retained || battle.go.coordinated || battle.engaged.has(figure))
        return false;
    // Two passes end the sub-phase, so a side passes only when the enemy may not.
    if (battle.go.made == 0 &&
        (must_activate(battle, other(side_)).empty() || must_activate(battle, side_).any()))
        return false;
    const UnitSet enemies = battle.enemies_of(figure);
    return (enemies - battle.activated).any() &&
           ((battle.shaken | (battle.unloaded - battle.armed - battle.mounted)).has(figure) ||
            battle.near(enemies, figure, stalling * cache_.model().striking_range(figure)).empty());
}

Choice HeuristicPolicy::manoeuvre(const Battle& battle, PlanSelector* selector) {
    const UnitSet able = may_activate(battle, side_);
    if (planned_ != nobody && able.has(planned_)) return order_to_activate(battle, planned_);
    planned_ = nobody;
    if (wants_to_coordinate(battle, cache_, side_) &&
        (coordinated_group(battle, side_) & waiting_).empty()) {
        return {.action = Action::coordinate};
    }
    const UnitSet bound = must_activate(battle, side_);
    waiting_ -= bound;
    const UnitSet free = battle.gunners.any() ? free_to_act(battle) | (able & bound) : able;
    while (true) {
        if ((free - waiting_).empty()) waiting_ -= disturbed_while_waiting(battle);
        const UnitId figure = most_urgent(battle, free - waiting_);
        if (figure == nobody) {
            // Only in a Coordinated Activation can the figures that forbid a pass be out of reach.
            return is_legal(battle, {}) ? Choice{}
                                        : order_to_activate(battle, most_urgent(battle, able));
        }
        if (stalls(battle, figure)) return {};
        const bool rallies = battle.is_leader(figure) && !battle.engaged.has(figure) &&
                             wants_to_rally(battle, cache_, side_);
        // A figure with checks to take plans once it knows how they went.
        const bool hit = (battle.hit - battle.engaged).has(figure);
        // A charge is declared before the checks, so even a figure that must act plans for one.
        const bool may_charge =
            (bound - battle.shaken).has(figure) && gains_by_charging(battle, figure);
        if ((bound.has(figure) && !may_charge) || rallies || hit)
            return order_to_activate(battle, figure);
        plan(battle, Situation::before_activation(battle, figure), selector);
        if (planned_ == figure || bound.has(figure)) return order_to_activate(battle, figure);
    }
}

/// Tries the nearer enemies first, and the rest only if none of those is worth a shot.
BestAttack HeuristicPolicy::choose_shot(const Battle& battle, UnitId figure, const Stance& stance) {
    const UnitSet targets = battle.enemies_of(figure) - battle.engaged;
    const float nearest = battle.bases.nearest(targets, battle.at(figure)).gap;
    const UnitSet nearer = battle.bases.within(targets, battle.at(figure),
                                               nearest + cache_.weights(figure)["attention"]) |
                           (cache_.quarry() & targets);
    const BestAttack shot = best_shot(battle, cache_, figure, stance, nearer);
    return shot.worth > 0 ? shot : best_shot(battle, cache_, figure, stance, targets - nearer);
}

/// In the Aimed Fire or the Artillery Fire sub-phase.
Choice HeuristicPolicy::fire_standing(const Battle& battle) {
    const UnitSet free = free_to_act(battle);
    while (true) {
        const UnitId figure = most_urgent(battle, (free & battle.armed) - holding_fire_);
        if (figure == nobody) return {};
        BestAttack shot = choose_shot(battle, figure, {.mode = fire_mode_of(battle.phase)});
        if (shot.worth > 0) {
            shot.order.direct_orders =
                wants_direct_orders(battle, cache_, figure, shot.worth_of_orders);
            return shot.order;
        }
        holding_fire_.add(figure);
        aiming_.remove(figure);
    }
}

Choice HeuristicPolicy::follow_plan(const Battle& battle) {
    const Activation& activation = battle.activation;
    const UnitId figure = activation.figure;
    if (battle.engaged.has(figure) && activation.may_fight &&
        (plan_.kind == FigurePlan::Kind::fight || activation.reached_enemy ||
         activation.heroic_charge)) {
        const UnitSet touching = battle.enemies_touching(figure);
        if (plan_.kind == FigurePlan::Kind::fight && touching.has(plan_.attack.target))
            return plan_.attack;
        return best_melee(battle, cache_, figure, touching, activation.charging).order;
    }
    if (plan_.kind == FigurePlan::Kind::fire_then_move && has_attack(battle, activation) &&
        is_legal(battle, plan_.attack)) {
        return plan_.attack;
    }
    if (plan_.move.action != Action::decline && is_open_action(battle, plan_.move))
        return plan_.move;
    if (activation.may_fire && !activation.may_move &&
        (cache_.model().has_reach(figure) || cache_.errands() != nullptr)) {
        const BestAttack use = best_use_of_attack(battle, cache_, figure);
        if (use.worth > 0 && is_open_action(battle, use.order) &&
            use.worth > choose_shot(battle, figure, stance_of(activation, March::none)).worth)
            return use.order;
    }
    if (activation.may_fire && !activation.may_move && battle.armed.has(figure)) {
        const Stance stance = stance_of(activation, March::none);
        if (plan_.attack.action == Action::fire) { // a short, clear shot needs no rethinking
            const std::optional<Shot> shot = line_up_shot(battle, plan_.attack, stance);
            const bool thrown = battle.profile(figure).weapons[plan_.attack.weapon].bursts();
            if (shot && shot->column == 0 && shot->concealment <= Concealment::obscured && !thrown)
                return plan_.attack;
        }
        return choose_shot(battle, figure, stance).order;
    }
    return {};
}

Choice HeuristicPolicy::act(const Battle& battle, PlanSelector* selector) {
    const Activation& activation = battle.activation;
    const UnitId figure = activation.figure;
    if (activation.may_rally && wants_to_rally(battle, cache_, side_) &&
        is_open_action(battle, {.action = Action::rally})) {
        planned_ = nobody;
        return {.action = Action::rally};
    }
    // A plan made before the checks holds only if they left the figure free.
    const bool held_back = activation.contest != Contest::won && replanned_ != figure;
    if (planned_ != figure || held_back) {
        replanned_ = figure;
        plan(battle, Situation::of(battle, activation, false), selector);
    }
    return follow_plan(battle);
}

/// A shot now is the Guerrilla's whole turn, so it must beat what he could expect by waiting.
Choice HeuristicPolicy::interrupt(const Battle& battle) {
    const Weights& weights = cache_.weights();
    const bool pressed = battle.activation.may_fire && battle.armed.has(battle.activation.figure);
    BestAttack best{.worth = weights["ambush"] * (pressed ? 1 - weights["ambush_pressed"] : 1)};
    for (const UnitId figure : battle.activation.interrupters) {
        const BestAttack shot = best_shot(battle, cache_, figure, {.mode = FireMode::interrupt},
                                          UnitSet::only(battle.activation.figure));
        const bool wins_tie = best.order.action == Action::fire && shot.worth == best.worth &&
                              places_[figure] < places_[best.order.figure];
        if (shot.worth > best.worth || wins_tie) best = shot;
    }
    return best.order;
}

void HeuristicPolicy::begin_turn(const Battle& battle) {
    turn_ = battle.turn;
    waiting_ = holding_fire_ = {};
    planned_ = replanned_ = nobody;
    aiming_ -= battle.moved_last_turn;
    precedents_.begin_turn();
    cache_.begin_turn(battle, side_, *weights_);
    cache_.follow(battle, side_);
    const Weights& weights = cache_.weights();
    const UnitSet figures = battle.standing(side_);
    battle.bases.gaps_to_nearest(figures, battle.standing(other(side_)), gaps_);
    int total_gap = 0; // in whole cm, which add up alike in any order
    for (const UnitId figure : figures) {
        const float gap = gaps_[figure];
        urgency_[figure] = std::min(gap, far_away / 2); // with no enemy on the table
        total_gap += static_cast<int>(std::min(gap, 1000.0F));
    }
    mean_gap_ = static_cast<float>(total_gap) / static_cast<float>(std::max(figures.size(), 1));
    for (const UnitId figure : figures) {
        const bool unready = urgency_[figure] > cache_.model().striking_range(figure);
        urgency_[figure] += static_cast<float>(unready) * weights["delay_unready"];
        // A crew follows its gun, a healer waits to see who is hit, and an escort goes ahead.
        if (battle.gunners.has(figure)) urgency_[figure] = 0;
        if (cache_.model().auras().heals(battle.specials(), figure)) urgency_[figure] += 1000;
        if (cache_.is_ward(figure) && !battle.is_leader(figure)) urgency_[figure] += 1000;
    }
    // Out of range the leader goes first, since his Regulars may not outrun him.
    const UnitId leader = battle.section(side_).leader;
    if (figures.has(leader) && gaps_[leader] > weights["leader_first_beyond"]) urgency_[leader] = 0;
}

Choice HeuristicPolicy::choose(const Battle& battle, PlanSelector* selector) {
    cache_.figures().note_changes(battle, side_);
    if (turn_ != battle.turn) begin_turn(battle);
    cache_.follow(battle, side_);
    switch (battle.decision) {
    case Decision::act: return act(battle, selector);
    case Decision::activate:
        if (battle.phase == Phase::manoeuvre) return manoeuvre(battle, selector);
        if (battle.phase == Phase::artillery_fire) holding_fire_ = {};
        if (battle.phase != Phase::reload) return fire_standing(battle);
        return reload_order(battle, free_to_act(battle));
    case Decision::reroll_initiative: return Choice::answer(wants_reroll(battle, cache_, side_));
    case Decision::go_first: return Choice::answer(wants_first_go(battle, cache_, side_));
    case Decision::retain_initiative: return Choice::answer(wants_to_retain(battle, cache_, side_));
    case Decision::interrupt_fire: return interrupt(battle);
    case Decision::pass_hits:
        return {.action = Action::pass_hits, .target = choose_hit_recipient(battle, cache_, side_)};
    case Decision::heroic_charge: {
        const UnitId leader = battle.activation.figure;
        const BestAttack melee =
            best_melee(battle, cache_, leader, enemies_in_reach(battle, leader), false);
        return Choice::answer(melee.worth > 0 || battle.activation.morale == Morale::rout);
    }
    default: return Choice::answer(true); // Officer's Fortune
    }
}

HeuristicPlayer::HeuristicPlayer(const PlayerConfig& config)
    : Player(config), knowledge_(config.twin != nullptr
                                     ? dynamic_cast<HeuristicPlayer&>(*config.twin).knowledge_
                                     : std::make_shared<Knowledge>(config.setup, weights().base())),
      policy_(side(), weights(), {knowledge_->figures, knowledge_->terrain}) {
    if (config.twin != nullptr) knowledge_->figures.share();
}

Deployment HeuristicPlayer::deploy(const Battle& battle) {
    if (config().twin == nullptr) {
        knowledge_->terrain = {*battle.table, battle.rules()};
        knowledge_->figures.forget();
    }
    Deployment line =
        line_facing_goal(battle, side(), weights().of_side({})["spacing"], generator());
    if (leader_hides(battle, weights().base(), side()))
        line[0].at = battle.zone(side()).nearest(line[0].at - battle.forward(side()) * far_away);
    policy_.begin_battle(line);
    return line;
}

std::unique_ptr<Player> heuristic_player(const PlayerConfig& config) {
    return std::make_unique<HeuristicPlayer>(config);
}

} // namespace muster::flintloque
