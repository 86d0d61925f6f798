#include "scenarios/reader/sheets/header.hpp"

#include <algorithm>

namespace muster {
namespace {

bool has_cell(const GridRow& row, std::string_view id) {
    return std::ranges::any_of(row.cells,
                               [&](const GridCell& cell) { return fold(cell.text) == id; });
}

bool has_several_cells(const GridRow& row) { return row.filled() > 1; }

/// Keys across the top and their values below become a row for each key.
void turn_settings(CellGrid& grid) {
    const auto first = std::ranges::find_if(grid.rows, has_several_cells);
    if (grid.rows.end() - first != 2 || std::ranges::any_of(first->cells, &GridCell::is_number))
        return;
    static const Names game_keys{"system", "extends", "source", "description", "name"};
    const bool second_is_key = first[1].filled() == 2 && !first[1].first_filled().is_number() &&
                               !is_among(fold(first->cells.back().text), game_keys);
    if (first->filled() == 2 && second_is_key) return;
    // Two rows with a remark beside them are still upright.
    const std::size_t left = &first->first_filled() - first->cells.data();
    if (first->filled() == 3 && !first[1][left].is_number() &&
        !is_among(fold((*first)[left + 1].text), game_keys))
        return;
    const GridRow keys = first[0];
    const GridRow values = first[1];
    grid.rows.erase(first, grid.rows.end());
    for (std::size_t at = 0; at < std::max(keys.cells.size(), values.cells.size()); ++at) {
        if (!values[at].text.empty()) grid.rows.push_back({{keys[at], values[at]}});
    }
}

/// Puts a header of names, values and perhaps notes above the first row that has a value.
FoundHeader add_header(CellGrid& grid) {
    turn_settings(grid);
    const auto first = std::ranges::find_if(grid.rows, has_several_cells);
    GridRow header = first == grid.rows.end() ? GridRow{{{"name", 1, 1}}} : *first;
    const std::size_t left = &header.first_filled() - header.cells.data();
    header.cells.resize(left + 2, header.cells[left]);
    header.cells[left].text = "name";
    header.cells[left + 1] = header.cells[left];
    header.cells[left + 1].text = "value";
    const auto has_no_number_beyond = [&](const GridRow& row) {
        return !row[left + 2].is_number();
    };
    if (std::ranges::all_of(grid.rows, has_no_number_beyond)) {
        header.cells.push_back(header.cells[left]);
        header.cells.back().text = "notes";
    }
    const auto place = grid.rows.insert(first, std::move(header));
    return {static_cast<std::size_t>(place - grid.rows.begin())};
}

} // namespace

std::optional<FoundHeader> find_settings_header(CellGrid& grid, std::string_view table) {
    for (const bool with_name : {true, false}) {
        const auto found = std::ranges::find_if(grid.rows, [&](const GridRow& row) {
            return has_several_cells(row) && has_cell(row, "value") &&
                   (!with_name || has_cell(row, "name"));
        });
        if (found != grid.rows.end())
            return FoundHeader{static_cast<std::size_t>(found - grid.rows.begin())};
    }
    const auto heads_notes = [&](const GridRow& row) {
        return table != "game" && has_cell(row, "name") && has_cell(row, "notes");
    };
    if (std::ranges::none_of(grid.rows, has_several_cells) ||
        std::ranges::any_of(grid.rows, heads_notes))
        return find_header(grid, table);
    return add_header(grid);
}

} // namespace muster
