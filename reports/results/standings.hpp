#pragma once

#include "reports/page.hpp"
#include "sim/statistics/standings.hpp"

// An all-against-all, of lists or of troops. `names` are the entrants'.
namespace muster::report {

constexpr std::size_t most_in_score_table = 30;

/// Gives the duel of a match-up, as `Offer::request`.
using DuelRequests = std::function<Record(const Cell&)>;

/// False if the run was stopped before every match-up had a battle.
bool is_rated(const Standings& standings);
/// Whether the highest rating is shown to lie above the lowest.
bool ratings_differ(const Standings& standings);

/// How many match-ups are uneven, and the worst of them.
std::string balance_sentence(const Standings& standings, const Names& names, Band band);
/// The strongest and the weakest, if they surely differ.
std::string ranking_sentence(const Standings& standings, const Names& names);
/// The best mix of entrants (the Nash equilibrium), and those that are weak against it.
std::string field_sentence(const Standings& standings, const Names& names);

/// Warns of the match-ups in which most battles are drawn.
void warn_of_draws(Page& page, const Standings& standings, const Names& names);

/// The first `most` match-ups, each from the side of its favourite.
Grid worst_grid(const Standings& standings, const Names& names, std::size_t most,
                const DuelRequests& request_for);
/// Each list's mean losses in the same match-ups. `unit` is the system's word, such as "figure".
Grid losses_grid(const Standings& standings, const Names& names, const std::string& unit,
                 std::size_t most);
/// How far the four commanders differ. Empty if there are no commander ranges.
std::string ranges_sentence(const Standings& standings, const Names& names,
                            const std::string& unit);
/// The ratings as a chart and a grid. `noun` heads the column of names.
void add_ratings(Page& page, const Standings& standings, const Names& names,
                 const std::string& noun, Band band);
/// Row against column, in order of rating. `duels` are the details of the first of the cells.
void add_scores(Page& page, const Standings& standings, const Names& names, Band band,
                const std::vector<Inset>& duels = {}, const DuelRequests& request_for = {});
void add_cycles(Page& page, const Standings& standings, const Names& names, bool minor = false);

/// `scores`, `ratings`, `matchups`, `cycles` and `mix`.
Record standings_data(const Standings& standings, const Names& names);

} // namespace muster::report
