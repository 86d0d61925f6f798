#include "scenarios/reader/sheets/columns.hpp"

#include "scenarios/reader/document/node.hpp"
#include "scenarios/reader/sheets/game_columns.hpp"
#include "scenarios/reader/sheets/lengths.hpp"
#include "scenarios/reader/sheets/sheet_words.hpp"

#include <algorithm>
#include <unordered_map>

namespace muster {
namespace {

/// By its folded key or alias.
const ColumnInfo* column_called(const std::string& id, std::string_view table) {
    static const auto keys = [] {
        std::unordered_map<std::string, std::string> found;
        for (const auto& [key, aliases] : column_aliases()) {
            for (const std::string& alias : aliases) found[fold(alias)] = key;
        }
        return found;
    }();
    if (describes_troop(id, table)) return nullptr;
    const std::vector<ColumnInfo>& columns = known_columns(table);
    auto found = std::ranges::find(columns, id, &ColumnInfo::key);
    if (const auto alias = keys.find(id); found == columns.end() && alias != keys.end())
        found = std::ranges::find(columns, alias->second, &ColumnInfo::key);
    return found == columns.end() ? nullptr : &*found;
}

std::string without_end(std::string id, std::string_view signs) {
    id.erase(id.find_last_not_of(signs) + 1);
    return id;
}

} // namespace

bool describes_troop(std::string_view id, std::string_view table) {
    return table == "troops" && id == "equipment";
}

const TableInfo* table_info(std::string_view key) {
    const auto found = std::ranges::find(catalogue_tables(), key, &TableInfo::key);
    return found == catalogue_tables().end() ? nullptr : &*found;
}

bool is_settings_table(std::string_view key) {
    const TableInfo* info = table_info(key);
    return info != nullptr && info->settings;
}

const TableInfo* table_named(std::string_view name) {
    const std::string id = fold(name);
    for (const TableInfo& table : catalogue_tables()) {
        if (table.key == id || std::ranges::count(table.sheet_aliases, id, fold) > 0) return &table;
    }
    return nullptr;
}

const Names& aliases_of(const std::string& key) {
    static const Names none;
    const auto found = column_aliases().find(key);
    return found == column_aliases().end() ? none : found->second;
}

const ColumnInfo* column_info(std::string_view key, std::string_view table) {
    const std::string id = fold(key);
    for (const std::string& part : {id, id.substr(0, id.find('.'))}) {
        const ColumnInfo* column = column_called(part, table);
        if (column != nullptr && column->key == part) return column;
    }
    return nullptr;
}

ColumnHeading read_column_heading(const std::string& heading, std::string_view table) {
    if (table == games_table || heading.size() > max_name_bytes) return {heading};
    std::string id = is_notes_label(heading) ? "notes" : fold(heading);
    if (const ColumnInfo* column = column_called(id, table); column != nullptr && column->key != id)
        return {column->key, "", column, true};
    const std::string unit = take_unit(id);
    if (id.ends_with("(%)")) id.erase(id.size() - 3);
    id = without_end(id, "%_.:");
    const bool changed = id != fold(heading);
    if (const ColumnInfo* column = column_info(id, table))
        return {changed ? id : heading, unit, column, changed && id != "notes"};
    if (const ColumnInfo* column = column_called(id, table))
        return {column->key, unit, column, true};
    const std::string stem = without_end(id, "0123456789");
    const ColumnInfo* column = column_called(without_end(stem, "_."), table);
    if (column == nullptr || stem == id) return {heading};
    const std::string key = column->key == "weapon" ? "weapons" : column->key;
    return {key + "." + id.substr(stem.size()), unit, column, true};
}

Names key_columns(std::string_view table) {
    if (table == games_table) return game_key_headings();
    return table == list_table ? Names{"troop", "race", "type"} : Names{"name"};
}

} // namespace muster
