#include "reports/print/formula.hpp"

#include "scenarios/reader/sheets/columns.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

constexpr int most_printed_steps = 20;

std::string factor_text(double factor) { return fmt::format("\u00D7{:.2f}", factor); }

std::string factors_text(const FormulaTerm& stat) {
    Names all;
    for (int steps = -most_printed_steps; steps <= most_printed_steps; ++steps) {
        const double value = stat.usual + steps * stat.step;
        if (value >= stat.least && value <= stat.most)
            all.push_back(fmt::format("{:g}:{}", value, factor_text(stat.factor(value))));
    }
    return joined(all, ", ");
}

} // namespace

void add_formula(Page& page, const PointsFormula& formula) {
    page.say(fmt::format(
        "Start from {:.1f} points. Multiply by the factor for each of the troop's stats, and "
        "by that of each trait that it has. Then add the points of its special rules. "
        "The formula is Muster's own, and covers only what is listed here.",
        formula.base));
    Grid grid{{"Stat", "Factor for each value"}, {}};
    Names traits;
    for (const FormulaTerm& term : formula.terms) {
        if (term.is_stat()) {
            grid.rows.push_back({term.label, factors_text(term)});
        } else {
            traits.push_back(term.label + " " + factor_text(term.factor(1)));
        }
    }
    if (!traits.empty()) grid.rows.push_back({"Traits", joined(traits, ", ")});
    page.add(std::move(grid));
}

OutputSheet formula_sheet(const PointsFormula& formula) {
    OutputSheet sheet{
        .name = formula_sheet_name,
        .columns = {{"What"}, {"Your troop", "Type into this column."}, {"Factor"}, {"How"}},
        .rounded = true};
    // A spreadsheet counts its rows from 1, and the first has the headings.
    const auto last = std::ssize(formula.terms) + 3;
    sheet.rows = {
        {"Points", Data{}, Data{},
         "The estimated price. Check it with muster price once the troop is in the catalogue."},
        {"Points of its special rules", 0, Data{}, "They are added at the end."}};
    sheet.formulas.push_back(
        {0, 1, fmt::format("=ROUND({:g}*PRODUCT(C4:C{})+B3,1)", formula.base, last), formula.base});
    for (const FormulaTerm& term : formula.terms) {
        const auto row = static_cast<int>(sheet.rows.size());
        const std::string steps =
            term.is_stat() ? fmt::format("((B{}-({:g}))/{:g})", row + 2, term.usual, term.step)
                           : fmt::format("B{}", row + 2);
        sheet.formulas.push_back({row, 2,
                                  fmt::format("=IF(B{0}=\"\",1,{1:g}^{2}*{3:g}^({2}^2))", row + 2,
                                              1 + term.percent / 100, steps, 1 + term.curve / 100),
                                  1});
        if (term.is_stat()) {
            sheet.rows.push_back(
                {term.label, term.usual, Data{},
                 fmt::format("From {:g} to {:g}. Leave it blank if it does not apply.", term.least,
                             term.most)});
        } else {
            sheet.rows.push_back({term.label, 0, Data{}, "1 if it has this, and otherwise 0."});
        }
    }
    return sheet;
}

} // namespace muster::report
