#include "core/baroque/charge.hpp"
#include "core/baroque/deployment.hpp"
#include "core/baroque/firing.hpp"
#include "core/baroque/melee.hpp"
#include "core/baroque/units.hpp"
#include "scenarios/reader/schema/baroque/catalogue.hpp"
#include "sim/systems/baroque/game.hpp"

#include <fmt/core.h>

namespace muster::baroque {
namespace {

constexpr PerSide<UnitId> pair{first_unit(0), first_unit(1)};

const Troop& troop_of(const Matchup& matchup, Side side) {
    return unit_of(matchup.armies[side]->lines.front());
}

/// The two units face to face, with `gap` between their fronts.
Battle face_off(const Matchup& matchup, const Setup& setup, const Table& table, float gap) {
    Battle battle = empty_battle(setup, table, 0);
    for (const Side side : both_sides) {
        const Point facing{side == 0 ? 1.0F : -1.0F, 0};
        const float half_depth = setup.profiles[pair[side]].depth / 2;
        place(battle, pair[side],
              {facing * -(gap / 2 + half_depth), facing, setup.rules.frontage / 2, half_depth});
        battle.on_table.add(pair[side]);
        battle.with_general.set(pair[side], troop_of(matchup, side).general);
    }
    return battle;
}

void check_shot(const Troop& firer, const Attack& attack) {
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
    if (!firer.profile.weapon.dice_at(attack.range)) {
        throw InputError(fmt::format("{} U is out of range: the {} reaches {} U", attack.range,
                                     firer.weapon, firer.profile.weapon.reach()));
    }
}

struct HitCounter final : Observer {
    int hits = 0;

    void see(const Battle& /*battle*/, const Event& event) override {
        if (const auto* volley = std::get_if<VolleyFired>(&event)) hits = volley->pool.hits();
    }
};

Odds shot_odds(Battle& start, const Troop& firer, const Attack& attack) {
    check_shot(firer, attack);
    const auto [unit, target] = pair;
    start.in_cover.set(target, attack.cover == Attack::Shelter::light);
    const Shot shot{unit, target, attack.range,
                    fire_dice(start, unit, {.moved = attack.moved}, target, attack.range)};
    Odds odds;
    odds.situation = fmt::format("{} at {} U", firer.weapon, attack.range);
    odds.sums = {{"dice", "Dice", named(shot.dice), std::max(shot.dice.total(), 0)}};
    odds.chances = {{"disordered", "the target is hit, and so disordered"},
                    {"weakened", "it loses VBU"},
                    {"routed", "it routs"}};
    odds.counts = {{"hits", "hits"}, {"losses", "VBU lost"}};
    EveryFace faces;
    BattleStats stats;
    faces.for_each_path([&](Dice& dice) {
        Battle battle = start;
        HitCounter counter;
        fire(battle, shot, {dice, stats, &counter});
        const int losses = start.units[shot.target].strength - battle.units[shot.target].strength;
        if (counter.hits > 0) odds.chances[0].chance += faces.chance();
        if (losses > 0) odds.chances[1].chance += faces.chance();
        if (battle.routed.has(shot.target)) odds.chances[2].chance += faces.chance();
        odds.counts[0].add(counter.hits, faces.chance());
        odds.counts[1].add(losses, faces.chance());
    });
    return odds;
}

/// Adds one side's dice and the chances of its hits.
void add_hits(Odds& odds, const Battle& battle, Side side) {
    const std::string role = side == 0 ? "attacker" : "defender";
    Odds::Counted hits{role + "_hits", "hits by the " + role};
    EveryFace faces;
    BattleStats stats;
    PartyRoll roll;
    faces.for_each_path([&](Dice& dice) {
        roll = roll_party(battle, {pair[side]}, pair[other(side)], {dice, stats});
        hits.add(roll.hits(), faces.chance());
    });
    odds.counts.push_back(hits);
    odds.sums.push_back(
        {role + "_dice", "Dice of the " + role, named(roll.dice), roll.dice.total()});
    if (stats.count_of(side, "pistols") > 0) {
        const int count = battle.rules().pistol_dice;
        odds.sums.push_back(
            {role + "_pistols", "Pistols of the " + role, {{"point_blank", count}}, count});
    }
}

/// The sides' hits are independent, so each pair of them is settled once.
void add_results(Odds& odds, const Battle& start) {
    EveryFace faces;
    BattleStats stats;
    for (int first = 0; first < std::ssize(odds.counts[0].chances); ++first) {
        for (int second = 0; second < std::ssize(odds.counts[1].chances); ++second) {
            const double both = odds.counts[0].chances[first] * odds.counts[1].chances[second];
            faces.for_each_path([&](Dice& dice) {
                Battle battle = start;
                const std::optional<int> winner = settle(battle, {Party{pair[0]}, Party{pair[1]}},
                                                         {first, second}, {dice, stats});
                const double chance = both * faces.chance();
                odds.chances[winner.value_or(2)].chance += chance;
                for (const Side side : both_sides) {
                    if (battle.routed.has(pair[side])) odds.chances[3 + side].chance += chance;
                }
            });
        }
    }
}

Odds melee_odds(Battle& battle, const Troop& attacker, const Troop& defender, bool charge) {
    if (charge && !may_contact(attacker.profile, defender.profile, false)) {
        throw InputError(attacker.name + " may not charge the front of " + defender.name);
    }
    Odds odds;
    odds.situation = charge ? "a charge to the front" : "a round without a charge";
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
    battle.charging.set(pair[0], charge);
    battle.charged.set(pair[1], charge);
    for (const Side side : both_sides) add_hits(odds, battle, side);
    add_results(odds, battle);
    return odds;
}

} // namespace

Odds Game::odds(const Matchup& matchup, const Attack& attack) {
    const std::unique_ptr<Setup> setup = Game::setup_of(matchup);
    const auto bare = std::make_unique<Table>();
    Battle battle = face_off(matchup, *setup, *bare, attack.range);
    if (attack.kind == Attack::Kind::shot) return shot_odds(battle, troop_of(matchup, 0), attack);
    if (attack.moved)
        throw InputError("in Basic Baroque, any move into melee is a charge. Ask for one",
                         {"charge"});
    return melee_odds(battle, troop_of(matchup, 0), troop_of(matchup, 1), attack.charge);
}

} // namespace muster::baroque
