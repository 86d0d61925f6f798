#include "core/dice.hpp"
#include "tests/support/scripted_dice.hpp"

#include <algorithm>

#include <array>

namespace muster {
namespace {

TEST_CASE("the generator gives SplitMix64's published sequence") {
    Generator generator{0};
    CHECK(generator.next() == 0xE220'A839'7B1D'CDAFU);
    CHECK(generator.next() == 0x6E78'9E6A'A1B9'65F4U);
    CHECK(generator.next() == 0x06C4'5D18'8009'454FU);
}

TEST_CASE("seed 1 rolls the same faces with every compiler and library") {
    Dice dice{Generator{1, 0, Stream::dice}};
    for (const int face : {5, 2, 9}) CHECK(dice.d10() == face);
    for (const int face : {32, 58}) CHECK(dice.d100() == face);
    CHECK(dice.d6() == 6);
}

TEST_CASE("seeds, battles and streams each give other numbers") {
    const std::uint64_t first = Generator{1, 2, Stream::dice}.next();
    CHECK(first != Generator{2, 2, Stream::dice}.next());
    CHECK(first != Generator{1, 3, Stream::dice}.next());
    CHECK(first != Generator{2, 1, Stream::dice}.next());
    CHECK(first != Generator{1, 2, Stream::table}.next());
}

TEST_CASE("a D10 shows each face about equally often") {
    Dice dice{Generator{7}};
    std::array<int, 10> counts{};
    for (int roll = 0; roll < 100'000; ++roll) ++counts.at(dice.d10() - 1);
    for (const int count : counts) CHECK(std::abs(count - 10'000) < 380); // 4 standard deviations
}

TEST_CASE("a shuffle reaches all six orders of three items evenly") {
    Generator generator{3};
    std::array<int, 9> counts{};
    for (int trial = 0; trial < 6000; ++trial) {
        std::array items{0, 1, 2};
        generator.shuffle(items);
        ++counts.at(3 * items[0] + items[1]);
    }
    CHECK(std::ranges::count_if(counts, [](int n) { return std::abs(n - 1000) < 120; }) == 6);
}

TEST_CASE("a face source takes the place of chance") {
    ScriptedDice script{6, 100};
    Dice dice{script};
    CHECK(dice.d6() == 6);
    CHECK(dice.d100() == 100);
}

} // namespace
} // namespace muster
