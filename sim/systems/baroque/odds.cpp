#include "core/baroque/deployment.hpp"
#include "core/baroque/firing.hpp"
#include "scenarios/reader/schema/baroque/catalogue.hpp"
#include "sim/systems/baroque/attack_steps.hpp"

#include <fmt/core.h>

namespace muster::baroque {
namespace {

constexpr int most_volleys = 12;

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
    battle.units[unit].flankers.add(unit == odds_pair[1] ? odds_pair[0] : odds_pair[1] + 1);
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

void fire_volley(Battle& battle, UnitId unit, float range, const Referee& referee) {
    const UnitId target = odds_pair[1];
    if (battle.routed.has(target) || battle.routed.has(unit)) return;
    fire(battle,
         {unit, target, range, fire_dice(battle, unit, stance_of(battle, unit), target, range)},
         referee);
}

void add_shot_chances(Odds& odds, const Battle& start, const Branches& ends) {
    const UnitId target = odds_pair[1];
    odds.chances = {{"disordered", start.disordered.has(target)
                                       ? "the target is hit"
                                       : "the target is hit, and so disordered"},
                    {"weakened", "it loses VBU"},
                    {"routed", "it routs"}};
    odds.counts = {{"hits", "hits"}, {"losses", "VBU lost"}};
    const bool several = start.force(0).size() > 1;
    Odds::Chance firer_routs{"firer_routs",
                             several ? "at least one firer routs" : "the firer routs"};
    for (const auto& [battle, marks, chance, seen] : ends) {
        const int losses =
            start.units[target].strength - battle.units[target].strength + marks.healed;
        if (marks.hits > 0) odds.chances[0].chance += chance;
        if (losses > 0) odds.chances[1].chance += chance;
        if (battle.routed.has(target)) odds.chances[2].chance += chance;
        if (battle.lost(0).any()) firer_routs.chance += chance;
        odds.counts[0].add(marks.hits, chance);
        odds.counts[1].add(losses, chance);
    }
    if (firer_routs.chance > 0) odds.chances.push_back(firer_routs);
    if (several) odds.counts.erase(odds.counts.begin());
}

Odds shot_odds(const Matchup& matchup, Battle& start, const Attack& attack) {
    const UnitId target = odds_pair[1];
    const bool several = matchup.armies[0]->size > 1;
    require_attackers_within(matchup.armies[0]->size, most_volleys, "a shot");
    require_exposed(troop_of(matchup, target).name, exposure_of(start, target), attack.range, "U");
    start.in_cover.set(target, attack.cover == Attack::Shelter::light);
    if (attack.moved) start.moved = units_of(0);
    Odds odds;
    Branches volleys{{start}};
    AttackSteps steps{start};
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
        volleys = steps.after(volleys, [&](AttackBranch& branch, const Referee& referee) {
            fire_volley(branch.battle, unit, attack.range, referee);
        });
        if (unit > 0 && &troop_of(matchup, unit - 1) == &firer) continue;
        const FireDice dice = fire_dice(start, unit, stance_of(start, unit), target, attack.range);
        (odds.sums.empty() ? odds.sums : odds.further_sums)
            .push_back({"dice", several ? "Dice of " + firer.name : "Dice",
                        named<AllModifiers>(dice, start.specials(), target,
                                            set_of(Effect{"fire_dice_against"})),
                        std::max(dice.total(), 0)});
    }
    const std::string too_short = listed({reaches.begin(), reaches.end()});
    if (weapons.empty())
        throw InputError(fmt::format("{} U is out of range: {}", attack.range, too_short));
    odds.situation = fmt::format("{} at {} U{}", listed({weapons.begin(), weapons.end()}),
                                 attack.range, reaches.empty() ? "" : "; but " + too_short);
    volleys = steps.at_end_of_turn(volleys);
    add_shot_chances(odds, start, volleys);
    steps.report(odds, volleys);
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
