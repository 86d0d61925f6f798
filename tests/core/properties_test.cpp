#include "core/flintloque/path.hpp"
#include "tests/core/flintloque/fight.hpp"
#include "tests/support/property.hpp"

namespace muster::flintloque {
namespace {

// RapidCheck is slow to compile, so the properties of the ground share one file.

Point anywhere(Generator& generator) {
    const float x = generator.between(3.0F, 97.0F);
    return {x, generator.between(3.0F, 97.0F)};
}

Point open_spot(const Fight& fight, Generator& generator) {
    while (true) {
        const Point at = anywhere(generator);
        const bool taken = fight.battle.bases.within(fight.battle.on_table, at, 2.6F).any();
        if (!taken && !fight.table.is_blocked({at, 1.3F})) return at;
    }
}

/// Mixed terrain, and twelve figures of whom some ride.
void scatter(Fight& fight, Generator& generator) {
    Layout layout;
    layout.fixed = Table{100, 100};
    layout.random = {4, 10, 8, 24, {{0, 0}, {100, 100}}, {house, house, wall, rocks, swamp}};
    lay_table(layout, generator, fight.table);
    for (const UnitId figure : {0, 1, 2, 3, 4, 5, 32, 33, 34, 35, 36, 37}) {
        const Profile profile = generator.one_in(4) ? rider() : soldier();
        fight.enlist(figure, open_spot(fight, generator), profile);
    }
}

/// Whether the journey is within its allowance and the table, and ends clear of other bases.
bool is_lawful(const Fight& fight, const Path& path, float allowance) {
    const Battle& battle = fight.battle;
    const float radius = battle.radius(red);
    float covered = 0;
    for (int leg = 1; leg < path.route.size(); ++leg) {
        const Ray ray = Ray::between(path.route[leg - 1], path.route[leg]);
        if (fight.table.first_block(ray, radius / 2 - 0.01F).piece >= 0) return false;
        covered += ray.length;
    }
    return covered <= allowance + 0.01F &&
           fight.table.area().shrunk(radius - 0.01F).contains(path.end()) &&
           battle.bases.within(battle.on_table.without(red), path.end(), radius - 0.01F).empty();
}

TEST_CASE("the circles near a point or a ray are those that a plain search finds") {
    check_property([](std::uint64_t seed, std::uint64_t members) {
        Generator generator{seed};
        Circles circles;
        for (int index = 0; index < 64; ++index) circles.set(index, {anywhere(generator), 2});
        const Point from = anywhere(generator);
        const Point to = anywhere(generator);
        const IndexSet near = circles.within(IndexSet{members}, from, 20);
        const IndexSet beside = circles.along(IndexSet{members}, Ray::between(from, to), 20);
        for (int index = 0; index < 64; ++index) {
            const Point at = circles.centre(index);
            const bool member = IndexSet{members}.has(index);
            const float off_ray = distance(at, nearest_on_segment(at, from, to));
            RC_ASSERT(near.has(index) == (member && distance(at, from) <= 22));
            RC_ASSERT(beside.has(index) == (member && off_ray <= 22));
        }
    });
}

TEST_CASE("a route leads round any lone triangle, and no leg of it is blocked") {
    check_property([](std::uint64_t seed) {
        Generator generator{seed};
        Corners corners;
        while (corners.size() < 3) corners.push_back(anywhere(generator) * 0.6F + Point{20, 20});
        Table table{100, 100};
        table.add({house, Shape::polygon(corners)});
        const Route route = find_route(table, {5, 50}, {95, 50}, 1);
        RC_ASSERT(route.back().x == 95);
        for (int leg = 1; leg < route.size(); ++leg) {
            RC_ASSERT(table.first_block(Ray::between(route[leg - 1], route[leg]), 1).piece < 0);
        }
    });
}

TEST_CASE("a wary journey is lawful, and enters no engagement range") {
    check_property(
        [](std::uint64_t seed) {
            Generator generator{seed};
            Fight fight;
            scatter(fight, generator);
            const Battle& battle = fight.battle;
            const Point goal = anywhere(generator) * 1.4F - Point{20, 20};
            const Path path = travel(battle, red, goal, 60, EnemyAvoidance::keeping_clear);
            RC_ASSERT(is_lawful(fight, path, 60));
            for (const UnitId enemy : battle.enemies_of(red)) {
                const float gap = distance(path.end(), battle.at(enemy)) - battle.radius(red) -
                                  battle.radius(enemy);
                const float least =
                    std::min(engagement_range(battle, enemy), battle.gap(red, enemy));
                RC_ASSERT(gap >= least - 0.01F);
            }
        },
        1000);
}

TEST_CASE("a journey to contact is lawful, and stays so when it is cut to a circle") {
    check_property(
        [](std::uint64_t seed) {
            Generator generator{seed};
            Fight fight;
            scatter(fight, generator);
            Path path = travel_to_contact(fight.battle, red, blue, 60);
            RC_ASSERT(is_lawful(fight, path, 60));
            const Point centre = anywhere(generator);
            const Circle leash{centre, distance(centre, fight.battle.at(red)) + 3};
            keep_within(fight.battle, red, leash, path);
            RC_ASSERT(is_lawful(fight, path, 60));
            RC_ASSERT(distance(path.end(), centre) <= leash.radius + 0.01F);
        },
        1000);
}

} // namespace
} // namespace muster::flintloque
