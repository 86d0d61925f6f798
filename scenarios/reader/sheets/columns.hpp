#pragma once

#include "scenarios/reader/document/text.hpp"
#include "scenarios/reader/schema/key_log.hpp"

#include <map>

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

/// The sheet that an exported workbook has for pricing a profile. It holds no input.
constexpr const char* formula_sheet_name = "Notes - Price a Troop";

/// In place of a table's key: a list's lines, and a log of games.
constexpr const char* list_table = "units";
constexpr const char* games_table = "games";

struct ColumnInfo {
    std::string key;
    KeyForm form = KeyForm::unread;
    bool length = false;
    std::string note;
    Names options; ///< the words that it, or each of its names, may be, if those are fixed

    /// Whether a dash or `8cm` in it is only text.
    bool is_words() const { return form != KeyForm::value && form != KeyForm::series; }
    /// Whether its cells name troops or parts. A tag is never another name for something.
    bool names_entries() const {
        return (form == KeyForm::name || form == KeyForm::several) && key != "tags";
    }
};

/// In the order in which they are exported. Those of every rule system are known.
const std::vector<ColumnInfo>& known_columns(std::string_view table);
using ColumnsByTable = std::map<std::string, std::vector<ColumnInfo>, std::less<>>;
/// Those of one rule system, or of all if it is not named.
ColumnsByTable columns_of_system(std::string_view system);
/// The other headings for a key, in any table that has it.
const std::map<std::string, Names>& column_aliases();
const Names& aliases_of(const std::string& key);
/// By its key, which may have a position or a further key after a dot. Null if it is unknown.
const ColumnInfo* column_info(std::string_view key, std::string_view table);

struct ColumnHeading {
    std::string key;  ///< dotted; the heading itself if it is no alias
    std::string unit; ///< of length, if the heading states one
    const ColumnInfo* info = nullptr;
    bool is_alias = false;
    bool is_own = false; ///< the designer's own, and no key
};

/// What a heading means in that table. An alias for the column of names is not looked for.
ColumnHeading read_column_heading(const std::string& heading, std::string_view table);

/// The columns, one of which marks a row as the header.
Names key_columns(std::string_view table);
/// The headings that stand for the first of those, where it is not given.
const Names& key_aliases(std::string_view table);

/// Whether a folded heading tells what a troop has, though in a list it stands for `options`.
bool describes_troop(std::string_view id, std::string_view table);

} // namespace muster
