#pragma once

#include "reports/files/workbook_writer.hpp"
#include "reports/page.hpp"
#include "scenarios/reader/schema/points_formula.hpp"

// A points formula, for a designer to use.
namespace muster::report {

/// How to use it, and its factors.
void add_formula(Page& page, const PointsFormula& formula);

/// A sheet that prices the profile which is typed into it. Muster skips it when it reads a
/// workbook.
OutputSheet formula_sheet(const PointsFormula& formula);

} // namespace muster::report
