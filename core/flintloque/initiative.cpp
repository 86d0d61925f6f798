#include "core/flintloque/initiative.hpp"

#include "core/flintloque/command.hpp"

namespace muster::flintloque {
namespace {

int troop_modifier(const Battle& battle, Side side) {
    const UnitSet survivors = battle.standing(side);
    const int needed = battle.rules()["initiative_majority_percent"] * survivors.size();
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
    const InitiativeRolled roll{side, referee.dice.d10(), initiative_modifiers(battle, side)};
    referee.stats.count(side, roll.modifiers);
    use_specials(battle, battle.section(side).leader,
                 roll.modifiers.specials | roll.modifiers.cancellers, referee.stats);
    battle.sides[side].initiative_total = roll.total();
    referee.tell(battle, roll);
}

Side higher_total(const Battle& battle) {
    return side_with_more(battle.sides[0].initiative_total, battle.sides[1].initiative_total);
}

} // namespace

InitiativeModifiers initiative_modifiers(const Battle& battle, Side side) {
    const UnitId leader = battle.section(side).leader;
    InitiativeModifiers modifiers;
    if (battle.has_leader(side)) {
        modifiers["discipline"] = battle.profile(leader).discipline;
        add_specials(modifiers, battle, leader, Effect{"discipline"});
    }
    if (battle.lost_last_initiative == side)
        modifiers["lost_last_turn"] = battle.rules()["lost_initiative_bonus"];
    modifiers["troops"] = troop_modifier(battle, side);
    cancel_modifiers(modifiers, battle, leader);
    return modifiers;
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
    spend_command_point(battle, loser, "reroll_initiative", referee);
    roll_for(battle, loser, referee);
    battle.initiative = higher_total(battle);
    if (battle.initiative == neither_side) roll_initiative(battle, referee);
}

} // namespace muster::flintloque
