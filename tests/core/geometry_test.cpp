#include "core/sides.hpp"
#include "tests/support/terrain.hpp"

namespace muster {
namespace {

constexpr Ray east{{0, 0}, {1, 0}, 20};

TEST_CASE("a step toward a point stops at its reach or at the point") {
    CHECK(toward({0, 0}, {6, 8}, 5) == Point{3, 4});
    CHECK(toward({0, 0}, {6, 8}, 50) == Point{6, 8});
    CHECK(direction({2, 2}, {2, 2}) == Point{1, 0});
}

TEST_CASE("a ray cuts a chord from a circle") {
    const Span inside = chord(east, {{10, 3}, 5}); // a 3-4-5 triangle
    CHECK(inside.enter == cm(6));
    CHECK(inside.leave == cm(14));
    CHECK(chord(east, {{10, 6}, 5}).empty());
}

TEST_CASE("from inside a circle a ray may go outward only") {
    CHECK(run_until(east, {{10, 3}, 5}) == cm(6));
    CHECK(run_until(east, {{1, 0}, 5}) == 0);
    CHECK(run_until(east, {{-1, 0}, 5}) == far_away);
}

TEST_CASE("a ray leaves a box by the first side that it meets") {
    CHECK(run_within({{1, 1}, {0.6F, 0.8F}, 99}, {{0, 0}, {10, 5}}) == cm(5));
}

TEST_CASE("a concave polygon has a ray inside it twice") {
    const Shape cup =
        Shape::polygon({{2, -5}, {12, -5}, {12, 5}, {9, 5}, {9, -1}, {5, -1}, {5, 5}, {2, 5}});
    CHECK(cup.contains({3, 0}));
    CHECK_FALSE(cup.contains({7, 0}));
    CHECK(cup.distance_to({7, 0}) == cm(1));
    const Spans spans = cup.spans(east);
    REQUIRE(spans.size() == 2);
    CHECK(spans[0].enter == cm(2));
    CHECK(spans[0].leave == cm(5));
    CHECK(spans[1].enter == cm(9));
    CHECK(spans[1].leave == cm(12));
}

TEST_CASE("a line has no inside, and a ray through its corner crosses it once") {
    const Shape bent = Shape::line({{4, -5}, {6, 0}, {4, 5}});
    CHECK(bent.spans(east).empty());
    REQUIRE(bent.crossings(east).size() == 1);
    CHECK(bent.crossings(east)[0] == cm(6));
}

TEST_CASE("a circle is stopped by a shape's flat or by its corner") {
    CHECK(rectangle({10, -5}, {15, 5}).run_until_touching(east, 2) == cm(8));
    CHECK(rectangle({10, 3}, {15, 9}).run_until_touching(east, 5) == cm(6));
    CHECK(rectangle({10, 3}, {15, 9}).run_until_touching(east, 2) == far_away);
}

TEST_CASE("a bow tie crosses itself, and a rectangle does not") {
    CHECK(Shape::polygon({{0, 0}, {4, 4}, {4, 0}, {0, 4}}).crosses_itself());
    CHECK_FALSE(rectangle({0, 0}, {4, 4}).crosses_itself());
}

TEST_CASE("a set of units counts, orders and splits by side") {
    const UnitSet set = UnitSet::only(0) | UnitSet::only(31) | UnitSet::only(63);
    CHECK(set.size() == 3);
    CHECK(set.nth(1) == 31);
    CHECK((set & units_of(1)) == UnitSet::only(63));
}

} // namespace
} // namespace muster
