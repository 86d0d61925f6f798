#include "scenarios/reader/sheets/header.hpp"

#include "scenarios/reader/document/node.hpp"
#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/formats/csv.hpp"
#include "scenarios/reader/sheets/markup.hpp"

#include <algorithm>
#include <span>

namespace muster {
namespace {

/// A header under aliases is looked for only so far down.
constexpr std::size_t most_cells_above_header = 2000;

bool is_key_column(const GridCell& cell, const Names& keys) {
    constexpr std::size_t shortest = 3;
    constexpr std::size_t longest = 40; // with room for letters of full width
    return cell.text.size() >= shortest && cell.text.size() <= longest &&
           is_among(fold(cell.text), keys);
}

Names keys_and_aliases(std::string_view table) {
    Names keys = key_columns(table);
    std::ranges::transform(key_aliases(table), std::back_inserter(keys), fold);
    if (table == list_table) keys.insert(keys.end(), {"troop_type", "unit_type"});
    return keys;
}

bool has_key_column(const GridRow& row, const Names& keys) {
    return std::ranges::any_of(row.cells,
                               [&](const GridCell& cell) { return is_key_column(cell, keys); });
}

/// A title such as "Race, Orc" also has a key's name, but a fuller row soon follows it.
std::optional<std::size_t> row_with_key_column(std::span<const GridRow> rows, const Names& keys) {
    constexpr std::size_t most_title_rows = 10;
    std::optional<std::size_t> found;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (found && (rows[*found].filled() > 2 || row > *found + most_title_rows)) break;
        if (!has_key_column(rows[row], keys)) continue;
        if (!found || rows[row].filled() > rows[*found].filled()) found = row;
    }
    return found;
}

int known_headings(const GridRow& row, std::string_view table) {
    const Names keys = keys_and_aliases(table);
    return static_cast<int>(std::ranges::count_if(row.cells, [&](const GridCell& cell) {
        return !cell.text.empty() &&
               (is_key_column(cell, keys) || read_column_heading(cell.text, table).info != nullptr);
    }));
}

/// It has a column of names, and more than half of its cells are known headings.
bool is_mostly_headings(const GridRow& row, std::string_view table) {
    return has_key_column(row, keys_and_aliases(table)) &&
           2 * known_headings(row, table) > std::max(row.filled(), 2);
}

std::span<const GridRow> top_rows(const CellGrid& grid) {
    std::size_t rows = 0;
    for (std::size_t cells = 0; rows < grid.rows.size() && cells < most_cells_above_header; ++rows)
        cells += grid.rows[rows].cells.size();
    return std::span{grid.rows}.first(rows);
}

/// The first row that has a column of names and another known heading.
std::optional<std::size_t> row_with_known_headings(const CellGrid& grid, std::string_view table) {
    const Names keys = keys_and_aliases(table);
    const std::span<const GridRow> rows = top_rows(grid);
    const auto found = std::ranges::find_if(rows, [&](const GridRow& row) {
        return has_key_column(row, keys) && known_headings(row, table) > 1;
    });
    return found == rows.end() ? std::nullopt : std::optional<std::size_t>{found - rows.begin()};
}

/// The grid with its rows as columns, but for its titles, which stay on top. Nothing, unless its
/// first column then makes a header.
std::optional<CellGrid> turned(const CellGrid& grid, std::string_view table) {
    if (grid.rows.size() > CellGrid::max_columns) return std::nullopt;
    auto first = std::ranges::find_if(grid.rows, &GridRow::has_several_cells);
    if (first == grid.rows.end()) return std::nullopt;
    const auto left_of = [](const GridRow& row) { return row.first_filled().column - 1; };
    const int left = left_of(*std::ranges::min_element(first, grid.rows.end(), {}, left_of));
    // One name under a blank corner is alone in its row.
    if (first != grid.rows.begin() && left_of(first[-1]) > left) --first;
    CellGrid result;
    result.place = grid.place;
    result.separator = grid.separator;
    result.rows.assign(grid.rows.begin(), first);
    const std::size_t titles = result.rows.size();
    for (std::size_t at = 0; const GridRow& row : std::span{first, grid.rows.end()}) {
        for (const GridCell& cell : row.cells) {
            if (cell.text.empty()) continue;
            const std::size_t place = titles + (cell.column - 1 - left);
            result.rows.resize(std::max(result.rows.size(), place + 1));
            result.rows[place].cells.resize(at);
            result.rows[place].cells.push_back(cell);
        }
        ++at;
    }
    GridRow& header = result.rows[titles];
    if (!has_key_column(header, keys_and_aliases(table)) &&
        read_column_heading(header[0].text, table).info == nullptr) {
        // In a list, a corner that is no heading may be a unit.
        if (table == list_table && !header[0].text.empty()) return std::nullopt;
        header.cells[0] = {key_columns(table).front(), first->first_filled().line,
                           static_cast<std::int16_t>(left + 1)};
    }
    if (!is_mostly_headings(header, table)) return std::nullopt;
    std::erase_if(result.rows, [](const GridRow& row) {
        return row.cells.empty() || fold(row[0].text) == "notes";
    });
    return result;
}

void remove_emphasis(CellGrid& grid) {
    for (GridRow& row : grid.rows) {
        for (GridCell& cell : row.cells) {
            std::string plain =
                cell.text.size() <= max_name_bytes ? without_emphasis(cell.text) : "";
            if (!plain.empty()) cell.text = std::move(plain);
        }
    }
}

/// The more that is known of a grid's headings, the likelier its separator is the right one.
std::array<int, 3> rank_of(const CellGrid& grid, std::string_view table, bool by_key_column) {
    const auto row =
        by_key_column ? row_with_key_column(grid.rows, key_columns(table)) : std::nullopt;
    if (row) return {grid.rows[*row].filled(), 0, 0};
    std::array<int, 3> rank{};
    for (const GridRow& each : top_rows(grid)) {
        rank[1] += known_headings(each, table);
        rank[2] += each.filled();
    }
    return rank;
}

/// Keys across the top and their values below become a row for each key.
void turn_settings(CellGrid& grid) {
    const auto first = std::ranges::find_if(grid.rows, &GridRow::has_several_cells);
    if (grid.rows.end() - first != 2 || std::ranges::any_of(first->cells, &GridCell::is_number))
        return;
    static const Names game_keys{"system", "extends", "source", "description", "name"};
    const bool second_is_key = first[1].filled() == 2 && !first[1].first_filled().is_number() &&
                               !is_among(fold(first->cells.back().text), game_keys);
    if (first->filled() == 2 && second_is_key) return;
    // Two rows with a remark beside them are still upright.
    const std::size_t left = first->left();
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
    const auto first = std::ranges::find_if(grid.rows, &GridRow::has_several_cells);
    GridRow header = first == grid.rows.end() ? GridRow{{{"name", 1, 1}}} : *first;
    const std::size_t left = header.left();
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

CellGrid csv_grid(std::string_view text, const Place& file, std::string_view table) {
    if (const std::optional<char> stated = take_separator(text))
        return read_csv(text, file, *stated);
    CellGrid best;
    std::array<int, 3> best_rank{-1};
    for (const char separator : {',', ';', '\t', '|'}) {
        const bool pipes = separator == '|';
        if (pipes && best_rank[0] > 0) break;
        if (separator != ',' && text.find(separator) == std::string_view::npos) continue;
        CellGrid grid = read_csv(text, file, separator);
        if (pipes) remove_emphasis(grid);
        const std::array<int, 3> rank = rank_of(grid, table, !pipes);
        if (rank <= best_rank) continue;
        best = std::move(grid);
        best_rank = rank;
    }
    return best;
}

std::optional<FoundHeader> find_header(CellGrid& grid, std::string_view table) {
    const std::optional<std::size_t> keyed = row_with_key_column(grid.rows, key_columns(table));
    const std::optional<std::size_t> known = row_with_known_headings(grid, table);
    if (keyed &&
        std::ranges::none_of(std::span{grid.rows}.subspan(*keyed + 1), &GridRow::has_several_cells))
        return FoundHeader{*keyed, false, true};
    std::optional<std::size_t> upright = known;
    if (keyed && known_headings(grid.rows[*keyed], table) > 1) {
        const auto is_data = [&](const GridRow& row) {
            return looks_like_data(row, grid.rows[*keyed], table);
        };
        const bool later_block = known && *known < *keyed &&
                                 std::ranges::any_of(std::span{grid.rows}.first(*keyed), is_data);
        if (!later_block) upright = keyed;
    }
    // Entries' names, and then Notes, may be the top of a table that runs sideways.
    const auto may_name_entries = [&](const GridRow& row) {
        return row.filled() > 2 && known_headings(row, table) == 2 &&
               fold(row.cells.back().text) == "notes";
    };
    if (!grid.fault && (!upright || may_name_entries(grid.rows[*upright]))) {
        std::optional<CellGrid> other = turned(grid, table);
        if (const auto row = other ? row_with_known_headings(*other, table) : std::nullopt) {
            grid = std::move(*other);
            return FoundHeader{*row, true, true};
        }
    }
    if (upright || keyed) return FoundHeader{upright ? *upright : *keyed, false, true};
    const std::optional<std::size_t> aliased =
        row_with_key_column(top_rows(grid), keys_and_aliases(table));
    return aliased ? std::optional{FoundHeader{*aliased}} : std::nullopt;
}

std::optional<FoundHeader> find_settings_header(CellGrid& grid, std::string_view table) {
    for (const bool with_name : {true, false}) {
        const auto found = std::ranges::find_if(grid.rows, [&](const GridRow& row) {
            return row.has_several_cells() && row.count({"value"}) > 0 &&
                   (!with_name || row.count({"name"}) > 0);
        });
        if (found != grid.rows.end())
            return FoundHeader{static_cast<std::size_t>(found - grid.rows.begin())};
    }
    const auto heads_notes = [&](const GridRow& row) {
        return table != "game" && row.count({"name"}) > 0 && row.count({"notes"}) > 0;
    };
    if (std::ranges::none_of(grid.rows, &GridRow::has_several_cells) ||
        std::ranges::any_of(grid.rows, heads_notes))
        return find_header(grid, table);
    return add_header(grid);
}

bool is_header(const GridRow& row, std::string_view table) {
    // In a sheet of keys and values, "Name | Weapons" is a row like any other.
    if (is_settings_table(table) && !has_key_column(row, {"value"})) return false;
    return row.filled() > 1 && std::ranges::none_of(row.cells, &GridCell::is_number) &&
           is_mostly_headings(row, table);
}

bool looks_like_data(const GridRow& row, const GridRow& header, std::string_view table) {
    const Names keys =
        has_key_column(header, key_columns(table)) ? key_columns(table) : keys_and_aliases(table);
    bool named = false;
    bool counted = false;
    for (std::size_t at = 0; at < row.cells.size(); ++at) {
        const std::string& cell = row[at].text;
        if (cell.empty() || header[at].text.empty()) continue;
        const std::optional<double> number = number_in(cell).value;
        named |= !number && !cell.ends_with(':') && is_key_column(header[at], keys);
        counted |= number && *number < (table == list_table ? 100 : 1500);
    }
    return (named && counted) || row.filled() >= std::max(header.filled(), 3);
}

/// An alias counts only if its column is not given under its own name, or by an earlier alias.
std::vector<ColumnHeading> read_headings(const GridRow& header, std::string_view table) {
    std::vector<ColumnHeading> headings = transformed(
        header.cells, [&](const GridCell& cell) { return read_column_heading(cell.text, table); });
    Names taken;
    for (const ColumnHeading& heading : headings) {
        if (!heading.is_alias) taken.push_back(fold(heading.key));
    }
    const Names keys = key_columns(table);
    for (const std::string& alias : key_aliases(table)) {
        const auto found = std::ranges::find(header.cells, fold(alias),
                                             [](const GridCell& cell) { return fold(cell.text); });
        // A list's Name is its troop only if nothing else says what the unit is.
        const bool is_name = fold(alias) == "name" &&
                             std::ranges::any_of(headings, [&](const ColumnHeading& heading) {
                                 return is_among(fold(heading.key), keys);
                             });
        if (found == header.cells.end() || is_name) continue;
        if (is_among(keys[0], taken)) break;
        headings[found - header.cells.begin()] = {keys[0], "", column_info(keys[0], table), true};
        break;
    }
    for (std::size_t at = 0; at < headings.size(); ++at) {
        if (!headings[at].is_alias) continue;
        if (is_among(headings[at].key, taken)) headings[at] = {header[at].text};
        taken.push_back(headings[at].key);
    }
    return headings;
}

} // namespace muster
