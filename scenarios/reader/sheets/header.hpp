#pragma once

#include "scenarios/reader/formats/grid.hpp"
#include "scenarios/reader/sheets/columns.hpp"

// Finding a sheet's header, and with it a CSV file's separator.
namespace muster {

/// The text's cells, under the separator that gives the table its fullest header.
CellGrid csv_grid(std::string_view text, const Place& file, std::string_view table);

struct FoundHeader {
    std::size_t row = 0;
    bool sideways = false; ///< the grid was turned, to find it
    bool sure = false;     ///< it has a key column, or two headings that are known
};

/// Turns the grid if its headings run down the first column.
std::optional<FoundHeader> find_header(CellGrid& grid, std::string_view table);

/// The same for a sheet of keys and values, such as `rules`. One that has no header is given one.
std::optional<FoundHeader> find_settings_header(CellGrid& grid, std::string_view table);

/// Whether the row is plainly headings, with one for the column of names.
bool is_header(const GridRow& row, std::string_view table);

/// A row looks like data if it is as full as the header, or if it has a name under a key's column
/// beside a number that is too small to be a year, or a list's points.
bool looks_like_data(const GridRow& row, const GridRow& header, std::string_view table);

/// What each of the header's cells names.
std::vector<ColumnHeading> read_headings(const GridRow& header, std::string_view table);

} // namespace muster
