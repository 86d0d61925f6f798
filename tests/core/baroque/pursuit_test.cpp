#include "core/baroque/pursuit.hpp"
#include "core/baroque/units.hpp"
#include "tests/core/baroque/field.hpp"

namespace muster::baroque {
namespace {

/// `red` has charged `blue`, whose front is at (100, 51) and whose rear is at 55.
struct Beaten : Field {
    void engage(Type winner, Type loser) {
        oppose(troop(winner), troop(loser), 1);
        play(Choice::charge(red, blue));
    }
    void retreat(int die) {
        script.load({die});
        retreat_from_melee(battle, {blue}, red, referee);
    }
    void follow(int die) {
        script.load({die});
        pursue(battle, red, referee);
    }
};

TEST_CASE_FIXTURE(Beaten, "the loser retreats a D3 on foot and a D6 mounted") {
    SUBCASE("foot") {
        engage(Type::spahis, Type::muskets);
        retreat(4);
        CHECK(front(blue).y == cm(53));
    }
    SUBCASE("mounted") {
        engage(Type::spahis, Type::spahis);
        retreat(4);
        CHECK(front(blue).y == cm(55));
    }
    CHECK(battle.engaged.empty());
}

TEST_CASE_FIXTURE(Beaten, "it pushes back friends that it cannot pass") {
    enlist(blue2, troop(Type::muskets), {105, 56}, south);
    enlist(blue3, troop(Type::muskets), {110, 62}, south);
    engage(Type::spahis, Type::spahis);
    retreat(5);
    CHECK(front(blue).y == cm(56));
    CHECK(front(blue2).y == cm(60.05));
    CHECK(front(blue3).y == cm(64.1));
    CHECK(!is_disordered(blue2));
}

TEST_CASE_FIXTURE(Beaten, "it disorders friends that it passes") {
    Profile thin = troop(Type::skirmishers);
    thin.depth = 1;
    enlist(blue2, thin, {100, 55.5F}, south);
    engage(Type::spahis, Type::spahis);
    SUBCASE("far enough") {
        retreat(6);
        CHECK(front(blue2).y == cm(55.5));
        CHECK(is_disordered(blue2));
    }
    SUBCASE("too short to pass") {
        retreat(2);
        CHECK(front(blue2).y == cm(57.05));
        CHECK(!is_disordered(blue2));
    }
}

TEST_CASE_FIXTURE(Beaten, "it stops at an enemy, and routs if it cannot start") {
    engage(Type::spahis, Type::spahis);
    SUBCASE("stops") {
        enlist(red2, troop(Type::muskets), {100, 57}, south);
        retreat(6);
        CHECK(front(blue).y == cm(52.95));
    }
    SUBCASE("an enemy") {
        enlist(red2, troop(Type::muskets), {100, 55.05F}, south);
        retreat(6);
        CHECK(has_routed(blue, Cause::trapped));
    }
    SUBCASE("blocking ground") {
        lay(house, 55.02F, 60);
        retreat(6);
        CHECK(has_routed(blue, Cause::trapped));
    }
}

TEST_CASE("who may pursue whom") {
    const auto may = [](Type winner, Type loser, int impetus = 2) {
        Field field;
        field.oppose(troop(winner), troop(loser), 3);
        field.setup.profiles[red].impetus = impetus;
        return may_pursue(field.battle, red, blue);
    };
    CHECK(may(Type::trotters, Type::trotters));
    CHECK(may(Type::irregular_foot, Type::trotters));
    CHECK(!may(Type::reiters, Type::muskets));
    CHECK(!may(Type::trotters, Type::muskets, 0));
    for (const Type type : {Type::dragoons, Type::muskets, Type::pike_and_muskets, Type::tercio}) {
        CHECK(may(type, Type::muskets));
        CHECK(!may(type, Type::light_horse));
    }
}

TEST_CASE_FIXTURE(Field,
                  "Gallopers must pursue, and contact starts a new melee at once, with Impetus") {
    oppose(troop(Type::gallopers), troop(Type::muskets), 1);
    charge_and_fight({6,
                      1,
                      1,
                      1,
                      1,
                      1,
                      /**/ 1,
                      1,
                      1,
                      1,
                      /* loses 1 */ 4,
                      /* 2 U */ 3,
                      /* 2 U */ 2,
                      /**/ 1,
                      1,
                      1,
                      1,
                      1,
                      1,
                      /* VBU 3, disordered */ 1,
                      1});
    CHECK(all<MeleeFought>().size() == 2);
    CHECK(front(red).y == cm(52.95));
}

TEST_CASE_FIXTURE(Field, "other winners choose, even in the enemy's go") {
    oppose(troop(Type::muskets), troop(Type::irregular_foot), 1);
    charge_and_fight({1, 1, 1, 1, 1, 1, /**/ 6, 1, 1, 1, /* loses 1 */ 4, /* 3 U */ 6});
    REQUIRE(battle.decision == Decision::pursue);
    CHECK(battle.decider == 1);
    SUBCASE("no") {
        play(Choice::pursuit(false));
        CHECK(front(blue).y == cm(51));
    }
    SUBCASE("yes, a D3 on foot") {
        play(Choice::pursuit(true), {4});
        CHECK(front(blue).y == cm(49));
    }
    CHECK(battle.active == 1);
}

TEST_CASE_FIXTURE(Beaten, "pikes that follow up stop short of mounted units") {
    engage(Type::pike_and_muskets, Type::muskets);
    rout(battle, blue, {red, Cause::melee}, referee);
    enlist(blue2, troop(Type::trotters), {100, 53}, south);
    follow(6);
    CHECK(front(red).y == cm(52.95));
    CHECK(battle.engaged.empty());
}

TEST_CASE_FIXTURE(Beaten, "a winner that is still in contact does not pursue") {
    enlist(blue2, troop(Type::muskets), {111, 51}, south);
    oppose(troop(Type::gallopers), troop(Type::muskets), 1);
    enlist(blue, troop(Type::muskets), {98, 51}, south);
    play(Choice::charge(red, blue));
    retreat(1);
    CHECK(!may_pursue(battle, red, blue));
}

TEST_CASE_FIXTURE(Field, "Gallopers pursue wherever the loser stands, and others only ahead") {
    enlist(blue, troop(Type::muskets), {120, 45}, south);
    enlist(red, troop(Type::trotters), {100, 50}, north);
    CHECK(!may_pursue(battle, red, blue));
    enlist(red, troop(Type::gallopers), {100, 50}, north);
    CHECK(may_pursue(battle, red, blue));
}

TEST_CASE_FIXTURE(Field, "a Tercio that is beaten from behind stays in contact") {
    enlist(red, troop(Type::reiters), {100, 50}, north);
    enlist(blue, troop(Type::tercio), {100, 59}, north);
    charge_and_fight({6, 1, 1, 1, 1, 1, 1, 1, 1, 4, 1}); // one hit, and 4 fails against 3
    CHECK(strength(blue) == 7);
    CHECK(battle.engaged.has(blue));
}

TEST_CASE_FIXTURE(Field, "Gallopers that beat an enemy behind them must still ride on") {
    enlist(red, troop(Type::spahis), {100, 50}, north);
    enlist(blue, troop(Type::gallopers), {100, 59}, north);
    charge_and_fight({1, 1, 1, 1, 1, 1, 6, 1, 4, 1, 2}); // the last die is the pursuit's
    CHECK(front(blue).y == cm(61));
}

TEST_CASE_FIXTURE(Field, "Gallopers that win as a support must pursue too") {
    enlist(blue, troop(Type::muskets), {100, 55}, south);
    enlist(red, troop(Type::gallopers), {91, 50}, north);
    enlist(red2, troop(Type::reiters), {104, 50}, north);
    play(Choice::charge(red, blue));
    play(Choice::charge(red2, blue));
    finish({6, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 4, 6, 1}); // the loser goes 3 U, and they go 1
    CHECK(front(red).y == cm(55.95));
}

TEST_CASE_FIXTURE(Beaten, "when the main unit has routed, a support rolls for its own retreat") {
    enlist(blue2, troop(Type::muskets), {130, 51}, south);
    engage(Type::spahis, Type::spahis);
    rout(battle, blue, {red, Cause::melee}, referee);
    script.load({6}); // 3 U on foot
    retreat_from_melee(battle, {blue, UnitSet::only(blue2)}, red, referee);
    CHECK(front(blue2).y == cm(54));
}

TEST_CASE_FIXTURE(Field, "a loser with its back to the table's edge routs") {
    enlist(red, troop(Type::spahis), {100, 95}, north);
    enlist(blue, troop(Type::muskets), {100, 96}, south);
    play(Choice::charge(red, blue));
    script.load({6});
    retreat_from_melee(battle, {blue}, red, referee);
    CHECK(has_routed(blue, Cause::trapped));
}

TEST_CASE_FIXTURE(Beaten, "a pursuit into difficult ground disorders") {
    engage(Type::gallopers, Type::muskets);
    retreat(6);
    lay({.going = Going::difficult}, 49.5F, 60);
    follow(2);
    CHECK(is_disordered(red));
}

} // namespace
} // namespace muster::baroque
