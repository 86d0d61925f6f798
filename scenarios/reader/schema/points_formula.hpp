#pragma once

#include "scenarios/reader/schema/fields.hpp"

#include <map>

// A price for a troop that nobody has played: a base, times a factor for each of its stats and
// traits, plus the points of its specials.
namespace muster {

constexpr const char* formula_table = "fitted_formula";

/// A troop's value for each stat that applies to it, and 1 for each of its traits, by their names.
using FormulaProfile = std::map<std::string, double>;

/// A stat, or a trait such as a weapon, which a troop has or lacks.
struct FormulaTerm {
    std::string name; ///< folded
    std::string label;
    double step = 0; ///< of a stat. A trait has none

    double percent = 0; ///< what a trait adds, or a step from the usual value
    double curve = 0;   ///< in percent, for the square of the steps
    double usual = 0;
    double least = 0; ///< of the values that it was fitted to
    double most = 0;

    bool is_stat() const { return step > 0; }
    double factor(double value) const;
};

struct PointsFormula {
    double base = 0;
    std::vector<FormulaTerm> terms;

    /// Nothing, if the profile has a stat or a trait that the formula lacks.
    std::optional<double> price(const FormulaProfile& profile) const;
    /// As a catalogue has it.
    Node table() const;
};

/// `known` are the terms that the catalogue can have. Any other is left out, since a catalogue
/// may have removed a weapon that the one which it extends has in its formula.
std::optional<PointsFormula> read_formula(const Value& table, std::vector<FormulaTerm> known);

} // namespace muster
