#include "core/flintloque/command.hpp"
#include "tests/core/flintloque/fight.hpp"

namespace muster::flintloque {
namespace {

constexpr Choice coordinate{.action = Action::coordinate};
constexpr Choice rally_troops{.action = Action::rally};

constexpr Choice with_orders(Choice choice) {
    choice.direct_orders = true;
    return choice;
}

/// Both sides have 3 Command Points. Red's leader is 15 cm behind Red, and figures 2-6 are within
/// 5 cm of him.
struct Staff : Fight {
    Staff() {
        give_command_points();
        put(red_leader, {32.5F, 50});
        for (const UnitId figure : {2, 3, 4, 5, 6}) {
            enlist(figure, {29, 38 + 3 * static_cast<float>(figure)});
        }
    }
    int points(Side side) const { return battle.sides[side].command_points; }
};

TEST_CASE_FIXTURE(Staff, "Retain Initiative adds each side's ready figures to a D10") {
    give_tokens(blue, 1);
    start();
    idle({2, 3});
    REQUIRE(asks(0, Decision::retain_initiative));
    SUBCASE("a win gives two more activations, and no second try") {
        play(yes, {3, 6}); // 3 + 5 against 6 + 1
        idle({4, 5});
    }
    SUBCASE("a tie fails") { play(yes, {2, 6}); }
    CHECK(asks(1, Decision::activate));
    CHECK(points(0) == 2);
}

TEST_CASE_FIXTURE(Staff, "Retain Initiative is not offered in the Reload sub-phase") {
    for (const UnitId figure : {2, 3, 4, blue}) set_reload_tokens(battle, figure, 0, 1);
    start(Phase::reload);
    play(Choice::reload(2, 0));
    play(Choice::reload(3, 0));
    CHECK(asks(1, Decision::activate));
}

TEST_CASE_FIXTURE(Staff, "Rally takes one action, and removes D5 tokens within 15 cm") {
    enlist(7, {50.1F, 53});
    for (const UnitId figure : {red, 2, 2, 4, 7}) give_tokens(figure, 1);
    start();
    activate(red_leader);
    SUBCASE("his own, then the least Shaken, nearest first") {
        give_tokens(red_leader, 2);
        play(rally_troops, {5}); // 3 tokens
        CHECK(tokens(red_leader) + tokens(4) == 0);
        CHECK(tokens(red) == 1);
        CHECK(tokens(2) == 2);
    }
    SUBCASE("and none further off") {
        play(rally_troops, {10});
        CHECK(battle.shaken == UnitSet::only(7));
    }
    CHECK(points(0) == 2);
    CHECK_FALSE(allows(rally_troops));
    play(Choice::move(March::slow, {35, 50}));
    CHECK(asks(0, Decision::activate));
}

TEST_CASE_FIXTURE(Staff, "only the leader rallies") {
    start();
    activate(red);
    CHECK_FALSE(allows(rally_troops));
}

TEST_CASE_FIXTURE(Staff, "Direct Orders help both checks and the shot") {
    give_tokens(red, 1);
    change_hits(battle, red, 1);
    start();
    play(with_orders(Choice::activate(red)), {9, 5, 5}); // morale 9 + 1; 5 + 1 against 5
    CHECK(battle.activation.morale == Morale::act_freely);
    CHECK(battle.activation.contest == Contest::won);
    play(Choice::fire(red, 0, blue), {90});
    CHECK(last<ShotFired>().shot.accuracy() == 55);
    CHECK(points(0) == 2);
}

TEST_CASE_FIXTURE(Staff, "Direct Orders help an aimed shot") {
    start(Phase::aimed_fire);
    play(with_orders(shoot), {90});
    CHECK(last<ShotFired>().shot.accuracy() == 75); // 50 + 20 + 5
    CHECK(points(0) == 2);
}

TEST_CASE_FIXTURE(Staff, "Direct Orders reach 15 cm, from a living leader with a point") {
    start();
    SUBCASE("too far") { put(red, {50.1F, 50}); }
    SUBCASE("no leader") { kill(red_leader); }
    SUBCASE("no point") { battle.sides[0].command_points = 0; }
    CHECK_FALSE(allows(with_orders(Choice::activate(red))));
}

TEST_CASE_FIXTURE(Staff, "Direct Orders add to Melee only for the side with the initiative") {
    put(blue, {52.5F, 50});
    start();
    SUBCASE("with it") {
        play(with_orders(Choice::activate(red)));
        play(Choice::fight(blue), {3, 5});
    }
    SUBCASE("without it") {
        battle.initiative = 1;
        play(with_orders(Choice::activate(red)));
        play(Choice::fight(blue), {4, 5});
    }
    CHECK(last<MeleeFought>().total(0) == 5);
}

TEST_CASE_FIXTURE(Staff, "spending can be kept to the side with the initiative") {
    start();
    CHECK(can_command(battle, 1));
    test::adopt(rules, {"cp_spending", "initiative"});
    CHECK(can_command(battle, 0));
    CHECK_FALSE(can_command(battle, 1));
    for (const Phase phase : {Phase::initiative, Phase::wound_resolution}) {
        battle.phase = phase;
        CHECK(can_command(battle, 1));
    }
}

TEST_CASE_FIXTURE(Staff,
                  "a Coordinated Activation moves four figures within 5 cm, and the leader") {
    start();
    play(coordinate);
    CHECK(points(0) == 2);
    CHECK_FALSE(allows(Choice::activate(red)));
    SUBCASE("the leader last") {
        idle({2, 3, 4, 5});
        CHECK(may_activate(battle, 0) == UnitSet::only(red_leader));
        idle({red_leader});
    }
    SUBCASE("the leader first") { idle({red_leader, 2, 3, 4, 5}); }
    CHECK(asks(0, Decision::retain_initiative));
}

TEST_CASE_FIXTURE(Staff, "a Coordinated Activation takes the place of the whole pair") {
    start();
    idle({2});
    CHECK_FALSE(allows(coordinate));
}

TEST_CASE_FIXTURE(Staff, "Officer's Fortune takes D5 hits off, once, before they become wounds") {
    start();
    change_hits(battle, red_leader, 4);
    while (battle.decision == Decision::activate) play(no);
    REQUIRE(asks(0, Decision::officers_fortune));
    play(yes, {5, 1, 9, 1}); // 3 hits; then recovery and initiative
    CHECK(battle.figures[red_leader].body.wounds == 1);
    CHECK(points(0) == 2);
    CHECK(battle.turn == 2);

    battle.shaken.remove(red_leader); // so that Red may pass
    change_hits(battle, red_leader, 1);
    while (battle.decision != Decision::officers_fortune && battle.turn == 2) play(no);
    CHECK(asks(0, Decision::officers_fortune)); // a new turn gives it again
}

TEST_CASE_FIXTURE(Staff, "a point comes back on D10 + Discipline - points held of 7 or more") {
    profile(red_leader).discipline = 1;
    battle.sides[0].command_points = 2;
    start();
    SUBCASE("7") {
        end_turn({8, 9, 1}); // Blue is full, and does not roll
        CHECK(points(0) == 3);
    }
    SUBCASE("6") {
        end_turn({7, 9, 1});
        CHECK(points(0) == 2);
    }
    SUBCASE("never without a leader") {
        kill(red_leader);
        end_turn({9, 1});
        CHECK(points(0) == 2);
    }
    CHECK(points(1) == 3);
}

} // namespace
} // namespace muster::flintloque
