#include "scenarios/reader/schema/points_formula.hpp"

#include <cmath>

namespace muster {
namespace {

constexpr const char* base_entry = "base";
constexpr Limits percent_limits{-99.9, 100'000};
constexpr Limits stat_limits{-10'000, 10'000};

void read_term(FormulaTerm& term, Fields& fields) {
    const auto read = [&](const char* key, const char* meaning, Limits limits) {
        return fields.key(key, meaning).real(limits).value_or(0);
    };
    term.percent =
        read("percent", "What a trait adds to the price, or one step of a stat.", percent_limits);
    term.curve = read("curve", "What is added besides, in percent, for the square of the steps.",
                      percent_limits);
    term.usual = read("usual", "The value of a stat that adds nothing.", stat_limits);
    term.least = read("least", "The lowest value that the formula was fitted to.", stat_limits);
    term.most = read("most", "The highest value that the formula was fitted to.", stat_limits);
}

} // namespace

double FormulaTerm::factor(double value) const {
    const double steps = is_stat() ? (value - usual) / step : value;
    return std::pow(1 + percent / 100, steps) * std::pow(1 + curve / 100, steps * steps);
}

std::optional<double> PointsFormula::price(const FormulaProfile& profile) const {
    double points = base;
    for (const auto& [name, value] : profile) {
        const auto term = std::ranges::find(terms, name, &FormulaTerm::name);
        if (term == terms.end()) return std::nullopt;
        points *= term->factor(value);
    }
    return points;
}

Node PointsFormula::table() const {
    Node all = Node::table();
    all.add(base_entry, Node::table()).add("points", Node::of_number(base));
    for (const FormulaTerm& term : terms) {
        Node& entry = all.add(replaced(term.name, "_", "-"), Node::table());
        entry.add("percent", Node::of_number(term.percent));
        if (!term.is_stat()) continue;
        for (const auto& [key, value] : {std::pair{"curve", term.curve},
                                         {"usual", term.usual},
                                         {"least", term.least},
                                         {"most", term.most}})
            entry.add(key, Node::of_number(value));
    }
    return all;
}

std::optional<PointsFormula> read_formula(const Value& table, std::vector<FormulaTerm> known) {
    PointsFormula formula;
    for (const Value& entry : table.entries()) {
        if (entry.is_cleared()) continue;
        Fields fields{entry};
        const std::string name = fold(entry.key());
        const auto term = std::ranges::find(known, name, &FormulaTerm::name);
        if (name == base_entry) {
            formula.base = fields.key("points", "The price of a troop whose factors are all 1.")
                               .required()
                               .real({0.01, 1e6})
                               .value_or(1);
        } else if (term != known.end()) {
            read_term(formula.terms.emplace_back(*term), fields);
        } else {
            FormulaTerm unused;
            read_term(unused, fields);
            if (!entry.node()->inherited)
                entry.warn(entry.name() +
                           " is no stat or trait of this catalogue, so it has no effect");
        }
        fields.finish();
    }
    if (formula.base == 0 && !formula.terms.empty())
        table.refuse(table.name() + " needs a base, with its points");
    return formula.base > 0 ? std::optional{formula} : std::nullopt;
}

} // namespace muster
