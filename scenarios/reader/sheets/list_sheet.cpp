#include "scenarios/reader/sheets/list_sheet.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/schema/registry/every_key.hpp"
#include "scenarios/reader/sheets/list_keys.hpp"
#include "scenarios/reader/sheets/records.hpp"
#include "scenarios/reader/sheets/sheet_words.hpp"
#include "scenarios/reader/sheets/text_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace muster {
namespace {

/// In bytes. Anything longer can only be meant as a sheet.
constexpr std::size_t longest_text_list = 256U << 10U;

/// The cell with the value of the label: the next in its row, or else the one below it.
GridCell* value_beside(std::vector<GridRow>& rows, std::size_t row, std::size_t column,
                       std::size_t header) {
    std::vector<GridCell>& cells = rows[row].cells;
    const auto next = std::find_if(cells.begin() + static_cast<std::ptrdiff_t>(column) + 1,
                                   cells.end(), std::mem_fn(&GridCell::is_filled));
    if (next != cells.end() && !list_key_in(next->text, false) && !next->text.ends_with(':'))
        return &*next;
    if (row + 1 >= header || !rows[row + 1][column].is_filled()) return nullptr;
    GridCell& below = rows[row + 1].cells[column];
    return list_key_in(below.text, false) ? nullptr : &below;
}

/// Moves the key that a cell gives, if it gives one, from the grid to the list.
void take_list_key(CellGrid& grid, std::size_t row, std::size_t column, std::size_t header,
                   Node& list) {
    GridCell& label = grid.rows[row].cells[column];
    std::optional<ListKey> key = list_key_in(label.text, false);
    if (!key) return;
    GridCell* beside = key->value.empty() ? value_beside(grid.rows, row, column, header) : nullptr;
    GridCell& cell = beside != nullptr ? *beside : label;
    if (beside != nullptr) key->value = beside->text;
    grid.throw_if_faulty(cell);
    if (!key->value.empty() && !is_dash(key->value)) add_list_key(list, *key, grid.place_of(cell));
    cell.text.clear();
    label.text.clear();
}

/// Takes the list's own keys, such as Faction, out of the rows above its header and any short row
/// below it.
void take_list_keys(CellGrid& grid, FoundHeader& header, Node& list) {
    for (std::size_t row = 0; row < grid.rows.size(); ++row) {
        const GridRow& cells = grid.rows[row];
        if (row > header.row && cells.filled() <= 2)
            take_list_key(grid, row, cells.left(), header.row, list);
        for (std::size_t at = 0; row < header.row && at < cells.cells.size(); ++at)
            take_list_key(grid, row, at, header.row, list);
    }
    for (GridRow& row : grid.rows) {
        while (!row.cells.empty() && !row.cells.back().is_filled()) row.cells.pop_back();
    }
    const auto is_empty = [](const GridRow& row) { return row.cells.empty(); };
    header.row -= std::ranges::count_if(std::span{grid.rows}.first(header.row), is_empty);
    std::erase_if(grid.rows, is_empty);
}

bool is_count_column(const ColumnHeading& heading) { return fold(heading.key) == "count"; }

bool is_number_sign(const std::string& heading) {
    return is_among(fold(heading), {"#", "no", "no.", "n\u00B0", "no:"});
}

/// The numbers under a heading, but for those of totals.
std::vector<double> numbers_under(const SheetBlock& block, std::size_t column) {
    std::vector<double> numbers;
    for (const GridRow& row : block.rows) {
        const auto is_total = [](const GridCell& cell) { return is_total_label(cell.text); };
        const std::optional<double> number = number_in(row[column].text).value;
        if (number && std::ranges::none_of(row.cells, is_total)) numbers.push_back(*number);
    }
    return numbers;
}

bool runs_from_one(const std::vector<double>& numbers) {
    double last = 0;
    return std::ranges::all_of(numbers, [&](double number) { return number == ++last; });
}

/// Rows may have been deleted since they were numbered. Under `#` or `No.` they may also have been
/// sorted, or start again in each section.
bool may_number_rows(std::vector<double> numbers, bool under_sign) {
    if (numbers.size() < 2) return false;
    const auto all_steps = [&](auto test) {
        return std::ranges::adjacent_find(numbers, std::not_fn(test)) == numbers.end();
    };
    if (all_steps(std::less{}))
        return numbers.back() - numbers.front() + 1 < 1.5 * static_cast<double>(numbers.size()) ||
               (under_sign && numbers.front() == 1 &&
                numbers.back() <= 2.0 * static_cast<double>(numbers.size()));
    if (!under_sign) return false;
    if (numbers[0] == 1 && numbers[1] == 2 &&
        all_steps([](double a, double b) { return b == a + 1 || b == 1; }))
        return true;
    std::ranges::sort(numbers);
    return runs_from_one(numbers);
}

/// A column headed # or No. has the counts, unless another has them or it plainly numbers the rows.
/// Returns a doubt, if the counts may be the rows' numbers.
std::optional<Remark> settle_numbered_columns(Sheet& sheet, SheetBlock& block) {
    constexpr std::size_t rows_that_tell = 6; // as counts, 1 to 6 are more than a list may have
    std::optional<Remark> doubt;
    // The book's own lists have their counts under Nr, beside each unit's profile.
    const bool is_of_the_book = block.has_column(profile_key());
    const auto is_vague = [&](std::size_t at) {
        return is_number_sign(block.header[at].text) ||
               is_among(fold(block.header[at].text), {"nr", "nr.", "number"});
    };
    for (std::size_t at = 0; at < block.headings.size(); ++at) {
        if (!is_vague(at)) continue;
        const std::string& text = block.header[at].text;
        const std::vector<double> numbers = numbers_under(block, at);
        bool has_other = false;
        for (std::size_t other = 0; other < block.headings.size(); ++other)
            has_other |= !is_vague(other) &&
                         is_count_column(read_column_heading(block.header[other].text, list_table));
        const bool is_numbering =
            (has_other &&
             (is_number_sign(text) || may_number_rows(numbers, true) || numbers.size() < 2)) ||
            (is_number_sign(text) && numbers.size() >= rows_that_tell && runs_from_one(numbers));
        if (is_numbering) {
            sheet.note_skipped({{block.header[at]}}, "a column that numbers the rows");
        } else if (may_number_rows(numbers, is_number_sign(text)) &&
                   (!is_of_the_book || is_number_sign(text) ||
                    (numbers.size() > 2 && runs_from_one(numbers)))) {
            doubt = {Remark::Kind::doubt, sheet.place_of(block.header[at]),
                     in_quotes(text) +
                         " may hold counts, or only number the rows. Head it Count, or delete it"};
        }
        if (is_numbering || is_number_sign(text))
            block.header.cells[at].text = is_numbering ? "notes" : "count";
    }
    block.headings = read_headings(block.header, list_table);
    return doubt;
}

/// Only Baroque has lines that are whole profiles, so they say which catalogue is the default.
void name_system_of_profiles(Node& list) {
    const std::vector<Node>& rows = list.find("units")->children;
    const auto profile = std::ranges::find_if(
        rows, [](const Node& row) { return row.find(profile_key()) != nullptr; });
    if (profile != rows.end() && list.find("system") == nullptr)
        list.add("system", Node::of_text("baroque", profile->place));
}

/// Marks what the block's header leaves open in each of its rows.
void add_doubts(std::span<Node> rows, const SheetBlock& block,
                const std::optional<Remark>& of_counts) {
    const bool has_counts = block.has_column("count");
    bool says_each = false;
    for (std::size_t at = 0; at < block.headings.size(); ++at) {
        says_each |= fold(block.headings[at].key) == "total" ||
                     (fold(block.headings[at].key) == "points" &&
                      has_word_among(block.header[at].text, {"each"}));
    }
    for (Node& row : rows) {
        if (Node* points = row.find("points"); points != nullptr && !says_each)
            points->role = Node::Role::price_or_total;
        if (of_counts && row.find("count") != nullptr) row.remarks.push_back(*of_counts);
        if (has_counts && row.find("count") == nullptr)
            row.remarks.push_back({Remark::Kind::doubt, row.place,
                                   "this row has no count, and a blank may be 0 or 1. Write its "
                                   "count, or 0 to leave it out"});
    }
}

/// Whether its rows may be lines of text. One may be "Troops", or "Troops, 300 pts", but it is not
/// two words in two cells. Nor is a log of games a list, though its rows have numbers.
bool may_be_text(const std::optional<FoundHeader>& header, const CellGrid& grid) {
    if (header) {
        const GridRow& row = grid.rows[header->row];
        return !header->sure && (row.filled() == 1 || has_digit(row.text()));
    }
    const Names of_games = key_columns(games_table);
    constexpr std::size_t most_titles = 10;
    return std::ranges::none_of(
        std::span{grid.rows}.first(std::min(grid.rows.size(), most_titles)),
        [&](const GridRow& row) { return row.filled() > 2 && row.count(of_games) > 1; });
}

Node list_under_header(CellGrid grid, std::optional<FoundHeader> header, InputBudget& budget) {
    Node list = Node::table(grid.place);
    if (header) take_list_keys(grid, *header, list);
    Sheet sheet = sheet_of(std::move(grid), header, list_table);
    Node units = Node::list(sheet.place_of(sheet.blocks.front().header.first_filled()));
    for (const GridRow& title : sheet.titles) {
        list.remarks.push_back(
            {Remark::Kind::title, sheet.place_of(title.first_filled()), title.text()});
    }
    Problems problems;
    for (SheetBlock& block : sheet.blocks) {
        const std::optional<Remark> doubt = settle_numbered_columns(sheet, block);
        const std::size_t before = units.children.size();
        read_block(sheet, block, units, problems, budget);
        add_doubts(std::span{units.children}.subspan(before), block, doubt);
    }
    problems.throw_if_any();
    list.add_remarks(sheet.remarks);
    list.add("units", std::move(units));
    name_system_of_profiles(list);
    return list;
}

} // namespace

Node read_list_sheet(CellGrid grid, InputBudget& budget) {
    const std::optional<FoundHeader> header = find_header(grid, list_table);
    std::size_t size = 0;
    for (const GridRow& row : grid.rows) size += row.text().size();
    if (may_be_text(header, grid) && size <= longest_text_list) {
        std::vector<TextLine> lines;
        for (const GridRow& row : grid.rows) {
            for (const GridCell& cell : row.cells) grid.throw_if_faulty(cell);
            const GridCell& first = row.first_filled();
            for (const std::string& line :
                 row.filled() == 1 && first.lines ? *first.lines : Names{row.text()})
                lines.push_back({line, grid.place_of(first)});
        }
        if (has_counted_line(lines)) return read_text_list(lines, grid.place, budget);
    }
    return list_under_header(std::move(grid), header, budget);
}

Node read_list_file(std::string_view text, const Place& file, InputBudget& budget) {
    CellGrid grid = csv_grid(text, file, list_table);
    const std::optional<FoundHeader> header = find_header(grid, list_table);
    if (may_be_text(header, grid) && text.size() <= longest_text_list) {
        std::vector<TextLine> lines;
        for (int number = 0; const std::string& line : split_exactly(text, '\n'))
            lines.push_back({line, file.at(++number, 1)});
        const bool is_text_file =
            fold(std::filesystem::path(*file.file).extension().string()) == ".txt";
        if (has_counted_line(lines) || (is_text_file && !header))
            return read_text_list(lines, file, budget);
    }
    return list_under_header(std::move(grid), header, budget);
}

} // namespace muster
