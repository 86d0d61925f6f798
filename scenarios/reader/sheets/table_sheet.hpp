#pragma once

#include "scenarios/reader/document/input_budget.hpp"
#include "scenarios/reader/document/node.hpp"
#include "scenarios/reader/formats/grid.hpp"

namespace muster {

/// A catalogue's table, with the sheet's remarks: an entry for each row's name. With a `value`
/// column, each entry is that one value, which suits `rules` and `elite`. The table `limits` gives
/// the factions that its rows name, each with its limits.
Node read_table(CellGrid grid, const std::string& table, InputBudget& budget);

} // namespace muster
