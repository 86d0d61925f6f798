#include "core/baroque/melee.hpp"
#include "tests/core/baroque/field.hpp"

namespace muster::baroque {
namespace {

int melee_dice_of(const Field& field, Posture posture = {.charging = true}) {
    return melee_dice(field.battle, red, posture, blue).total();
}

TEST_CASE_FIXTURE(Field, "published: a Fresh unit of VBU 8 and Impetus 5 charges with 13 dice") {
    Profile knights = troop(Type::gallopers);
    knights.vbu = 8;
    knights.impetus = 5;
    oppose(knights, troop(Type::muskets), 5);
    charge_and_fight({1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, /* blue */ 1, 1, 1, 1});
    CHECK(last<MeleeFought>().rolls[0].dice.total() == 13);
}

TEST_CASE_FIXTURE(Field, "what cancels Impetus") {
    oppose(troop(Type::spahis), troop(Type::muskets), 5);
    REQUIRE(melee_dice_of(*this) == 6);
    int expected = 4;
    SUBCASE("a loss") { battle.units[red].strength = expected = 3; }
    SUBCASE("pikes") { setup.profiles[blue].type = Type::pike_and_muskets; }
    SUBCASE("a Tercio") { setup.profiles[blue].type = Type::tercio; }
    SUBCASE("foot against mounted") { oppose(troop(Type::irregular_foot), troop(Type::spahis), 5); }
    SUBCASE("its own bad ground") { lay(broken, 40, 50); }
    SUBCASE("the target's bad ground") { lay(broken, 55, 70); }
    SUBCASE("but not pikes, to foot") {
        oppose(troop(Type::irregular_foot), troop(Type::tercio), 5);
        expected = 6;
    }
    CHECK(melee_dice_of(*this) == expected);
}

TEST_CASE_FIXTURE(Field, "disorder and a flank attack cost a die each, but one is always left") {
    oppose(troop(Type::muskets), troop(Type::muskets), 5);
    CHECK(melee_dice_of(*this, {.disordered = true}) == 3);
    CHECK(melee_dice_of(*this, {.disordered = true, .flanked = true}) == 2);
    battle.units[red].strength = 1;
    CHECK(melee_dice_of(*this, {.disordered = true, .flanked = true}) == 1);
}

TEST_CASE_FIXTURE(Field, "mounted and pike units lose 2 dice in difficult ground") {
    lay(rocks, 0, 100);
    for (const auto& [type, count] :
         {std::pair{Type::spahis, 2}, {Type::pike_and_muskets, 2}, {Type::muskets, 4}}) {
        oppose(troop(type), troop(Type::muskets), 5);
        CHECK(melee_dice_of(*this) == count);
    }
}

TEST_CASE_FIXTURE(Field, "a Tercio's rear base adds 3 dice against foot and 1 against mounted") {
    oppose(troop(Type::tercio), troop(Type::muskets), 5);
    CHECK(melee_dice_of(*this, {}) == 7);
    setup.profiles[blue].type = Type::trotters;
    battle.units[red].strength = 5;
    CHECK(melee_dice_of(*this, {}) == 5);
    battle.units[red].strength = 4;
    CHECK(melee_dice_of(*this, {}) == 4);
}

TEST_CASE_FIXTURE(
    Field,
    "in a draw the units stay in contact, and fight in the next go without Impetus or pistols") {
    oppose(troop(Type::trotters), troop(Type::muskets), 5);
    charge_and_fight({1, 1, /**/ 6, 1, 1, 1, 1, 1, /**/ 6, 1, 1, 1, /* both lose 1 */ 4, 4});
    CHECK(last<MeleeDecided>().winner == nobody);
    CHECK(battle.active == 1);
    CHECK(!allows({Action::rally, blue}));
    CHECK(!allows({Action::retreat, blue}));
    battle.units[red].strength = 4;
    finish({1, 1, /**/ 1, 1, 1, /* initiative */ 6, 6, 1, 1});
    CHECK(battle.engaged.has(red));
}

TEST_CASE_FIXTURE(Field, "a loss for passing while disordered does not lose the melee") {
    oppose(troop(Type::spahis), troop(Type::muskets), 5);
    battle.disordered.add(blue);
    charge_and_fight({6, 1, 1, 1, 1, 1, /**/ 1, 1, 1, /**/ 1});
    CHECK(strength(blue) == 3);
    CHECK(battle.engaged.has(blue));
}

TEST_CASE_FIXTURE(Field,
                  "pistols roll 2 dice for each Fresh Trotter, and their hits join the melee's") {
    oppose(troop(Type::trotters), troop(Type::horse_and_muskets), 5);
    charge_and_fight({6, 5, /**/ 6, 5, 1, 1, 1, 1, /**/ 5, 5, /**/ 1, 1, 1, 1, /* tests */ 1, 1});
    CHECK(all<CohesionTest>()[0].hits == 1);
    CHECK(all<CohesionTest>()[1].hits == 2); // odd 5s of the two rolls make no pair
}

TEST_CASE_FIXTURE(Field, "a Trotter has no pistols after a loss, or when struck in the rear") {
    oppose(troop(Type::trotters), troop(Type::trotters), 5);
    battle.units[red].strength = 3;
    enlist(blue, troop(Type::trotters), {100, 59}, north);
    charge_and_fight({1, 1, 1, /* disordered and flanked */ 1, 1});
    CHECK(all<PistolsFired>().empty());
}

TEST_CASE_FIXTURE(Field, "a unit struck in the rear routs if it fails its test") {
    enlist(red, troop(Type::reiters), {100, 50}, north);
    enlist(blue, troop(Type::muskets), {100, 59}, north);
    SUBCASE("fails") {
        charge_and_fight({6, 1, 1, 1, 1, 1, /**/ 1, 1, /**/ 3});
        CHECK(has_routed(blue, Cause::flank));
    }
    SUBCASE("passes") {
        charge_and_fight({6, 1, 1, 1, 1, 1, /**/ 1, 1, /**/ 2});
        CHECK(strength(blue) == 3);
    }
}

TEST_CASE_FIXTURE(Field, "a Tercio struck in the rear fights and tests as usual") {
    enlist(red, troop(Type::reiters), {100, 50}, north);
    enlist(blue, troop(Type::tercio), {100, 59}, north);
    charge_and_fight({6, 1, 1, 1, /**/ 6, 1, 1, 1, 1, /* both lose 1 */ 4, 4});
    CHECK(strength(blue) == 7);
}

TEST_CASE_FIXTURE(
    Field, "the unit that shares the most front is the main one, and another adds half its dice") {
    enlist(blue, troop(Type::muskets), {100, 55}, south);
    enlist(red, troop(Type::reiters), {91, 50}, north);
    enlist(red2, troop(Type::reiters), {104, 50}, north);
    setup.profiles[red].impetus = 1; // 5 dice, so it adds 3
    play(Choice::charge(red, blue));
    play(Choice::charge(red2, blue));
    finish({1, 1, 1, 1, 1, 1, 1, 1, 1, /**/ 6, 1, 1, 1, /* loses 1 */ 4, /* retreat */ 2});
    CHECK(all<CohesionTest>().size() == 1);
    CHECK(strength(red2) == 3);
    CHECK(!is_disordered(red));
    CHECK(front(red).y == cm(52.95)); // the support retreats too
    CHECK(front(red2).y == cm(52.95));
}

TEST_CASE_FIXTURE(Field, "two lines that overlap fight a melee for each pair") {
    oppose(troop(Type::reiters), troop(Type::muskets), 5);
    enlist(red, troop(Type::reiters), {103, 50}, north);
    enlist(red2, troop(Type::reiters), {116, 50}, north);
    enlist(blue2, troop(Type::muskets), {113, 55}, south);
    play(Choice::charge(red, blue));
    play(Choice::charge(red2, blue2));
    REQUIRE(battle.units[red].contacts.size() == 2);
    battle.yet_to_fight = battle.engaged;
    CHECK(melee_of(battle, red)[1].all() == UnitSet::only(blue));
    CHECK(melee_of(battle, red2)[1].all() == UnitSet::only(blue2));
}

TEST_CASE("a rout from melee disorders friends within 5 U behind and costs them 1 loss") {
    for (int number = 0; number < type_count; ++number) {
        const Profile profile = troop(static_cast<Type>(number));
        const bool harmless = profile.is(Type::skirmishers, Type::muskets, Type::light_horse,
                                         Type::dragoons, Type::artillery);
        Field field;
        field.oppose(troop(Type::reiters), profile, 1); // its rear is at 55
        field.enlist(blue2, troop(Type::muskets), {92, 60}, south);
        field.enlist(blue3, troop(Type::muskets), {105, 60.1F}, south);
        rout_from_melee(field.battle, blue, red, Cause::melee, field.referee);
        CHECK(field.strength(blue2) == (harmless ? 4 : 3));
        CHECK(field.is_disordered(blue2) == !harmless);
        CHECK(field.strength(blue3) == 4);
    }
}

TEST_CASE_FIXTURE(Field, "both main units may rout at once") {
    oppose(troop(Type::gallopers), troop(Type::muskets), 5);
    battle.units[red].strength = battle.units[blue].strength = 1;
    charge_and_fight({6, 6, 2, 2});
    CHECK(has_routed(red, Cause::melee));
    CHECK(has_routed(blue, Cause::melee));
}

} // namespace
} // namespace muster::baroque
