#pragma once

#include "scenarios/reader/document/problems.hpp"

#include <optional>

namespace muster {

/// A filled cell of a sheet, or a blank one if it has no text.
struct GridCell {
    /// Why a workbook's cell has no value to read. It matters only if the cell is used.
    enum class Fault : std::uint8_t {
        none,
        unsaved_formula,
        error,
        date,
        struck_through, ///< in whole or in part
        hidden_row,     ///< hidden, filtered out, collapsed or of no height
    };

    std::string text; ///< cleaned, so on one line
    int line = 0;
    std::int16_t column = 0; ///< from 1
    Fault fault = Fault::none;
    /// The cleaned lines that are not empty, if there are several. Otherwise null.
    std::shared_ptr<const Names> lines;

    bool is_number() const;
    bool is_filled() const { return !text.empty(); }
};

struct GridRow {
    std::vector<GridCell> cells; ///< up to the last that is filled
    std::size_t width = 0;       ///< in a CSV file, with the blank cells after that

    /// A blank cell, if the row ends before that column.
    const GridCell& operator[](std::size_t at) const;
    /// The place of the first cell that is filled.
    std::size_t left() const;
    const GridCell& first_filled() const { return (*this)[left()]; }
    int filled() const;
    bool has_several_cells() const { return filled() > 1; }
    /// The cells whose folded text is one of these.
    int count(const Names& ids) const;
    /// The filled cells, with a comma between them.
    std::string text() const;
};

/// Ends included, and counted from 1.
struct MergedCells {
    std::int64_t top = 0;
    std::int64_t left = 0;
    std::int64_t bottom = 0;
    std::int64_t right = 0;
};

/// The cells of a CSV file or of a workbook's sheet, without the empty rows.
struct CellGrid {
    static constexpr std::size_t max_rows = 20'000;
    static constexpr std::size_t max_columns = 256;
    /// Blank cells count, up to the last filled one of their row.
    static constexpr std::size_t max_cells = 1'000'000;

    Place place;
    std::vector<GridRow> rows;
    char separator = 0;           ///< of a CSV file
    std::optional<Problem> fault; ///< the first reason why the whole of it cannot be read

    Place place_of(const GridCell& cell) const { return place.at(cell.line, cell.column); }
    /// Adds a cell after all the others, unless it is blank or the grid has a fault. Its text is
    /// given as it was written.
    void add(std::int64_t line, std::int64_t column, std::string_view written,
             GridCell::Fault cell_fault = GridCell::Fault::none);
    /// Gives a merged cell's value to the other rows that it spans, and a number to the other
    /// columns too. What it covers is dropped, and a row that has nothing else stays empty. `spend`
    /// is told the size of each copy.
    void merge(const MergedCells& merged, const std::function<void(std::size_t)>& spend);
    void throw_if_faulty() const;
    void throw_if_faulty(const GridCell& cell) const;

private:
    void clear_covered(const MergedCells& merged, const std::function<void(std::size_t)>& spend);

    std::size_t cells_ = 0;
};

/// What is wrong with a cell that has a fault, and how to mend it.
std::string fault_text(const GridCell& cell);

} // namespace muster
