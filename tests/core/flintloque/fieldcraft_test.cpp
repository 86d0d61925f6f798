#include "core/flintloque/deployment.hpp"
#include "core/flintloque/sight.hpp"
#include "tests/core/flintloque/fight.hpp"
#include "tests/core/granting.hpp"

// Flying, infiltrating, hiding and ammunition, and the ground: zones, roads and hills.
namespace muster::flintloque {
namespace {

struct Crafty : Granting<Fight> {
    Crafty() {
        setup.layout.fixed = table;
        setup.layout.zones = {Box{{0, 0}, {20, 100}}, Box{{140, 0}, {200, 100}}};
    }

    /// Where a Quick March of 16 cm to the west, from 50, leaves `red`.
    float march_west() {
        start();
        walk(red, Choice::move(March::quick, {0, 50}));
        return x(red);
    }
    Point deployed_at(Point wanted) {
        battle.on_table.remove(red);
        deploy(battle, {{red, wanted}});
        return battle.at(red);
    }
    bool can_shoot() const { return line_up_shot(battle, shoot, {}).has_value(); }
};

#define CRAFTY(name) TEST_CASE_FIXTURE(Crafty, name)

CRAFTY("a flyer crosses any terrain and any figure at full speed") {
    profile(red).fieldcraft.flies = true;
    battle.note_fieldcraft(red);
    lay({swamp, strip(48, 60)});
    lay({house, strip(44, 46)});
    lay({rocks, strip(0, 42)});
    put(blue, {40, 50});
    CHECK(march_west() == cm(34));
}

CRAFTY("a flyer comes down at the last place where he could stand") {
    const int wings = grant_fieldcraft(red, {.flies = true});
    SUBCASE("short of a house") { // by half of his radius, in steps of 0.25 cm
        lay({house, strip(30, 40)});
        CHECK(march_west() == cm(40.75));
    }
    SUBCASE("outside an engagement range") {
        put(blue, {35, 50});
        CHECK(march_west() == cm(40.25));
    }
    CHECK(uses(wings) == 1);
}

CRAFTY("a flyer closes over a house") {
    lay({house, strip(55, 60)});
    grant_fieldcraft(red, {.flies = true});
    start();
    walk(red, Choice::close(March::quick, blue));
    CHECK(battle.engaged.has(red));
}

CRAFTY("an infiltrator deploys up to his reach from the zone, and keeps to his half of the gap") {
    CHECK(deployed_at({45, 50}).x == cm(20));
    SUBCASE("his reach") {
        grant_fieldcraft(red, {.infiltrates = 25});
        CHECK(deployed_at({40, 50}).x == cm(40));
        CHECK(deployed_at({60, 50}).x == cm(45));
    }
    SUBCASE("the middle, which is at 80") {
        grant_fieldcraft(red, {.infiltrates = 100});
        CHECK(deployed_at({100, 50}).x == cm(78.75));
    }
}

CRAFTY("a figure deploys in whichever of his seat's zones is nearest") {
    setup.layout.zones[0].push_back({{80, 0}, {100, 10}});
    CHECK(deployed_at({90, 30}) == Point{90, 10});
    CHECK(deployed_at({30, 30}) == Point{20, 30});
}

CRAFTY("a hidden figure cannot be shot at from beyond its range, until it attacks") {
    SUBCASE("at its range") { grant_fieldcraft(blue, {.hidden = 15}); }
    SUBCASE("beyond it") {
        grant_fieldcraft(blue, {.hidden = 14.9F});
        CHECK_FALSE(can_shoot());
        script.load({90});
        fire(battle, *line_up_shot(battle, Choice::fire(blue, 0, red), {}), referee);
    }
    CHECK(can_shoot());
}

CRAFTY("a weapon is fired as often as it has ammunition") {
    profile(red).weapons[0].ammo = 2;
    volley({90});
    CHECK(can_reload(battle, red, 0));
    volley({90});
    CHECK_FALSE(can_reload(battle, red, 0));
    CHECK_FALSE(can_shoot());
}

CRAFTY("`move_percent` is paid by the cm, and a road cancels the ground under it") {
    SUBCASE("4 cm of open ground, and then 12 at 150%") {
        lay({{.move_percent = 150}, strip(0, 46)});
        CHECK(march_west() == cm(28));
    }
    SUBCASE("4 cm at 50% cost 8") {
        lay({{.move_percent = 50}, strip(42, 46)});
        CHECK(march_west() == cm(38));
    }
    SUBCASE("over a swamp, rocks and a wall") {
        lay({swamp, strip(45, 55)});
        lay({rocks, strip(30, 40)});
        lay({wall, line_at(42)});
        lay({{.move_percent = 150}, rectangle({0, 46}, {60, 54})});
        CHECK(march_west() == cm(26));
    }
}

CRAFTY("a figure on a hill sees and is seen over what is not high") {
    const TerrainKind high{.sight = Sight::blocking, .high = true};
    const auto in_sight = [&](UnitId from, UnitId to) {
        return concealment(battle, rules, from, to) == Concealment::none;
    };
    lay({house, strip(58, 60)});
    CHECK_FALSE(in_sight(red, blue));
    lay({high, strip(45, 55)});
    CHECK(in_sight(red, blue));
    CHECK(in_sight(blue, red));
    lay({high, strip(61, 63)});
    CHECK_FALSE(in_sight(red, blue));
}

} // namespace
} // namespace muster::flintloque
