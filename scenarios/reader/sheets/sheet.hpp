#pragma once

#include "scenarios/reader/document/node.hpp"
#include "scenarios/reader/sheets/header.hpp"
#include "scenarios/reader/sheets/lengths.hpp"

namespace muster {

/// A header, and the rows that stand under it.
struct SheetBlock {
    GridRow header;
    std::vector<ColumnHeading> headings;
    std::vector<GridRow> rows;

    /// The number of headings, if none has that key.
    std::size_t column_of(std::string_view key) const;
    bool has_column(std::string_view key) const { return column_of(key) < headings.size(); }
};

/// A grid, sorted into its blocks.
struct Sheet {
    Place place;
    std::string table;
    char separator = 0; ///< 0 in a workbook
    std::vector<GridRow> titles;
    std::vector<SheetBlock> blocks;
    std::vector<Remark> remarks;
    bool has_footnotes = false;
    std::vector<UnitStatement> units; ///< what its name, titles, remarks and footnotes say

    Place place_of(const GridCell& cell) const { return place.at(cell.line, cell.column); }
    void note_skipped(const GridRow& row, const std::string& why);
};

/// A note that a row was skipped, or a refusal if its text seems to hold a value: "Bow, 5 pts".
Remark skipped_row(const Place& place, const std::string& text, std::string_view table,
                   const std::string& why);

/// Refuses a grid that has no header, or that could be read in two ways.
Sheet sheet_of(CellGrid grid, const std::optional<FoundHeader>& header, const std::string& table);

} // namespace muster
