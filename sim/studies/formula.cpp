#include "sim/studies/formula.hpp"

#include <numeric>

namespace muster {
namespace {

constexpr Count fewest_profiles = 60;
constexpr Count most_profiles = 300;
constexpr Count pairs_for_each_profile = 200;
constexpr int draws_for_each_profile = 20;

/// In logarithms of prices: about how far a troop lies from any formula, and the prior's
/// deviations.
constexpr double usual_misfit = 0.06;
constexpr double term_deviation = 1;
constexpr double curve_deviation = 0.03;
/// A real troop's price is for a player who chooses, so it counts as so many made-up ones.
constexpr double weight_of_a_real_troop = 4;

/// A troop whose worth is known.
struct Example {
    FormulaProfile profile;
    double log_worth = 0; ///< without its specials
    double weight = 0;
    const Price* real = nullptr;
    int specials = 0; ///< their points
};

/// The catalogue's troops, and then the made-up ones, which mix freely and have no options.
ListSpace lists_of_profiles(const Inputs& inputs, Count wanted, Generator generator) {
    const Catalogue& catalogue = *inputs.catalogue;
    std::vector<ListTroop> troops = troops_of(catalogue);
    const std::size_t all = troops.size() + wanted;
    for (Count draws = 0; draws < draws_for_each_profile * wanted && troops.size() < all; ++draws) {
        std::optional<UnitType> unit = catalogue.draw_profile(generator);
        std::optional<UnitType> leader = unit ? catalogue.as_leader(*unit, std::nullopt) : unit;
        if (!leader || unit->crewed || unit->leads) continue;
        unit->hash = generator.next(); // its parts do not tell it from others
        leader->hash = generator.next();
        troops.push_back({.unit = *unit, .fills = false, .leader = leader});
    }
    std::vector<int> every(troops.size());
    std::iota(every.begin(), every.end(), 0);
    ListSpace space{inputs, std::move(troops), {}};
    space.close_with_leaders(every);
    return space;
}

/// Auras and crewed guns are worth what they do for others, which no formula of stats can say.
std::vector<Example> examples_from(const Valuation& valuation, const std::vector<Price>& real) {
    const ListSpace& space = valuation.space();
    std::vector<Example> examples;
    for (int troop = 0; troop < valuation.variables().troop_count(); ++troop) {
        const Price* own = troop < std::ssize(real) ? &real[troop] : nullptr;
        const FittedValue worth = own != nullptr ? own->fitted : valuation.value_of({{{troop, 1}}});
        const int specials = space.catalogue().points_of_specials(space[troop].unit);
        if (!worth.fair || worth.fair->low <= specials || space.forms().is_support(troop)) continue;
        const double bare = worth.fair->value - specials;
        const double error = worth.fair->half_width() / z_for() / bare;
        examples.push_back({space[troop].unit.details->formula_profile(), std::log(bare),
                            (own != nullptr ? weight_of_a_real_troop : 1) /
                                (error * error + usual_misfit * usual_misfit),
                            own, specials});
    }
    return examples;
}

/// Those that some example has. A stat's usual value is the whole step nearest to its mean.
std::vector<FormulaTerm> terms_in(const Catalogue& catalogue,
                                  const std::vector<Example>& examples) {
    std::vector<FormulaTerm> found;
    for (FormulaTerm& term : catalogue.formula_terms()) {
        Vector values;
        for (const Example& example : examples) {
            if (example.profile.contains(term.name))
                values.push_back(example.profile.at(term.name));
        }
        if (values.empty()) continue;
        if (term.is_stat()) {
            const double mean =
                std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
            const auto whole = [&](double value) {
                return term.step * std::round(value / term.step) + 0.0;
            };
            term.usual = whole(mean);
            // A curve says little where only the odd troop lies.
            std::ranges::sort(values);
            const std::size_t odd = values.size() / 50;
            term.least = whole(values[odd]);
            term.most = whole(values[values.size() - 1 - odd]);
        }
        found.push_back(std::move(term));
    }
    return found;
}

/// A constant, and then each term's steps and their square.
Vector row_for(const FormulaProfile& profile, const std::vector<FormulaTerm>& terms) {
    Vector row{1};
    for (const FormulaTerm& term : terms) {
        const auto value = profile.find(term.name);
        const double steps = value == profile.end()
                                 ? 0
                                 : (value->second - term.usual) / (term.is_stat() ? term.step : 1);
        row.insert(row.end(), {steps, term.is_stat() ? steps * steps : 0});
    }
    return row;
}

double percent_of(double log_factor) { return 100 * std::expm1(log_factor); }
/// The formula is the one that is printed and saved.
double to_hundredths(double value) { return std::round(100 * value) / 100 + 0.0; }

/// By weighted ridge regression.
FormulaStudy fitted(const std::vector<Example>& examples, std::vector<FormulaTerm> terms) {
    const std::size_t size = 1 + 2 * terms.size();
    Vector information(size * size);
    Vector products(size);
    for (const Example& example : examples) {
        const Vector row = row_for(example.profile, terms);
        products = add_scaled(products, row, example.weight * example.log_worth);
        information = add_scaled(information, product(row, row, std::ssize(row)), example.weight);
    }
    for (std::size_t at = 1; at < size; ++at)
        information[at * (size + 1)] +=
            std::pow(at % 2 == 1 ? term_deviation : curve_deviation, -2);
    const Vector inverse = inverse_of(information);
    const Vector coefficients = product(inverse, products, 1);

    FormulaStudy study{{to_hundredths(std::exp(coefficients[0]))}};
    double squares = 0;
    for (const Example& example : examples) {
        const Vector row = row_for(example.profile, terms);
        // What the fit would have said of it, had it been left out.
        const double leverage = example.weight * dot(row, product(inverse, row, 1));
        const double miss = (example.log_worth - dot(row, coefficients)) / (1 - leverage);
        squares +=
            example.weight * miss * miss * (1 - leverage) / static_cast<double>(examples.size());
        if (example.real == nullptr) continue;
        study.troops.push_back({example.real->name, *example.real->fitted.fair,
                                std::exp(example.log_worth - miss) + example.specials});
    }
    for (std::size_t at = 1; FormulaTerm & term : terms) {
        const double slope = coefficients[at];
        const double margin = z_for() * std::sqrt(squares * inverse[at * (size + 1)]);
        if (term.is_stat())
            study.steps[term.name] = {percent_of(slope), percent_of(slope - margin),
                                      percent_of(slope + margin)};
        term.percent = to_hundredths(percent_of(slope));
        term.curve = to_hundredths(percent_of(coefficients[at + 1]));
        at += 2;
    }
    study.formula.terms = std::move(terms);
    study.made_up = std::ssize(examples) - std::ssize(study.troops);
    return study;
}

} // namespace

std::optional<double> FormulaStudy::error() const {
    if (troops.empty()) return std::nullopt;
    double squares = 0;
    for (const Troop& troop : troops) {
        squares += (std::pow(troop.unseen - troop.fair.value, 2) -
                    std::pow(troop.fair.half_width() / z_for(), 2)) /
                   std::pow(troop.fair.value, 2);
    }
    return std::sqrt(std::max(squares, 0.0) / static_cast<double>(troops.size()));
}

std::optional<FormulaStudy> study_formula(const Inputs& inputs, const std::vector<Price>& troops,
                                          int points, BattleBudget budget, Runner& runner) {
    const Count wanted =
        std::clamp(budget.pairs / pairs_for_each_profile, fewest_profiles, most_profiles);
    Valuation valuation{inputs,
                        lists_of_profiles(inputs, wanted, Generator{budget.seed}),
                        PriceVariables::Basis::troops,
                        {.points = 1.0 * points}};
    PriceScale scale;
    for (int at = 0; at < std::ssize(troops); ++at) {
        if (troops[at].fitted.fair && troops[at].fitted.fair->value > 0)
            scale.add({{{at, 1}}}, troops[at].fitted.fair->value);
    }
    if (scale.empty()) return std::nullopt;
    valuation.fit(std::move(scale), budget, runner);
    const std::vector<Example> examples = examples_from(valuation, troops);
    std::vector<FormulaTerm> terms = terms_in(*inputs.catalogue, examples);
    if (!runner.complete() || examples.size() <= 2 * terms.size()) return std::nullopt;
    return fitted(examples, std::move(terms));
}

} // namespace muster
