#include "core/layout.hpp"
#include "core/nearest_spot.hpp"
#include "tests/support/terrain.hpp"

namespace muster {
namespace {

Layout village() {
    Layout layout;
    layout.fixed = Table{180, 90};
    layout.fixed.add({wall, Shape::line({{10, 40}, {30, 40}})});
    layout.random = {.fewest = 3, .most = 5, .within = {{0, 0}, {180, 90}}, .kinds = {house}};
    layout.zones = {Box{{0, 0}, {180, 10}}, Box{{0, 80}, {180, 90}}};
    layout.objectives = {{{90, 45}, 10}};
    return layout;
}

TEST_CASE("a table has its fixed pieces, and random houses clear of zones and objectives") {
    const Layout layout = village();
    Table table;
    IndexSet counts;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        Generator generator{seed};
        lay_table(layout, generator, table);
        counts.add(table.with(Going::blocking).size());
        CHECK(table.with(Going::linear) == PieceSet::only(0));
        CHECK_FALSE(table.is_blocked(layout.objectives[0]));
        for (const int piece : table.with(Going::blocking)) {
            for (const Point corner : table[piece].shape.corners()) {
                CHECK(std::abs(corner.y - 45) < 35);
            }
        }
    }
    CHECK(counts == IndexSet{0b111'000}); // 3, 4 and 5
}

TEST_CASE("seats face each other, square to the table") {
    Layout layout = village();
    CHECK(facing_of_seat(layout, 0) == Point{0, 1});
    CHECK(facing_of_seat(layout, 1) == Point{0, -1});
    layout.zones = {Box{{170, 0}, {180, 90}}, Box{{0, 0}, {10, 50}}};
    CHECK(facing_of_seat(layout, 0) == Point{-1, 0});
}

TEST_CASE("the search for a spot passes over blocking terrain, and still finds a gap in it") {
    Table table{200, 100};
    const TerrainKind house{.going = Going::blocking};
    table.add({house, Shape::polygon({{-1, -1}, {150, -1}, {150, 101}, {-1, 101}})});
    table.add({house, Shape::polygon({{153, -1}, {201, -1}, {201, 101}, {153, 101}})});
    int asked = 0;
    const auto spot = nearest_spot({20, 50}, 1, table.area(), table, [&](Point at) {
        ++asked;
        return !table.is_blocked({at, 0.5F});
    });
    CHECK(spot == Point{151, 50});
    CHECK(asked < 500); // of the 15,000 spots that are nearer
}

} // namespace
} // namespace muster
