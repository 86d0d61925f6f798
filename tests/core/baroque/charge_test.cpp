#include "core/baroque/charge.hpp"
#include "tests/core/baroque/field.hpp"

namespace muster::baroque {
namespace {

TEST_CASE("published: foot with Move 5 reach an enemy 8 U away only on a 5 or 6") {
    for (int die = 1; die <= 6; ++die) {
        Field field;
        field.oppose(troop(Type::pike_and_muskets), troop(Type::muskets), 8);
        field.play(Choice::charge(red, blue), {die});
        CHECK(field.battle.engaged.has(red) == (die >= 5));
        CHECK(field.is_disordered(red) == (die < 5));
        CHECK(field.front(red).y == cm(die <= 2 ? 56 : (die <= 4 ? 57 : 57.95)));
    }
}

TEST_CASE_FIXTURE(Field, "mounted units add a D6, and no charge is tried beyond the best roll") {
    oppose(troop(Type::trotters), troop(Type::muskets), 16.1F);
    CHECK(!allows(Choice::charge(red, blue)));
    oppose(troop(Type::trotters), troop(Type::muskets), 14);
    SUBCASE("short") {
        play(Choice::charge(red, blue), {3});
        CHECK(battle.engaged.empty());
    }
    SUBCASE("home") {
        play(Choice::charge(red, blue), {4});
        CHECK(battle.engaged.has(blue));
    }
}

TEST_CASE_FIXTURE(Field, "difficult ground halves a charge and its bonus") {
    oppose(troop(Type::trotters), troop(Type::muskets), 7);
    lay(rocks, 0, 100);
    SUBCASE("short") {
        play(Choice::charge(red, blue), {3});
        CHECK(front(red).y == cm(56.5));
    }
    SUBCASE("home") {
        play(Choice::charge(red, blue), {4});
        CHECK(battle.engaged.has(blue));
    }
    CHECK(is_disordered(red));
}

TEST_CASE_FIXTURE(Field, "units do not line up on contact") {
    enlist(red, troop(Type::trotters), {100, 50}, north);
    enlist(blue, troop(Type::muskets), {109, 56}, south);
    play(Choice::charge(red, blue));
    CHECK(front(red).x == cm(100));
    CHECK(battle.units[red].contacts == UnitSet::only(blue));
}

TEST_CASE_FIXTURE(Field, "a unit in the way stops a charge") {
    oppose(troop(Type::trotters), troop(Type::muskets), 9);
    SUBCASE("friend") { enlist(red2, troop(Type::muskets), {108, 56}, north); }
    SUBCASE("enemy") { enlist(blue2, troop(Type::muskets), {108, 53}, south); }
    CHECK(!allows(Choice::charge(red, blue)));
}

TEST_CASE_FIXTURE(
    Field, "a wheel into contact is a charge in good order, but a wheel and a run disorder") {
    oppose(troop(Type::trotters), troop(Type::muskets), 3);
    enlist(blue, troop(Type::muskets), {99.8F, 53}, south); // so that the wheel is toward it
    SUBCASE("wheel") {
        play(Choice::charge(red, blue, 40));
        CHECK(!is_disordered(red));
    }
    SUBCASE("both, which a disordered unit cannot do") {
        battle.disordered.add(red);
        CHECK(!allows(Choice::charge(red, blue, 5)));
        play(Choice::charge(red, blue));
    }
    SUBCASE("both") {
        play(Choice::charge(red, blue, 5));
        CHECK(is_disordered(red));
    }
    CHECK(battle.engaged.has(red));
}

TEST_CASE("Dragoons, Muskets, Pike & Muskets and Tercios never charge mounted units") {
    for (const Type type : {Type::dragoons, Type::muskets, Type::pike_and_muskets, Type::tercio,
                            Type::irregular_foot}) {
        Field field;
        field.oppose(troop(type), troop(Type::muskets), 3);
        CHECK(field.allows(Choice::charge(red, blue)));
        for (const Point facing : {south, north}) {
            field.enlist(blue, troop(Type::reiters), {100, 55}, facing);
            CHECK(field.allows(Choice::charge(red, blue)) == (type == Type::irregular_foot));
        }
    }
}

TEST_CASE_FIXTURE(Field, "Impetus 0 charges only a flank, a rear, Skirmishers or artillery") {
    Profile timid = troop(Type::muskets);
    timid.impetus = 0;
    const auto may_charge = [&](Type type, Point at, Point facing) {
        enlist(red, timid, {100, 50}, north);
        enlist(blue, troop(type), at, facing);
        return allows(Choice::charge(red, blue));
    };
    CHECK(!may_charge(Type::muskets, {100, 53}, south));
    CHECK(may_charge(Type::muskets, {107, 59}, east));
    CHECK(may_charge(Type::muskets, {100, 57}, north));
    CHECK(may_charge(Type::skirmishers, {100, 53}, south));
    CHECK(may_charge(Type::artillery, {100, 53}, south));
    CHECK(!may_charge(Type::tercio, {100, 57}, north));
}

TEST_CASE_FIXTURE(Field, "artillery never charges") {
    oppose(troop(Type::artillery), troop(Type::skirmishers), 2);
    CHECK(!allows(Choice::charge(red, blue)));
}

TEST_CASE_FIXTURE(
    Field,
    "a flank charge starts behind the line of the target's front, and disorders it at once") {
    enlist(red, troop(Type::trotters), {100, 50}, north);
    bool flank = true;
    SUBCASE("behind") { enlist(blue, troop(Type::muskets), {106.5F, 60}, east); }
    SUBCASE("astride") {
        enlist(blue, troop(Type::muskets), {105.5F, 60}, east);
        flank = false;
    }
    SUBCASE("a Tercio") {
        enlist(blue, troop(Type::tercio), {106.5F, 60}, east);
        flank = false;
    }
    play(Choice::charge(red, blue));
    CHECK(battle.is_flanked(blue) == flank);
    CHECK(is_disordered(blue) == flank);
}

TEST_CASE("formed troops remove the Skirmishers and artillery that they contact") {
    for (const Type type : {Type::skirmishers, Type::artillery}) {
        Field field;
        field.oppose(troop(Type::muskets), troop(type), 3);
        field.charge_and_fight({});
        CHECK(field.has_routed(blue, Cause::overrun));
        CHECK(field.battle.engaged.empty());
    }
}

TEST_CASE_FIXTURE(Field, "Skirmishers must fight their like") {
    oppose(troop(Type::skirmishers), troop(Type::skirmishers), 3);
    play(Choice::charge(red, blue));
    CHECK(battle.engaged.has(blue));
}

} // namespace
} // namespace muster::baroque
