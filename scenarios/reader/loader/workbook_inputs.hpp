#pragma once

#include "scenarios/reader/document/node.hpp"
#include "scenarios/reader/formats/workbook.hpp"

// Which sheets of a workbook make up which input.
namespace muster {

/// A file's name, and what follows it in `my-game.xlsx#Redcoats`.
struct SheetPath {
    std::filesystem::path file;
    std::optional<std::string> sheet;

    /// A file that has the `#` in its own name is meant as it is.
    static SheetPath of(const std::filesystem::path& path);
};

/// The named sheet. Without a name it is the only sheet, or the one that is named for `table`.
CellGrid chosen_sheet(Workbook& workbook, const Place& file, const std::optional<std::string>& name,
                      const std::string& table);

/// Whether any sheet is one of a catalogue's tables.
bool has_tables(Workbook& workbook);

/// The names of the sheets that hold scenarios, but for those that start with Notes.
Names scenario_sheets(Workbook& workbook, const Place& file, InputBudget& budget);
/// The names of the sheets that have the header of a list.
Names list_sheets(Workbook& workbook, InputBudget& budget);

/// The named sheet as a scenario. Without a name it is the workbook's only one.
Node workbook_scenario(Workbook& workbook, const Place& file,
                       const std::optional<std::string>& sheet, InputBudget& budget);

/// The named sheet as a list or a scenario. Without a name it is the catalogue that the sheets
/// make, or else the only sheet.
Node workbook_document(Workbook& workbook, const Place& file,
                       const std::optional<std::string>& sheet, InputBudget& budget);

/// Lays a table that was read from a sheet under what the document itself says of it.
void add_table(Node& document, const std::string& key, Node table);

} // namespace muster
