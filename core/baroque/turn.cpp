#include "core/baroque/turn.hpp"

#include "core/baroque/charge.hpp"
#include "core/baroque/deployment.hpp"
#include "core/baroque/firing.hpp"
#include "core/baroque/melee.hpp"
#include "core/baroque/pursuit.hpp"
#include "core/baroque/triggers.hpp"
#include "core/baroque/victory.hpp"

namespace muster::baroque {
namespace {

/// A special adds once, however many units have it. Ties are part of the same roll.
InitiativeModifiers take_initiative_modifiers(Battle& battle, Side side, BattleStats& stats) {
    InitiativeModifiers modifiers;
    for (const UnitId unit : battle.standing(side)) {
        if (battle.with_general.has(unit))
            modifiers["general"] = rules_for(battle, unit)["general_initiative_bonus"];
        const SpecialSet found =
            applying(battle, unit, set_of(Effect{"initiative"})) - modifiers.specials;
        modifiers.specials |= found;
        use_specials(battle, unit, found, stats);
    }
    if (const UnitSet general = battle.with_general & battle.standing(side); general.any()) {
        cancel_modifiers(modifiers, battle, general.first());
        use_cancellers(battle, general.first(), nobody, modifiers, stats);
    }
    modifiers.effects = set_of(Effect{"initiative"});
    modifiers.from_specials = battle.specials().total(modifiers.specials, Effect{"initiative"});
    return modifiers;
}

Side roll_initiative(Battle& battle, const Referee& referee) {
    const std::array modifiers{take_initiative_modifiers(battle, 0, referee.stats),
                               take_initiative_modifiers(battle, 1, referee.stats)};
    while (true) {
        PerSide<int> totals{};
        for (const Side side : both_sides) {
            InitiativeRolled roll{side, {}, modifiers[side]};
            for (int& die : roll.dice) die = referee.dice.d6();

            referee.stats.count(side, roll.modifiers);
            referee.tell(battle, roll);
            totals[side] = roll.total();
        }
        if (totals[0] != totals[1]) return side_with_more(totals[0], totals[1]);
    }
}

/// The side is asked for orders even if all its units are in melee, and then declines.
void begin_go(Battle& battle, Side side, const Referee& referee) {
    battle.active = side;
    battle.waiting = battle.standing(side) - battle.engaged;
    battle.moved -= units_of(side);
    battle.advanced -= units_of(side);
    battle.rallied = {};
    for (const UnitId unit : battle.standing(side))
        use_specials(battle, unit, applying(battle, unit, set_of(Effect{"go"})), referee.stats);
    referee.stats.activations += battle.standing(side).size();
    referee.tell(battle, GoBegan{side});
    battle.ask(side, Decision::move);
}

void end_go(Battle& battle, const Referee& referee) {
    battle.charging = battle.charged = {};
    if (battle.active == battle.initiative) return begin_go(battle, other(battle.active), referee);
    resolve_turn_end(battle, referee);
    end_turn_of_goals(battle, referee);
    check_victory(battle, referee);
    if (!battle.is_over()) begin_turn(battle, referee);
}

/// A pursuer that made contact fights first.
UnitId next_to_fight(const Battle& battle) {
    UnitSet ready;
    for (const UnitId unit : battle.engaged& battle.yet_to_fight) {
        ready.set(unit, (battle.units[unit].contacts & battle.yet_to_fight).any());
    }
    if (ready.empty()) return nobody;
    if (battle.victor != nobody && ready.has(battle.victor)) return battle.victor;
    return battle.first_of(battle.active, ready);
}

void fight_on(Battle& battle, const Referee& referee) {
    for (UnitId unit = next_to_fight(battle); unit != nobody; unit = next_to_fight(battle)) {
        const Melee melee = melee_of(battle, unit);
        const std::optional<int> won = fight(battle, melee, referee);
        // Nobody retreats from winners whom a trigger has routed.
        if (!won || (melee[*won].all() & battle.on_table).empty()) continue;
        const Party& beaten = melee[1 - *won];
        battle.victor = melee[*won].main;
        retreat_from_melee(battle, beaten, battle.victor, referee);
        const UnitSet supports = melee[*won].supports & battle.on_table;
        for (const UnitId support : battle.order[side_of(battle.victor)]) {
            if (supports.has(support) && must_pursue(battle.profile(support)) &&
                may_pursue(battle, support, beaten.main))
                pursue(battle, support, referee);
        }
        if (!may_pursue(battle, battle.victor, beaten.main)) continue;
        if (!must_pursue(battle.profile(battle.victor))) {
            return battle.ask(side_of(battle.victor), Decision::pursue);
        }
        pursue(battle, battle.victor, referee);
    }
    end_go(battle, referee);
}

/// Goes on to the melees once all have fired, and otherwise asks about the next firer.
void after_firing(Battle& battle, bool all_done, const Referee& referee) {
    if (!all_done) return battle.ask(battle.active, Decision::fire);
    battle.yet_to_fight = battle.engaged;
    battle.victor = nobody;
    fight_on(battle, referee);
}

void end_movement(Battle& battle, const Referee& referee) {
    battle.waiting = {};
    after_firing(battle, firing_phase(battle, referee), referee);
}

bool is_open_attack(const Battle& battle, const Choice& choice) {
    if (choice.action == Action::use)
        return can_use_action(battle, battle.firer, choice.subject, choice.target);
    if (choice.action == Action::take)
        return objectives_to_take(battle, battle.firer).holds(choice.subject);
    return choice.action == Action::hold_fire;
}

void make_attack(Battle& battle, const Choice& choice, const Referee& referee) {
    const UnitId unit = battle.firer;
    if (choice.action == Action::use)
        use_action(battle, unit, choice.subject, choice.target, referee);
    if (choice.action == Action::take) take_objective(battle, unit, choice.subject, referee);
    if (const auto shot =
            choice.action == Action::decline ? line_up_shot(battle, unit) : std::nullopt)
        fire(battle, *shot, referee);
    after_firing(battle, fire_on(battle, referee), referee);
}

/// `is_legal` without the test of whether a move or a charge fits, which making it repeats.
bool is_open(const Battle& battle, const Choice& choice) {
    if (battle.is_over()) return false;
    if (choice.action == Action::decline) return true;
    if (battle.decision == Decision::pursue) return choice.action == Action::pursue;
    if (battle.decision == Decision::fire) return is_open_attack(battle, choice);
    if (!battle.waiting.holds(choice.unit)) return false;
    if (choice.action == Action::rally) return battle.disordered.has(choice.unit);
    return choice.action != Action::charge || battle.enemies_of(choice.unit).holds(choice.target);
}

void obey(Battle& battle, Choice& order, const Referee& referee) {
    if (order.action == Action::rally) {
        rally(battle, order.unit, referee);
    } else if (order.action == Action::charge) {
        const std::optional<Charge> charge = plan_charge(battle, order);
        if (!charge) throw IllegalChoice{};
        make_charge(battle, order.unit, *charge, referee);
    } else if (order.action != Action::stand) {
        if (!order.checked.holds(battle, order.unit) &&
            !MovePlanner{battle, order.unit}.check(order))
            throw IllegalChoice{};
        make_move(battle, order.unit, order.checked.move(), referee);
        if (order.action == Action::leave) {
            const std::optional<Edge> edge =
                exit_reached(battle, order.unit, battle.base(order.unit));
            if (!edge) throw IllegalChoice{};
            exit_table(battle, order.unit, *edge, referee);
        }
    }
    battle.waiting.remove(order.unit);
}

} // namespace

void begin_turn(Battle& battle, const Referee& referee) {
    ++battle.turn;
    referee.tell(battle, TurnBegan{});
    bring_on_reserves(battle, referee);
    begin_turn_of_specials(battle, referee);
    battle.initiative = battle.first_by_scenario();
    if (battle.initiative == neither_side) {
        battle.initiative = roll_initiative(battle, referee);
    } else {
        referee.tell(battle, FirstTurnGiven{battle.initiative});
    }
    begin_go(battle, battle.initiative, referee);
}

bool is_legal(const Battle& battle, Choice choice) {
    if (!is_open(battle, choice)) return false;
    if (battle.decision == Decision::fire) return true;
    switch (choice.action) {
    case Action::decline:
    case Action::stand:
    case Action::rally: return true;
    case Action::pursue: return battle.decision == Decision::pursue;
    case Action::charge: return plan_charge(battle, choice).has_value();
    default: return MovePlanner{battle, choice.unit}.check(choice);
    }
}

void apply(Battle& battle, Choice choice, const Referee& referee) {
    if (!is_open(battle, choice)) throw IllegalChoice{};
    if (battle.decision == Decision::pursue) {
        if (choice.action == Action::pursue) pursue(battle, battle.victor, referee);
        return fight_on(battle, referee);
    }
    if (battle.decision == Decision::fire) return make_attack(battle, choice, referee);
    if (choice.action != Action::decline) obey(battle, choice, referee);
    if (choice.action == Action::decline || battle.waiting.empty()) end_movement(battle, referee);
}

} // namespace muster::baroque
