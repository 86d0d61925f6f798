#pragma once

#include "scenarios/reader/formats/grid.hpp"

#include <map>

namespace muster::test {

/// An .xlsx file, from each sheet's name and its cells as CSV. What looks like a number is one.
std::string workbook_of(const std::vector<std::pair<std::string, std::string>>& sheets);

/// A workbook's sheets, by name.
std::map<std::string, CellGrid> sheets_in(const std::string& file);

/// The filled cells of a workbook's first sheet, as `A1 text` with a comma between them. A `|`
/// parts a cell's lines, and its fault follows it, as in `B2 6 (struck)`.
std::string cells_in(const std::string& bytes);

/// One part of a zip file.
std::string part_of(const std::string& file, const std::string& part);

/// All that `check` says of a list or a catalogue, apart from where it was written.
std::string meaning_of(const Names& arguments);

/// The warnings or the notes that `check` gives for its first file, one to a line.
std::string remarks_of(const Names& arguments, const std::string& kind);

} // namespace muster::test
