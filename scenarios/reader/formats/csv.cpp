#include "scenarios/reader/formats/csv.hpp"

#include <csv.h>

#include <algorithm>

namespace muster {
namespace {

struct CsvReading {
    CellGrid grid;
    int line = 1;     ///< that is being parsed
    int row_line = 1; ///< on which the row began
    int column = 0;
};

void on_cell(void* bytes, std::size_t size, void* context) {
    CsvReading& reading = *static_cast<CsvReading*>(context);
    ++reading.column;
    if (size > 0)
        reading.grid.add(reading.row_line, reading.column, {static_cast<const char*>(bytes), size});
}

void on_row(int /*ending*/, void* context) {
    CsvReading& reading = *static_cast<CsvReading*>(context);
    std::vector<GridRow>& rows = reading.grid.rows;
    if (!rows.empty() && rows.back().width == 0) rows.back().width = reading.column;
    reading.row_line = reading.line + 1;
    reading.column = 0;
}

CellGrid read_strictly(std::string_view text, const Place& file, char separator) {
    csv_parser parser{};
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    csv_set_blk_size(&parser, text.size() + 1);
    CsvReading reading;
    reading.grid.place = file;
    reading.grid.separator = separator;
    bool well_formed = true;
    for (; well_formed && !text.empty() && !reading.grid.fault; ++reading.line) {
        const std::size_t size = std::min(text.find('\n'), text.size() - 1) + 1;
        well_formed = csv_parse(&parser, text.data(), size, on_cell, on_row, &reading) == size;
        text.remove_prefix(size);
    }
    if (!well_formed || csv_fini(&parser, on_cell, on_row, &reading) != 0) {
        reading.grid.fault = reading.grid.fault.value_or(
            Problem{Problem::Kind::malformed_file, file.at(reading.row_line), "",
                    "a quote is not closed, or stands inside a cell. Put such a cell in quotes, "
                    "and double each quote within it"});
    }
    csv_free(&parser);
    return std::move(reading.grid);
}

/// A quote after a digit, outside any quoted cell, becomes the sign for inches.
std::string with_inch_signs(std::string_view text) {
    std::string result;
    bool quoted = false;
    char previous = 0;
    for (const char sign : text) {
        const bool inches = sign == '"' && !quoted && previous >= '0' && previous <= '9';
        quoted ^= sign == '"' && !inches;
        result += inches ? "\u2033" : std::string_view{&sign, 1};
        previous = sign;
    }
    return result;
}

} // namespace

std::optional<char> take_separator(std::string_view& text) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    std::string_view line = text.substr(0, end);
    if (line.starts_with('"')) line.remove_prefix(1);
    if (line.size() < 5 || fold(line.substr(0, 4)) != "sep=") return std::nullopt;
    text.remove_prefix(end);
    return line[4];
}

CellGrid read_csv(std::string_view text, const Place& file, char separator) {
    if (text.find('"') == std::string_view::npos) return read_strictly(text, file, separator);
    return read_strictly(with_inch_signs(text), file, separator);
}

} // namespace muster
