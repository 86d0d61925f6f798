#include "scenarios/reader/layout/list_sheet.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/layout/line_parts.hpp"
#include "scenarios/reader/layout/records.hpp"
#include "scenarios/reader/layout/text_list.hpp"

#include <algorithm>

namespace muster {
namespace {

/// In bytes. Anything longer can only be meant as a sheet.
constexpr std::size_t longest_text_list = 256U << 10U;

/// In a workbook, a row above the header may give one of the list's own keys, as Faction | orcs. In
/// a CSV file such a row has always been a title.
void take_list_keys(CellGrid& grid, FoundHeader& header, Node& list) {
    for (std::size_t at = header.row; at-- > 0;) {
        const GridRow& row = grid.rows[at];
        const GridCell& cell = row.cells.back();
        auto [label, value] = split_once(row.first_filled().text, ':');
        if (row.filled() == 2 && value.empty()) value = cell.text;
        const std::string key = fold(label);
        if (row.filled() > 2 || value.empty() ||
            !is_among(key, {"catalogue", "faction", "points_limit"}))
            continue;
        const Place place = grid.place_of(cell);
        if (grid.separator != 0) {
            list.warn(place, "a CSV file cannot give a list's " + key +
                                 ", so this row is only a title. Give it in a workbook, or in a "
                                 "list that is TOML or text");
            continue;
        }
        if (cell.fault != GridCell::Fault::none) throw InputError(place, fault_text(cell));
        if (list.find(key) != nullptr) throw InputError(place, in_quotes(key) + " is given twice");
        list.add(key,
                 Node::of_cell(key == "points_limit" ? without_points_word(value) : value, place));
        grid.rows.erase(grid.rows.begin() + static_cast<std::ptrdiff_t>(at));
        --header.row;
    }
}

/// Whether the column's numbers run 1, 2, 3 and on.
bool numbers_the_rows(const SheetBlock& block, std::size_t column) {
    int rows = 0;
    for (const GridRow& row : block.rows) {
        const std::optional<double> number = number_in(row[column].text).value;
        if (number && number != ++rows) return false;
    }
    return rows > 2;
}

bool is_count_column(const ColumnHeading& heading) { return fold(heading.key) == "count"; }

/// A column headed # or No. has counts, unless it numbers the rows.
void settle_numbered_columns(Sheet& sheet, SheetBlock& block) {
    for (std::size_t at = 0; at < block.headings.size(); ++at) {
        ColumnHeading& heading = block.headings[at];
        const bool numbers = numbers_the_rows(block, at);
        if (is_count_column(heading) && numbers && fold(block.header[at].text) != "count") {
            sheet.remarks.push_back({Remark::Kind::warning, sheet.place_of(block.header[at]),
                                     in_quotes(block.header[at].text) +
                                         " is read as each line's count, but it runs 1, 2, 3. If "
                                         "it only numbers the rows, head it #"});
        }
        if (!is_among(fold(heading.key), {"#", "no", "no."})) continue;
        const bool counts = !numbers && std::ranges::none_of(block.headings, is_count_column);
        if (!counts) sheet.note_skipped({{block.header[at]}}, "a column that numbers the rows");
        const char* key = counts ? "count" : "notes";
        heading = {key, "", column_info(key, list_table), true};
    }
}

/// Only Baroque has lines that are whole profiles, so they say which catalogue is the default.
void name_system_of_profiles(Node& list, bool plain) {
    const auto is_profile = [&](const Node& row) {
        return row.find("vbu") != nullptr && (!plain || row.find("troop") == nullptr);
    };
    const std::vector<Node>& rows = list.find("units")->children;
    const auto profile = std::ranges::find_if(rows, is_profile);
    if (profile != rows.end() && list.find("system") == nullptr)
        list.add("system", Node::of_text("baroque", profile->place));
}

/// Where a sheet has a column of counts, a blank one may as well mean that none is wanted.
void warn_of_blank_counts(Node& units) {
    for (Node& row : units.children) {
        const auto has = [&](const std::string& key) { return row.find(key) != nullptr; };
        if (std::ranges::any_of(Names{"count", "name", "leader", "general", "reputation"}, has))
            continue;
        const Node* troop = has("troop") ? row.find("troop") : row.children.data();
        row.warn(row.place,
                 in_quotes(troop->text) +
                     " has no count, so it is counted as 1. Write 1, or 0 to leave it out");
    }
}

Node list_under_header(CellGrid grid, std::optional<FoundHeader> header, InputBudget& budget) {
    Node list = Node::table(grid.place);
    if (header) take_list_keys(grid, *header, list);
    Sheet sheet = lay_out(std::move(grid), header, list_table);
    for (SheetBlock& block : sheet.blocks) settle_numbered_columns(sheet, block);
    Problems problems;
    Node units = read_records(sheet, problems, budget);
    problems.throw_if_any();
    if (std::ranges::any_of(sheet.blocks.front().headings, is_count_column))
        warn_of_blank_counts(units);
    list.add_remarks(std::exchange(units.remarks, {}));
    list.add("units", std::move(units));
    name_system_of_profiles(list, sheet.plain);
    return list;
}

} // namespace

Node read_list_sheet(CellGrid grid, InputBudget& budget) {
    const std::optional<FoundHeader> header = find_header(grid, list_table);
    std::size_t size = 0;
    for (const GridRow& row : grid.rows) size += row.text().size();
    if ((!header || !header->sure) && size <= longest_text_list) {
        std::vector<TextLine> lines;
        for (const GridRow& row : grid.rows) {
            const auto faulty = std::ranges::find_if(row.cells, [](const GridCell& cell) {
                return cell.fault != GridCell::Fault::none;
            });
            if (faulty != row.cells.end())
                throw InputError(grid.place_of(*faulty), fault_text(*faulty));
            lines.push_back({clean(joined(transformed(row.cells, &GridCell::text), " ")),
                             grid.place_of(row.first_filled())});
        }
        if (has_counted_line(lines)) return read_text_list(lines, grid.place, budget);
    }
    return list_under_header(std::move(grid), header, budget);
}

Node read_list_file(std::string_view text, const Place& file, InputBudget& budget) {
    CellGrid grid = csv_grid(text, file, list_table);
    const std::optional<FoundHeader> header = find_header(grid, list_table);
    if ((!header || !header->sure) && text.size() <= longest_text_list) {
        std::vector<TextLine> lines;
        for (int number = 0; const std::string& line : split_exactly(text, '\n'))
            lines.push_back({clean(line), file.at(++number, 1),
                             line.starts_with("  ") || line.starts_with('\t')});
        const bool is_text_file =
            fold(std::filesystem::path(*file.file).extension().string()) == ".txt";
        if (has_counted_line(lines) || (is_text_file && !header))
            return read_text_list(lines, file, budget);
    }
    return list_under_header(std::move(grid), header, budget);
}

} // namespace muster
