#pragma once

#include "sim/studies/report.hpp"

namespace muster {

/// Searches for a change that mends the finding, and plays the best again on fresh seeds. Nothing
/// for a finding that no score measures. `battles` are those of one match-up of the report.
std::optional<Remedy> find_remedy(const Finding& finding, const ReportStudy& study,
                                  const Inputs& inputs, Count battles, Runner& runner);

} // namespace muster
