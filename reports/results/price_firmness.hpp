#pragma once

#include "reports/page.hpp"
#include "sim/studies/price.hpp"

// Whether prices stay the same under other conditions.
namespace muster::report {

/// Adds columns to a grid that has a row for each of the prices, if other conditions were tried.
void add_firmness_columns(Grid& grid, const PriceStudy& study, const std::vector<Price>& prices);
/// What those columns mean.
std::string firmness_note(const PriceStudy& study);
/// The answer for `commanders`, `scenarios` and `other`, each null if it was not tried.
Record firmness_data(const Price& price);

} // namespace muster::report
