#pragma once

#include "reports/page.hpp"
#include "sim/studies/sweep.hpp"

namespace muster::report {

Page page_of(const SweepStudy& study);

/// The baseline, and the variant that moves it furthest.
std::string sweep_sentence(const SweepStudy& study);
Grid variants_grid(const SweepStudy& study);
Record sweep_data(const SweepStudy& study);

} // namespace muster::report
