#include "core/baroque/cohesion.hpp"
#include "core/baroque/melee.hpp"
#include "tests/core/baroque/field.hpp"

// The three rulings that make an attack on foot worth while.
namespace muster::baroque {
namespace {

constexpr Choice red_advances{Action::advance, red};

/// Unarmed pikes on both sides, 7 U apart.
struct Pikes : Field {
    Pikes() { oppose(troop(Type::pike_and_muskets), troop(Type::pike_and_muskets), 7); }

    int critical_against_one_hit(bool in_melee = false) {
        script.load({1});
        return test_cohesion(battle, red, 1, tested_by(blue, in_melee), referee).critical;
    }
    int dice_of(Side side) const {
        const auto fought = last<MeleeFought>();
        return fought.rolls[side_of(fought.melee[0].main) == side ? 0 : 1].dice.total();
    }
};

TEST_CASE_FIXTURE(Pikes, "disordered foot rally as they advance") {
    battle.disordered.add(red);
    play(red_advances);
    CHECK(front(red).y == doctest::Approx(55));
    CHECK(!is_disordered(red));
}

TEST_CASE_FIXTURE(Pikes, "what an advance does not rally") {
    Choice order = red_advances;
    SUBCASE("anyone, without the ruling") { setup.rules["advance_rallies"] = false; }
    SUBCASE("horse") { setup.profiles[red].type = Type::trotters; }
    SUBCASE("foot in ground that disorders them") { lay(broken, 40, 56); }
    SUBCASE("foot that only wheel") { order = Choice::wheel_only(red, 10); }
    battle.disordered.add(red);
    play(order);
    CHECK(is_disordered(red));
}

TEST_CASE_FIXTURE(Pikes, "foot that advanced test at 1 higher against fire") {
    Choice order = red_advances;
    int expected = 3; // 4 VBU, less 1 hit
    bool in_melee = false;
    SUBCASE("pikes") { expected = 4; }
    SUBCASE("or by the key") {
        setup.rules["advancing_test_bonus"] = 2;
        expected = 5;
    }
    SUBCASE("but not in melee") { in_melee = true; }
    SUBCASE("nor horse") { setup.profiles[red].type = Type::trotters; }
    SUBCASE("nor Skirmishers") { setup.profiles[red].type = Type::skirmishers; }
    SUBCASE("nor after a wheel") { order = Choice::wheel_only(red, 10); }
    play(order);
    CHECK(critical_against_one_hit(in_melee) == expected);
}

TEST_CASE_FIXTURE(Pikes, "foot that wheel and then step are not advancing") {
    play({Action::advance, red, 10, 1});
    CHECK(critical_against_one_hit() == 2); // 4 VBU, less 1 hit and 1 for the disorder
    CHECK(!battle.advanced.has(red));
}

TEST_CASE_FIXTURE(Pikes, "an advance that goes nowhere neither counts nor rallies") {
    Choice order = red_advances;
    SUBCASE("as ordered") { order.length = 0.04F; }
    SUBCASE("for want of room") {
        oppose(troop(Type::pike_and_muskets), troop(Type::pike_and_muskets), 0.08F);
    }
    battle.disordered.add(red);
    play(order);
    CHECK(front(red).y == doctest::Approx(50));
    CHECK(critical_against_one_hit() == 2); // 4 VBU, less 1 hit and 1 for the disorder
}

TEST_CASE_FIXTURE(Pikes, "a wheel or a side step that gains no ground does not disorder") {
    SUBCASE("a wheel") { play({Action::advance, red, 10, 0.04F}); }
    SUBCASE("a side step") { play({Action::left, red, 0, 0.04F}); }
    CHECK(!is_disordered(red));
}

TEST_CASE_FIXTURE(Pikes, "an advance counts until the side's next go") {
    play(red_advances);
    finish();
    CHECK(battle.advanced.has(red));
    finish({6, 6, 1, 1}); // Blue's go ends, and Red wins the initiative
    CHECK(critical_against_one_hit() == 3);
}

TEST_CASE_FIXTURE(Pikes, "pikes that charge standing pikes add 3 dice, in the first round only") {
    oppose(troop(Type::pike_and_muskets), troop(Type::pike_and_muskets), 4);
    charge_and_fight({1, 1, 1, 1, 1, 1, 1, 1, 1, /* blue */ 1, 1, 1, 1});
    CHECK(dice_of(0) == 9); // 4 VBU, 2 Impetus and 3
    CHECK(dice_of(1) == 4);
    finish({1, 1, 1, 1, 1, 1, 1, 1, /* initiative */ 6, 6, 1, 1});
    CHECK(dice_of(0) == 4);
}

TEST_CASE_FIXTURE(Pikes, "pikes that are charged as they advance add those dice too") {
    play(red_advances);
    finish();
    play(Choice::charge(blue, red));
    finish({1, 1, 1, 1, 1, 1, 1, 1, 1, /* red */ 1, 1, 1, 1, 1, 1, 1, /* initiative */ 6, 6, 1, 1});
    CHECK(dice_of(1) == 9);
    CHECK(dice_of(0) == 7);
}

TEST_CASE_FIXTURE(Pikes, "what gets no dice for a push of pike") {
    Posture posture{.charging = true};
    int expected = 6; // 4 VBU and 2 Impetus
    SUBCASE("a charge on Muskets") { setup.profiles[blue].type = Type::muskets; }
    SUBCASE("a charge by foot without pikes") { setup.profiles[red].type = Type::irregular_foot; }
    SUBCASE("any charge, with the key at 0") { setup.rules["push_of_pike_dice"] = 0; }
    SUBCASE("advancing pikes that are struck in the flank") {
        posture = {.flanked = true, .charged = true, .advanced = true};
        expected = 3;
    }
    CHECK(melee_dice(battle, red, posture, blue).total() == expected);
}

} // namespace
} // namespace muster::baroque
