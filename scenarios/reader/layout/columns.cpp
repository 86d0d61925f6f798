#include "scenarios/reader/layout/columns.hpp"

#include "scenarios/reader/document/node.hpp"
#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/layout/game_columns.hpp"

#include <algorithm>
#include <unordered_map>

namespace muster {
namespace {

constexpr std::array<std::string_view, 3> footnote_marks{"*", "\u2020", "\u2021"};

/// By its folded key or alias.
const ColumnInfo* column_called(const std::string& id, std::string_view table) {
    static const auto index = [] {
        std::unordered_map<std::string, std::vector<const ColumnInfo*>> found;
        for (const ColumnInfo& column : known_columns()) {
            found[column.key].push_back(&column);
            for (const std::string& alias : column.aliases) found[fold(alias)].push_back(&column);
        }
        return found;
    }();
    const auto found = index.find(id);
    if (found == index.end()) return nullptr;
    const auto fitting = std::ranges::find_if(found->second, [&](const ColumnInfo* column) {
        return column->only_in.empty() || column->only_in == table;
    });
    return fitting == found->second.end() ? nullptr : *fitting;
}

std::string without_end(std::string id, std::string_view signs) {
    id.erase(id.find_last_not_of(signs) + 1);
    return id;
}

/// Takes "(cm)" or "%" off a folded heading, and returns it if it is a unit of length.
std::string take_unit(std::string& id) {
    const std::size_t open = id.rfind('(');
    const std::string unit = open != std::string::npos && id.ends_with(')')
                                 ? id.substr(open + 1, id.size() - open - 2)
                                 : "";
    const bool is_length = length_in("1" + unit).value.has_value();
    if (is_length || unit == "%") id.erase(open);
    id = without_end(id, "%_.:");
    return is_length ? unit : "";
}

} // namespace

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
    std::string id = fold(heading);
    if (const ColumnInfo* column = column_called(id, table); column != nullptr && column->key != id)
        return {column->key, "", column, true};
    const std::string unit = take_unit(id);
    const bool changed = id != fold(heading);
    if (const ColumnInfo* column = column_info(id, table))
        return {changed ? id : heading, unit, column, changed};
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

bool is_total_label(std::string_view text) {
    static const Names totals{"total", "totals", "subtotal", "sum"};
    static const Names others{"",    "grand", "sub", "army",    "list",  "points",
                              "pts", "cost",  "of",  "figures", "units", "models"};
    if (text.size() > max_name_bytes) return false;
    std::string id = fold(text);
    std::ranges::replace(id, ':', '_');
    const Names words = split_exactly(without_end(id, "_"), '_');
    const auto is_total = [](const std::string& word) { return is_among(word, totals); };
    const auto fits = [&](const std::string& word) {
        return is_total(word) || is_among(word, others) || (word[0] >= '0' && word[0] <= '9');
    };
    return words.back().ends_with("total") ||
           (std::ranges::any_of(words, is_total) && std::ranges::all_of(words, fits));
}

std::size_t footnote_mark_size(std::string_view text) {
    if (text.starts_with("(*)")) return 3;
    for (const std::string_view mark : footnote_marks) {
        if (text.starts_with(mark)) return mark.size();
    }
    return 0;
}

std::string_view without_footnote_marks(std::string_view text) {
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view mark : footnote_marks) {
            if (text.ends_with(mark)) text.remove_suffix(mark.size());
        }
    }
    return text.ends_with(' ') ? text.substr(0, text.size() - 1) : text;
}

} // namespace muster
