#include "sim/stats/standings.hpp"

#include "core/transformed.hpp"
#include "sim/stats/fits.hpp"
#include "sim/stats/linear.hpp"

#include <numeric>

namespace muster {
namespace {

constexpr std::size_t most_cycles = 10;
/// A list that scores this much against the best mix of lists is still a fair choice.
constexpr double playable = 0.49;

/// Half a drawn pair is added to each score, so that a score of 100% has a finite rating.
ScoreTable table_of(int entrants, const std::vector<Replicated>& scores, int replicate) {
    ScoreTable table(entrants, Vector(entrants, 0.5));
    for (std::size_t at = 0; const auto& [row, column] : pairings(entrants)) {
        const Replicated& score = scores[at++];
        const auto pairs = static_cast<double>(score.pairs);
        table[row][column] = (score.values[replicate] * pairs + 0.25) / (pairs + 0.5);
        table[column][row] = 1 - table[row][column];
    }
    return table;
}

std::vector<Entrant> entrants_of(int count, const std::vector<Replicated>& scores) {
    Replicated blank;
    for (const Replicated& score : scores) {
        if (score.pairs > 0 && (blank.pairs == 0 || score.pairs < blank.pairs)) {
            blank.pairs = score.pairs;
        }
    }
    std::vector<std::array<Replicated, 3>> figures(count, {blank, blank, blank});
    Vector ratings;
    Vector shares;
    for (int replicate = Replicated::whole; replicate >= 0; --replicate) {
        const ScoreTable table = table_of(count, scores, replicate);
        ratings = bradley_terry(table, ratings);
        shares = equilibrium(table, shares);
        for (int at = 0; at < count; ++at) {
            figures[at][0].values[replicate] = ratings[at];
            figures[at][1].values[replicate] = shares[at];
            figures[at][2].values[replicate] = dot(table[at], shares);
        }
    }
    std::vector<Entrant> entrants;
    for (const auto& [rated, share, against] : figures) {
        // An error in a score moves its log odds four times as far, and more when it is lopsided.
        const double chance = logistic(rated.value());
        const Estimate rating = rated.estimate(1 / (chance * (1 - chance) * std::sqrt(count)));
        entrants.push_back({rating,
                            {chance, logistic(rating.low), logistic(rating.high)},
                            share.estimate().within(0, 1),
                            against.estimate().within(0, 1),
                            against.estimate(1, std::ssize(scores)).high < playable});
    }
    return entrants;
}

/// `wins` has a row's score where it surely beats the column, and 0 elsewhere.
std::vector<Cycle> cycles_in(const ScoreTable& wins) {
    std::vector<Cycle> cycles;
    const int count = static_cast<int>(wins.size());
    for (int a = 0; a < count; ++a) {
        for (int b = a + 1; b < count; ++b) {
            for (int c = a + 1; c < count && wins[a][b] > 0; ++c) {
                const Cycle cycle{{a, b, c}, std::min({wins[a][b], wins[b][c], wins[c][a]})};
                if (cycle.weakest == 0) continue;
                cycles.insert(std::ranges::upper_bound(cycles, cycle.weakest, std::greater{},
                                                       &Cycle::weakest),
                              cycle);
                if (cycles.size() > most_cycles) cycles.pop_back();
            }
        }
    }
    return cycles;
}

} // namespace

int Standings::count(Verdict verdict) const {
    return static_cast<int>(std::ranges::count(cells, verdict, &Cell::verdict));
}

bool Standings::unbalanced() const {
    return std::ranges::any_of(cells, favours_a_side, &Cell::verdict);
}

std::vector<std::array<int, 2>> pairings(int entrants) {
    std::vector<std::array<int, 2>> all;
    for (int first = 0; first < entrants; ++first) {
        for (int second = first + 1; second < entrants; ++second) all.push_back({first, second});
    }
    return all;
}

Standings standings_of(int entrants, const std::vector<std::span<const Tally>>& cells, Band band) {
    const auto scores = transformed(cells, replicated_score);

    Standings result;
    result.entrants = entrants_of(entrants, scores);
    const auto rating = [&](int entrant) { return result.entrants[entrant].rating.value; };
    result.ranking.resize(entrants);
    std::iota(result.ranking.begin(), result.ranking.end(), 0);
    std::ranges::stable_sort(result.ranking, std::greater{}, rating);

    result.scores.assign(entrants, std::vector<std::optional<Estimate>>(entrants));
    ScoreTable wins(entrants, Vector(entrants));
    for (std::size_t next = 0; const auto& [first, second] : pairings(entrants)) {
        const std::size_t at = next++;
        if (scores[at].pairs == 0) continue;
        const Estimate score = mean_score(cells[at]);
        const Estimate sure = mean_score(cells[at], std::ssize(cells));
        result.scores[first][second] = score;
        result.scores[second][first] = score.complement();
        result.cells.push_back({first, second, score, verdict_of(sure, band),
                                logistic(rating(first) - rating(second))});
        if (sure.low > 0.5) wins[first][second] = score.value;
        if (sure.high < 0.5) wins[second][first] = 1 - score.value;
    }
    std::ranges::stable_sort(result.cells, std::greater{},
                             [](const Cell& cell) { return std::abs(cell.score.value - 0.5); });
    result.cycles = cycles_in(wins);
    return result;
}

} // namespace muster
