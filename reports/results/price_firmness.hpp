#pragma once

#include "reports/page.hpp"
#include "sim/studies/price.hpp"

// Whether prices stay the same under other conditions.
namespace muster::report {

/// For each kind of condition that was tried, the verdicts and the fair prices under each
/// condition.
std::vector<Grid> firmness_grids(const PriceStudy& study, const std::vector<Price>& prices,
                                 const std::string& noun);
/// What those verdicts mean.
std::string firmness_note(const PriceStudy& study);
/// The answer for `commanders`, `scenarios` and `other`, each null if it was not tried.
Record firmness_data(const Price& price);

} // namespace muster::report
