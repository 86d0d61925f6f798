#include "sim/statistics/commander_range.hpp"
#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace muster::test {
namespace {

/// Battles that the first list wins with a chance that depends on the pair's set.
Tally tally_by_set(const std::array<double, set_count>& chances, Count pairs, std::uint64_t seed) {
    Generator generator{seed};
    Tally tally;
    std::array<Outcome, 2> battles{};
    for (Count pair = 0; pair < pairs; ++pair) {
        for (Outcome& battle : battles)
            battle.winner = generator.fraction() < chances[pair % set_count] ? 0 : 1;
        tally.add(pair, battles, Detail::grouped, {1, 1});
    }
    return tally;
}

CommanderRange score_range(const Tally& tally) {
    return range_of(std::span{&tally, 1}, SetFigure::score).value();
}

TEST_CASE("a commander range keeps the share of the spread that dice cannot explain") {
    // The variance of the four is 20/3. Dice give 5 of it, so half of each deviation is kept.
    const CommanderRange range = range_among({47, 49, 51, 53}, 50, 5);
    CHECK(range.low == doctest::Approx(48.5));
    CHECK(range.high == doctest::Approx(51.5));
    CHECK(range_among({47, 49, 51, 53}, 50, 7).low == 50);
}

TEST_CASE("the range of a score recovers the sets' true scores") {
    const CommanderRange range = score_range(tally_by_set({0.40, 0.50, 0.55, 0.60}, 20'000, 1));
    CHECK(std::abs(range.low - 0.40) < 0.015);
    CHECK(std::abs(range.high - 0.60) < 0.015);
}

TEST_CASE("sets that play alike differ by nothing on average, however few the battles") {
    std::vector<CommanderRange> alike;
    std::vector<CommanderRange> apart;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        alike.push_back(score_range(tally_by_set({0.5, 0.5, 0.5, 0.5}, 200, seed)));
        apart.push_back(score_range(tally_by_set({0.45, 0.45, 0.55, 0.55}, 200, seed)));
    }
    CHECK(typical_difference(alike) < 0.025); // dice alone would give 0.07
    // Four of the six pairs of sets differ by 0.1.
    CHECK(std::abs(typical_difference(apart) - std::sqrt(4 * 0.01 / 6)) < 0.01);
}

TEST_CASE("the sets agree only if all four are beyond the band") {
    const Band band{0.45, 0.55};
    CHECK(sets_agree(CommanderRange{0.56, 0.64}, 0.6, band));
    CHECK(!sets_agree(CommanderRange{0.54, 0.66}, 0.6, band));
    CHECK(!sets_agree(CommanderRange{0.34, 0.46}, 0.4, band));
}

TEST_CASE("a duel gives the range of the sets that play it") {
    const Scratch folder;
    // One of these sets is so afraid of melee that its Ogres never fight.
    folder.write("uneven.toml", "features = ['constant']\n[[trained]]\n[[trained]]\n[[trained]]\n"
                                "[[trained]]\nmelee = [-5]\nmelee_risk = [5]\ncontact = [-5]\n");
    const Names words{"duel", "ogre-storming-party", "orc-redcoats", "--battles",
                      "800",  "--commander"};
    const nlohmann::json uneven = json_of(words + Names{"uneven.toml,classic"});
    const nlohmann::json& range = uneven["commander_range"];
    CHECK(range["low"].get<double>() < uneven["sides"][0]["score"]["low"].get<double>() - 0.05);
    CHECK(range["high"].get<double>() > uneven["sides"][0]["score"]["value"].get<double>());
    const nlohmann::json& losses = uneven["sides"][1]["casualties_commander_range"];
    CHECK(losses["high"].get<double>() - losses["low"].get<double>() > 0.5);
    CHECK(json_of(words + Names{"classic"})["commander_range"].is_null());
}

} // namespace
} // namespace muster::test
