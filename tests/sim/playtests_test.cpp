#include "sim/studies/playtests.hpp"
#include "tests/support/synthetic.hpp"

#include <doctest/doctest.h>

namespace muster {
namespace {

using ClubVerdict = PlaytestStudy::Verdict;

/// Games among three lists, in which the first list scores `gap` more than it should.
PlaytestStudy club_of(int games, double gap, std::uint64_t seed) {
    PlaytestLog log{synthetic::inputs({"10 soldier", "6 giant", "25 runt"})};
    Generator generator{seed};
    for (int game = 0; game < games; ++game) {
        const int opponent = generator.between(1, 2);
        const double chance = synthetic::true_score(log.inputs.matchup(0, opponent)) + gap;
        const bool won = generator.fraction() < chance;
        const bool turned = generator.one_in(2);
        const Side winner = won != turned ? 0 : 1;
        log.games.push_back({turned ? PerSide<int>{opponent, 0} : PerSide<int>{0, opponent},
                             0,
                             winner,
                             {winner == 0 ? 0 : 1, winner == 0 ? 1 : 0},
                             1});
    }
    Runner runner{{}};
    return study_playtests(log, {seed, 1000}, runner);
}

TEST_CASE(
    "playtests seldom disagrees with games that Muster could have played, and catches a gap") {
    int false_alarms = 0;
    for (std::uint64_t seed = 1; seed <= 60; ++seed)
        false_alarms += club_of(20, 0, seed).verdict == ClubVerdict::disagrees ? 1 : 0;
    CHECK(false_alarms <= 3);
    int caught = 0;
    for (std::uint64_t seed = 1; seed <= 10; ++seed)
        caught += club_of(60, 0.25, seed).verdict == ClubVerdict::disagrees ? 1 : 0;
    CHECK(caught >= 9);
}

TEST_CASE("playtests agrees only if the games are enough to rule out a large gap") {
    const PlaytestStudy few = club_of(6, 0, 1);
    CHECK(few.verdict == ClubVerdict::undecided);
    CHECK(few.possible_gap > 0.4);
    const PlaytestStudy many = club_of(200, 0, 1);
    CHECK(many.verdict == ClubVerdict::agrees);
    CHECK(many.possible_gap < 0.15);
    REQUIRE(many.matchups.size() == 2);
    CHECK(many.matchups[0].games + many.matchups[1].games == 200);
}

} // namespace
} // namespace muster
