#pragma once

#include "scenarios/reader/document/input_budget.hpp"
#include "scenarios/reader/sheets/sheet.hpp"

namespace muster {

/// A cell as its key's reader expects it: `8x` is 8, `31 pts` is 31, and a roll of `5+` is 5.
std::string plain_spelling(const std::string& text, const std::string& key);

/// False if another column has taken the place, as `range` would take that of `range.1`.
bool put_cell(Node& record, const Names& path, Node cell);

/// A list with a table for each row, and the sheet's remarks. A column such as `march.quick` or
/// `range.2` names a key within a key, and a blank cell is left out, so that it inherits.
Node read_records(Sheet& sheet, Problems& problems, InputBudget& budget);

/// Adds one block's rows to such a list.
void read_block(Sheet& sheet, SheetBlock& block, Node& records, Problems& problems,
                InputBudget& budget);

/// The rows of a sheet that is neither a list nor a catalogue's table.
Node read_rows(CellGrid grid, const std::string& table, InputBudget& budget);

} // namespace muster
