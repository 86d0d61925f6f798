#include "core/flintloque/command.hpp"

#include "core/flintloque/figures.hpp"

namespace muster::flintloque {
namespace {

struct SmallDie {
    int face;
    int value;
};

/// A D5 is a D10 halved, rounded up.
SmallDie roll_halved(Dice& dice, int sides) {
    const int face = dice.roll(2 * sides);
    return {face, (face + 1) / 2};
}

UnitId next_to_rally(const Battle& battle, UnitId leader, UnitSet shaken) {
    if (shaken.has(leader)) return leader;
    const auto rank = [&](UnitId figure) {
        return std::pair{battle.figures[figure].shaken_tokens, battle.gap(leader, figure)};
    };
    UnitId best = shaken.first();
    for (const UnitId figure : shaken) {
        if (rank(figure) < rank(best)) best = figure;
    }
    return best;
}

} // namespace

bool can_command(const Battle& battle, Side side) {
    const Rules& rules = battle.rules();
    const bool action_phase =
        battle.phase != Phase::initiative && battle.phase != Phase::wound_resolution;
    if (action_phase && rules.is({"cp_spending", "initiative"}) && battle.initiative != side) {
        return false;
    }
    return battle.sides[side].command_points >= rules["command_point_cost"] &&
           battle.has_leader(side);
}

void spend_command_point(Battle& battle, Side side, Ability option, const Referee& referee) {
    int& points = battle.sides[side].command_points;
    points -= battle.rules()["command_point_cost"];
    referee.stats.count(side, option);
    referee.tell(battle, CommandSpent{side, option, points});
}

void recover_command_point(Battle& battle, Side side, const Referee& referee) {
    const int held = battle.sides[side].command_points;
    if (!battle.has_leader(side) || held >= battle.rules()["command_points"]) return;
    DisciplineModifiers modifiers;
    modifiers["discipline"] = battle.profile(battle.section(side).leader).discipline;
    modifiers["held"] = -held;
    const UnitId leader = battle.section(side).leader;
    use_specials(battle, leader, add_specials(modifiers, battle, leader, Effect{"discipline"}),
                 referee.stats);
    cancel_modifiers(modifiers, battle, leader);
    use_cancellers(battle, leader, nobody, modifiers, referee.stats);
    const int die = referee.dice.d10();
    const bool recovered = die + modifiers.total() >= battle.rules()["command_point_recovery"];
    if (recovered) ++battle.sides[side].command_points;
    referee.stats.count(side, modifiers);
    referee.tell(battle, RecoveryRolled{side, die, modifiers, recovered});
}

bool can_give_direct_orders(const Battle& battle, UnitId figure) {
    return can_command(battle, side_of(figure)) &&
           battle.is_near_leader(figure, rules_for(battle, battle.section(side_of(figure)).leader)
                                             ->real("direct_orders_range"));
}

UnitSet coordinated_group(const Battle& battle, Side side) {
    const UnitId leader = battle.section(side).leader;
    return battle.near(battle.standing(side), leader,
                       rules_for(battle, leader)->real("coordinated_range"));
}

bool retain_initiative(Battle& battle, Side side, const Referee& referee) {
    spend_command_point(battle, side, "retain_initiative", referee);
    const PerSide<int> figures{retain_bonus(battle, side), retain_bonus(battle, other(side))};
    const int own_die = referee.dice.d10();
    const int enemy_die = referee.dice.d10();
    const bool kept = own_die + figures[0] > enemy_die + figures[1];
    referee.tell(battle, RetainRolled{side, {own_die, enemy_die}, figures, kept});
    return kept;
}

UnitSet within_rally_range(const Battle& battle, Side side) {
    const UnitId leader = battle.section(side).leader;
    return battle.near(battle.shaken & units_of(side), leader,
                       rules_for(battle, leader)->real("rally_range"));
}

void rally(Battle& battle, Side side, const Referee& referee) {
    spend_command_point(battle, side, "rally", referee);
    const UnitId leader = battle.section(side).leader;
    const SmallDie die = roll_halved(referee.dice, rules_for(battle, leader)["rally_die"]);
    const UnitSet in_range = within_rally_range(battle, side);
    int removed = 0;
    for (; removed < die.value && (in_range & battle.shaken).any(); ++removed) {
        remove_shaken_tokens(battle, next_to_rally(battle, leader, in_range & battle.shaken), 1);
    }
    referee.tell(battle, Rallied{leader, die.face, removed});
}

void officers_fortune(Battle& battle, Side side, const Referee& referee) {
    spend_command_point(battle, side, "officers_fortune", referee);
    const UnitId leader = battle.section(side).leader;
    const SmallDie die =
        roll_halved(referee.dice, rules_for(battle, leader)["officers_fortune_die"]);
    const int saved = std::min<int>(die.value, battle.figures[leader].body.hits);
    change_hits(battle, leader, -saved);
    referee.tell(battle, FortuneRolled{leader, die.face, saved});
}

UnitSet hit_recipients(const Battle& battle, Side side) {
    if (battle.sides[side].passable_hits == 0 || !battle.has_leader(side)) return {};
    const UnitId leader = battle.section(side).leader;
    return battle.near(battle.friends_of(leader), leader,
                       rules_for(battle, leader)->real("dastardly_range"));
}

void pass_hits(Battle& battle, UnitId recipient, const Referee& referee) {
    const Side side = side_of(recipient);
    const UnitId leader = battle.section(side).leader;
    SideState& state = battle.sides[side];
    change_hits(battle, leader, -state.passable_hits);
    credit(battle, recipient, state.passable_hits, state.passable_source, referee.stats);
    change_hits(battle, recipient, state.passable_hits);
    state.hits_passed = true;
    referee.stats.count(side, "dastardly_escape");
    referee.tell(battle, HitsPassed{leader, recipient, state.passable_hits});
}

} // namespace muster::flintloque
