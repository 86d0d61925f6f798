#include "core/concession.hpp"
#include "core/layout.hpp"
#include "core/reserves.hpp"

#include <doctest/doctest.h>

namespace muster {
namespace {

TEST_CASE("the share of reserves is rounded to the nearest unit") {
    CHECK(Reserves{.share = 33}.count(15) == 5);
    CHECK(Reserves{.share = 33}.count(10) == 3);
    CHECK(Reserves{.share = 100}.count(7) == 7);
}

TEST_CASE("marked units are held back first and the leader last, and lots decide the rest") {
    const UnitSet units{0b111111};
    const UnitSet marked{0b110000};
    Generator generator{1};
    std::array<int, 6> held{};
    for (int trial = 0; trial < 3000; ++trial) {
        CHECK((choose_reserves(units, marked, 0, 1, generator) - marked).empty());
        for (const UnitId unit : choose_reserves(units, marked, 0, 3, generator)) ++held[unit];
    }
    CHECK(std::array{held[0], held[4], held[5]} == std::array{0, 3000, 3000});
    for (const UnitId unit : {1, 2, 3}) CHECK(held[unit] == doctest::Approx(1000).epsilon(0.1));
    CHECK(choose_reserves(units, marked, 0, 6, generator) == units);
}

TEST_CASE("if both sides would concede, the one with the larger share left wins") {
    CHECK(winner_by_concession({8, 17}, {10, 20}, 30) == 0);
    CHECK(winner_by_concession({8, 16}, {10, 20}, 30) == neither_side);
    CHECK_FALSE(winner_by_concession({7, 14}, {10, 20}, 30));
}

} // namespace
} // namespace muster
