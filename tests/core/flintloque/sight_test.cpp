#include "core/flintloque/sight.hpp"
#include "tests/core/flintloque/fight.hpp"

namespace muster::flintloque {
namespace {

using enum Concealment;

/// From (50, 50) to (80, 50).
Concealment seen_past(std::initializer_list<Piece> pieces, const Rules& rules = {}) {
    Table table{200, 100};
    for (const Piece& piece : pieces) table.add(piece);
    return concealment(table, rules, {{50, 50}, 1.25F}, {{80, 50}, 1.25F});
}

TEST_CASE("blocking terrain hides only what is behind it, from centre to centre") {
    CHECK(seen_past({{house, strip(60, 61)}}) == hidden);
    CHECK(seen_past({{house, rectangle({60, 50.1F}, {70, 60})}}) == none);
}

TEST_CASE("area terrain obscures, and hides from 5 cm in all") {
    CHECK(seen_past({{wood, strip(60, 64.9F)}}) == obscured);
    CHECK(seen_past({{wood, strip(60, 65)}}) == hidden);
    CHECK(seen_past({{wood, strip(60, 63)}, {wood, strip(70, 72)}}) == hidden);
    CHECK(seen_past({{wood, strip(60, 63)}, {wood, strip(61, 64)}}) == obscured); // 4 cm
}

TEST_CASE("a firer ignores the first 2 cm of the piece that he stands in") {
    CHECK(seen_past({{wood, strip(40, 52)}}) == none);
    CHECK(seen_past({{wood, strip(40, 56.9F)}}) == obscured);
    CHECK(seen_past({{wood, strip(40, 57)}}) == hidden);
    CHECK(seen_past({{TerrainKind{.sight = Sight::blocking}, strip(40, 51)}}) == hidden);
}

TEST_CASE("cover needs the target in the piece, or touching it with the piece in between") {
    CHECK(seen_past({{wood, strip(78, 90)}}) == light);
    CHECK(seen_past({{wood, strip(76, 78.75F)}}) == light);
    CHECK(seen_past({{wall, line_at(78.75F)}}) == heavy);
    CHECK(seen_past({{wall, line_at(78)}}) == obscured);
    CHECK(seen_past({{wall, line_at(81.25F)}}) == none);
}

TEST_CASE("a linear obstacle never hides, and a firer ignores one that he touches") {
    constexpr TerrainKind hedge{.going = Going::linear, .sight = Sight::blocking};
    CHECK(seen_past({{hedge, line_at(60)}}) == obscured);
    CHECK(seen_past({{wall, line_at(51.25F)}}) == none);
}

TEST_CASE("only the worst of cover and obscurement counts") {
    CHECK(seen_past({{wall, line_at(60)}, {wood, strip(78, 90)}, {wall, line_at(79)}}) == heavy);
    Rules slight_cover;
    slight_cover["light_cover_penalty"] = 5;
    CHECK(seen_past({{wood, strip(78, 90)}}, slight_cover) == obscured);
    CHECK(concealment_penalty(obscured, Rules{}) == 10);
    CHECK(concealment_penalty(light, Rules{}) == 20);
    CHECK(concealment_penalty(heavy, Rules{}) == 30);
}

RULE("figures hide nothing, and a house stops the shot") {
    enlist(2, {55, 50});
    enlist(34, {60, 50});
    start(Phase::aimed_fire);
    CHECK(allows(Choice::fire(red, 0, blue)));
    lay({house, strip(63, 64)});
    CHECK_FALSE(allows(Choice::fire(red, 0, blue)));
}

RULE("a line of sight is traced afresh once either figure has moved") {
    table.add({house, rectangle({58, 45}, {60, 55})});
    start(Phase::aimed_fire);
    REQUIRE_FALSE(allows(shoot));
    SUBCASE("the firer") { put(red, {67.5F, 30}); }
    SUBCASE("the target") { put(blue, {50, 70}); }
    CHECK(allows(shoot));
}

} // namespace
} // namespace muster::flintloque
