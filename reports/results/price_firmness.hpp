#pragma once

#include "reports/page.hpp"
#include "sim/studies/price.hpp"

// Whether prices stay the same under other conditions.
namespace muster::report {

/// Adds a verdict for each kind of condition that was tried.
void add_firmness_columns(Grid& grid, const PriceStudy& study, const std::vector<Price>& prices);
/// For each of those kinds, the fair prices under each of its conditions.
std::vector<Grid> firmness_grids(const PriceStudy& study, const std::vector<Price>& prices,
                                 const std::string& noun);
/// What those columns mean.
std::string firmness_note(const PriceStudy& study);
/// The answer for `commanders`, `scenarios` and `other`, each null if it was not tried.
Record firmness_data(const Price& price);

} // namespace muster::report
