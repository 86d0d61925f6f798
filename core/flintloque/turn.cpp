#include "core/flintloque/turn.hpp"

#include "core/flintloque/activation.hpp"
#include "core/flintloque/artillery.hpp"
#include "core/flintloque/command.hpp"
#include "core/flintloque/deployment.hpp"
#include "core/flintloque/initiative.hpp"
#include "core/flintloque/movement.hpp"
#include "core/flintloque/triggers.hpp"
#include "core/flintloque/victory.hpp"
#include "core/flintloque/wounds.hpp"

namespace muster::flintloque {
namespace {

void maintenance(Battle& battle, const Referee& referee) {
    end_turn_of_goals(battle, referee);
    if (const std::optional<Result> result = check_victory(battle)) {
        end_battle(battle, *result, referee);
        referee.tell(battle, BattleEnded{});
        return;
    }
    for (const Side side : both_sides) recover_command_point(battle, side, referee);
    begin_turn(battle, referee);
}

void wound_resolution(Battle& battle, const Referee& referee) {
    battle.phase = Phase::wound_resolution;
    for (const Side side : {battle.goes_first, other(battle.goes_first)}) {
        const bool leader_hit = battle.figures[battle.section(side).leader].body.hits > 0;
        if (leader_hit && can_command(battle, side) && !battle.sides[side].fortune_offered) {
            battle.sides[side].fortune_offered = true;
            return battle.ask(side, Decision::officers_fortune);
        }
    }
    resolve_turn_end(battle, referee);
    maintenance(battle, referee);
}

/// Gives `side` its go. A side with nobody to activate passes, and two passes end the sub-phase.
void begin_go(Battle& battle, Side side, const Referee& referee) {
    while (true) {
        if (battle.passes == 2) {
            const Phase last = battle.gunners.any() ? Phase::artillery_fire : Phase::reload;
            if (battle.phase == last) return wound_resolution(battle, referee);
            battle.phase = static_cast<Phase>(static_cast<int>(battle.phase) + 1);
            battle.passes = 0;
            side = battle.goes_first;
        }
        battle.go = {};
        battle.go.side = side;
        battle.go.left = battle.rules()["activations_at_a_time"];
        if (may_activate(battle, side).any()) return battle.ask(side, Decision::activate);
        ++battle.passes;
        side = other(side);
    }
}

void end_go(Battle& battle, const Referee& referee) {
    battle.passes = battle.go.made == 0 ? battle.passes + 1 : 0;
    begin_go(battle, other(battle.go.side), referee);
}

void after_activation(Battle& battle, const Referee& referee) {
    Go& go = battle.go;
    if (go.left > 0 || go.coordinated) {
        if (may_activate(battle, go.side).any()) return battle.ask(go.side, Decision::activate);
        go.coordinated = false;
    }
    const bool full_go = go.made >= battle.rules()["activations_at_a_time"];
    if (full_go && !go.retained && battle.phase != Phase::reload && can_command(battle, go.side) &&
        may_activate(battle, go.side).any()) {
        return battle.ask(go.side, Decision::retain_initiative);
    }
    end_go(battle, referee);
}

void coordinate(Battle& battle, const Referee& referee) {
    Go& go = battle.go;
    spend_command_point(battle, go.side, "coordinated_activation", referee);
    go.coordinated = true;
    go.group = coordinated_group(battle, go.side);
    go.left = rules_for(battle, battle.section(go.side).leader)["coordinated_figures"];
}

void activate(Battle& battle, const Choice& order, const Referee& referee) {
    if (order.action == Action::decline) return end_go(battle, referee);
    if (order.action == Action::coordinate) return coordinate(battle, referee);
    Go& go = battle.go;
    ++go.made;
    if (!go.coordinated || !battle.is_leader(order.figure)) --go.left;
    if (battle.phase == Phase::manoeuvre) {
        begin_manoeuvre(battle, order, referee);
    } else {
        fire_or_reload(battle, order, referee);
    }
    if (battle.decision == Decision::none) after_activation(battle, referee);
}

void retain(Battle& battle, bool wanted, const Referee& referee) {
    Go& go = battle.go;
    if (!wanted || !retain_initiative(battle, go.side, referee)) return end_go(battle, referee);
    go.retained = true;
    go.left = battle.rules()["retain_activations"];
    battle.ask(go.side, Decision::activate);
}

void begin_action_phase(Battle& battle, bool winner_first, const Referee& referee) {
    battle.goes_first = winner_first ? battle.initiative : other(battle.initiative);
    battle.lost_last_initiative = other(battle.initiative);
    battle.phase = Phase::manoeuvre;
    battle.passes = 0;
    if (battle.first_by_scenario() == neither_side)
        referee.tell(battle, OrderChosen{battle.initiative, battle.goes_first});
    begin_go(battle, battle.goes_first, referee);
}

bool is_open_activation(const Battle& battle, const Choice& order) {
    const Side side = battle.decider;
    if (order.action == Action::decline) {
        return battle.go.made > 0 || must_activate(battle, side).empty();
    }
    if (order.action == Action::coordinate) return can_coordinate(battle, side);
    if (!may_activate(battle, side).holds(order.figure)) return false;
    if (order.direct_orders && !can_give_direct_orders(battle, order.figure)) return false;
    switch (battle.phase) {
    case Phase::manoeuvre:
        return order.action == Action::activate &&
               (!order.charge || can_charge(battle, order.figure));
    case Phase::aimed_fire: return order.action == Action::fire && !order.charge;
    case Phase::artillery_fire:
        return order.action == Action::fire && !order.charge &&
               crew_of(battle, order.figure, order.weapon).any();
    default:
        return order.action == Action::reload && !order.charge &&
               can_reload(battle, order.figure, order.weapon);
    }
}

/// `is_legal` without the test of a shot's range and sight, which firing makes anyway.
bool is_open(const Battle& battle, const Choice& choice) {
    const bool declined = choice.action == Action::decline;
    if (choice.target >= max_units) return false;
    switch (battle.decision) {
    case Decision::activate: return is_open_activation(battle, choice);
    case Decision::act: return is_open_action(battle, choice);
    case Decision::interrupt_fire:
        return declined ||
               (choice.action == Action::fire && choice.target == battle.activation.figure &&
                battle.activation.interrupters.holds(choice.figure));
    case Decision::pass_hits:
        return declined || (choice.action == Action::pass_hits &&
                            hit_recipients(battle, battle.decider).holds(choice.target));
    case Decision::none: return false;
    default: return declined || choice.action == Action::accept;
    }
}

void play(Battle& battle, const Choice& choice, const Referee& referee) {
    const bool yes = choice.action == Action::accept;
    switch (battle.decision) {
    case Decision::reroll_initiative:
        if (yes) reroll_initiative(battle, referee);
        return battle.ask(battle.initiative, Decision::go_first);
    case Decision::go_first: return begin_action_phase(battle, yes, referee);
    case Decision::activate: return activate(battle, choice, referee);
    case Decision::retain_initiative: return retain(battle, yes, referee);
    case Decision::officers_fortune:
        if (yes) officers_fortune(battle, battle.decider, referee);
        return wound_resolution(battle, referee);
    default:
        continue_activation(battle, choice, referee);
        if (battle.decision == Decision::none) after_activation(battle, referee);
    }
}

} // namespace

void begin_turn(Battle& battle, const Referee& referee) {
    ++battle.turn;
    battle.phase = Phase::initiative;
    battle.activated = battle.shot_at = battle.daunted = {};
    battle.moved_last_turn = std::exchange(battle.moved, {});
    for (SideState& side : battle.sides) side.fortune_offered = side.hits_passed = false;
    for (const UnitId figure : UnitSet{battle.guerrillas}) {
        battle.guerrillas.set(figure, !battle.has_faded(figure));
    }
    referee.tell(battle, TurnBegan{});
    bring_on_reserves(battle, referee);
    begin_turn_of_specials(battle, referee);
    if (const Side first = battle.first_by_scenario(); first != neither_side) {
        battle.initiative = first;
        referee.tell(battle, FirstTurnGiven{first});
        return begin_action_phase(battle, true, referee);
    }

    roll_initiative(battle, referee);
    const Side loser = other(battle.initiative);
    if (can_command(battle, loser)) return battle.ask(loser, Decision::reroll_initiative);
    battle.ask(battle.initiative, Decision::go_first);
}

UnitSet may_activate(const Battle& battle, Side side) {
    UnitSet able = battle.standing(side) - battle.activated;
    if (battle.phase == Phase::aimed_fire) able = battle.undisturbed(side) & battle.marksmen;
    if (battle.phase == Phase::reload) able = battle.undisturbed(side) & battle.unloaded;
    if (battle.phase == Phase::artillery_fire) able = ready_gunners(battle, side);
    const Go& go = battle.go;
    if (!go.coordinated || go.side != side) return able;
    return able & (go.left > 0 ? go.group : UnitSet::only(battle.section(side).leader));
}

UnitSet must_activate(const Battle& battle, Side side) {
    if (battle.phase != Phase::manoeuvre) return {};
    UnitSet bound = battle.shaken;
    const UnitId leader = battle.section(side).leader;
    if (must_advance(battle, leader)) bound.add(leader);
    return (bound & battle.standing(side)) - battle.activated;
}

bool can_coordinate(const Battle& battle, Side side) {
    if (battle.go.made > 0 || battle.go.coordinated || !can_command(battle, side)) return false;
    return (coordinated_group(battle, side) & may_activate(battle, side)).any();
}

bool is_legal(const Battle& battle, const Choice& choice) {
    if (!is_open(battle, choice)) return false;
    if (choice.action != Action::fire) return true;
    Stance stance{.mode = fire_mode_of(battle.phase)};
    if (battle.decision == Decision::act) stance = stance_of(battle.activation, choice.march);
    if (battle.decision == Decision::interrupt_fire) stance.mode = FireMode::interrupt;
    return line_up_shot(battle, choice, stance).has_value();
}

void apply(Battle& battle, const Choice& choice, const Referee& referee) {
    if (!is_open(battle, choice)) throw IllegalChoice{};
    const UnitSet before = battle.on_table;
    battle.revised[battle.decider] = {};
    play(battle, choice, referee);
    if ((before - battle.on_table).any() && ((battle.lost(0) | battle.lost(1)) - before).empty())
        referee.stats.first_to_lose_a_unit =
            side_with_more(battle.lost(0).size(), battle.lost(1).size());
}

} // namespace muster::flintloque
