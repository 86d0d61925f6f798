#include "sim/systems/common/dice_enumerator.hpp"

#include <doctest/doctest.h>

#include <map>

namespace muster {
namespace {

TEST_CASE("every path through the dice is taken once, however many dice it rolls") {
    DiceEnumerator faces;
    int paths = 0;
    double tens = 0;
    faces.for_each_path([&](Dice& dice) {
        int total = dice.d6();
        if (total == 6) total += dice.d6();
        ++paths;
        if (total >= 10) tens += faces.chance();
    });
    CHECK(paths == 11);
    CHECK(tens == doctest::Approx(3.0 / 36));
}

TEST_CASE("a pool taken by its counts has the odds of its dice taken one by one") {
    const auto chances = [](int lowest_telling, int& paths) {
        std::map<std::pair<std::ptrdiff_t, std::ptrdiff_t>, double> found;
        DiceEnumerator faces;
        faces.for_each_path([&](Dice& dice) {
            std::array<int, 4> pool{};
            for (int& die : pool) die = lowest_telling == 0 ? dice.d6() : 0;
            if (lowest_telling > 0) dice.roll_pool(pool, 6, lowest_telling);
            found[{std::ranges::count(pool, 5), std::ranges::count(pool, 6)}] += faces.chance();
            ++paths;
        });
        return found;
    };
    int long_way = 0;
    int short_way = 0;
    const auto by_counts = chances(5, short_way);
    for (const auto& [counts, chance] : chances(0, long_way)) {
        CHECK(by_counts.at(counts) == doctest::Approx(chance));
    }
    CHECK(long_way == 1296);
    CHECK(short_way == 15);
}

} // namespace
} // namespace muster
