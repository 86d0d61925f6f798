#pragma once

#include "reports/files/workbook_writer.hpp"
#include "scenarios/reader/document/node.hpp"

// An input's tables as the sheets that would be read as them.
namespace muster {

/// An entry's values, each under the key of its column, such as `range.1`.
Record entry_cells(const Node& entry, const std::string& table);
/// The columns that the rows use, in the order of the known ones.
Names column_keys(const std::vector<Record>& rows, const std::string& table);
/// Each row's values, in the order of the keys. One under any other key is left out.
std::vector<DataList> rows_under(const Names& keys, const std::vector<Record>& rows);
OutputSheet::Column column_for(const std::string& key, const std::string& table);

/// A row for each entry, or for each line if the table is a list's. Its columns are those in use.
OutputSheet entries_sheet(const std::string& table, const Node& entries);

/// The header of a sheet of keys and values, with no rows yet.
OutputSheet settings_sheet(const std::string& table);
/// A row for each key of a table such as `elite`, with what it means.
OutputSheet settings_sheet(const std::string& table, const Node& settings);

/// The nearest name that a workbook allows, and that a request can give. It starts with `kind` if a
/// catalogue would take it for its own.
std::string sheet_name_for(std::string name, const std::string& kind);

/// The list's lines, under the keys that hold it to a faction or a limit.
OutputSheet list_sheet(const Node& list);

/// The number that the text spells, or else the text.
Data number_or_text(const std::string& text, bool continental = false);

} // namespace muster
