#include "sim/statistics/standings.hpp"

#include "sim/statistics/fits.hpp"
#include "sim/statistics/linear.hpp"

#include <numeric>

namespace muster {
namespace {

constexpr std::size_t most_cycles = 10;
/// A list that scores this much against the best mix of lists is still a fair choice.
constexpr double playable = 0.49;
/// In log odds. It is a score of over 99.99%, and stands for a rating without bound.
constexpr double widest_rating = 10;

struct PairingScore {
    std::array<int, 2> entrants;
    Replicated score;
    Estimate corrected; ///< for the number of pairings
    std::optional<PracticeMark> practice;
};

/// Each entrant against each of the panel. Half a drawn pair is added to each score, so that a
/// score of 100% has a finite rating.
ScoreTable table_of(int entrants, int panel, const std::vector<PairingScore>& scores,
                    int replicate) {
    ScoreTable table(entrants, Vector(panel, 0.5));
    for (const PairingScore& each : scores) {
        const auto [row, column] = each.entrants;
        const auto pairs = static_cast<double>(each.score.pairs);
        const double score = (each.score.values[replicate] * pairs + 0.25) / (pairs + 0.5);
        table[column][row] = 1 - score;
        if (column < panel) table[row][column] = score;
    }
    return table;
}

/// The best mix leaps at the smallest edge, so an edge that may be luck is taken away.
ScoreTable with_unproven_edges_even(ScoreTable table, const std::vector<PairingScore>& scores) {
    for (const PairingScore& each : scores) {
        const auto [row, column] = each.entrants;
        if (column < std::ssize(table) && each.corrected.holds(0.5))
            table[row][column] = table[column][row] = 0.5;
    }
    return table;
}

/// What is worked out for an entrant from each replicate of the scores.
struct Replicates {
    Replicated rating;
    Replicated share;
    Replicated raw_share; ///< with every edge as it was measured
    Replicated against_mix;
};

std::vector<Replicates> replicates_of(int count, int panel,
                                      const std::vector<PairingScore>& scores) {
    Replicated blank;
    for (const PairingScore& each : scores) {
        const Count pairs = each.score.pairs;
        if (pairs > 0 && (blank.pairs == 0 || pairs < blank.pairs)) blank.pairs = pairs;
    }
    std::vector<Replicates> replicates(count, {blank, blank, blank, blank});
    Vector panel_ratings;
    Vector shares;
    Vector raw_shares;
    for (int replicate = Replicated::whole; replicate >= 0; --replicate) {
        const ScoreTable table = table_of(count, panel, scores, replicate);
        const ScoreTable square{table.begin(), table.begin() + panel};
        panel_ratings = bradley_terry(square, panel_ratings);
        shares = equilibrium(with_unproven_edges_even(square, scores), shares);
        raw_shares = equilibrium(square, raw_shares);
        Vector ratings = panel_ratings;
        for (int at = panel; at < count; ++at)
            ratings.push_back(rating_against(panel_ratings, table[at]));
        const double mean = std::reduce(ratings.begin(), ratings.end()) / count;
        for (int at = 0; at < count; ++at) {
            replicates[at].rating.values[replicate] = ratings[at] - mean;
            replicates[at].against_mix.values[replicate] = dot(table[at], shares);
            if (at >= panel) continue;
            replicates[at].share.values[replicate] = shares[at];
            replicates[at].raw_share.values[replicate] = raw_shares[at];
        }
    }
    return replicates;
}

/// An entrant that nobody is shown to beat might be the whole mix, and one that is shown to beat
/// none of the playable ones might have no part in it.
void widen_shares(std::vector<Entrant>& entrants, const std::vector<PairingScore>& scores) {
    std::vector<bool> beaten(entrants.size());
    std::vector<bool> needed(entrants.size());
    for (const PairingScore& each : scores) {
        if (each.corrected.holds(0.5)) continue;
        const int winner = each.entrants[each.corrected.low > 0.5 ? 0 : 1];
        const int loser = each.entrants[each.corrected.low > 0.5 ? 1 : 0];
        beaten[loser] = true;
        if (!entrants[loser].weak) needed[winner] = true;
    }
    const bool has_rivals = std::ranges::count(entrants, false, &Entrant::weak) > 1;
    for (std::size_t at = 0; at < entrants.size(); ++at) {
        if (!beaten[at]) entrants[at].share.high = 1;
        if (!needed[at] && has_rivals) entrants[at].share.low = 0;
    }
}

/// The fit counts a pair that cannot meet as even, so its two entrants' intervals are made to allow
/// for any result between them.
void allow_for_unmatched(std::vector<Entrant>& entrants, int panel,
                         const std::vector<PairingScore>& scores) {
    std::map<int, std::vector<int>> unmet;
    for (const PairingScore& each : scores) {
        if (each.score.pairs > 0) continue;
        const auto [first, second] = each.entrants;
        unmet[second].push_back(first);
        if (second < panel) unmet[first].push_back(second);
    }
    const ScoreTable table =
        table_of(static_cast<int>(entrants.size()), panel, scores, Replicated::whole);
    Vector ratings(panel);
    for (int at = 0; at < panel; ++at) ratings[at] = entrants[at].rating.value;
    for (const auto& entry : unmet) {
        Entrant& entrant = entrants[entry.first];
        Estimate& rating = entrant.rating;
        const auto shift_at = [&](double score) {
            Vector row = table[entry.first];
            for (const int enemy : entry.second) row[enemy] = score;
            return rating_against(ratings, row) - rating.value;
        };
        rating.low += shift_at(logistic(-widest_rating));
        rating.high += shift_at(logistic(widest_rating));
        entrant.rated_score = {logistic(rating.value), logistic(rating.low), logistic(rating.high)};
        entrant.share = {entrant.share.value, 0, 1};
        entrant.against_field = {entrant.against_field.value, 0, 1};
        entrant.weak = false;
    }
}

/// Every rating rests on every match-up, so one that is still to be played leaves them all open.
std::vector<Entrant> unrated_entrants(int count) {
    const Entrant unrated{
        {0, -widest_rating, widest_rating}, {0.5, 0, 1}, {1.0 / count, 0, 1}, {0.5, 0, 1}};
    return {static_cast<std::size_t>(count), unrated};
}

/// What practice adds to the variance of one of the entrant's scores against the others.
double entrant_variance(int entrant, const Replicated& score,
                        const std::vector<PairingScore>& scores) {
    std::vector<std::optional<PracticeMark>> marks;
    for (const PairingScore& each : scores) {
        if (std::ranges::count(each.entrants, entrant) > 0) marks.push_back(each.practice);
    }
    return practice_variance(range_of(score), score.value(), marks);
}

std::vector<Entrant> entrants_of(int count, int panel, const std::vector<PairingScore>& scores,
                                 bool with_ranges) {
    std::vector<Entrant> entrants;
    for (const Replicates& replicates : replicates_of(count, panel, scores)) {
        // An error in a score moves its log odds four times as far, and more when it is lopsided.
        const double chance = logistic(replicates.rating.value());
        const double slope = chance * (1 - chance);
        Replicated rated = replicates.rating;
        for (double& value : rated.values) value = logistic(value);
        const auto own = static_cast<int>(entrants.size());
        const Estimate rating =
            replicates.rating.estimate(1 / (slope * std::sqrt(panel)))
                .widened(entrant_variance(own, rated, scores) / (slope * slope), z_for());
        const auto against_mix = [&](std::int64_t verdicts) {
            return replicates.against_mix.estimate(1, verdicts)
                .widened(entrant_variance(own, replicates.against_mix, scores), z_for(verdicts));
        };
        const Estimate raw = replicates.raw_share.estimate();
        Estimate share = replicates.share.estimate();
        share = {share.value, std::min(share.low, raw.low), std::max(share.high, raw.high)};
        if (panel < count) share = {share.value, 0, 1};
        entrants.push_back({rating,
                            {chance, logistic(rating.low), logistic(rating.high)},
                            share.within(0, 1),
                            against_mix(1).within(0, 1),
                            against_mix(std::ssize(scores)).high < playable});
        if (with_ranges) entrants.back().range = range_of(rated);
    }
    allow_for_unmatched(entrants, panel, scores);
    widen_shares(entrants, scores);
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

void add_losses_and_ranges(Cell& cell, std::span<const Tally> tallies, bool with_ranges) {
    if (with_ranges) cell.range = range_of(tallies, SetFigure::score);
    for (const Side side : both_sides) {
        for (const Tally& tally : tallies) {
            Count lost = 0;
            for (int set = 0; set < set_count; ++set)
                lost += tally.of_set(set, casualties_of(side)).sum;
            cell.casualties[side] += static_cast<double>(lost) /
                                     static_cast<double>(tally.battles() * std::ssize(tallies));
        }
        if (with_ranges) cell.casualties_ranges[side] = range_of(tallies, casualties_of(side));
    }
}

} // namespace

Cell Cell::from_favourite() const {
    if (score.value >= 0.5) return *this;
    return {second,
            first,
            score.complement(),
            verdict,
            1 - expected,
            mostly_draws,
            range ? std::optional{range->complement()} : std::nullopt,
            {casualties[1], casualties[0]},
            {casualties_ranges[1], casualties_ranges[0]}};
}

std::optional<Estimate> Standings::score(int row, int column) const {
    const auto found = scores.find({std::min(row, column), std::max(row, column)});
    if (found == scores.end()) return std::nullopt;
    return row < column ? found->second : found->second.complement();
}

int Standings::count(Verdict verdict) const {
    return static_cast<int>(std::ranges::count(cells, verdict, &Cell::verdict));
}

bool Standings::unbalanced() const {
    return std::ranges::any_of(cells, favours_a_side, &Cell::verdict);
}

std::vector<std::array<int, 2>> pairings(int entrants, std::optional<int> panel) {
    std::vector<std::array<int, 2>> all;
    for (int first = 0; first < panel.value_or(entrants); ++first) {
        for (int second = first + 1; second < entrants; ++second) all.push_back({first, second});
    }
    return all;
}

Standings standings_of(int entrants, const std::vector<std::span<const Tally>>& cells, Band band,
                       bool with_ranges, std::optional<int> panel) {
    std::vector<PairingScore> scores;
    bool unfinished = false;
    for (const auto& pairing : pairings(entrants, panel)) {
        const std::span<const Tally> cell = cells[scores.size()];
        PairingScore& each = scores.emplace_back(PairingScore{pairing, {}, {0.5, 0, 1}});
        if (cell.empty()) continue;
        each.score = replicated_score(cell);
        each.practice = cell.front().practice;
        each.corrected = mean_score(cell, std::ssize(cells));
        unfinished |= each.score.pairs == 0;
    }

    Standings result;
    result.panel = panel.value_or(entrants);
    const bool unplayed = std::ranges::all_of(cells, [](const auto& cell) { return cell.empty(); });
    result.entrants = unfinished || unplayed
                          ? unrated_entrants(entrants)
                          : entrants_of(entrants, result.panel, scores, with_ranges);
    const auto rating = [&](int entrant) { return result.entrants[entrant].rating.value; };
    result.ranking.resize(entrants);
    std::iota(result.ranking.begin(), result.ranking.end(), 0);
    // Ratings that differ only by the solver's rounding keep their order.
    std::ranges::stable_sort(result.ranking, std::greater{},
                             [&](int entrant) { return std::round(1e9 * rating(entrant)); });

    ScoreTable wins(result.panel, Vector(result.panel));
    for (std::size_t at = 0; at < scores.size(); ++at) {
        if (scores[at].score.pairs == 0) continue;
        const auto [first, second] = scores[at].entrants;
        const Estimate score = mean_score(cells[at]);
        const Estimate& sure = scores[at].corrected;
        result.scores[{first, second}] = score;
        result.cells.push_back({first, second, score, verdict_of(sure, band),
                                logistic(rating(first) - rating(second)), mostly_draws(cells[at])});
        add_losses_and_ranges(result.cells.back(), cells[at], with_ranges);
        if (second >= result.panel) continue;
        if (sure.low > 0.5) wins[first][second] = score.value;
        if (sure.high < 0.5) wins[second][first] = 1 - score.value;
    }
    std::ranges::stable_sort(result.cells, std::greater{},
                             [](const Cell& cell) { return std::abs(cell.score.value - 0.5); });
    result.cycles = cycles_in(wins);
    return result;
}

} // namespace muster
