#include "core/baroque/firing.hpp"
#include "tests/core/baroque/field.hpp"

namespace muster::baroque {
namespace {

/// 0 if `red` has no shot.
int dice_of(const Field& field) {
    const std::optional<Shot> shot = line_up_shot(field.battle, red);
    return shot ? shot->dice.total() : 0;
}

UnitId target_of(const Field& field) {
    const std::optional<Shot> shot = line_up_shot(field.battle, red);
    return shot ? shot->target : nobody;
}

TEST_CASE_FIXTURE(Field, "published: dice of 2, 3, 5 and 5 make one hit") {
    oppose(armed(Type::muskets), troop(Type::muskets), 10);
    finish({2, 3, 5, 5, 1});
    CHECK(last<CohesionTest>().hits == 1);
}

TEST_CASE_FIXTURE(Field, "each 6 and each pair of 5s is a hit") {
    oppose(armed(Type::muskets), troop(Type::muskets), 5);
    finish({6, 5, 5, 6, 5, 4, 1});
    CHECK(last<CohesionTest>().hits == 3);
}

TEST_CASE_FIXTURE(Field, "a volley without a hit brings no test") {
    oppose(armed(Type::muskets), troop(Type::muskets), 20);
    finish({5, 4});
    CHECK(!is_disordered(blue));
}

TEST_CASE_FIXTURE(
    Field,
    "dice are the current VBU and the weapon's for the range, whose bands include their ends") {
    for (const auto& [range, count] :
         {std::pair{5.0F, 6}, {5.1F, 4}, {15, 4}, {15.1F, 2}, {30, 2}, {30.1F, 0}}) {
        oppose(armed(Type::reiters), troop(Type::muskets), range);
        CHECK(dice_of(*this) == count);
    }
    oppose(armed(Type::reiters), troop(Type::muskets), 20);
    battle.units[red].strength = 3;
    CHECK(dice_of(*this) == 1);
    battle.units[red].strength = 2;
    finish({});
    CHECK(all<VolleyFired>().empty());
}

TEST_CASE_FIXTURE(Field, "the modifiers to fire") {
    oppose(armed(Type::pike_and_muskets), troop(Type::muskets), 10);
    int expected = 4;
    SUBCASE("moved") {
        play({Action::advance, red, 0, 1});
        expected = 2;
    }
    SUBCASE("rallied") {
        battle.disordered.add(red);
        play({Action::rally, red});
        expected = 2;
    }
    SUBCASE("disordered") {
        battle.disordered.add(red);
        expected = 3;
    }
    SUBCASE("cover") {
        lay({.cover = Cover::light}, 60, 70);
        expected = 3;
    }
    SUBCASE("at Skirmishers") {
        setup.profiles[blue].type = Type::skirmishers;
        expected = 2;
    }
    SUBCASE("Musket Modifier") {
        setup.profiles[red].musket_modifier = -3;
        expected = 1;
    }
    SUBCASE("regimental gun") {
        setup.profiles[red].regimental_gun = true;
        expected = 5;
    }
    SUBCASE("a Tercio fires with one base") { enlist(red, armed(Type::tercio), {100, 50}, north); }
    SUBCASE("standing is not moving") { play({Action::stand, red}); }
    CHECK(dice_of(*this) == expected);
}

TEST_CASE("Dragoons and artillery fire only when stationary") {
    for (const Type type : {Type::dragoons, Type::artillery}) {
        Field field;
        field.oppose(armed(type), troop(Type::muskets), 10);
        CHECK(dice_of(field) == 4);
        field.play(Choice::wheel_only(red, 1));
        CHECK(dice_of(field) == 0);
    }
}

TEST_CASE_FIXTURE(Field,
                  "the arc is 45 degrees from each front corner, and all round for Light Horse") {
    enlist(red, armed(Type::muskets), {100, 50}, north);
    enlist(blue, troop(Type::muskets), {121.9F, 56}, south); // its corner is at (115.9, 60)
    CHECK(target_of(*this) == blue);
    enlist(blue, troop(Type::muskets), {122.1F, 56}, south);
    CHECK(target_of(*this) == nobody);
    enlist(blue, troop(Type::muskets), {100, 40}, north);
    CHECK(target_of(*this) == nobody);
    setup.profiles[red].type = Type::light_horse;
    CHECK(target_of(*this) == blue);
}

TEST_CASE_FIXTURE(Field, "range runs from the centre of the front to the target's nearest point") {
    enlist(red, armed(Type::muskets), {100, 50}, north);
    enlist(blue, troop(Type::muskets), {115, 62}, south); // 9 across and 12 up
    finish({1, 1, 1, 1});
    CHECK(last<VolleyFired>().shot.range == cm(15));
}

TEST_CASE_FIXTURE(Field, "a unit fires straight ahead, and else at the nearest in its arc") {
    oppose(armed(Type::muskets), troop(Type::muskets), 25);
    enlist(blue2, troop(Type::muskets), {85, 64}, south);
    enlist(blue3, troop(Type::muskets), {114, 60}, south);
    CHECK(target_of(*this) == blue);
    battle.on_table.remove(blue);
    CHECK(target_of(*this) == blue3);
}

TEST_CASE_FIXTURE(Field, "what blocks a shot") {
    oppose(armed(Type::muskets), troop(Type::muskets), 14);
    UnitId expected = nobody;
    SUBCASE("a unit between") { enlist(red2, troop(Type::skirmishers), {105, 58}, north); }
    SUBCASE("but not beside") {
        enlist(red2, troop(Type::skirmishers), {107, 58}, north);
        expected = blue;
    }
    SUBCASE("5 U of wood") { lay(wood, 53, 58); }
    SUBCASE("in two pieces") {
        lay(wood, 51, 54);
        lay(wood, 58, 61);
    }
    SUBCASE("but not less") {
        lay(wood, 53, 57.9F);
        expected = blue;
    }
    SUBCASE("a house") { lay(house, 53, 54); }
    SUBCASE("the target's melee") { battle.engaged.add(blue); }
    SUBCASE("the firer's melee") { battle.engaged.add(red); }
    CHECK(target_of(*this) == expected);
}

TEST_CASE_FIXTURE(Field, "each shot is tested by itself") {
    oppose(armed(Type::muskets), troop(Type::muskets), 20);
    enlist(red2, armed(Type::muskets), {113, 50}, north);
    finish({6, 1, 3, 6, 1, 2}); // passes against 3, and then, disordered, against 2
    CHECK(all<CohesionTest>().size() == 2);
    CHECK(strength(blue) == 3);
}

TEST_CASE_FIXTURE(Field,
                  "a unit shot down to VBU 0 routs, and no more harm is credited than it had") {
    oppose(armed(Type::muskets), troop(Type::muskets), 20);
    enlist(blue2, troop(Type::muskets), {100, 75}, south);
    setup.profiles[blue].type = Type::irregular_foot;
    battle.disordered.add(blue);
    finish({6, 6, 6}); // 6 - (4 - 2 - 1) = 5 losses
    CHECK(has_routed(blue, Cause::fire));
    CHECK(stats.dealt[red] == 4);
    CHECK(!is_disordered(blue2)); // only a rout from melee harms friends
}

} // namespace
} // namespace muster::baroque
