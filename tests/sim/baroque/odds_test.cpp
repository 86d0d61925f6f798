#include "core/baroque/deployment.hpp"
#include "core/baroque/firing.hpp"
#include "core/baroque/melee.hpp"
#include "core/baroque/units.hpp"
#include "sim/systems/baroque/game.hpp"
#include "tests/support/program.hpp"
#include "tests/support/sampled_odds.hpp"

#include <doctest/doctest.h>

namespace muster::test {
namespace {

/// `changes` are settings of the shipped catalogue.
Odds odds_of(const std::string& first, const std::string& second, const Attack& attack,
             const Names& changes = {}) {
    const Inputs inputs = inputs_of(
        {source_path("examples/baroque-catalogue.toml"), {"1 " + first, "1 " + second}}, changes);
    return inputs.sources.system->odds(inputs.matchup(inputs.armies[0], inputs.armies[1]), attack);
}

TEST_CASE("the exact odds of a Baroque shot") {
    // VBU 4 - 2 at long range is 2 dice. One hit: a 6 and another face (10), or two 5s (1).
    const Odds odds = odds_of("musketeers", "foot", {.range = 20});
    CHECK(odds.sums[0].total == 2);
    CHECK(odds.counts[0].chances[1] == doctest::Approx(11.0 / 36));
    CHECK(odds.counts[0].chances[2] == doctest::Approx(1.0 / 36));
    // VBU 5 loses 1 on a 5 after one hit, and on a 4 after two. It loses 3 only on a 6 after two.
    CHECK(odds.counts[1].chances[1] == doctest::Approx(12.0 / 216));
    CHECK(odds.counts[1].chances[3] == doctest::Approx(1.0 / 216));

    const Attack hampered{.range = 5, .moved = true, .cover = Attack::Shelter::light};
    CHECK(odds_of("foot+regimental-gun", "foot", hampered).sums[0].total == 5 + 2 - 1 + 1 - 2 - 1);
    CHECK(odds_of("musketeers", "foot", {.range = 20, .moved = true}).counts[0].chances ==
          std::vector{1.0});
}

TEST_CASE("the exact odds of a Baroque melee") {
    // With one die each, a side is hit 1 time in 6. It then routs unless it rolls a 1.
    const Attack round{.kind = Attack::Kind::melee};
    const Odds even = odds_of("highlanders", "highlanders", round, {"troops.highlanders.vbu=1"});
    CHECK(even.chances[0].chance == doctest::Approx(5.0 / 36 * 31 / 36));
    CHECK(even.chances[1].chance == doctest::Approx(even.chances[0].chance));

    const Attack charge{.kind = Attack::Kind::melee, .charge = true};
    const Odds odds = odds_of("gallopers", "trotters", charge);
    CHECK(odds.sums[0].total == 8);
    CHECK(odds.chances[0].chance + odds.chances[1].chance + odds.chances[2].chance ==
          doctest::Approx(1));
    CHECK(odds_of("gallopers", "foot", charge).sums[0].total == 5);
    CHECK(odds_of("gallopers", "guns", charge).chances[0].chance == 1);
}

/// Rolls the attack as a battle would, and returns whether the target loses the melee or any VBU.
bool target_suffers(const baroque::Setup& setup, const Table& table, const Attack& attack,
                    Dice& dice) {
    using namespace baroque;
    constexpr UnitId target = first_unit(1);
    Battle battle = empty_battle(setup, table, 0);
    battle.turn = 1;
    battle.on_table = setup.units;
    for (const UnitId unit : setup.units)
        battle.disordered.set(unit, attack.state(side_of(unit), "disordered") > 0);
    BattleStats stats;
    if (attack.kind == Attack::Kind::melee) {
        battle.engaged = setup.units;
        return fight(battle, {Party{0, battle.friends_of(0)}, Party{target}}, {dice, stats}) == 0;
    }
    for (const UnitId unit : battle.standing(0)) {
        if (battle.on_table.has(target))
            fire(battle,
                 {unit, target, attack.range,
                  fire_dice(battle, unit, stance_of(battle, unit), target, attack.range)},
                 {dice, stats});
    }
    return !battle.is_fresh(target);
}

TEST_CASE("exact Baroque odds match sampled attacks, for random specials") {
    constexpr int specials = 5;
    const auto table = std::make_unique<Table>();
    Generator generator{5};
    std::size_t in_play = 0;
    for (int round = 0; round < 80; ++round) {
        const Inputs inputs = with_random_specials({"pike-and-shot"}, specials, generator, false);
        const Matchup matchup =
            random_attack(inputs, {"foot", "tercio", "swedish-horse"}, specials, generator);
        const bool shot = round % 2 == 0;
        Attack attack{.kind = shot ? Attack::Kind::shot : Attack::Kind::melee,
                      .range = shot ? generator.between(1.0F, 19.0F) : 0};
        for (auto& states : attack.states) {
            if (generator.one_in(3)) states = {{"disordered"}};
        }
        const Odds odds = baroque::Game::odds(matchup, attack);
        in_play += odds.specials.size();
        const auto setup = baroque::Game::setup_of(matchup);
        check_sampled(odds, shot ? "weakened" : "attacker_wins",
                      [&](Dice& dice) { return target_suffers(*setup, *table, attack, dice); });
    }
    CHECK(in_play > 15);
}

TEST_CASE("Baroque odds refuse what the rules forbid") {
    CHECK_THROWS_AS(odds_of("gallopers", "foot", {.range = 5}), InputError);
    CHECK_THROWS_AS(odds_of("foot", "foot", {.range = 31}), InputError);
    CHECK_THROWS_AS(odds_of("foot", "foot", {.range = 5, .aimed = true}), InputError);
    CHECK_THROWS_AS(odds_of("dragoons", "foot", {.range = 5, .moved = true}), InputError);
    CHECK_THROWS_AS(odds_of("foot", "reiters", {.kind = Attack::Kind::melee, .charge = true}),
                    InputError);
}

} // namespace
} // namespace muster::test
