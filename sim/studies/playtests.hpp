#pragma once

#include "sim/inputs/playtest_log.hpp"
#include "sim/statistics/agreement.hpp"
#include "sim/statistics/sampling.hpp"

namespace muster {

/// Real games agree with Muster only if they rule out a gap in score as large as this.
constexpr double largest_agreeing_gap = 0.2;

/// The games of two lists in one scenario. Where seats are swapped, their order does not matter.
struct PlayedMatchup {
    PerSide<int> lists{};
    int scenario = 0;
    int games = 0;
    Estimate observed; ///< the first list's score
    Estimate predicted;
};

/// Games that are judged together, from the side of one list in each.
struct GamesInView {
    enum class Kind : std::uint8_t { favourites, firsts, all, list, matchup };
    Kind kind = Kind::all;
    int subject = 0; ///< a list or a match-up
    int games = 0;
    GroupGap gap;
};

/// How one measure of the real games compares with Muster's.
struct MeasureCheck {
    enum class Measure : std::uint8_t { winners, casualties, turns };
    Measure measure = Measure::winners;
    GamesInView overall; ///< the favourites' score, or the mean over all the games
    GamesInView worst;   ///< where they differ most
    double p_value = 1;
    bool differs = false;
};

struct PlaytestStudy {
    enum class Verdict : std::uint8_t { agrees, disagrees, undecided };

    Basis basis;
    int games = 0;
    Verdict verdict = Verdict::undecided;
    std::vector<PlayedMatchup> matchups;
    /// The winners first, and then the other measures that any game gives.
    std::vector<MeasureCheck> checks;
    /// The largest gap in score, over all the games, that they leave possible.
    double possible_gap = 1;
};

PlaytestStudy study_playtests(const PlaytestLog& log, const Sampling& sampling, Runner& runner);

} // namespace muster
