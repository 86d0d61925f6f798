#pragma once

#include "sim/statistics/commander_range.hpp"

#include <map>

namespace muster {

/// One match-up of an all-against-all, from the side of `first`, which is the earlier entrant.
struct Cell {
    int first = 0;
    int second = 0;
    Estimate score;
    /// Corrected for the number of match-ups.
    Verdict verdict = Verdict::undecided;
    double expected = 0.5; ///< the score that the ratings predict
    bool mostly_draws = false;
    std::optional<CommanderRange> range; ///< of the score
    PerSide<double> casualties{};        ///< the mean of each list's
    PerSide<std::optional<CommanderRange>> casualties_ranges;

    /// The same match-up with the favourite first. Its verdict is left as it was.
    Cell from_favourite() const;
};

struct Entrant {
    Estimate rating;        ///< Bradley-Terry, as log odds that average zero
    Estimate rated_score;   ///< the same, as a score against an entrant of average rating
    Estimate share;         ///< of the best mix of lists (the Nash equilibrium)
    Estimate against_field; ///< its score against that mix
    bool weak = false;      ///< that score is shown to be too low for a fair choice
    std::optional<CommanderRange> range; ///< of its rated score
};

/// Each surely beats the next, and the last the first.
struct Cycle {
    std::array<int, 3> entrants{};
    double weakest = 0; ///< the lowest of the three scores
};

/// What an all-against-all says.
struct Standings {
    /// The first so many entrants played all the others, and the rest played only them.
    int panel = 0;
    std::map<std::array<int, 2>, Estimate> scores; ///< of each pairing that was played
    std::vector<Cell> cells;                       ///< those played, furthest from even first
    std::vector<Entrant> entrants;
    std::vector<int> ranking;  ///< the entrants, highest rating first
    std::vector<Cycle> cycles; ///< the strongest few

    /// Nothing, if the two did not meet.
    std::optional<Estimate> score(int row, int column) const;
    bool is_all_against_all() const { return panel == std::ssize(entrants); }
    int count(Verdict verdict) const;
    bool unbalanced() const;
};

/// The match-ups of so many entrants, in the order that tallies are kept: (0, 1), (0, 2) ...
/// With a panel, only those whose first entrant is one of the first `panel`.
std::vector<std::array<int, 2>> pairings(int entrants, std::optional<int> panel = std::nullopt);

/// `cells` has each pairing's grouped tallies to average, or none if the two cannot meet. While one
/// lacks a battle, nobody is rated. `with_ranges` says that the sets of weights were taken in turn.
Standings standings_of(int entrants, const std::vector<std::span<const Tally>>& cells, Band band,
                       bool with_ranges, std::optional<int> panel = std::nullopt);

} // namespace muster
