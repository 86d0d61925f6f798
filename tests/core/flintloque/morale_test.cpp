#include "core/flintloque/morale.hpp"
#include "tests/core/flintloque/fight.hpp"

namespace muster::flintloque {
namespace {

/// Red is Shaken, and it is his side's go.
struct Panic : Fight {
    Panic() {
        give_tokens(red, 1);
        start();
    }
};

TEST_CASE("the morale table, row by row") {
    using enum Morale;
    int total = 0;
    for (const Morale result : {rout, flee, flee, flee, flee, no_action, no_advance, no_advance,
                                no_advance, no_advance, act_freely}) {
        CHECK(morale_result(total++, Rules{}) == result);
    }
}

TEST_CASE_FIXTURE(Panic, "morale adds Discipline, less one for each token after the first") {
    profile(red).discipline = 1;
    give_tokens(red, 2);
    activate(red, {1}); // 1 + 1 - 2 = 0
    CHECK(last<MoraleChecked>().total() == 0);
    CHECK_FALSE(battle.on_table.has(red));
    CHECK(stats.removed_by[red] == Cause::routed);
}

TEST_CASE_FIXTURE(Panic, "a 5 ends the activation") {
    activate(red, {5});
    CHECK(asks(0, Decision::activate));
    CHECK(tokens(red) == 1);
}

TEST_CASE_FIXTURE(Panic, "what a passed check recovers depends on the ruling") {
    profile(red).discipline = 2;
    give_tokens(red, 2);
    SUBCASE("6-9 removes one token") {
        activate(red, {6});
        CHECK(tokens(red) == 2);
    }
    SUBCASE("10 removes all") {
        activate(red, {10});
        CHECK_FALSE(battle.shaken.has(red));
    }
    SUBCASE("or only Rally removes any") {
        test::adopt(rules, {"shaken_recovery", "rally"});
        activate(red, {10});
        CHECK(tokens(red) == 3);
    }
}

TEST_CASE_FIXTURE(Panic, "on 6-9 a figure may fire, but may not end nearer to the enemy") {
    activate(red, {9});
    CHECK(allows(Choice::fire(red, 0, blue)));
    SUBCASE("toward") {
        play(Choice::close(March::quick, blue));
        CHECK(x(red) == cm(50));
    }
    SUBCASE("away") {
        play(Choice::move(March::slow, {45, 50}));
        CHECK(x(red) == cm(45));
    }
}

TEST_CASE_FIXTURE(Panic, "flight is a full Double March from the nearest enemy") {
    SUBCASE("in the open") {}
    SUBCASE("out of contact") { put(blue, {52.5F, 50}); }
    SUBCASE("through an engagement range") { enlist(34, {32, 53}); }
    SUBCASE("past a Regular's limit") {
        profile(red).leader_range = 30;
        put(red_leader, {80, 50});
    }
    activate(red, {4});
    CHECK(x(red) == cm(26));
    CHECK(asks(0, Decision::activate));
}

TEST_CASE_FIXTURE(Panic, "flight steers round a house") {
    table.add({house, rectangle({40, 40}, {44, 52})});
    activate(red, {4});
    CHECK(x(red) < 30);
    CHECK(last<Moved>().route[1].y > 52);
}

TEST_CASE_FIXTURE(Panic, "a figure that flees to the edge is lost, or stops there") {
    put(red, {20, 50});
    SUBCASE("lost") {
        activate(red, {1});
        CHECK(battle.lost(0) == UnitSet::only(red));
        CHECK(stats.removed_by[red] == Cause::fled);
    }
    SUBCASE("stops") {
        rules["flee_off_table"] = false;
        activate(red, {1});
        CHECK(battle.lost(0).empty());
        CHECK(x(red) == cm(1.25));
    }
}

} // namespace
} // namespace muster::flintloque
