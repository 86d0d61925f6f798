#include "scenarios/reader/sheet.hpp"

#include <csv.h>

#include <algorithm>
#include <optional>

namespace muster {
namespace {

constexpr std::size_t max_columns = 1024;

/// One reading of a file, under one separator.
struct Reading {
    std::vector<Sheet::Row> rows;
    Sheet::Row row;
    std::size_t column = 0;
    int line = 0;
    int bad_quote_line = 0;
    int too_wide_line = 0;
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

std::optional<std::size_t> header_of(const Reading& reading, const Names& key_columns) {
    const auto is_key = [&](const std::string& cell) {
        return std::ranges::find(key_columns, fold(cell)) != key_columns.end();
    };
    for (std::size_t row = 0; row < reading.rows.size(); ++row) {
        if (std::ranges::any_of(reading.rows[row].cells, is_key)) return row;
    }
    return std::nullopt;
}

std::ptrdiff_t filled_cells(const Sheet::Row& row) {
    return std::ranges::count_if(row.cells, [](const std::string& cell) { return !cell.empty(); });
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
    if (reading.bad_quote_line > 0) {
        throw InputError(file.at(reading.bad_quote_line),
                         "a quote is not closed, or stands inside a cell. Put such a cell in "
                         "quotes, and double each quote within it");
    }
    if (reading.too_wide_line > 0) {
        throw InputError(file.at(reading.too_wide_line),
                         "a row has more than " + std::to_string(max_columns) + " columns");
    }
}

[[noreturn]] void refuse_headless(std::string_view text, const Place& file, const Names& keys) {
    const auto count = [&](char sign) { return std::ranges::count(text, sign); };
    const Reading reading = read_with(std::ranges::max({',', ';', '\t'}, {}, count), text, 1);
    check_form(reading, file);
    throw InputError(file.at(reading.rows.empty() ? 1 : reading.rows[0].line),
                     "no header row has a column called " + listed(keys, "or") +
                         ". Columns are parted by commas, semicolons or tabs");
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
        if (filled_cells(*title) < std::max<std::ptrdiff_t>(filled_cells(sheet.header), 3))
            continue;
        throw InputError(file.at(title->line), "this row stands above the header, but is too full "
                                               "for a title. Move it below, or delete it");
    }
    sheet.rows.assign(std::make_move_iterator(first + 1), std::make_move_iterator(best.rows.end()));
    return sheet;
}

} // namespace muster
