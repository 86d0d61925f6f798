#include "core/baroque/charge.hpp"
#include "core/baroque/deployment.hpp"
#include "core/baroque/firing.hpp"
#include "core/baroque/melee.hpp"
#include "core/baroque/units.hpp"
#include "scenarios/reader/schema/baroque/catalogue.hpp"
#include "sim/systems/baroque/game.hpp"
#include "sim/systems/common/branches.hpp"

#include <fmt/core.h>

namespace muster::baroque {
namespace {

constexpr PerSide<UnitId> pair{first_unit(0), first_unit(1)};

constexpr int most_volleys = 12;
constexpr int most_in_melee = 4;

const TroopDetails& troop_of(const Matchup& matchup, UnitId unit) {
    return unit_of(matchup.line_of(unit));
}

void set_state(Battle& battle, UnitId unit, const std::string& name, const Attack& attack) {
    const Side side = side_of(unit);
    const int lost = attack.state(side, "wounded");
    const bool flanked = attack.state(side, "flanked") > 0;
    if (attack.state(side, "shaken") > 0)
        throw InputError("Basic Baroque has no Shaken units. They may be disordered");
    if (attack.state(side, "outnumbered") > 0)
        throw InputError(
            "in Basic Baroque a unit is outnumbered by supports. Give several attackers");
    int& strength = battle.units[unit].strength;
    if (lost >= strength)
        throw InputError(
            fmt::format("{} has {} VBU, so would rout with {} lost", name, strength, lost));
    strength -= lost;
    // Any flank charge leaves a unit disordered.
    battle.disordered.set(unit, attack.state(side, "disordered") > 0 || flanked);
    if (!flanked) return;
    if (battle.profile(unit).is_pike_block()) throw InputError(name + " has no flank");
    // The first attacker strikes the flank. An attacker's own flank is struck by a unit that does
    // not fight.
    battle.units[unit].flankers.add(unit == pair[1] ? pair[0] : pair[1] + 1);
}

/// The attackers, all on one spot, face to face with their target.
Battle face_off(const Matchup& matchup, const Setup& setup, const Table& table,
                const Attack& attack) {
    Battle battle = empty_battle(setup, table, 0);
    battle.turn = attack.turn.value_or(1);
    for (const UnitId unit : setup.units) {
        const Point facing{side_of(unit) == 0 ? 1.0F : -1.0F, 0};
        const float half_depth = setup.profiles[unit].depth / 2;
        place(battle, unit,
              {facing * -(attack.range / 2 + half_depth), facing, setup.rules.real("frontage") / 2,
               half_depth});
        battle.on_table.add(unit);
        battle.with_general.set(unit, troop_of(matchup, unit).general);
        set_state(battle, unit, troop_of(matchup, unit).name, attack);
    }
    return battle;
}

void check_shot(const TroopDetails& firer, const Attack& attack) {
    if (firer.weapon.empty()) throw InputError(firer.name + " has no weapon to fire");
    if (attack.aimed) throw InputError("Basic Baroque has no aimed fire");
    if (attack.cover != Attack::Shelter::none && attack.cover != Attack::Shelter::light) {
        throw InputError("Basic Baroque has one kind of cover, which is light");
    }
    if (!attack.weapon.empty() && fold(attack.weapon) != fold(firer.weapon)) {
        throw InputError(fmt::format("{} has no {}: its weapon is {}", firer.name,
                                     in_quotes(attack.weapon), firer.weapon));
    }
    if (attack.moved && firer.profile.fires_only_at_rest()) {
        throw InputError(firer.name + " cannot fire after moving");
    }
    if (attack.state(0, "flanked") > 0 || attack.state(1, "flanked") > 0)
        throw InputError(
            "a unit in a melee neither fires nor is fired at, so it cannot be flanked");
}

/// Of one volley, its hits. Of several, 1 if any hit.
using Volleys = std::vector<Branch<Battle, int>>;

Volleys after_volley(const Volleys& before, UnitId unit, const Attack& attack, bool several,
                     BattleStats& stats) {
    const UnitId target = pair[1];
    const auto step = [&](Branch<Battle, int>& branch, Dice& dice) {
        Battle& battle = branch.battle;
        if (battle.routed.has(target)) return;
        Latest<Game, VolleyFired> volley;
        fire(battle,
             {unit, target, attack.range,
              fire_dice(battle, unit, stance_of(battle, unit), target, attack.range)},
             {dice, stats, &volley});
        const int hits = volley.event.pool.hits();
        branch.marks = several ? std::max(branch.marks, std::min(hits, 1)) : hits;
    };
    return after_step(before, step, [&](const Battle& battle) {
        return std::tuple{battle.units[target].strength, battle.disordered.has(target),
                          battle.with_general.has(target), battle.uses_spent};
    });
}

Odds shot_odds(const Matchup& matchup, Battle& start, const Attack& attack) {
    const UnitId target = pair[1];
    const bool several = matchup.armies[0]->size > 1;
    require_attackers_within(matchup.armies[0]->size, most_volleys, "a shot");
    start.in_cover.set(target, attack.cover == Attack::Shelter::light);
    if (attack.moved) start.moved = units_of(0);
    Odds odds;
    Volleys volleys{{start}};
    BattleStats stats;
    std::set<std::string> weapons;
    std::set<std::string> reaches;
    for (const UnitId unit : start.standing(0)) {
        const TroopDetails& firer = troop_of(matchup, unit);
        check_shot(firer, attack);
        if (!firer.profile.weapon.dice_at(attack.range)) {
            reaches.insert(
                fmt::format("the {} reaches {} U", firer.weapon, firer.profile.weapon.reach()));
            continue;
        }
        weapons.insert(firer.weapon);
        volleys = after_volley(volleys, unit, attack, several, stats);
        if (unit > 0 && &troop_of(matchup, unit - 1) == &firer) continue;
        const FireDice dice = fire_dice(start, unit, stance_of(start, unit), target, attack.range);
        (odds.sums.empty() ? odds.sums : odds.further_sums)
            .push_back({"dice", several ? "Dice of " + firer.name : "Dice",
                        named(dice, start.specials(), target, set_of(Effect{"fire_dice_against"})),
                        std::max(dice.total(), 0)});
    }
    const std::string too_short = listed({reaches.begin(), reaches.end()});
    if (weapons.empty())
        throw InputError(fmt::format("{} U is out of range: {}", attack.range, too_short));
    odds.situation = fmt::format("{} at {} U{}", listed({weapons.begin(), weapons.end()}),
                                 attack.range, reaches.empty() ? "" : "; but " + too_short);
    odds.specials = specials_used(start.specials(), stats);
    odds.chances = {{"disordered", attack.state(1, "disordered") > 0
                                       ? "the target is hit"
                                       : "the target is hit, and so disordered"},
                    {"weakened", "it loses VBU"},
                    {"routed", "it routs"}};
    odds.counts = {{"hits", "hits"}, {"losses", "VBU lost"}};
    for (const auto& [battle, hits, chance] : volleys) {
        const int losses = start.units[target].strength - battle.units[target].strength;
        if (hits > 0) odds.chances[0].chance += chance;
        if (losses > 0) odds.chances[1].chance += chance;
        if (battle.routed.has(target)) odds.chances[2].chance += chance;
        odds.counts[0].add(hits, chance);
        odds.counts[1].add(losses, chance);
    }
    if (several) odds.counts.erase(odds.counts.begin());
    return odds;
}

/// Adds one side's dice and the chances of its hits. Returns the specials that its dice have used.
SpecialSet add_hits(Odds& odds, Battle& battle, const Melee& melee, Side side, BattleStats& stats) {
    const std::string role = side == 0 ? "attacker" : "defender";
    Odds::Counted hits{role + "_hits", "hits by the " + role};
    const Battle before = battle;
    DiceEnumerator faces;
    PartyRoll roll;
    faces.for_each_path([&](Dice& dice) {
        battle = before;
        roll = roll_party(battle, melee[side], pair[other(side)], {dice, stats});
        hits.add(roll.hits(), faces.chance());
    });
    odds.counts.push_back(hits);
    odds.sums.push_back({role + "_dice", "Dice of the " + role, named(roll.dice, battle.specials()),
                         roll.dice.total()});
    if (roll.pistol_dice > 0)
        odds.sums.push_back({role + "_pistols",
                             "Pistols of the " + role,
                             {{"point_blank", roll.pistol_dice}},
                             roll.pistol_dice});
    return roll.dice.specials;
}

/// The sides' hits are independent, so each pair of them is settled once.
void add_results(Odds& odds, const Battle& start, const Melee& melee, SpecialSet granted,
                 BattleStats& stats) {
    DiceEnumerator faces;
    for (int first = 0; first < std::ssize(odds.counts[0].chances); ++first) {
        for (int second = 0; second < std::ssize(odds.counts[1].chances); ++second) {
            const double both = odds.counts[0].chances[first] * odds.counts[1].chances[second];
            faces.for_each_path([&](Dice& dice) {
                Battle battle = start;
                const std::optional<int> winner =
                    settle(battle, melee, {first, second}, {dice, stats}, granted);
                const double chance = both * faces.chance();
                odds.chances[winner.value_or(2)].chance += chance;
                for (const Side side : both_sides) {
                    if (battle.routed.has(pair[side])) odds.chances[3 + side].chance += chance;
                }
            });
        }
    }
}

Odds melee_odds(const Matchup& matchup, Battle& battle, const Attack& attack) {
    require_attackers_within(matchup.armies[0]->size, most_in_melee, "a melee");
    const TroopDetails& attacker = troop_of(matchup, pair[0]);
    const TroopDetails& defender = troop_of(matchup, pair[1]);
    const bool flank = attack.state(1, "flanked") > 0;
    for (const UnitId unit : attack.charge ? battle.standing(0) : UnitSet{}) {
        const bool strikes = flank && unit == pair[0];
        if (!may_contact(battle, unit, pair[1], strikes))
            throw InputError(fmt::format("{} may not charge the {} of {}",
                                         troop_of(matchup, unit).name, strikes ? "flank" : "front",
                                         defender.name));
    }
    const Melee melee{Party{pair[0], battle.friends_of(pair[0])}, Party{pair[1]}};
    Odds odds;
    odds.situation = attack.charge ? std::string("a charge to the ") + (flank ? "flank" : "front")
                                   : "a round without a charge";
    if (melee[0].supports.any())
        odds.situation += ", in which the first fights and the rest support";
    odds.chances = {{"attacker_wins", "the attacker wins"},
                    {"defender_wins", "the defender wins"},
                    {"tie", "neither wins"},
                    {"attacker_routs", "the attacker routs"},
                    {"defender_routs", "the defender routs"}};
    if (attacker.profile.is_unformed() != defender.profile.is_unformed()) {
        const Side formed = overruns(attacker.profile, defender.profile) ? 0 : 1;
        odds.situation = "formed troops overrun Skirmishers and artillery";
        odds.chances[formed].chance = odds.chances[3 + other(formed)].chance = 1;
        return odds;
    }
    battle.engaged = battle.on_table;
    if (attack.charge) {
        battle.charging = battle.moved = battle.standing(0);
        battle.charged = battle.standing(1);
    }
    BattleStats stats;
    SpecialSet granted;
    for (const Side side : both_sides) granted |= add_hits(odds, battle, melee, side, stats);
    add_results(odds, battle, melee, granted, stats);
    odds.specials = specials_used(battle.specials(), stats);
    return odds;
}

} // namespace

Odds Game::odds(const Matchup& matchup, const Attack& attack) {
    const std::unique_ptr<Setup> setup = Game::setup_of(matchup);
    const auto bare = std::make_unique<Table>();
    Battle battle = face_off(matchup, *setup, *bare, attack);
    if (attack.kind == Attack::Kind::shot) return shot_odds(matchup, battle, attack);
    if (attack.moved)
        throw InputError("in Basic Baroque, any move into melee is a charge. Ask for one",
                         {"charge"});
    return melee_odds(matchup, battle, attack);
}

} // namespace muster::baroque
