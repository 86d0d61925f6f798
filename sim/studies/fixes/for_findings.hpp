#pragma once

#include "sim/studies/report.hpp"

namespace muster {

/// Searches for a change that mends the finding, and plays the best again on fresh seeds. A score
/// must measure the finding. `battles` are those of one match-up of the report.
Fix fix_for(const Finding& finding, const ReportStudy& study, const Inputs& inputs, Count battles,
            Runner& runner);

} // namespace muster
