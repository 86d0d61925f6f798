#include "scenarios/reader/formats/sheet.hpp"

#include "scenarios/reader/formats/cell.hpp"

#include <csv.h>

#include <algorithm>
#include <optional>

namespace muster {
namespace {

constexpr std::size_t max_rows = 20'000;
constexpr std::size_t max_columns = 256;
/// Blank cells count, up to the last filled one of their row.
constexpr std::size_t max_cells = 1'000'000;

/// One reading of a file, under one separator.
struct Reading {
    std::vector<Sheet::Row> rows;
    Sheet::Row row;
    std::size_t column = 0;
    int line = 0;
    int bad_quote_line = 0;
    int too_wide_line = 0;
    std::size_t cells = 0;

    bool is_overfull() const { return cells > max_cells || rows.size() > max_rows; }
};

void on_cell(void* bytes, std::size_t size, void* context) {
    Reading& reading = *static_cast<Reading*>(context);
    const std::size_t column = reading.column++;
    std::string text = size == 0 ? "" : clean({static_cast<const char*>(bytes), size});
    if (text.empty()) return;
    if (column >= max_columns) {
        reading.too_wide_line = reading.row.line;
        return;
    }
    reading.row.cells.resize(column);
    reading.row.cells.push_back(std::move(text));
}

void on_row(int /*ending*/, void* context) {
    Reading& reading = *static_cast<Reading*>(context);
    reading.row.width = reading.column;
    reading.cells += reading.row.cells.size();
    if (!reading.row.cells.empty()) reading.rows.push_back(std::move(reading.row));
    reading.row = {reading.line + 1, {}};
    reading.column = 0;
}

Reading read_with(char separator, std::string_view text, int first_line) {
    csv_parser parser{};
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    csv_set_blk_size(&parser, text.size() + 1);
    Reading reading;
    reading.row.line = first_line;
    bool well_formed = true;
    for (reading.line = first_line; well_formed && !text.empty(); ++reading.line) {
        if (reading.is_overfull()) break;
        const std::size_t size = std::min(text.find('\n'), text.size() - 1) + 1;
        well_formed = csv_parse(&parser, text.data(), size, on_cell, on_row, &reading) == size;
        text.remove_prefix(size);
    }
    if (!well_formed || csv_fini(&parser, on_cell, on_row, &reading) != 0) {
        reading.bad_quote_line = reading.row.line;
    }
    csv_free(&parser);
    return reading;
}

std::ptrdiff_t filled_cells(const Sheet::Row& row) {
    return std::ranges::count_if(row.cells, [](const std::string& cell) { return !cell.empty(); });
}

bool is_one_of(const std::string& cell, const Names& keys) {
    return !cell.empty() && std::ranges::find(keys, fold(cell)) != keys.end();
}

/// A title such as "Race, Orc" also has a key's name, but a fuller row soon follows it.
std::optional<std::size_t> header_of(const Reading& reading, const Names& key_columns) {
    constexpr std::size_t most_title_rows = 10;
    const std::vector<Sheet::Row>& rows = reading.rows;
    const auto is_key = [&](const std::string& cell) { return is_one_of(cell, key_columns); };
    std::optional<std::size_t> found;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (found && (filled_cells(rows[*found]) > 2 || row > *found + most_title_rows)) break;
        if (std::ranges::none_of(rows[row].cells, is_key)) continue;
        if (!found || filled_cells(rows[row]) > filled_cells(rows[*found])) found = row;
    }
    return found;
}

/// A row looks like data if it is as full as the header, or if it has a name under a key's column
/// beside a number that is too small to be a year.
bool looks_like_data(const Sheet::Row& row, const Sheet::Row& header, const Names& key_columns) {
    bool named = false;
    bool counted = false;
    for (std::size_t at = 0; at < std::min(row.cells.size(), header.cells.size()); ++at) {
        const std::string& cell = row.cells[at];
        if (cell.empty() || header.cells[at].empty()) continue;
        const std::optional<double> number = number_in(cell).value;
        named |= !number && !cell.ends_with(':') && is_one_of(header.cells[at], key_columns);
        counted |= number && *number < 100;
    }
    return (named && counted) ||
           filled_cells(row) >= std::max<std::ptrdiff_t>(filled_cells(header), 3);
}

/// A remark, or the end of the code fence that a table was copied from.
bool is_comment(const Sheet::Row& row) {
    const std::string& cell = row.cells[0];
    return row.cells.size() == 1 && (cell == "#" || cell.starts_with("# ") || cell == "```");
}

/// An unquoted `4,5` is two cells, and pushes the rest of its row under the wrong headings. Only
/// the row's extra width gives it away, unless every row ends in a spare comma.
void check_decimal_commas(const Sheet& sheet, const Place& file) {
    const auto is_digits = [](const std::string& cell) {
        return !cell.empty() && cell.find_first_not_of("0123456789") == std::string::npos;
    };
    const auto halves = [&](const auto& a, const auto& b) { return is_digits(a) && is_digits(b); };
    const auto narrowest = std::ranges::min_element(sheet.rows, {}, &Sheet::Row::width);
    for (const Sheet::Row& row : sheet.rows) {
        if (row.width <= sheet.header.width) continue;
        const bool in_notes = row.cells.size() == sheet.header.cells.size() &&
                              is_one_of(sheet.header.cells.back(), {"notes"}) &&
                              is_digits(row.cells.back());
        if (row.width == narrowest->width && !in_notes) continue;
        if (std::ranges::adjacent_find(row.cells, halves) == row.cells.end()) continue;
        throw InputError(file.at(row.line),
                         "this row has more cells than the header, so a decimal comma may have "
                         "split a number. Write 4.5, or \"4,5\" in quotes, or drop the spare comma",
                         Problem::Kind::malformed_file);
    }
}

/// Takes off a `sep=;` line, and returns the separators to try.
std::string take_separators(std::string_view& text) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    std::string_view line = text.substr(0, end);
    if (line.starts_with('"')) line.remove_prefix(1);
    if (line.size() < 5 || fold(line.substr(0, 4)) != "sep=") return ",;\t";
    text.remove_prefix(end);
    return {line[4]};
}

void check_form(const Reading& reading, const Place& file) {
    if (reading.is_overfull()) {
        throw InputError(file.at(reading.line),
                         "a sheet may have 20,000 rows and 1,000,000 cells at most",
                         Problem::Kind::over_limit);
    }
    if (reading.bad_quote_line > 0) {
        throw InputError(file.at(reading.bad_quote_line),
                         "a quote is not closed, or stands inside a cell. Put such a cell in "
                         "quotes, and double each quote within it",
                         Problem::Kind::malformed_file);
    }
    if (reading.too_wide_line > 0) {
        throw InputError(file.at(reading.too_wide_line),
                         "a row has more than " + std::to_string(max_columns) + " columns",
                         Problem::Kind::over_limit);
    }
}

[[noreturn]] void refuse_headless(std::string_view text, const Place& file, const Names& keys) {
    const auto count = [&](char sign) { return std::ranges::count(text, sign); };
    const Reading reading = read_with(std::ranges::max({',', ';', '\t'}, {}, count), text, 1);
    check_form(reading, file);
    throw InputError(file.at(reading.rows.empty() ? 1 : reading.rows[0].line),
                     "no header row has a column called " + listed(keys, "or") +
                         ". Columns are parted by commas, semicolons or tabs",
                     Problem::Kind::malformed_file);
}

} // namespace

Sheet parse_sheet(std::string_view text, const Place& file, const Names& key_columns) {
    Sheet sheet;
    Reading best;
    std::size_t header = 0;
    for (const char separator : take_separators(text)) {
        Reading reading = read_with(separator, text, 1);
        const std::optional<std::size_t> row = header_of(reading, key_columns);
        if (!row || filled_cells(reading.rows[*row]) <= filled_cells(sheet.header)) continue;
        sheet.separator = separator;
        sheet.header = reading.rows[*row];
        header = *row;
        best = std::move(reading);
    }
    if (sheet.header.cells.empty()) refuse_headless(text, file, key_columns);
    check_form(best, file);

    const auto first = best.rows.begin() + static_cast<std::ptrdiff_t>(header);
    for (auto title = best.rows.begin(); title != first; ++title) {
        if (!looks_like_data(*title, sheet.header, key_columns)) continue;
        throw InputError(file.at(title->line),
                         "this row stands above the header, but looks like "
                         "data, not a title. Move it below, or delete it",
                         Problem::Kind::malformed_file);
    }
    best.rows.erase(best.rows.begin(), first + 1);
    sheet.rows = std::move(best.rows);
    std::erase_if(sheet.rows, is_comment);
    if (sheet.separator == ',') check_decimal_commas(sheet, file);
    return sheet;
}

} // namespace muster
