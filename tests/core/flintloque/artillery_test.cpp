#include "core/flintloque/firing.hpp"
#include "tests/core/flintloque/fight.hpp"

namespace muster::flintloque {
namespace {

/// `red` has a gun for a crew of three, with two friends 5 cm off and one further.
struct Battery : Fight {
    Battery() {
        Profile gunner = soldier();
        gunner.weapons[0].crew = 3;
        enlist(red, {50, 50}, gunner);
        enlist(2, {50, 57.5F});
        enlist(3, {50, 42.5F});
        enlist(4, {42.4F, 50});
    }
};

TEST_CASE_FIXTURE(Battery, "a gun fires in Artillery Fire alone, and that activates its crew") {
    start(Phase::aimed_fire);
    CHECK_FALSE(allows(shoot));
    while (battle.phase != Phase::artillery_fire) play(no);
    play(shoot, {50, 5, 10, 1}); // no aimed bonus; 5 + 4 - 5 = 4. Then the next turn begins
    CHECK(last<ShotFired>().shot.accuracy() == 50);
    CHECK(last<GunServed>().crew == (UnitSet::only(2) | UnitSet::only(3)));
    CHECK(battle.hurt(blue) == 2);
    CHECK(battle.figures[red].reload_tokens[0] == 2);
    CHECK(stats.count_of(0, "artillery_fire") == 1);
}

TEST_CASE_FIXTURE(Battery, "a gun cannot fire in a manoeuvre") {
    start();
    activate(red);
    CHECK_FALSE(allows(shoot));
}

TEST_CASE_FIXTURE(Battery, "a gun needs its whole crew undisturbed and within 5 cm") {
    start();
    battle.phase = Phase::artillery_fire;
    CHECK(allows(shoot));
    SUBCASE("one is too far") { put(2, {50, 57.6F}); }
    SUBCASE("one has acted") { battle.activated.add(2); }
    SUBCASE("one is hit") { change_hits(battle, 2, 1); }
    SUBCASE("one is Shaken") { give_tokens(2, 1); }
    SUBCASE("the gunner has acted") { battle.activated.add(red); }
    SUBCASE("it is unloaded") { set_reload_tokens(battle, red, 0, 1); }
    CHECK_FALSE(allows(shoot));
}

TEST_CASE_FIXTURE(Battery, "one crew does not serve two guns") {
    enlist(4, {45, 50}, profile(red));
    put(2, {47.5F, 54});
    put(3, {47.5F, 46});
    start(Phase::artillery_fire);
    play(shoot, {99, 10, 1}); // and so the turn ends
    CHECK(battle.turn == 2);
    CHECK(battle.is_loaded(4, 0));
}

TEST_CASE_FIXTURE(Battery, "a gun's blast bursts as a grenade's does, and the gun reloads") {
    profile(red).weapons[0].blast = 3;
    enlist(34, {71.5F, 50});
    start(Phase::artillery_fire);
    play(shoot, {51, 2, 1, 5, 8, 10, 1}); // it scatters 2 cm east, and reaches both
    CHECK(std::array{battle.hurt(blue), battle.hurt(34)} == std::array{2, 1});
    CHECK(can_reload(battle, red, 0));
}

} // namespace
} // namespace muster::flintloque
