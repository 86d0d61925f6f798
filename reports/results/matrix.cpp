#include "reports/numbers.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/sections.hpp"
#include "reports/results/standings.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

constexpr std::size_t most_rows = 12;

void add_variant(Page& page, const MatrixVariant& variant, const Names& names, Band band) {
    page.section("With " + variant.set);
    Grid grid{{"score of", "against", ">before", ">after", ">change, in points"}, {}};
    for (const Shift& shift : variant.shifts) {
        if (!shift.sure || grid.rows.size() == most_rows) continue;
        grid.rows.push_back({names[shift.lists[0]], names[shift.lists[1]], percent(shift.before),
                             percent(shift.after), change_range(shift.change, 100)});
    }
    page.say(fmt::format("It surely moves {} of {}. Now: {}",
                         std::ranges::count(variant.shifts, true, &Shift::sure),
                         counted(std::ssize(variant.shifts), "match-up"),
                         balance_sentence(variant.standings, names, band)));
    if (!grid.rows.empty()) page.add(std::move(grid));
}

Record variant_data(const MatrixVariant& variant, const Names& names) {
    auto changes = transformed(variant.shifts, [&](const Shift& shift) {
        return Record{{"first", names[shift.lists[0]]},
                      {"second", names[shift.lists[1]]},
                      {"change", shift.change},
                      {"sure", shift.sure}};
    });
    Record data = standings_data(variant.standings, names);
    data.insert(data.begin(), {"set", variant.set});
    data.emplace_back("changes", std::move(changes));
    return data;
}

void warn_of_unequal_points(Page& page, const Inputs& inputs, const Names& names) {
    const auto [cheap, dear] = std::ranges::minmax_element(inputs.armies, {}, &Army::points);
    if (20 * ((*dear)->points - (*cheap)->points) <= (*dear)->points) return;
    page.warn(fmt::format("the lists are not at equal points: {} costs {}, and {} costs {}.",
                          names[cheap - inputs.armies.begin()], (*cheap)->points,
                          names[dear - inputs.armies.begin()], (*dear)->points));
}

/// Each list's rated score in each scenario. The study must have several.
Grid scenarios_grid(const MatrixStudy& study) {
    const Names names = list_names(*study.basis.inputs);
    Grid grid{{"score against an average list"}, {}};
    for (const auto& scenario : study.basis.inputs->scenarios)
        grid.headings.push_back(">" + scenario->name);
    for (const int list : study.overall.ranking) {
        Names& row = grid.rows.emplace_back(Names{names[list]});
        for (const Standings& there : study.by_scenario) {
            row.push_back(percent_range(there.entrants[list].rated_score));
        }
    }
    return grid;
}

} // namespace

Record matrix_data(const MatrixStudy& study) {
    const Inputs& inputs = *study.basis.inputs;
    const Names names = list_names(inputs);
    const auto points = transformed(inputs.armies, &Army::points);
    Record data = standings_data(study.overall, names);
    data.insert(data.begin(), {{"names", names}, {"points", points}});
    DataList scenarios;
    for (const Standings& there : study.by_scenario) {
        Record own = standings_data(there, names);
        own.insert(own.begin(), {"name", inputs.scenarios[scenarios.size()]->name});
        scenarios.emplace_back(std::move(own));
    }
    auto variants = transformed(
        study.variants, [&](const MatrixVariant& variant) { return variant_data(variant, names); });
    data.emplace_back("by_scenario", std::move(scenarios));
    data.emplace_back("variants", std::move(variants));
    return data;
}

Page page_of(const MatrixStudy& study) {
    const Inputs& inputs = *study.basis.inputs;
    const Names names = list_names(inputs);
    const Standings& overall = study.overall;
    Page page = begin_page("matrix",
                           fmt::format("{} lists, all against all, in {}: {} battles", names.size(),
                                       scenarios_text(inputs), grouped(study.basis.battles)),
                           study.basis);
    page.put(matrix_data(study));
    page.answer(balance_sentence(overall, names, study.basis.band));
    if (!overall.cells.empty()) {
        page.say(ranking_sentence(overall, names) + " " + field_sentence(overall, names));
        warn_of_unequal_points(page, inputs, names);
        page.section("Worst match-ups");
        page.add(worst_grid(overall, names, most_rows));
        page.aside("Verdicts allow for the number of match-ups. A score far from what the ratings "
                   "predict is a counter, not general strength.");
        page.section("Ratings");
        add_ratings(page, overall, names, "list", study.basis.band);
        add_cycles(page, overall, names);
        page.section("Scores");
        add_scores(page, overall, names, study.basis.band);
    }
    if (!study.by_scenario.empty()) {
        page.section("By scenario");
        page.add(scenarios_grid(study));
        Bullets verdicts;
        for (const Standings& there : study.by_scenario) {
            verdicts.items.push_back(inputs.scenarios[verdicts.items.size()]->name + ": " +
                                     balance_sentence(there, names, study.basis.band));
        }
        page.add(std::move(verdicts));
    }
    for (const MatrixVariant& variant : study.variants)
        add_variant(page, variant, names, study.basis.band);
    add_basis(page, study.basis);
    return page;
}

} // namespace muster::report
