#include "core/flintloque/command.hpp"
#include "core/flintloque/firing.hpp"
#include "core/flintloque/ground.hpp"
#include "core/flintloque/initiative.hpp"
#include "core/flintloque/melee.hpp"
#include "core/flintloque/morale.hpp"
#include "core/flintloque/path.hpp"
#include "tests/core/flintloque/fight.hpp"

// `red` shoots `blue` at 15 cm: 50% at Impact 5, against Steady 4.
namespace muster::flintloque {
namespace {

RULE("a special adds to Accuracy, and is counted") {
    give(red, Effect{"accuracy"}, 15);
    volley({65, 5}); // 50 + 15 hits; 5 + 4 - 5 = 4
    CHECK(hits(blue) == 2);
    CHECK(stats.special_uses[0] == 1);
}

RULE("a special of the target's adds to shots at him") {
    give(blue, Effect{"accuracy_against"}, -10);
    volley({41}); // 50 - 10 misses
    CHECK(last<ShotFired>().shot.accuracy() == 40);
    CHECK(stats.special_uses[blue_leader] == 1);
}

RULE("a special adds to the Impact of a hit, before a critical doubles it") {
    give(red, Effect{"impact"}, 2);
    SUBCASE("a miss does not count") {
        volley({51});
        CHECK(stats.special_uses[0] == 0);
    }
    SUBCASE("a hit") {
        volley({50, 4}); // 4 + 4 - 7 = 1
        CHECK(hits(blue) == 4);
    }
    SUBCASE("a critical") {
        volley({11, 6, 10});
        CHECK(last<SteadyChecked>().impact == 14);
    }
    SUBCASE("a melee") {
        brawl({5, 4, 5}); // 5 + 1 against 4; 5 + 4 - (2 + 2) = 5
        CHECK(last<SteadyChecked>().total == 5);
    }
}

RULE("a special adds to a figure's Steady, but not to his mount's") {
    give(blue, Effect{"steady"}, 3);
    SUBCASE("on foot") {
        volley({50, 5}); // 5 + 4 + 3 - 5 = 7
        CHECK(hits(blue) == 1);
    }
    SUBCASE("mounted") {
        enlist(blue, {68.75F, 50}, rider());
        volley({50, 5}); // 5 + 6 - 5 = 6
        CHECK(last<SteadyChecked>().total == 6);
    }
}

RULE("a special adds to Melee") {
    give(blue, Effect{"melee"}, 2);
    brawl({5, 4}); // 5 + 1 against 4 + 2
    CHECK(last<MeleeFought>().total(1) == 6);
}

RULE("a special's Discipline counts wherever Discipline does, and its morale only in Morale "
     "Checks") {
    setup.sections[0].leader = red;
    give(red, Effect{"discipline"}, 2);
    give(red, Effect{"morale"}, 3);
    give_tokens(red, 1);
    script.load({5, 3, 5});
    CHECK(morale_check(battle, red, false, referee) == Morale::act_freely); // 5 + 2 + 3
    CHECK(hits_contest(battle, red, false, referee) == Contest::tied);      // 3 + 2 against 5
    CHECK(initiative_modifiers(battle, 0).total() == 2);
    rules["command_points"] = 3;
    script.load({5}); // 5 + 2 reaches 7
    recover_command_point(battle, 0, referee);
    CHECK(battle.sides[0].command_points == 1);
}

RULE("a special adds to the percentage of a march") {
    profile(red).march_percent = -20;
    give(red, Effect{"march_percent"}, 70);
    start();
    walk(red, Choice::move(March::quick, {0, 50}));
    CHECK(x(red) == cm(50 - 16 * 1.5));
    CHECK(stats.special_uses[0] == 1);
}

RULE("a special adds to the steps of a reload, which are never fewer than none") {
    SUBCASE("one fewer") {
        give(red, Effect{"reload_steps"}, -1);
        volley({99});
        CHECK(battle.figures[red].reload_tokens[0] == 1);
    }
    SUBCASE("three fewer") {
        give(red, Effect{"reload_steps"}, -3);
        volley({99});
        CHECK(battle.is_loaded(red, 0));
    }
}

RULE("a missed shot is rolled again once, and a misfire is not") {
    give(red, Effect{"reroll_shot"}, 1);
    SUBCASE("the second roll hits") {
        volley({51, 50, 5});
        CHECK(hits(blue) == 2);
        CHECK(last<ShotFired>().reroll.first_die == 51);
    }
    SUBCASE("the second roll stands") {
        volley({51, 52});
        CHECK(last<ShotFired>().result == ShotResult::miss);
    }
    SUBCASE("a misfire") {
        volley({11, 5});
        CHECK(last<ShotFired>().result == ShotResult::misfire);
        CHECK(stats.special_uses[0] == 0);
    }
}

RULE("a Steady Check that gives hits is rolled again, though the second roll may be worse") {
    give(blue, Effect{"reroll_steady"}, 1);
    SUBCASE("worse") {
        volley({50, 9, 2}); // 8 would be one hit; 1 is four
        CHECK(hits(blue) == 4);
    }
    SUBCASE("no hits") {
        volley({50, 10});
        CHECK_FALSE(last<SteadyChecked>().reroll);
    }
}

RULE("a losing melee die is rolled again, and each fighter has one second roll") {
    give(red, Effect{"reroll_melee"}, 1);
    give(blue, Effect{"reroll_melee"}, 1);
    SUBCASE("a tie stands") { brawl({4, 5}); }
    SUBCASE("both roll again") {
        brawl({1, 5, 8, 10, 10}); // 2 against 5; then 9; then 10 wins by 1
        CHECK(last<MeleeFought>().dice == std::array{8, 10});
        CHECK(tokens(red) == 1);
    }
}

RULE("a Morale Check that costs the action is rolled again") {
    give(red, Effect{"reroll_morale"}, 1);
    give_tokens(red, 1);
    SUBCASE("5 does") {
        script.load({5, 1});
        CHECK(morale_check(battle, red, false, referee) == Morale::flee);
    }
    SUBCASE("6 does not") {
        script.load({6});
        CHECK(morale_check(battle, red, false, referee) == Morale::no_advance);
    }
}

RULE("a healer restores wounds to the worst hurt in reach, once hits have become wounds") {
    Special surgeon = test::special_of(red, Effect{"heal"}, 2);
    surgeon.aura = 5;
    enlist(2, {50, 57.5F});
    enlist(3, {50, 45});
    enlist(4, {42.4F, 50});
    battle.figures[3].body.wounds = 1;
    battle.figures[4].body.wounds = 3; // out of reach
    SUBCASE("one healer") {
        setup.specials.add(surgeon);
        start();
        change_hits(battle, 2, 3);
        end_turn({10, 1});
        CHECK(std::array{battle.hurt(2), battle.hurt(3), battle.hurt(4)} == std::array{1, 1, 3});
    }
    SUBCASE("two healers do not treat one figure twice") {
        surgeon.bearers.add(3);
        setup.specials.add(surgeon);
        battle.figures[red].body.wounds = 3;
        start();
        end_turn({10, 1});
        CHECK(std::array{battle.hurt(red), battle.hurt(3)} == std::array{1, 0});
    }
}

RULE("a healer without an aura heals only himself") {
    give(red, Effect{"heal"}, 1);
    enlist(2, {50, 52.6F});
    battle.figures[red].body.wounds = 1;
    battle.figures[2].body.wounds = 3;
    start();
    end_turn({10, 1});
    CHECK(std::array{battle.hurt(red), battle.hurt(2)} == std::array{0, 3});
}

RULE("a special changes a rule for its bearer alone") {
    setup.specials.add(
        test::rule_of(red, Effect{"columns"}, Rules::Whole{"double_march_column"}, 1));
    enlist(2, {50, 60});
    start();
    walk(2, Choice::move(March::double_march, {58, 56}));
    CHECK_FALSE(battle.activation.may_fire);
    if (asks(0, Decision::act)) play(no);
    walk(red, Choice::move(March::double_march, {56, 50}));
    play(shoot, {61}); // column 1, at 60%
    CHECK(stats.special_uses[0] == 1);
    CHECK(rules["double_march_column"] == 0);
}

RULE("a changed rule follows its special's conditions") {
    Special special = test::rule_of(red, Effect{"melee"}, Rules::Whole{"initiating_bonus"}, 4);
    special.when = set_of(Condition{"wounded"});
    setup.specials.add(special);
    brawl({4, 5});
    CHECK(last<MeleeFought>().modifiers[0]["initiating"] == 1);
    battle.figures[red].body.wounds = 1;
    brawl({2, 5}); // 2 + 4 - 1
    CHECK(last<MeleeFought>().total(0) == 5);
}

RULE("a figure's own base sets its engagement range") {
    Profile troll = soldier();
    troll.body.base = 8;
    enlist(blue, {80, 50}, troll);
    CHECK(battle.radius(blue) == 4);
    start();
    walk(red, Choice::move(March::double_march, {80, 50}));
    CHECK(battle.gap(red, blue) == doctest::Approx(8).epsilon(0.01));
}

RULE("a figure that counts as mounted has the bonus and the base, and is shot as himself") {
    Profile centaur = soldier();
    centaur.always_mounted = true;
    enlist(blue, {68.75F, 50}, centaur);
    CHECK(battle.radius(blue) == 2.5F);
    CHECK(melee_total(blue, red) == 1);
    CHECK(march_rates(battle, blue)[0] == 24);
    volley({50, 5});
    CHECK(hits(blue) == 2);
}

RULE("each of a weapon's shots is rolled by itself, until the target is gone") {
    profile(red).weapons[0].shots = 3;
    SUBCASE("a hit, a misfire and a hit") {
        volley({50, 8, 11, 1, 1, 5});
        CHECK(hits(blue) == 1 + 2);
        CHECK(battle.figures[red].reload_tokens[0] == 2);
    }
    SUBCASE("Out of Action") {
        volley({11, 6, 1}); // 1 + 4 - 10
        CHECK_FALSE(battle.on_table.has(blue));
    }
    SUBCASE("once the mount falls, the rider is hit") {
        enlist(blue, {68.75F, 50}, rider());
        volley({11, 6, 1, 50, 6, 99}); // 1 + 6 - 10; then 6 + 4 - 5 - 1 = 4
        CHECK(hits(blue) == 2);
    }
}

} // namespace
} // namespace muster::flintloque
