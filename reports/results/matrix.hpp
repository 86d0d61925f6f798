#pragma once

#include "reports/results/standings.hpp"
#include "sim/studies/matrix.hpp"

namespace muster::report {

Page page_of(const MatrixStudy& study);

/// The inputs' lists, under names that differ.
Names list_names(const Inputs& inputs);
/// Each list's rated score in each scenario. The study must have several.
Grid scenarios_grid(const MatrixStudy& study);
Record matrix_data(const MatrixStudy& study);

} // namespace muster::report
