#include "core/flintloque/initiative.hpp"

#include "core/flintloque/command.hpp"

namespace muster::flintloque {
namespace {

int troop_modifier(const Battle& battle, Side side) {
    const UnitSet survivors = battle.standing(side);
    const int needed = battle.rules().initiative_majority_percent * survivors.size();
    int modifier = 0;
    for (const InitiativeGroup& group : battle.section(side).initiative_groups) {
        UnitSet members = group.lasting;
        for (const UnitId figure : group.fading) {
            if (!battle.has_faded(figure)) members.add(figure);
        }
        if (100 * (members & survivors).size() > needed) modifier += group.modifier;
    }
    return modifier;
}

void roll_for(Battle& battle, Side side, const Referee& referee) {
    InitiativeRolled roll = initiative_modifiers(battle, side);
    roll.die = referee.dice.d10();
    battle.sides[side].initiative_total = roll.total();
    referee.tell(battle, roll);
}

Side higher_total(const Battle& battle) {
    return side_with_more(battle.sides[0].initiative_total, battle.sides[1].initiative_total);
}

} // namespace

InitiativeRolled initiative_modifiers(const Battle& battle, Side side) {
    const UnitId leader = battle.section(side).leader;
    const bool lost = battle.lost_last_initiative == side;
    return {.side = side,
            .die = 0,
            .discipline = battle.has_leader(side) ? battle.profile(leader).discipline : 0,
            .lost_last_turn = lost ? battle.rules().lost_initiative_bonus : 0,
            .troops = troop_modifier(battle, side)};
}

void roll_initiative(Battle& battle, const Referee& referee) {
    battle.initiative = neither_side;
    while (battle.initiative == neither_side) {
        for (const Side side : both_sides) roll_for(battle, side, referee);
        battle.initiative = higher_total(battle);
    }
}

void reroll_initiative(Battle& battle, const Referee& referee) {
    const Side loser = other(battle.initiative);
    spend_command_point(battle, loser, Command::reroll, referee);
    roll_for(battle, loser, referee);
    battle.initiative = higher_total(battle);
    if (battle.initiative == neither_side) roll_initiative(battle, referee);
}

} // namespace muster::flintloque
