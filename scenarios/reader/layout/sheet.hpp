#pragma once

#include "scenarios/reader/document/node.hpp"
#include "scenarios/reader/layout/header.hpp"

namespace muster {

/// A header, and the rows that stand under it.
struct SheetBlock {
    GridRow header;
    std::vector<ColumnHeading> headings;
    std::vector<GridRow> rows;
};

/// A grid, sorted into its blocks.
struct Sheet {
    Place place;
    std::string table;
    char separator = 0; ///< 0 in a workbook
    std::vector<GridRow> titles;
    std::vector<SheetBlock> blocks;
    std::vector<Remark> remarks;
    /// It is one upright block of a CSV file, so format 1 may already have given it a meaning.
    bool plain = false;
    Names footnotes; ///< those that have been skipped

    Place place_of(const GridCell& cell) const { return place.at(cell.line, cell.column); }
    void note_skipped(const GridRow& row, const std::string& why);
};

/// Refuses a grid that has no header, or that could be read in two ways.
Sheet lay_out(CellGrid grid, const std::optional<FoundHeader>& header, const std::string& table);

} // namespace muster
