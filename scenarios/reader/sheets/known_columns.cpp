// The columns of each table: the keys that the schema's readers ask for, and a sheet's own few.

#include "scenarios/reader/document/node.hpp"
#include "scenarios/reader/schema/registry/every_key.hpp"
#include "scenarios/reader/sheets/columns.hpp"

#include <algorithm>

namespace muster {
namespace {

/// The table and the column of a dotted key: `weapons` and `range` for `weapons.musket.range.2`.
/// The column is empty for a whole table or entry.
std::pair<std::string, std::string> column_of(const std::string& name) {
    Names path = split_exactly(name, '.');
    if (path.size() == 1) return {"game", path[0]};
    if (path.size() > 3 && path[0] == "factions" && path[2] == "limits")
        path.erase(path.begin(), path.begin() + 2);
    Names key(path.begin() + (is_settings_table(path[0]) ? 1 : 2), path.end());
    if (!key.empty() && position_in(key.back()) > 0) key.pop_back();
    return {path[0], joined(key, ".")};
}

void add_use(std::vector<ColumnInfo>& columns, const std::string& key, const KeyUse& use) {
    auto column = std::ranges::find(columns, key, &ColumnInfo::key);
    if (column == columns.end()) column = columns.insert(column, {key});
    column->form = std::max(column->form, use.form);
    column->length |= use.length;
    if (column->note.empty()) column->note = use.meaning;
    if (column->options.empty()) column->options = use.options;
}

/// What a sheet has beside the keys of its entries.
void add_sheet_columns(ColumnsByTable& tables) {
    const auto add = [&](const std::string& table, const char* key, KeyForm form,
                         const char* note) {
        add_use(tables[table], key, {key, form, false, note});
    };
    add("limits", "faction", KeyForm::name, "The faction that this limit belongs to.");
    add("limits", "name", KeyForm::text, "The troop, part or tag that is limited.");
    add("surcharges", "name", KeyForm::text, "The two parts, joined by +.");
    add("surcharges", "points", KeyForm::value, "What a unit with both parts pays more.");
    add(list_table, "total", KeyForm::value, "What the whole line costs. It is only checked.");
    for (const auto& table : tables) {
        add(table.first, "name", KeyForm::text, "The name that lists and other sheets use.");
        add(table.first, "value", KeyForm::value, "Leave it blank for the default.");
        add(table.first, "notes", KeyForm::text, "Your own remarks. Muster does not read them.");
    }
}

/// Those that name and price a row come first, and its labels last. The rest stay as they are read.
std::ptrdiff_t export_rank(const ColumnInfo& column) {
    static const Names order{"faction", "count", "troop",    "name", "value",    "title", "points",
                             "total",   "",      "specials", "tags", "optional", "notes"};
    return std::ranges::find(order, is_among(column.key, order) ? column.key : "") - order.begin();
}

} // namespace

ColumnsByTable columns_of_system(std::string_view system) {
    ColumnsByTable tables;
    std::map<std::string, std::string> meanings; // a key is explained where it is first read
    for (const KeyUse& use : every_key(system)) {
        const auto [table, key] = column_of(use.name);
        if (key.empty() || key.starts_with("rules.") || (table == "factions" && key == "limits"))
            continue;
        add_use(tables[table], key, use);
        if (!use.meaning.empty()) meanings.emplace(key, use.meaning);
    }
    add_sheet_columns(tables);
    for (auto& table : tables) {
        for (ColumnInfo& column : table.second) {
            if (column.note.empty()) column.note = meanings[column.key];
        }
        std::ranges::stable_sort(table.second, {}, export_rank);
    }
    return tables;
}

const std::vector<ColumnInfo>& known_columns(std::string_view table) {
    static const ColumnsByTable tables = columns_of_system({});
    static const std::vector<ColumnInfo> none;
    const auto found = tables.find(table);
    return found == tables.end() ? none : found->second;
}

} // namespace muster
