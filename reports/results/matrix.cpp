#include "reports/numbers.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/caveats.hpp"
#include "reports/results/offers.hpp"
#include "reports/results/sections.hpp"
#include "reports/results/standings.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

constexpr std::size_t most_rows = 12;

std::string shifts_sentence(const std::vector<Shift>& shifts) {
    std::vector<Estimate> undetected;
    for (const Shift& shift : shifts) {
        if (!shift.sure()) undetected.push_back(shift.corrected_change);
    }
    const std::string all = counted(std::ssize(shifts), "match-up");
    if (undetected.size() == shifts.size()) {
        return fmt::format("These battles show no change in {}. {}",
                           shifts.size() == 1 ? "the match-up" : "any of the " + all,
                           undetected_sentence(undetected));
    }
    std::string sentence =
        fmt::format("It moves {} of {}.", shifts.size() - undetected.size(), all);
    if (!undetected.empty())
        sentence += " The rest show no change. " + undetected_sentence(undetected);
    return sentence;
}

void add_variant(Page& page, const MatrixVariant& variant, const Basis& basis) {
    const Names names = list_names(*basis.inputs);
    page.section("With " + variant.set);
    Grid grid{{"score of", "against", ">before", ">after", ">change, in percentage points"}, {}};
    for (const Shift& shift : variant.shifts) {
        if (!shift.sure() || grid.rows.size() == most_rows) continue;
        grid.rows.push_back({names[shift.lists[0]], names[shift.lists[1]], percent(shift.before),
                             percent(shift.after), change_range(shift.change, 100)});
    }
    page.say(shifts_sentence(variant.shifts) + " " +
             balance_sentence(variant.standings, names, basis.band));
    if (const std::string moved = moved_costs_text(*basis.inputs, variant.points); !moved.empty())
        page.warn(fmt::format("this moves {}. {}", moved, not_refilled));
    if (!grid.rows.empty()) page.add(std::move(grid));
}

Record variant_data(const MatrixVariant& variant, const Names& names) {
    const auto changes = transformed(variant.shifts, [&](const Shift& shift) {
        return Record{{"first", names[shift.lists[0]]},
                      {"second", names[shift.lists[1]]},
                      {"change", shift.change},
                      {"sure", shift.sure()}};
    });
    return Record{{"set", variant.set}, {"points", variant.points}} +
           standings_data(variant.standings, names) + Record{{"changes", changes}};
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
            row.push_back(score_text(there.entrants[list].rated_score));
        }
    }
    return grid;
}

} // namespace

Record matrix_data(const MatrixStudy& study) {
    const Inputs& inputs = *study.basis.inputs;
    const Names names = list_names(inputs);
    DataList scenarios;
    for (const Standings& there : study.by_scenario)
        scenarios.emplace_back(Record{{"name", inputs.scenarios[scenarios.size()]->name}} +
                               standings_data(there, names));
    const auto variants = transformed(
        study.variants, [&](const MatrixVariant& variant) { return variant_data(variant, names); });
    return Record{{"names", names}, {"points", transformed(inputs.armies, &Army::points)}} +
           standings_data(study.overall, names) +
           Record{{"by_scenario", scenarios}, {"variants", variants}};
}

Page page_of(const MatrixStudy& study, const FrontEnd& front_end) {
    const Inputs& inputs = *study.basis.inputs;
    const Names names = list_names(inputs);
    const Standings& overall = study.overall;
    Page page =
        begin_study("matrix", fmt::format("{} lists, all against all", names.size()), study.basis);
    page.put(matrix_data(study));
    page.answer(balance_sentence(overall, names, study.basis.band));
    if (!overall.cells.empty()) {
        page.say(ranking_sentence(overall, names) + " " + field_sentence(overall, names));
        const std::string& unit = inputs.vocabulary().unit;
        page.say(ranges_sentence(overall, names, unit));
        warn_of_unequal_points(page, inputs);
        warn_of_draws(page, overall, names);
        const DuelRequests duels = duel_requests(study.basis, front_end);
        page.section("Worst match-ups");
        page.add(worst_grid(overall, names, most_rows, duels));
        page.aside("Verdicts allow for the number of match-ups. A score far from what the ratings "
                   "predict is a counter, not general strength.");
        page.section("Casualties in those match-ups");
        page.add(losses_grid(overall, names, unit, most_rows));
        page.section("Ratings");
        add_ratings(page, overall, names, "list", study.basis.band);
        add_cycles(page, overall, names);
        page.section("Scores");
        add_scores(page, overall, names, study.basis.band, {}, duels);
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
    for (const MatrixVariant& variant : study.variants) add_variant(page, variant, study.basis);
    add_basis(page, study.basis);
    return page;
}

} // namespace muster::report
