#include "core/referee.hpp"
#include "tests/core/flintloque/fight.hpp"

namespace muster::flintloque {
namespace {

RULE("sides take turns to activate two figures") {
    enlist(2, {20, 20});
    start();
    idle({red, red_leader});
    CHECK(asks(1, Decision::activate));
    idle({blue, blue_leader});
    CHECK(asks(0, Decision::activate));
    CHECK(may_activate(battle, 0) == UnitSet::only(2));
}

RULE("the winner's choice to go second holds for every sub-phase") {
    set_reload_tokens(battle, red, 0, 1);
    set_reload_tokens(battle, blue, 0, 1);
    script.load({10, 1});
    begin_turn(battle, referee);
    play(no);
    for (const Phase phase : {Phase::manoeuvre, Phase::aimed_fire, Phase::reload}) {
        CHECK(battle.phase == phase);
        CHECK(asks(1, Decision::activate));
        play(no);
        if (phase != Phase::reload) play(no);
    }
}

RULE("a side that passed may act later, and only two passes running end the sub-phase") {
    start();
    play(no);
    idle({blue});
    play(no); // ends a go of one, which is no pass
    CHECK(allows(Choice::activate(red)));
    play(no);
    CHECK(battle.phase == Phase::manoeuvre);
    play(no);
    CHECK(battle.phase == Phase::aimed_fire);
}

RULE("a side cannot pass while a Shaken figure waits") {
    give_tokens(red, 1);
    start();
    CHECK_FALSE(allows(no));
    activate(red, {5});
    CHECK(must_activate(battle, 0).empty());
}

RULE("a figure does one thing in a turn, and is free again in the next") {
    set_reload_tokens(battle, red, 0, 1);
    start();
    idle({red});
    CHECK_FALSE(allows(Choice::activate(red)));
    while (battle.phase == Phase::manoeuvre) play(no);
    CHECK(may_activate(battle, 0) == UnitSet::only(red_leader));
    end_turn({9, 1});
    CHECK(battle.activated.empty());
}

RULE("hits, Shaken tokens and contact each bar aiming and reloading") {
    set_reload_tokens(battle, red, 0, 1);
    start(Phase::aimed_fire);
    REQUIRE(may_activate(battle, 0).has(red));
    SUBCASE("hits") { change_hits(battle, red, 1); }
    SUBCASE("a token") { give_tokens(red, 1); }
    SUBCASE("contact") { put(blue, {52.5F, 50}); }
    CHECK_FALSE(may_activate(battle, 0).has(red));
    battle.phase = Phase::reload;
    CHECK(may_activate(battle, 0).empty());
}

RULE("an order against the rules is refused") {
    start();
    for (const UnitId figure : {blue, nobody, 5, 64}) {
        CHECK_THROWS_AS(apply(battle, Choice::activate(figure), referee), IllegalChoice);
    }
}

RULE("sides that always pass reach the time limit") {
    start();
    for (int turn = 1; turn < 10; ++turn) end_turn({9, 1});
    end_turn();
    CHECK(battle.is_over());
    CHECK(battle.turn == 10);
    CHECK(battle.ending == Ending::level);
}

} // namespace
} // namespace muster::flintloque
