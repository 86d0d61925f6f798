#include "core/flintloque/deployment.hpp"
#include "core/flintloque/victory.hpp"
#include "tests/core/flintloque/fight.hpp"

namespace muster::flintloque {
namespace {

/// An objective of radius 10 cm holds Red, and not Blue.
struct Prize : Fight {
    Prize() { setup.layout.objectives = {{{50, 50}, 10}}; }

    bool ends(Side winner, Ending ending) const {
        const std::optional<Result> result = check_victory(battle);
        return result && result->winner == winner && result->ending == ending;
    }
    void wins_by(int seat, Goal goal) {
        goal.wins = true;
        setup.mission.goals[seat].push_back(goal);
    }
};

TEST_CASE_FIXTURE(Prize, "an objective is held by more unshaken bases that reach into it") {
    CHECK(objectives_held(battle) == PerSide<int>{1, 0});
    put(blue, {61.25F, 50});
    CHECK(objectives_held(battle) == PerSide<int>{0, 0});
    give_tokens(red, 1);
    CHECK(objectives_held(battle) == PerSide<int>{0, 1});
}

TEST_CASE_FIXTURE(Prize, "at the time limit objectives decide, and then losses") {
    kill(red_leader);
    battle.turn = 9;
    CHECK_FALSE(check_victory(battle));
    battle.turn = 10;
    CHECK(ends(0, Ending::more_objectives));
    put(red, {20, 20});
    CHECK(ends(1, Ending::fewer_losses));
    kill(blue);
    CHECK(ends(neither_side, Ending::level));
}

RULE("losses count as figures, points or a share") {
    for (const UnitId figure : {2, 3, 4, 5}) enlist(figure, {10 * static_cast<float>(figure), 90});
    for (const UnitId figure : {2, 3, blue}) kill(figure);
    CHECK(side_that_lost_less(battle) == 1); // 2 against 1
    setup.loss_count = LossCount::points;
    profile(blue).points = 21;
    CHECK(side_that_lost_less(battle) == 0); // 20 against 21
    setup.loss_count = LossCount::share;
    CHECK(side_that_lost_less(battle) == 0); // 2 of 6 against 1 of 2
    kill(4);
    CHECK(side_that_lost_less(battle) == neither_side);
}

TEST_CASE_FIXTURE(Prize, "a side with no figures loses, and two such sides draw") {
    kill(red);
    kill(red_leader);
    CHECK(ends(1, Ending::wiped_out));
    kill(blue);
    kill(blue_leader);
    CHECK(ends(neither_side, Ending::wiped_out));
}

TEST_CASE_FIXTURE(Prize, "a seat's own condition comes first, and two at once are a draw") {
    wins_by(1, {.kind = Goal::Kind::kill, .leader = true});
    for (const UnitId figure : {red_leader, blue, blue_leader}) kill(figure);
    CHECK(ends(1, Ending::leader_killed));
    wins_by(0, {Goal::Kind::hold});
    CHECK(ends(neither_side, Ending::level));
}

TEST_CASE_FIXTURE(Prize, "victory waits for Maintenance") {
    wins_by(0, {Goal::Kind::hold});
    start(Phase::aimed_fire);
    CHECK_FALSE(battle.is_over());
    end_turn();
    CHECK(battle.winner == 0);
    CHECK(battle.ending == Ending::objectives_held);
}

TEST_CASE_FIXTURE(Prize, "lasting to the time limit wins for the seat, whichever list has it") {
    wins_by(1, {Goal::Kind::keep});
    battle.turn = 10;
    CHECK(ends(1, Ending::held_out));
    battle.seats = {1, 0};
    CHECK(ends(0, Ending::held_out));
    wins_by(0, {Goal::Kind::keep});
    CHECK(ends(0, Ending::more_objectives));
}

TEST_CASE_FIXTURE(Prize, "a figure that leaves by its seat's edge is no casualty") {
    Choice leave{.action = Action::leave, .march = March::quick, .goal = {50, 120}};
    put(red, {50, 90});
    start();
    activate(red);
    CHECK_FALSE(allows(leave));
    wins_by(0, {Goal::Kind::exit});
    SUBCASE("the north edge") {
        play(leave);
        CHECK(battle.lost(0).empty());
        CHECK(ends(0, Ending::broke_out));
    }
    SUBCASE("not another") {
        setup.mission.goals[0] = {{.kind = Goal::Kind::exit, .edge = Edge::east, .wins = true}};
        play(leave);
        CHECK(battle.on_table.has(red));
    }
}

RULE("a section concedes below the share of the ruling, and not at it") {
    enlist(2, {20, 20});
    enlist(3, {25, 20});
    rules["concede_below_percent"] = 50;
    kill(2);
    kill(3);
    CHECK_FALSE(check_victory(battle));
    kill(red);
    CHECK(check_victory(battle)->winner == 1);
    CHECK(check_victory(battle)->ending == Ending::conceded);
    rules["concede_below_percent"] = 0;
    CHECK_FALSE(check_victory(battle));
}

RULE("reserves are not lost, keep their side in the battle, and arrive in their turn and zone") {
    setup.layout.reserves[0] = {2, 50, Box{{60, 45}, {90, 55}}};
    setup.profiles[2] = soldier();
    setup.sections[0].figures.add(2);
    battle.reserves.add(2);
    deploy(battle, {{2, {66, 50}}});
    kill(red);
    kill(red_leader);
    CHECK(battle.lost(0).size() == 2);
    battle.turn = 1;
    bring_on_reserves(battle, referee);
    CHECK_FALSE(battle.on_table.has(2));
    CHECK_FALSE(check_victory(battle));
    start();
    CHECK(last<ReservesArrived>().units == UnitSet::only(2));
    CHECK(setup.layout.reserves[0].zones[0].contains(battle.at(2)));
    CHECK(battle.gap(2, blue) > 2.5F);
}

} // namespace
} // namespace muster::flintloque
