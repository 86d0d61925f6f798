#pragma once

#include "sim/statistics/commander_range.hpp"
#include "sim/statistics/distribution.hpp"
#include "sim/statistics/sampling.hpp"
#include "sim/training/lessons.hpp"

namespace muster {

/// What never happens in so many battles is shown to happen in under 1% of them (the rule of
/// three).
constexpr Count battles_to_call_unused = 300;

/// A list line's means for one battle, over all its units.
struct LineResult {
    Estimate dealt;
    Estimate kills;
    Estimate suffered;
    Estimate lost;
};

/// How a seat's goals went.
struct GoalsResult {
    std::vector<Estimate> met;              ///< the share of battles, for each of its goals
    std::optional<Estimate> victory_points; ///< their mean, if the scenario has any
};

/// The vectors of estimates follow the order of the system's `Vocabulary`.
struct SideResult {
    Count wins = 0;
    Estimate win_rate;
    Estimate score;
    std::optional<CommanderRange> score_range;
    Distribution casualties;
    std::optional<CommanderRange> casualties_range; ///< of their mean
    Distribution casualties_in_wins;
    Distribution points_lost;
    Distribution points_lost_in_wins;
    Estimate leader_lost;
    std::vector<Estimate> losses_by_cause;
    std::vector<Estimate> ability_uses;
    std::vector<Estimate> special_uses; ///< in the order of `Army::specials`
    std::vector<Estimate> measures;
    std::vector<LineResult> lines;
    /// Abilities that the list paid for and that never came into play.
    std::vector<int> unused_abilities;
    Names unused_specials;
    std::array<std::optional<GoalsResult>, 2> goals; ///< in each seat that it took
    Names impossible_goals; ///< those for which these lists have too few of the right units
    /// What practice taught it, against a practised enemy. Only `study_duel` gives this.
    std::optional<Lesson> lesson;
};

struct SeatResult {
    Count wins = 0;
    Estimate win_rate;
    Estimate score;
    /// The first list's score from this seat, if it ever sat there.
    std::optional<Estimate> first_list_score;
    GoalsResult goals; ///< whichever list had it
};

/// How the battles stand at the end of a turn.
struct TurnResult {
    int turn = 0;
    PerSide<Estimate> casualties; ///< so far
    Estimate over;                ///< the share of battles that have ended
};

/// Totals over all the battles, for each square of the table's `TableGrid`.
struct Places {
    Counts falls;
    Counts shots; ///< by where the firer stood
};

/// What kind of game the battles made, whoever won.
struct Character {
    Count draws = 0;
    Estimate draw_rate;
    std::array<SeatResult, 2> seats;
    std::vector<Count> ending_counts;
    std::vector<Estimate> endings;
    Distribution turns;
    Estimate without_attack;
    Estimate first_initiative_score;
    Estimate comebacks;
    Estimate walkovers; ///< wins in which the winner loses a tenth or less
    /// These two are empty unless the tally has the course. The turns go on to the longest battle's
    /// last.
    std::vector<TurnResult> by_turn;
    PerSide<std::array<Places, 2>> places; ///< of each list, in each seat

    /// The first by whose end more than half of the battles are over.
    std::optional<int> deciding_turn() const;
};

/// Battle numbers that are worth a look.
struct Examples {
    std::optional<Count> typical;
    std::optional<Count> crushing_win; ///< the favourite's most one-sided
    std::optional<Count> upset;        ///< the other side's
};

/// Everything that one match-up's battles say.
struct Duel {
    Matchup matchup;
    Count battles = 0;
    Verdict verdict = Verdict::undecided;
    PerSide<SideResult> sides;
    Character character;
    Examples examples;
    bool mostly_draws = false; ///< so that an even score says little
    bool lopsided_table = false;
    /// The first list's, with the dice alone in its interval. Only `study_duel` gives this.
    std::optional<Estimate> unpractised_score;
};

/// `tally` is a full one, of match-ups that share the scenario.
Character character_of(const Tally& tally, const Scenario& scenario, const Vocabulary& vocabulary);
Duel duel_from(const Matchup& matchup, const Tally& tally, Band band);

struct DuelStudy {
    Basis basis;
    std::vector<Duel> duels; ///< one for each scenario
};

/// The first list against the second.
DuelStudy study_duel(const Inputs& inputs, const Sampling& sampling, Runner& runner);

} // namespace muster
