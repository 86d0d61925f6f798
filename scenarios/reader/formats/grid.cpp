#include "scenarios/reader/formats/grid.hpp"

#include "scenarios/reader/formats/cell.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace muster {
namespace {

std::shared_ptr<const Names> lines_of_cell(std::string_view written) {
    constexpr std::string_view breaks = "\n\r\v";
    if (written.find_first_of(breaks) == std::string_view::npos) return nullptr;
    Names lines = pieces_between(written, breaks);
    return lines.size() > 1 ? std::make_shared<const Names>(std::move(lines)) : nullptr;
}

std::int64_t line_of_grid_row(const GridRow& row) { return row.cells.back().line; }

} // namespace

bool GridCell::is_number() const { return number_in(text).value.has_value(); }

const GridCell& GridRow::operator[](std::size_t at) const {
    static const GridCell blank;
    return at < cells.size() ? cells[at] : blank;
}

std::size_t GridRow::left() const {
    return std::ranges::find_if(cells, &GridCell::is_filled) - cells.begin();
}

int GridRow::filled() const {
    return static_cast<int>(std::ranges::count_if(cells, &GridCell::is_filled));
}

int GridRow::count(const Names& ids) const {
    constexpr std::size_t longest = 200; // folding a longer text would only take time
    int found = 0;
    for (const GridCell& cell : cells)
        found += cell.text.size() <= longest && is_among(fold(cell.text), ids) ? 1 : 0;
    return found;
}

std::string GridRow::text() const {
    Names texts = transformed(cells, &GridCell::text);
    std::erase(texts, "");
    return joined(texts, ", ");
}

void CellGrid::add(std::int64_t line, std::int64_t column, std::string_view written,
                   GridCell::Fault cell_fault) {
    std::string text = clean(written);
    if (text.empty() || fault) return;
    const auto row =
        static_cast<int>(std::min<std::int64_t>(line, std::numeric_limits<int>::max()));
    const auto refuse = [&](Problem::Kind kind, const std::string& cause) {
        fault = Problem{kind, place.at(row), "", cause};
    };
    if (std::cmp_greater(column, max_columns))
        return refuse(Problem::Kind::over_limit,
                      "a row has more than " + std::to_string(max_columns) + " columns");
    const int last_row = rows.empty() ? 0 : rows.back().cells.back().line;
    const bool same_row = row == last_row && !rows.empty();
    const std::size_t before = same_row ? rows.back().cells.size() : 0;
    if (row < std::max(last_row, 1) || std::cmp_less_equal(column, before))
        return refuse(Problem::Kind::malformed_file,
                      "the sheet is damaged: its cells are out of order");
    cells_ += column - before;
    if (cells_ > max_cells || (!same_row && rows.size() == max_rows))
        return refuse(Problem::Kind::over_limit,
                      "a sheet may have 20,000 rows and 1,000,000 cells at most");
    std::vector<GridCell>& cells = (same_row ? rows.back() : rows.emplace_back()).cells;
    cells.resize(column);
    cells.back() = {std::move(text), row, static_cast<std::int16_t>(column), cell_fault,
                    lines_of_cell(written)};
}

void CellGrid::clear_covered(const MergedCells& merged,
                             const std::function<void(std::size_t)>& spend) {
    auto row = std::ranges::lower_bound(rows, merged.top, {}, line_of_grid_row);
    while (row != rows.end() && line_of_grid_row(*row) <= merged.bottom) {
        std::vector<GridCell>& cells = row->cells;
        const std::int64_t first = merged.left + (line_of_grid_row(*row) == merged.top ? 1 : 0);
        const std::int64_t last = std::min<std::int64_t>(merged.right, std::ssize(cells));
        spend(1 + std::max<std::int64_t>(last - first, 0));
        for (std::int64_t column = first; column <= last; ++column) cells[column - 1] = {};
        while (!cells.empty() && cells.back().text.empty()) cells.pop_back();
        row = cells.empty() ? rows.erase(row) : row + 1;
    }
}

void CellGrid::merge(const MergedCells& merged, const std::function<void(std::size_t)>& spend) {
    if (merged.left < 1) return;
    clear_covered(merged, spend);
    auto row = std::ranges::lower_bound(rows, merged.top, {}, line_of_grid_row);
    if (row == rows.end() || line_of_grid_row(*row) != merged.top) return;
    const GridCell value = (*row)[merged.left - 1];
    if (value.text.empty()) return;
    spend(value.text.size());
    const std::int64_t right =
        std::min<std::int64_t>(amount_in(value.text) ? merged.right : merged.left, max_columns);
    for (; row != rows.end() && line_of_grid_row(*row) <= merged.bottom && right >= merged.left;
         ++row) {
        const int line = row->cells.back().line;
        spend(static_cast<std::size_t>(right));
        row->cells.resize(std::max<std::size_t>(row->cells.size(), right));
        for (std::int64_t column = merged.left; column <= right; ++column) {
            spend(value.text.size());
            row->cells[column - 1] = {value.text, line, static_cast<std::int16_t>(column),
                                      value.fault, value.lines};
        }
    }
}

void CellGrid::throw_if_faulty() const {
    if (fault) throw InputError(std::vector{*fault});
}

void CellGrid::throw_if_faulty(const GridCell& cell) const {
    if (cell.fault != GridCell::Fault::none) throw InputError(place_of(cell), fault_text(cell));
}

std::string fault_text(const GridCell& cell) {
    switch (cell.fault) {
    case GridCell::Fault::unsaved_formula:
        return "the formula " + in_quotes(cell.text) +
               " has no saved value. Open the workbook in a spreadsheet program, recalculate it "
               "and save it";
    case GridCell::Fault::error:
        return "this cell holds the error " + in_quotes(cell.text) + ". Mend its formula";
    case GridCell::Fault::struck_through:
        return in_quotes(cell.text) +
               " is struck through, so it may be meant or not: delete the row, or restore it";
    case GridCell::Fault::hidden_row:
        return in_quotes(cell.text) +
               " is in a hidden row, so it may be meant or not: delete the row, or restore it";
    default:
        return "this cell holds a date or a time, which is what a spreadsheet makes of 1/2, 3-4 "
               "or 2:1. Format the cell as a number or as text, and type the value again";
    }
}

} // namespace muster
