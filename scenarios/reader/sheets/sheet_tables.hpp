#pragma once

#include "scenarios/reader/formats/grid.hpp"
#include "scenarios/reader/sheets/columns.hpp"

// Which of a catalogue's tables a workbook's sheet is, when it is not called by a table's own name.
namespace muster {

/// The table that the name has among words such as House or Stats: "House Rules", or "Units".
const TableInfo* table_meant_by(const std::string& name);

/// Whether it has a column that only a list has, or names each row's troop and sets no number.
bool has_header_of_list(const CellGrid& grid);

/// Whether the sheet has a name column and another of the table's, or some of its keys and values.
/// A list has no table's headings.
bool has_headings_of(const CellGrid& grid, const TableInfo& table);

} // namespace muster
