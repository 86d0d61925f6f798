#include "core/flintloque/firing.hpp"
#include "tests/core/flintloque/fight.hpp"

namespace muster::flintloque {
namespace {

/// Red has a grenade of 50% and Impact 5, with a blast of 3 cm.
struct Throw : Fight {
    Throw() { profile(red).weapons = {{.columns = {{20, 50, 5}}, .blast = 3}}; }

    void lob(Faces faces) {
        start();
        activate(red);
        play(Choice::fire(red, 0, blue), faces);
    }
};

TEST_CASE_FIXTURE(Throw, "a grenade strikes every base within its blast, friends too") {
    enlist(2, {67.5F, 54.25F});
    enlist(34, {67.5F, 45.7F});
    lob({50, 8, 4}); // 8 + 4 - 5 = 7, then 4 + 4 - 5 = 3
    CHECK(hits(2) == 1);
    CHECK(hits(blue) == 3);
    CHECK(hits(34) == 0);
}

TEST_CASE_FIXTURE(Throw, "a grenade that misses scatters by a D10 in one of ten directions") {
    enlist(34, {58, 52});
    lob({51, 9, 6, 6}); // 9 cm west; 6 + 4 - 5 = 5
    CHECK(last<GrenadeScattered>().lands == Point{58.5F, 50});
    CHECK(hits(34) == 2);
    CHECK(hits(blue) == 0);
}

TEST_CASE_FIXTURE(Throw, "a grenade is thrown once, even if it does nothing") {
    SUBCASE("a dud") { lob({51, 10}); }
    SUBCASE("a misfire") { lob({22, 5}); }
    CHECK(battle.hit.empty());
    CHECK_FALSE(battle.is_loaded(red, 0));
    CHECK_FALSE(can_reload(battle, red, 0));
    CHECK_FALSE(battle.unloaded.has(red));
}

TEST_CASE_FIXTURE(Throw, "a critical grenade doubles its Impact") {
    lob({22, 6, 10}); // 10 + 4 - 10 = 4
    CHECK(hits(blue) == 2);
}

TEST_CASE_FIXTURE(Throw, "a blast strikes a rider's mount") {
    enlist(blue, {67.5F, 50}, rider());
    lob({50, 6}); // 6 + 6 - 5 = 7
    CHECK(battle.figures[blue].mount.hits == 1);
    CHECK(hits(blue) == 0);
}

} // namespace
} // namespace muster::flintloque
