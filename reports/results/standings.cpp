#include "reports/results/standings.hpp"

#include "reports/numbers.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/caveats.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

constexpr std::size_t most_named = 6;

bool has_ranges(const Standings& standings) {
    return std::ranges::any_of(standings.cells,
                               [](const Cell& cell) { return cell.range.has_value(); });
}

Grid ratings_grid(const Standings& standings, const Names& names, const std::string& noun) {
    const bool has_mix = standings.is_all_against_all();
    const bool ranges = has_ranges(standings);
    Grid grid{.headings = {noun, ">against average", ">commander range", ">share of best mix",
                           ">against that mix"},
              .folded = true};
    for (const int at : standings.ranking) {
        const Entrant& entrant = standings.entrants[at];
        const std::string share = entrant.weak ? "none" : percent_range(entrant.share);
        grid.rows.push_back({names[at], percent_range(entrant.rated_score),
                             ranges ? percent_span(entrant.range) : "", has_mix ? share : "",
                             has_mix ? percent_range(entrant.against_field) : ""});
    }
    return without_empty_columns(std::move(grid));
}

std::vector<Grid> score_grids(const Standings& standings, const Names& names) {
    constexpr std::size_t most_columns = 10;
    const std::vector<int>& order = standings.ranking;
    std::vector<Grid> grids;
    for (std::size_t first = 0; first < order.size(); first += most_columns) {
        const std::size_t end = std::min(first + most_columns, order.size());
        Grid& grid = grids.emplace_back(Grid{{">", "score of row against column"}, {}, true});
        for (std::size_t at = first; at < end; ++at)
            grid.headings.push_back(fmt::format(">{}", at + 1));
        for (const int row : order) {
            Names cells{std::to_string(grid.rows.size() + 1), names[row]};
            for (std::size_t at = first; at < end; ++at) {
                const std::optional<Estimate> score = standings.score(row, order[at]);
                cells.push_back(score ? percent({score->value, 0, 1}) : "-");
            }
            grid.rows.push_back(std::move(cells));
        }
    }
    return grids;
}

HeatMap heat_map(const Standings& standings, const Names& names, Band band,
                 const std::vector<Inset>& duels, const DuelRequests& request_for) {
    const std::size_t size = names.size();
    HeatMap map{{}, {size, std::vector<std::optional<HeatMap::Cell>>(size)}, band};
    std::vector<std::size_t> rank(size);
    for (const int entrant : standings.ranking) {
        rank[entrant] = map.names.size();
        map.names.push_back(names[entrant]);
    }
    for (std::size_t at = 0; const Cell& cell : standings.cells) {
        const std::string link = at < duels.size() ? duels[at++].id : "";
        const Record request = request_for ? request_for(cell) : Record{};
        map.cells[rank[cell.first]][rank[cell.second]] = {cell.score, cell.verdict, link, request};
        map.cells[rank[cell.second]][rank[cell.first]] = {cell.score.complement(), cell.verdict,
                                                          link, request};
    }
    return map;
}

/// Row against column. With a panel and very many entrants it would be huge and nearly empty.
DataList scores_data(const Standings& standings) {
    constexpr int most_entrants = 256;
    const auto count = static_cast<int>(standings.entrants.size());
    DataList rows;
    for (int row = 0; count <= most_entrants && row < count; ++row) {
        DataList scores;
        scores.reserve(count);
        for (int column = 0; column < count; ++column)
            scores.emplace_back(standings.score(row, column));
        rows.emplace_back(std::move(scores));
    }
    return rows;
}

/// The highest rated score less the lowest.
Estimate rated_gap(const Standings& standings) {
    const Estimate& best = standings.entrants[standings.ranking.front()].rated_score;
    const Estimate& worst = standings.entrants[standings.ranking.back()].rated_score;
    // The two were picked from all the pairs, and their errors may be opposed.
    const std::int64_t count = std::ssize(standings.entrants);
    const double margin =
        (best.half_width() + worst.half_width()) * z_for(count * (count - 1) / 2) / z_for();
    const double gap = best.value - worst.value;
    return {gap, gap - margin, gap + margin};
}

std::string most_uneven_sentence(const Standings& standings, const Names& names) {
    const Cell worst =
        std::ranges::find_if(standings.cells, favours_a_side, &Cell::verdict)->from_favourite();
    return fmt::format("In the most uneven, {} scores {} against {}.", names[worst.first],
                       percent_range(worst.score), names[worst.second]);
}

} // namespace

bool is_rated(const Standings& standings) {
    return std::ranges::any_of(standings.entrants, is_measured, &Entrant::rated_score);
}

bool ratings_differ(const Standings& standings) { return rated_gap(standings).low > 0; }

std::string balance_sentence(const Standings& standings, const Names& names, Band band) {
    const auto all = static_cast<int>(standings.cells.size());
    if (all == 0) return "Undecided: no battle was finished.";
    const int even = standings.count(Verdict::balanced);
    const int open = standings.count(Verdict::undecided);
    const auto unplayed =
        std::ssize(pairings(static_cast<int>(standings.entrants.size()), standings.panel)) - all;
    const int uneven = all - even - open;
    if (unplayed > 0) {
        return fmt::format(
            "Undecided: {} of {} {} no battle. Of the rest, {} balanced, {} uneven and {} "
            "undecided.{}",
            unplayed, counted(all + unplayed, "match-up"), unplayed == 1 ? "has" : "have",
            fmt::format("{} {}", even, even == 1 ? "is" : "are"), uneven, open,
            uneven > 0 ? " " + most_uneven_sentence(standings, names) : "");
    }
    if (even == all) return fmt::format("Every match-up is balanced, within {}.", band_text(band));
    if (!standings.unbalanced()) {
        double reach = 0;
        for (const Cell& cell : standings.cells)
            reach = std::max(reach, cell.score.reach_from(0.5));
        return fmt::format("Undecided: no match-up is shown to lie outside {} ({} balanced, {} "
                           "undecided), but one could be as uneven as {:.0f}%.",
                           band_text(band), even, open, std::ceil(50 + 100 * reach - 1e-9));
    }
    return fmt::format("{} of {} {} a side, where {} is even ({} balanced, {} undecided). {}",
                       uneven, counted(all, "match-up"), uneven == 1 ? "favours" : "favour",
                       band_text(band), even, open, most_uneven_sentence(standings, names));
}

std::string ranking_sentence(const Standings& standings, const Names& names) {
    if (!is_rated(standings)) return "There are no ratings until every match-up has a battle.";
    const int top = standings.ranking.front();
    const int bottom = standings.ranking.back();
    const Estimate& best = standings.entrants[top].rated_score;
    const Estimate& worst = standings.entrants[bottom].rated_score;
    if (!ratings_differ(standings)) {
        return "These battles show none to be stronger overall than another. A gap of up to " +
               percentage_points(std::min(rated_gap(standings).high, 1.0)) + " could be missed.";
    }
    return fmt::format("The strongest overall is {}, which would score {} against an average "
                       "opponent. The weakest is {}, at {}.",
                       names[top], percent_range(best), names[bottom], percent_range(worst));
}

std::string field_sentence(const Standings& standings, const Names& names) {
    if (!is_rated(standings)) return "Nor is the best mix of lists known.";
    std::vector<int> order = standings.ranking;
    std::ranges::stable_sort(order, std::greater{},
                             [&](int at) { return standings.entrants[at].share.value; });
    Names brought;
    Names weak;
    double lowest = 0.5;
    for (const int at : order) {
        const Entrant& entrant = standings.entrants[at];
        lowest = std::min(lowest, entrant.against_field.low);
        if (entrant.weak) {
            weak.push_back(fmt::format("{} ({})", names[at], percent(entrant.against_field)));
        } else if (entrant.share.value >= 0.05) {
            brought.push_back(fmt::format("{} at {}", names[at], percent_range(entrant.share)));
        }
    }
    if (weak.empty()) {
        return fmt::format("None is shown to be weak against the best mix of lists (the Nash "
                           "equilibrium), though one could score as little as {:.0f}% against it.",
                           std::floor(100 * lowest));
    }
    return fmt::format("The best mix of lists (the Nash equilibrium) {}. Against it, {} {} weak.",
                       brought.empty() ? "is a wide one" : "has " + some_of(brought, most_named),
                       some_of(weak, most_named), weak.size() == 1 ? "is" : "are");
}

void warn_of_draws(Page& page, const Standings& standings, const Names& names) {
    Names drawn;
    for (const Cell& cell : standings.cells) {
        if (cell.mostly_draws)
            drawn.push_back(names[cell.first] + " against " + names[cell.second]);
    }
    if (drawn.empty()) return;
    page.warn("most battles are draws, so an even score says little, in " + some_of(drawn, 3) +
              ".");
}

Grid worst_grid(const Standings& standings, const Names& names, std::size_t most,
                const DuelRequests& request_for) {
    Grid grid{{"favourite", "against", ">score", ">commander range", ">by ratings", "verdict"}, {}};
    const bool ranges = has_ranges(standings);
    for (const Cell& each :
         std::span{standings.cells}.first(std::min(most, standings.cells.size()))) {
        const Cell cell = each.from_favourite();
        grid.requests.push_back(request_for(each));
        grid.rows.push_back({names[cell.first], names[cell.second], percent_range(cell.score),
                             ranges ? percent_span(cell.range) : "",
                             is_rated(standings) ? percent({cell.expected, 0, 1}) : "-",
                             favours_a_side(cell.verdict) ? "uneven" : verdict_key(cell.verdict)});
    }
    return without_empty_columns(std::move(grid));
}

std::string ranges_sentence(const Standings& standings, const Names& names,
                            const std::string& unit) {
    std::vector<CommanderRange> scores;
    std::vector<CommanderRange> losses;
    const Cell* widest = nullptr;
    const auto width = [](const Cell* cell) { return cell->range->high - cell->range->low; };
    for (const Cell& cell : standings.cells) {
        if (!cell.range) continue;
        scores.push_back(*cell.range);
        for (const auto& range : cell.casualties_ranges) losses.push_back(*range);
        if (widest == nullptr || width(&cell) > width(widest)) widest = &cell;
    }
    if (widest == nullptr) return "";
    if (typical_difference(scores) == 0) {
        return "These battles show no difference in scores between the four commanders. In one "
               "match-up, a difference of up to " +
               percentage_points(std::min(widest->range->resolution, 1.0)) + " could be missed.";
    }
    const Cell cell = widest->from_favourite();
    return fmt::format("Two of the four commanders typically differ by {:.1f} "
                       "percentage points in a match-up's score, and by {:.1f} {}s in a list's "
                       "losses. The widest range is {}, for {} against {}.",
                       100 * typical_difference(scores), typical_difference(losses), unit,
                       percent_span(cell.range), names[cell.first], names[cell.second]);
}

Grid losses_grid(const Standings& standings, const Names& names, const std::string& unit,
                 std::size_t most) {
    Grid grid{{"favourite", "against", ">its " + unit + "s lost", ">the other's"}, {}};
    for (const Cell& each :
         std::span{standings.cells}.first(std::min(most, standings.cells.size()))) {
        const Cell cell = each.from_favourite();
        Names& row = grid.rows.emplace_back(Names{names[cell.first], names[cell.second]});
        for (const Side side : both_sides) {
            const auto& range = cell.casualties_ranges[side];
            row.push_back(fmt::format("{:.1f}{}", cell.casualties[side],
                                      range ? ", range " + amount_span(range) : ""));
        }
    }
    return grid;
}

void add_ratings(Page& page, const Standings& standings, const Names& names,
                 const std::string& noun, Band band) {
    if (!is_rated(standings))
        return page.aside("The ratings are not measured, because some match-ups have no battle.");
    Intervals chart{
        {"score against an average " + noun + ", in %. The shaded band is even", 100, 0.5, band},
        "score"};
    for (const int at : standings.ranking) {
        const Estimate& score = standings.entrants[at].rated_score;
        chart.rows.push_back({names[at], score, percent_range(score), {}});
    }
    page.add(std::move(chart));
    page.add(ratings_grid(standings, names, noun));
}

void add_scores(Page& page, const Standings& standings, const Names& names, Band band,
                const std::vector<Inset>& duels, const DuelRequests& request_for) {
    const bool fits = names.size() <= most_in_score_table;
    if (fits) page.add(heat_map(standings, names, band, duels, request_for));
    for (const Inset& duel : duels) page.add(duel);
    if (!fits)
        return page.aside(
            "The table of scores is too large to print. The CSV and JSON formats hold it.");
    for (Grid& grid : score_grids(standings, names)) page.add(std::move(grid));
    double reach = 0;
    for (const Cell& cell : standings.cells)
        reach = std::max(reach, cell.score.reach_from(cell.score.value));
    page.aside(
        fmt::format("Each score is good to {} either way, or better.", percentage_points(reach)));
}

void add_cycles(Page& page, const Standings& standings, const Names& names, bool minor) {
    if (standings.cycles.empty()) return;
    page.add(Subtitle{"Cycles that the ratings hide", minor});
    const auto score = [&](int row, int column) { return percent(*standings.score(row, column)); };
    page.add(Bullets{transformed(standings.cycles, [&](const Cycle& cycle) {
        const auto [a, b, c] = cycle.entrants;
        return fmt::format("{} beats {} ({}), which beats {} ({}), which beats {} ({}).", names[a],
                           names[b], score(a, b), names[c], score(b, c), names[a], score(c, a));
    })});
}

Record standings_data(const Standings& standings, const Names& names) {
    DataList mix;
    for (std::size_t at = 0; const Entrant& entrant : standings.entrants) {
        mix.emplace_back(Record{{"name", names[at++]},
                                {"rated_score", entrant.rated_score},
                                {"commander_range", entrant.range},
                                {"share", entrant.share},
                                {"score", entrant.against_field},
                                {"shunned", entrant.weak}});
    }
    const auto matchups = transformed(standings.cells, [&](const Cell& cell) {
        return Record{{"first", names[cell.first]},
                      {"second", names[cell.second]},
                      {"score", cell.score},
                      {"commander_range", cell.range},
                      {"casualties", cell.casualties},
                      {"casualties_commander_ranges", cell.casualties_ranges},
                      {"expected", cell.expected},
                      {"verdict", verdict_key(cell.verdict)}};
    });
    DataList cycles;
    for (const Cycle& cycle : standings.cycles) {
        const auto [a, b, c] = cycle.entrants;
        cycles.emplace_back(Names{names[a], names[b], names[c]});
    }
    return {{"scores", scores_data(standings)},
            {"ratings", transformed(standings.entrants, &Entrant::rating)},
            {"matchups", matchups},
            {"cycles", cycles},
            {"mix", mix}};
}

} // namespace muster::report
