#include "scenarios/reader/sheets/sheet_tables.hpp"

#include "scenarios/reader/schema/registry/every_key.hpp"
#include "scenarios/reader/sheets/header.hpp"
#include "scenarios/reader/sheets/sheet_words.hpp"

#include <algorithm>

namespace muster {
namespace {

/// The keys of the known columns in the sheet's header, if it were that table.
Names keys_under(CellGrid grid, std::string_view table) {
    const std::optional<FoundHeader> header = find_header(grid, table);
    Names keys;
    for (const ColumnHeading& heading :
         header ? read_headings(grid.rows[header->row], table) : std::vector<ColumnHeading>{}) {
        if (heading.info != nullptr && !is_among(heading.info->key, {"notes", "value"}))
            keys.push_back(heading.info->key);
    }
    if (header && grid.rows[header->row].count({"#", "no", "no."}) > 0) keys.emplace_back("#");
    return keys;
}

bool has_setting_of(const GridRow& row, const TableInfo& table) {
    const ColumnInfo* column = read_column_heading(row.first_filled().text, table.key).info;
    if (row.filled() < 2 || column == nullptr || is_everyday_key(column->key) ||
        is_among(column->key, {"name", "value", "notes"}))
        return false;
    return table.key != "game" || is_among(column->key, {"extends", "system"});
}

} // namespace

const TableInfo* table_meant_by(const std::string& name) {
    static const Names neutral{"house", "my",     "our",    "the",   "custom",   "stats",
                               "stat",  "table",  "tables", "data",  "profiles", "profile",
                               "costs", "points", "prices", "sheet", "chart",    "list",
                               "in",    "inches", "cm"};
    Names words = words_of(name);
    std::erase_if(words, [](const std::string& word) { return is_among(word, neutral); });
    const std::string id = joined(words, "_");
    if (is_among(id, {"units", "unit"})) return table_info("troops");
    return table_named(id == "game_rules" ? "rules" : id);
}

bool has_header_of_list(const CellGrid& grid) {
    const Names keys = keys_under(grid, list_table);
    const auto is_only_in_lists = [](const std::string& key) {
        return key != "troop" && key != "#" && column_info(key, "troops") == nullptr;
    };
    const auto is_words = [](const std::string& key) {
        return key == "#" || (key != "race" && column_info(key, list_table)->is_words());
    };
    const bool has_troop = is_among("troop", keys);
    return std::ranges::any_of(keys, is_only_in_lists) ||
           (is_among(profile_key(), keys) && !has_troop) ||
           (has_troop && (is_among("name", keys) || std::ranges::all_of(keys, is_words)));
}

bool has_headings_of(const CellGrid& grid, const TableInfo& table) {
    if (table.settings)
        return std::ranges::any_of(grid.rows,
                                   [&](const GridRow& row) { return has_setting_of(row, table); });
    Names keys = keys_under(grid, table.key);
    std::erase_if(keys, [](const std::string& key) { return key == "#" || is_everyday_key(key); });
    return keys.size() > 1 && is_among("name", keys) && !has_header_of_list(grid);
}

} // namespace muster
