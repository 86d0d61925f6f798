#include "core/flintloque/deployment.hpp"
#include "tests/core/flintloque/fight.hpp"

namespace muster::flintloque {
namespace {

/// Nobody is on the table, and the first list has the northern seat.
struct Muster : Fight {
    Muster() {
        setup.layout.zones = {Box{{0, 0}, {200, 10}}, Box{{0, 90}, {200, 100}}};
        battle = empty_battle(setup, table, 1);
    }
};

TEST_CASE_FIXTURE(Muster, "a figure deploys in its seat's zone, as near as may be to the wish") {
    deploy(battle, {{red, {40, 95}}, {red_leader, {60, 50}}});
    deploy(battle, {{blue, {-5, -5}}});
    CHECK(battle.at(red) == Point{40, 95});
    CHECK(battle.at(red_leader) == Point{60, 90});
    CHECK(battle.at(blue) == Point{1.25F, 1.25F});
    CHECK(battle.is_loaded(red, 0));
}

TEST_CASE_FIXTURE(Muster, "a taken place gives way alike in both seats") {
    deploy(battle, {{red, {40, 95}}, {red_leader, {40, 95}}});
    deploy(battle, {{blue, {160, 5}}, {blue_leader, {160, 5}}});
    CHECK(battle.gap(red, red_leader) == cm(4 * contact_gap));
    CHECK(x(red_leader) + x(blue_leader) == cm(200));
    CHECK(battle.at(red_leader).y + battle.at(blue_leader).y == cm(100));
}

TEST_CASE_FIXTURE(Muster, "nobody deploys in a house") {
    table.add({house, rectangle({35, 85}, {45, 100})});
    deploy(battle, {{red, {41, 95}}});
    CHECK(x(red) == cm(46.16)); // four steps of 1.29 cm
}

TEST_CASE_FIXTURE(Muster, "a full zone spills onto the nearest free ground") {
    setup.layout.zones[1] = Box{{50, 90}, {51, 91}};
    deploy(battle, {{red, {50, 90}}, {red_leader, {50, 90}}});
    CHECK(battle.gap(red, red_leader) == cm(4 * contact_gap));
}

} // namespace
} // namespace muster::flintloque
