#pragma once

#include "sim/studies/report.hpp"

namespace muster {

/// Searches for a change that mends each finding about the lists or a scenario, and tries it on the
/// whole field. It then tries those that help, and the suggested prices, together.
void add_fixes(ReportStudy& study, const Inputs& inputs, Runner& runner);

} // namespace muster
