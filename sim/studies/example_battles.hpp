#pragma once

#include "sim/studies/report.hpp"

namespace muster {

/// Gives each finding a battle that shows it, and does the same for the most uneven match-ups.
void add_examples(ReportStudy& study, const Inputs& inputs, Runner& runner);

} // namespace muster
