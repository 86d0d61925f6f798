#include "reports/numbers.hpp"
#include "reports/print/formula.hpp"
#include "reports/print/printed_units.hpp"
#include "reports/results/sections.hpp"

#include <fmt/core.h>

namespace muster::report {

void add_stats(Page& page, const PriceStudy& study, const FrontEnd& front_end) {
    page.section("What each stat is worth");
    if (!study.formula)
        return page.say("These battles priced too few troops to fit a formula. More " +
                        front_end.option("battles") + " may.");
    const FormulaStudy& fitted = *study.formula;
    Grid steps{{"stat", ">from", ">step", ">adds to the price, in %"}, {}};
    for (const FormulaTerm& term : fitted.formula.terms) {
        if (term.is_stat())
            steps.rows.push_back({term.label, fmt::format("{:g}", term.usual),
                                  fmt::format("{:+g}", term.step),
                                  change_range(fitted.steps.at(term.name))});
    }
    page.add(std::move(steps));
    page.section("A formula for a new troop");
    add_formula(page, fitted.formula);
    const std::optional<double> error = fitted.error();
    if (!error) return;
    page.say(fmt::format(
        "It was fitted to {} and {} of the catalogue's. When each of those is left out of the fit, "
        "the formula misses its fair price by {:.0f}% (root mean square, with the dice taken out). "
        "Troops with an aura or a crewed gun are not covered.",
        counted(fitted.made_up, "made-up troop"), fitted.troops.size(), 100 * *error));
    Grid grid{.headings = {"troop", ">fair", ">by a formula that never saw it"},
              .folded = true,
              .caption = "The formula, troop by troop"};
    for (const FormulaStudy::Troop& troop : fitted.troops) {
        grid.rows.push_back({troop.name, amount_range(troop.fair), to_decimals(troop.unseen, 1)});
        grid.printed_names.push_back(printed_item(*study.basis.inputs->catalogue, troop.name));
    }
    page.add(std::move(grid));
}

Record stats_data(const std::optional<FormulaStudy>& fitted) {
    if (!fitted) return {{"stats", DataList{}}, {"formula", Data{}}};
    DataList stats;
    DataList traits;
    for (const FormulaTerm& term : fitted->formula.terms) {
        if (term.is_stat()) {
            stats.emplace_back(Record{{"key", term.name},
                                      {"step", term.step},
                                      {"percent", fitted->steps.at(term.name)},
                                      {"curve", term.curve},
                                      {"usual", term.usual},
                                      {"least", term.least},
                                      {"most", term.most}});
        } else {
            traits.emplace_back(Record{{"key", term.name}, {"factor", term.factor(1)}});
        }
    }
    const auto troops = transformed(fitted->troops, [](const FormulaStudy::Troop& troop) {
        return Record{{"name", troop.name}, {"fair", troop.fair}, {"unseen", troop.unseen}};
    });
    return {{"stats", stats},
            {"formula", Record{{"base", fitted->formula.base},
                               {"traits", traits},
                               {"error", fitted->error()},
                               {"troops", troops}}}};
}

} // namespace muster::report
