#include "core/baroque/deployment.hpp"
#include "core/baroque/firing.hpp"
#include "tests/core/baroque/field.hpp"
#include "tests/core/granting.hpp"

// Flying, infiltrating, hiding and ammunition, and the ground: zones, roads and hills.
namespace muster::baroque {
namespace {

/// `red`, which is 4 deep, has its front at 50 and a Move of 20.
struct Cunning : Granting<Field> {
    Cunning() {
        setup.layout.fixed = table;
        setup.layout.zones = {Box{{0, 0}, {200, 20}}, Box{{0, 80}, {200, 100}}};
        oppose(armed(Type::spahis), armed(Type::spahis), 28);
        setup.profiles[red].move = 20;
    }

    float advance() {
        play({Action::advance, red});
        return front(red).y;
    }
    Point deployed_at(Point wanted) {
        battle.on_table.remove(red);
        deploy(battle, {{red, wanted}});
        return front(red);
    }
    bool can_fire() const { return line_up_shot(battle, red).has_value(); }
};

#define CUNNING(name) TEST_CASE_FIXTURE(Cunning, name)

CUNNING("a flying unit crosses terrain, friends and enemies, at full speed and in order") {
    grant_fieldcraft(red, {.flies = true});
    lay(house, 51, 53);
    lay(rocks, 53, 75);
    enlist(red2, troop(Type::muskets), {100, 58}, north);
    enlist(blue2, troop(Type::muskets), {100, 60}, south);
    CHECK(advance() == cm(70));
    CHECK_FALSE(is_disordered(red));
}

CUNNING("a flying unit stops short of what it cannot clear") {
    grant_fieldcraft(red, {.flies = true});
    SUBCASE("a house") { lay(house, 63, 67); }
    SUBCASE("an enemy") { enlist(blue2, troop(Type::muskets), {100, 63}, south); }
    SUBCASE("a house, and then a friend") {
        lay(house, 68, 72);
        enlist(red2, troop(Type::muskets), {100, 67}, north);
    }
    CHECK(advance() == cm(62.95));
}

CUNNING("a flying unit charges over a house, if it has room to come down") {
    enlist(blue, troop(Type::spahis), {100, 65}, south);
    lay(house, 52, 60);
    CHECK_FALSE(allows(Choice::charge(red, blue)));
    grant_fieldcraft(red, {.flies = true});
    CHECK(allows(Choice::charge(red, blue)));
    lay(house, 60, 62);
    CHECK_FALSE(allows(Choice::charge(red, blue)));
}

CUNNING("an infiltrating unit deploys up to its reach, and keeps to its half of the gap") {
    CHECK(deployed_at({60, 45}).y == cm(20));
    SUBCASE("its reach") {
        grant_fieldcraft(red, {.infiltrates = 15});
        CHECK(deployed_at({60, 30}).y == cm(30));
        CHECK(deployed_at({60, 45}).y == cm(35));
    }
    SUBCASE("the middle") {
        grant_fieldcraft(red, {.infiltrates = 50});
        CHECK(deployed_at({60, 59}).y == cm(50));
    }
}

CUNNING("a unit deploys in the nearest of its seat's zones, and faces the table from it") {
    setup.layout.zones[0].push_back({{0, 30}, {15, 70}});
    CHECK(deployed_at({20, 50}) == Point{15, 50});
    CHECK(battle.base(red).facing == east);
    CHECK(deployed_at({60, 30}) == Point{60, 20});
    CHECK(battle.base(red).facing == north);
}

CUNNING("a hidden unit cannot be fired at from beyond its range, until it fires") {
    SUBCASE("at its range") { grant_fieldcraft(blue, {.hidden = 28}); }
    SUBCASE("beyond it") {
        grant_fieldcraft(blue, {.hidden = 27});
        finish();
        finish();
        play({Action::hold_fire}, {6, 6, 1, 1});
        finish();
        finish();
        CHECK_FALSE(can_fire());
        finish({1, 1, /* initiative */ 6, 6, 1, 1});
    }
    CHECK(can_fire());
}

CUNNING("a unit fires as many volleys as it has ammunition, when its commander says so") {
    setup.profiles[red].weapon.ammo = 2;
    setup.profiles[blue].weapon = {};
    battle.rationed = empty_battle(setup, table, 0).rationed;
    const auto turn = [&](Action action, Faces faces) {
        finish();
        REQUIRE(battle.decision == Decision::fire);
        play({action}, faces);
        finish({6, 6, 1, 1});
    };
    turn(Action::decline, {1, 1});
    turn(Action::hold_fire, {});
    turn(Action::decline, {1, 1});
    CHECK_FALSE(can_fire());
}

CUNNING("`move_percent` is paid by the U that the centre covers, and a road cancels bad ground") {
    enlist(blue, troop(Type::spahis), {150, 90}, south);
    SUBCASE("4 U of open ground, and then 16 at 150%") {
        lay({.move_percent = 150}, 52, 100);
        CHECK(advance() == cm(78));
    }
    SUBCASE("4 U at 50% cost 8") {
        lay({.move_percent = 50}, 52, 56);
        CHECK(advance() == cm(66));
    }
    SUBCASE("over rocks") {
        lay(rocks, 40, 60);
        lay({.move_percent = 150}, 0, 100);
        CHECK(advance() == cm(80));
        CHECK_FALSE(is_disordered(red));
    }
}

CUNNING("a unit on a hill fires and is fired at over what is not high") {
    lay(house, 60, 62);
    CHECK_FALSE(can_fire());
    lay(hill, 40, 55);
    CHECK(can_fire());
    CHECK(line_up_shot(battle, blue));
    lay({.sight = Sight::blocking, .high = true}, 65, 67);
    CHECK_FALSE(can_fire());
}

} // namespace
} // namespace muster::baroque
