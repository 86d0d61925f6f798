#include "core/flintloque/activation.hpp"

#include "core/flintloque/artillery.hpp"
#include "core/flintloque/command.hpp"
#include "core/flintloque/figures.hpp"
#include "core/flintloque/melee.hpp"
#include "core/flintloque/morale.hpp"
#include "core/flintloque/movement.hpp"
#include "core/flintloque/triggers.hpp"
#include "core/flintloque/victory.hpp"

namespace muster::flintloque {
namespace {

void start(Battle& battle, const Choice& order, const Referee& referee) {
    battle.activation = {};
    battle.activation.figure = order.figure;
    battle.activation.direct_orders = order.direct_orders;
    battle.activation.charging = order.charge;
    battle.activated.add(order.figure);
    ++referee.stats.activations;
    referee.tell(battle, Activated{order.figure, order.charge});
    use_specials(battle, order.figure, applying(battle, order.figure, set_of(Effect{"activation"})),
                 referee.stats);
    if (order.direct_orders) {
        spend_command_point(battle, side_of(order.figure), "direct_orders", referee);
    }
}

void limit_by_contest(Activation& activation, bool engaged) {
    if (activation.contest == Contest::won) return;
    activation.actions_left = 1;
    activation.may_rally = false;
    activation.may_fight = activation.contest == Contest::tied && engaged;
    if (activation.contest == Contest::lost) {
        activation.may_fire = false;
        activation.fastest = March::slow;
    }
}

void limit_by_contact(const Battle& battle, Activation& activation) {
    const UnitSet touching = battle.enemies_touching(activation.figure);
    if (touching.empty()) return;
    activation.actions_left = 1;
    activation.may_fire = false;
    activation.may_rally = false;
    activation.fastest = March::slow;
    activation.may_move =
        (touching - battle.activated).empty() &&
        touching.size() < rules_for(battle, activation.figure)["pinned_by_enemies"];
}

void note_move(Battle& battle, bool moved) {
    Activation& activation = battle.activation;
    if (moved && (battle.guerrillas & battle.enemies_of(activation.figure)).any()) {
        activation.interrupters = able_to_interrupt(battle, activation.figure);
    }
}

void obey_checks(Battle& battle, const Referee& referee) {
    const UnitId figure = battle.activation.figure;
    switch (battle.activation.morale) {
    case Morale::rout: remove(battle, figure, Cause::routed, referee); break;
    case Morale::flee: note_move(battle, flee(battle, figure, referee)); break;
    case Morale::no_action: break;
    default: open_actions(battle, battle.activation);
    }
}

void charge_heroically(Battle& battle, const Referee& referee) {
    Activation& activation = battle.activation;
    activation.morale = Morale::act_freely;
    activation.contest = Contest::won;
    activation.heroic_charge = true;
    referee.stats.count(side_of(activation.figure), "heroic_charge");
    open_actions(battle, battle.activation);
    activation.may_move &= !battle.engaged.has(activation.figure);
}

/// An Aggressive leader cannot end or use up his activation without his advance.
bool owes_advance(const Battle& battle) {
    const Activation& activation = battle.activation;
    return activation.may_move && activation.may_advance() &&
           must_advance(battle, activation.figure);
}

/// A charge that arrives, and a Heroic one, end in melee.
bool owes_melee(const Battle& battle) {
    const Activation& activation = battle.activation;
    return (activation.charging || activation.heroic_charge) && activation.may_fight &&
           battle.engaged.has(activation.figure);
}

/// An action that cannot be used after moving cannot be used before a move either.
bool must_stand_for(const Battle& battle, int action) {
    return battle.specials()[action].unless.has(Condition{"moved"});
}

bool has_action_left(const Battle& battle) {
    const Activation& activation = battle.activation;
    if (activation.actions_left == 0 || !battle.on_table.has(activation.figure)) return false;
    if (activation.may_move || activation.may_rally) return true;
    return has_attack(battle, activation);
}

void ask_next(Battle& battle, const Referee& referee) {
    Activation& activation = battle.activation;
    const UnitId figure = activation.figure;
    const Side side = side_of(figure);
    for (const Side struck : both_sides) {
        if (battle.sides[struck].passable_hits == 0) continue;
        if (hit_recipients(battle, struck).any()) return battle.ask(struck, Decision::pass_hits);
        battle.sides[struck].passable_hits = 0;
    }
    if (!battle.on_table.has(figure)) activation.interrupters = {};
    if (activation.interrupters.any()) {
        activation.interrupters &= able_to_interrupt(battle, figure);
        if (activation.interrupters.any()) return battle.ask(other(side), Decision::interrupt_fire);
    }
    if (has_action_left(battle)) return battle.ask(side, Decision::act);
    if (activation.charging && !activation.reached_enemy) {
        shake(battle, UnitSet::only(figure), Shock::failed_charge, referee);
    }
    battle.decision = Decision::none;
}

void shoot(Battle& battle, const Choice& order, const Stance& stance, const Referee& referee) {
    const std::optional<Shot> shot = line_up_shot(battle, order, stance);
    if (!shot) throw IllegalChoice{};
    fire(battle, *shot, referee);
}

/// A Heroic charge is a Double March at an enemy in reach. It goes at the commander's choice if
/// that enemy is in reach, or else at the nearest.
Choice heroic_move(const Battle& battle, UnitId requested) {
    const UnitId figure = battle.activation.figure;
    const UnitSet in_reach = enemies_in_reach(battle, figure);
    const UnitId nearest = battle.bases.nearest(in_reach, battle.at(figure)).index;
    return Choice::close(March::double_march,
                         requested >= 0 && in_reach.has(requested) ? requested : nearest);
}

void move(Battle& battle, const Choice& requested, const Referee& referee) {
    Activation& activation = battle.activation;
    const Choice order =
        activation.heroic_charge ? heroic_move(battle, requested.target) : requested;
    activation.may_move = false;
    activation.marched = order.march;
    const UnitSet touched = battle.enemies_touching(activation.figure);
    activation.moved = march(battle, order, referee);
    note_move(battle, activation.moved);
    activation.may_fire &=
        order.march != March::double_march || may_fire_at_the_double(battle, activation.figure);
    activation.reached_enemy = battle.engaged.has(activation.figure);
    if (activation.reached_enemy && battle.specials().triggers().any())
        trigger_contacts(battle, activation.figure,
                         battle.enemies_touching(activation.figure) - touched, referee);
}

void act(Battle& battle, const Choice& action, const Referee& referee) {
    Activation& activation = battle.activation;
    const UnitId figure = activation.figure;
    --activation.actions_left;
    switch (action.action) {
    case Action::fire:
        shoot(battle, action, stance_of(activation, action.march), referee);
        activation.may_fire = activation.may_fight = false;
        activation.fastest = std::max(activation.fastest, action.march);
        activation.may_move &= action.march != March::none;
        break;
    case Action::fight:
        fight(battle, figure, action.target,
              {activation.charging, activation.direct_orders, activation.moved}, referee);
        activation.may_fire = activation.may_fight = false;
        break;
    case Action::use:
    case Action::take:
        activation.may_fire = activation.may_fight = false;
        activation.fastest = std::max(activation.fastest, March::quick);
        if (action.action == Action::take)
            return take_objective(battle, figure, action.subject, referee);
        activation.may_move &= !must_stand_for(battle, action.subject);
        return use_action(battle, figure, action.subject, action.target, referee);
    case Action::rally:
        rally(battle, side_of(figure), referee);
        activation.may_rally = false;
        break;
    case Action::decline:
        if (owes_advance(battle) || (activation.heroic_charge && activation.may_move)) {
            move(battle, Choice::move(March::half_step, battle.at(figure)), referee);
        }
        if (!owes_melee(battle)) activation.actions_left = 0;
        break;
    default: move(battle, action, referee);
    }
}

void interrupt(Battle& battle, const Choice& order, const Referee& referee) {
    if (order.action == Action::decline) {
        battle.activation.interrupters = {};
        return;
    }
    battle.activated.add(order.figure);
    ++referee.stats.activations;
    shoot(battle, order, {.mode = FireMode::interrupt}, referee);
}

bool is_open_move(const Battle& battle, const Choice& order) {
    const Activation& activation = battle.activation;
    const UnitId figure = activation.figure;
    if (!activation.may_move || order.march < activation.fastest || order.march == March::none) {
        return false;
    }
    if (order.action == Action::close) {
        return order.target >= 0 && battle.enemies_of(figure).has(order.target) &&
               !battle.is_leader(figure, Reputation::cowardly);
    }
    if (activation.charging || activation.heroic_charge) return false;
    return order.action == Action::move || std::ranges::any_of(all_edges, [&](Edge edge) {
               return may_exit_by(battle, figure, edge);
           });
}

} // namespace

void open_actions(const Battle& battle, Activation& activation) {
    activation.actions_left = 2;
    activation.may_fire = !activation.charging && !activation.heroic_charge;
    activation.may_rally = activation.may_fire && battle.is_leader(activation.figure);
    limit_by_contest(activation, battle.engaged.has(activation.figure));
    limit_by_contact(battle, activation);
    activation.may_fight &= !battle.is_leader(activation.figure, Reputation::cowardly);
}

bool can_charge(const Battle& battle, UnitId figure) {
    return battle.profile(figure).charges &&
           ((battle.mounted & battle.moved_last_turn) - battle.engaged).has(figure) &&
           !battle.is_leader(figure, Reputation::cowardly);
}

Stance stance_of(const Activation& activation, March march) {
    return {.mode = FireMode::manoeuvre,
            .march = activation.marched == March::none ? march : activation.marched,
            .direct_orders = activation.direct_orders,
            .tied_contest = activation.contest == Contest::tied};
}

bool is_open_action(const Battle& battle, const Choice& action) {
    const Activation& activation = battle.activation;
    const UnitId figure = activation.figure;
    const bool spare_action = activation.actions_left > 1 || !owes_advance(battle);
    switch (action.action) {
    case Action::decline: return !owes_melee(battle);
    case Action::move:
    case Action::close:
    case Action::leave: return is_open_move(battle, action);
    case Action::fire:
        return activation.may_fire && action.figure == figure && spare_action &&
               (action.march != March::none || !owes_advance(battle));
    case Action::fight:
        return activation.may_fight && action.target >= 0 &&
               battle.enemies_touching(figure).has(action.target);
    case Action::use:
        return has_attack(battle, activation) && spare_action && !owes_melee(battle) &&
               can_use_action(battle, figure, action.subject, action.target) &&
               !(owes_advance(battle) && must_stand_for(battle, action.subject));
    case Action::take:
        return has_attack(battle, activation) && spare_action &&
               objectives_to_take(battle, figure).holds(action.subject);
    case Action::rally:
        return activation.may_rally && spare_action && !battle.engaged.has(figure) &&
               can_command(battle, side_of(figure));
    default: return false;
    }
}

void begin_manoeuvre(Battle& battle, const Choice& order, const Referee& referee) {
    start(battle, order, referee);
    Activation& activation = battle.activation;
    const UnitId figure = order.figure;
    if (battle.shaken.has(figure)) {
        activation.morale = morale_check(battle, figure, order.direct_orders, referee);
    }
    if (battle.daunted.has(figure))
        activation.morale = std::min(activation.morale, Morale::no_advance);
    if (battle.hit.has(figure) && activation.morale >= Morale::no_advance) {
        activation.contest = hits_contest(battle, figure, order.direct_orders, referee);
    }
    const bool held_back =
        activation.morale != Morale::act_freely || activation.contest != Contest::won;
    if (held_back && is_inspired(battle, figure, referee)) {
        return battle.ask(side_of(figure), Decision::heroic_charge);
    }
    obey_checks(battle, referee);
    ask_next(battle, referee);
}

void continue_activation(Battle& battle, const Choice& choice, const Referee& referee) {
    switch (battle.decision) {
    case Decision::heroic_charge:
        if (choice.action == Action::accept) {
            charge_heroically(battle, referee);
        } else {
            obey_checks(battle, referee);
        }
        break;
    case Decision::interrupt_fire: interrupt(battle, choice, referee); break;
    case Decision::pass_hits:
        if (choice.action == Action::pass_hits) pass_hits(battle, choice.target, referee);
        battle.sides[battle.decider].passable_hits = 0;
        break;
    default: act(battle, choice, referee);
    }
    ask_next(battle, referee);
}

void fire_or_reload(Battle& battle, const Choice& order, const Referee& referee) {
    start(battle, order, referee);
    if (order.action == Action::reload) {
        reload(battle, order.figure, order.weapon, referee);
    } else {
        if (battle.phase == Phase::artillery_fire) serve_gun(battle, order, referee);
        shoot(battle, order,
              {.mode = fire_mode_of(battle.phase), .direct_orders = order.direct_orders}, referee);
    }
    ask_next(battle, referee);
}

} // namespace muster::flintloque
