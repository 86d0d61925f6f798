#pragma once

#include "reports/results/standings.hpp"
#include "sim/studies/compare.hpp"

namespace muster::report {

Page page_of(const CompareStudy& study);

/// Which troop is best for its points, and which worst.
std::string value_sentence(const CompareStudy& study);
/// How many of each troop equal ten of the first, at each size.
Grid equivalents_grid(const CompareStudy& study);
Record compare_data(const CompareStudy& study);

} // namespace muster::report
