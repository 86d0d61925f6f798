#include "core/route.hpp"
#include "tests/support/terrain.hpp"

namespace muster {
namespace {

float length_of(const Route& route) {
    float total = 0;
    for (int leg = 1; leg < route.size(); ++leg) total += distance(route[leg - 1], route[leg]);
    return total;
}

Table table_with(std::initializer_list<Shape> shapes) {
    Table table{100, 100};
    for (const Shape& shape : shapes) table.add({house, shape});
    return table;
}

TEST_CASE("a route over open ground is straight") {
    CHECK(find_route(table_with({}), {10, 50}, {90, 50}, 1).size() == 2);
}

TEST_CASE("a route goes round the nearer end of a house") {
    const Table table = table_with({rectangle({40, 20}, {60, 60})});
    const Route route = find_route(table, {10, 50}, {90, 50}, 1);
    // By (38.95, 61.05) and (61.05, 61.05): 2 x sqrt(28.95^2 + 11.05^2) + 22.1
    CHECK(length_of(route) == cm(84.074));
}

TEST_CASE("a route rounds a sharp corner, whichever way the outline runs") {
    for (const Shape& spike : {Shape::polygon({{25, 0}, {75, 0}, {50, 60}}),
                               Shape::polygon({{75, 0}, {25, 0}, {50, 60}})}) {
        const Route route = find_route(table_with({spike}), {20, 10}, {80, 10}, 1);
        REQUIRE(route.size() == 4);
        CHECK(route[1].y > 60);
    }
}

TEST_CASE("a route rounds a tower and the end of a high wall") {
    for (const Shape& shape : {Shape::circle({{50, 50}, 10}), Shape::line({{50, 0}, {50, 60}})}) {
        const Route route = find_route(table_with({shape}), {10, 50}, {90, 50}, 1);
        CHECK(route.size() > 2);
        CHECK(length_of(route) < 85);
    }
}

TEST_CASE("a route reaches a goal that stands against the far wall") {
    const Table table = table_with({rectangle({40, 20}, {60, 60})});
    const Route route = find_route(table, {10, 50}, {60.5F, 50}, 1);
    CHECK(route.size() > 2);
    CHECK(route.back().x == cm(61.05));
}

TEST_CASE("with no way through, or a goal inside a house, the route is the straight line") {
    const Table table = table_with({strip(40, 60)});
    CHECK(find_route(table, {10, 50}, {90, 50}, 1).size() == 2);
    CHECK(find_route(table, {10, 50}, {50, 50}, 1).size() == 2);
}

} // namespace
} // namespace muster
