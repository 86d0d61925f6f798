#include "core/baroque/charge.hpp"
#include "core/baroque/melee.hpp"
#include "scenarios/reader/schema/baroque/catalogue.hpp"
#include "sim/systems/baroque/attack_steps.hpp"

#include <fmt/core.h>

namespace muster::baroque {
namespace {

constexpr int most_in_melee = 4;

/// If a trigger has routed the first attacker, the next takes its place.
Melee melee_in(const Battle& battle) {
    const UnitId main = battle.standing(0).first();
    return {Party{main, battle.friends_of(main)}, Party{odds_pair[1]}};
}

std::string role_of(Side side) { return side == 0 ? "attacker" : "defender"; }

/// The sides' dice, before any trigger has changed them.
void add_dice(Odds& odds, Battle battle) {
    Dice dice{Generator{0}};
    BattleStats unused;
    for (const Side side : both_sides) {
        const std::string role = role_of(side);
        const PartyRoll roll =
            roll_party(battle, melee_in(battle)[side], odds_pair[other(side)], {dice, unused});
        odds.sums.push_back({role + "_dice", "Dice of the " + role,
                             named<AllModifiers>(roll.dice, battle.specials()), roll.dice.total()});
        if (roll.pistol_dice > 0)
            odds.sums.push_back({role + "_pistols",
                                 "Pistols of the " + role,
                                 {{"point_blank", roll.pistol_dice}},
                                 roll.pistol_dice});
        odds.counts.push_back({role + "_hits", "hits by the " + role});
    }
}

/// One roll for each that the rules tell apart, with the chance of all that are like it.
using PartyRolls = std::map<std::pair<int, bool>, std::pair<PartyRoll, double>>;

/// It spends the uses of the specials that the party's dice have.
PartyRolls rolls_of(Battle& battle, const Melee& melee, Side side, AttackSteps& steps) {
    PartyRolls rolls;
    const Battle before = battle;
    steps.faces().for_each_path([&](Dice& dice) {
        battle = before;
        const PartyRoll roll =
            roll_party(battle, melee[side], melee[other(side)].main, {dice, steps.stats()});
        const std::pair kind{roll.hits(),
                             battle.specials().triggers().any() && roll.pool.is_best_roll()};
        rolls.try_emplace(kind, roll, 0).first->second.second += steps.faces().chance();
    });
    return rolls;
}

/// The sides' rolls are independent, so each pair of them is resolved once.
void fight_from(AttackBranch start, AttackSteps& steps, Odds& odds, AttackSteps::Ends& ends) {
    if (start.battle.standing(0).empty() || start.battle.standing(1).empty()) {
        for (Odds::Counted& hits : odds.counts) hits.add(0, start.chance);
        return ends.add(start);
    }
    const Melee melee = melee_in(start.battle);
    PerSide<PartyRolls> rolls;
    for (const Side side : both_sides) {
        rolls[side] = rolls_of(start.battle, melee, side, steps);
        for (const auto& [kind, roll] : rolls[side])
            odds.counts[side].add(kind.first, start.chance * roll.second);
    }
    for (const auto& first : rolls[0]) {
        for (const auto& second : rolls[1]) {
            const MeleeFought fought{melee, {first.second.first, second.second.first}};
            steps.add_paths(ends, start, [&](AttackBranch& branch, const Referee& referee) {
                branch.chance *= first.second.second * second.second.second;
                branch.marks.winner =
                    resolve_melee(branch.battle, fought, referee).value_or(neither_side);
            });
        }
    }
}

/// The attacker meets the target. `overrun` is the side that is overrun, if either is.
void meet(Battle& battle, UnitId unit, Side overrun, const Referee& referee) {
    const UnitId target = odds_pair[1];
    const UnitSet struck = battle.on_table.has(unit) ? battle.charged & battle.on_table : UnitSet{};
    const ContactTriggers triggers = contact_triggers(battle, unit, struck, [&](UnitId met) {
        const auto facing = [&](UnitId one, UnitId another) {
            return fighting(another, posture_of(battle, one, another));
        };
        return std::array{facing(unit, met), facing(met, unit)};
    });
    if (overrun == 0) rout(battle, unit, {target, Cause::overrun}, referee);
    if (overrun == 1) rout(battle, target, {unit, Cause::overrun}, referee);
    for (const Triggered& each : triggers) resolve(battle, each, referee);
}

Branches after_contact(const Battle& start, Side overrun, AttackSteps& steps) {
    Branches branches{{start}};
    if (overrun != neither_side) branches[0].marks.winner = other(overrun);
    for (const UnitId unit : start.standing(0)) {
        branches = steps.after(branches, [&](AttackBranch& branch, const Referee& referee) {
            meet(branch.battle, unit, unit == odds_pair[0] ? overrun : neither_side, referee);
        });
    }
    return branches;
}

void add_melee_chances(Odds& odds, const Branches& ends) {
    odds.chances = {{"attacker_wins", "the attacker wins"},
                    {"defender_wins", "the defender wins"},
                    {"tie", "neither wins"},
                    {"attacker_routs", "the attacker routs"},
                    {"defender_routs", "the defender routs"}};
    Odds::Chance no_fight{"no_fight", "a special rule prevents the fight"};
    for (const auto& [battle, marks, chance, seen] : ends) {
        const int winner = marks.winner == neither_side ? 2 : marks.winner.value_or(0);
        (marks.winner ? odds.chances[winner] : no_fight).chance += chance;
        for (const Side side : both_sides) {
            if (battle.routed.has(odds_pair[side])) odds.chances[3 + side].chance += chance;
        }
    }
    if (no_fight.chance > 0) odds.chances.push_back(no_fight);
}

} // namespace

Odds melee_odds(const Matchup& matchup, Battle& battle, const Attack& attack) {
    require_attackers_within(matchup.armies[0]->size, most_in_melee, "a melee");
    const TroopDetails& attacker = unit_of(matchup.line_of(odds_pair[0]));
    const TroopDetails& defender = unit_of(matchup.line_of(odds_pair[1]));
    const bool flank = attack.state(1, "flanked") > 0;
    for (const UnitId unit : attack.charge ? battle.standing(0) : UnitSet{}) {
        const bool strikes = flank && unit == odds_pair[0];
        if (!may_contact(battle, unit, odds_pair[1], strikes))
            throw InputError(fmt::format("{} may not charge the {} of {}",
                                         unit_of(matchup.line_of(unit)).name,
                                         strikes ? "flank" : "front", defender.name));
    }
    Odds odds;
    odds.situation = attack.charge ? std::string("a charge to the ") + (flank ? "flank" : "front")
                                   : "a round without a charge";
    if (battle.standing(0).size() > 1)
        odds.situation += ", in which the first fights and the rest support";
    Side overrun = neither_side;
    if (attacker.profile.is_unformed() != defender.profile.is_unformed()) {
        overrun = attacker.profile.is_unformed() ? 0 : 1;
        odds.situation = "formed troops overrun Skirmishers and artillery";
    }
    battle.engaged = battle.on_table;
    if (attack.charge) {
        battle.charging = battle.moved = battle.standing(0);
        battle.charged = battle.standing(1);
    }
    AttackSteps steps{battle};
    Branches branches = after_contact(battle, overrun, steps);
    if (overrun == neither_side) {
        add_dice(odds, battle);
        AttackSteps::Ends ends = steps.no_ends();
        for (const AttackBranch& branch : branches) fight_from(branch, steps, odds, ends);
        branches = ends.take();
    }
    branches = steps.at_end_of_turn(branches);
    add_melee_chances(odds, branches);
    steps.report(odds, branches);
    return odds;
}

} // namespace muster::baroque
