#pragma once

#include "scenarios/reader/document/input_budget.hpp"
#include "scenarios/reader/document/node.hpp"
#include "scenarios/reader/formats/grid.hpp"

// A list's document, from a sheet or from plain text. `resolve_list` finishes it.
namespace muster {

/// From a workbook's sheet.
Node read_list_sheet(CellGrid grid, InputBudget& budget);

/// From a CSV or text file.
Node read_list_file(std::string_view text, const Place& file, InputBudget& budget);

} // namespace muster
