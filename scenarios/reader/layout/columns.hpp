#pragma once

#include "scenarios/reader/document/text.hpp"

// The tables and columns that sheets have, and what else people call them.
namespace muster {

struct TableInfo {
    std::string key;
    Names sheet_aliases;
    Names name_aliases;    ///< for the column that names its rows
    bool settings = false; ///< each row is one key and its value
};

/// The sheets that a catalogue's workbook may have, in the order in which they are exported.
const std::vector<TableInfo>& catalogue_tables();
/// By its key alone. Null if there is no such table.
const TableInfo* table_info(std::string_view key);
bool is_settings_table(std::string_view key);
/// By a sheet's name or a table's key. Null if it is neither.
const TableInfo* table_named(std::string_view name);

/// In place of a table's key: a list's lines, and a log of games.
constexpr const char* list_table = "units";
constexpr const char* games_table = "games";

struct ColumnInfo {
    enum class Form : std::uint8_t {
        value,  ///< a number, or yes or no
        series, ///< a number for each range band
        text,   ///< the user's own words, in which a dash or `8cm` is only that
        names,  ///< of entries or choices
    };

    std::string key;
    Form form = Form::value;
    Names aliases;
    std::string note;
    std::string only_in; ///< a table, if the column means this there alone
};

/// In the order in which they are exported.
const std::vector<ColumnInfo>& known_columns();
/// By its key, which may have a position or a further key after a dot. Null if it is unknown.
const ColumnInfo* column_info(std::string_view key, std::string_view table);

struct ColumnHeading {
    std::string key;  ///< dotted; the heading itself if it is no alias
    std::string unit; ///< of length, if the heading states one
    const ColumnInfo* info = nullptr;
    bool is_alias = false;
};

/// What a heading means in that table. An alias for the column of names is not looked for.
ColumnHeading read_column_heading(const std::string& heading, std::string_view table);

/// The columns, one of which marks a row as the header.
Names key_columns(std::string_view table);
/// The headings that stand for the first of those, where it is not given.
const Names& key_aliases(std::string_view table);

/// Whether a row that is called this holds sums: "Total", "Subtotal" or "Total points:".
bool is_total_label(std::string_view text);
/// The length of the `*` or `†` that starts a footnote, or 0.
std::size_t footnote_mark_size(std::string_view text);
/// The text without such marks at its end.
std::string_view without_footnote_marks(std::string_view text);

} // namespace muster
