#pragma once

#include "sim/studies/price.hpp"

namespace muster {

/// Prices some hundreds of made-up troops in random lists, and fits a formula to them and to the
/// fair prices of the catalogue's own. Those are given in its order, and set the scale. Nothing, if
/// the battles price too few.
std::optional<FormulaStudy> study_formula(const Inputs& inputs, const std::vector<Price>& troops,
                                          int points, BattleBudget budget, Runner& runner);

} // namespace muster
