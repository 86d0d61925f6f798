#include "scenarios/reader/layout/table_sheet.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/layout/records.hpp"

#include <algorithm>
#include <unordered_map>

namespace muster {
namespace {

/// Where each key of a table stands among its children.
using Positions = std::unordered_map<std::string, std::size_t>;

bool is_value_heading(const GridCell& cell) { return fold(cell.text) == "value"; }

/// Keys across the top and their values below become a row for each key.
void turn_settings(CellGrid& grid) {
    const auto is_number = [](const GridCell& cell) {
        return number_in(cell.text).value.has_value();
    };
    const auto first =
        std::ranges::find_if(grid.rows, [](const GridRow& row) { return row.filled() > 1; });
    if (grid.rows.end() - first != 2 || std::ranges::any_of(first->cells, is_number)) return;
    static const Names game_keys{"system", "extends", "source", "description", "name"};
    const bool second_is_key = first[1].filled() == 2 && !is_number(first[1].first_filled()) &&
                               !is_among(fold(first->cells.back().text), game_keys);
    if (first->filled() == 2 && second_is_key) return;
    // Two rows with a remark beside them are still upright.
    const std::size_t left = &first->first_filled() - first->cells.data();
    if (first->filled() == 3 && !is_number(first[1][left]) &&
        !is_among(fold((*first)[left + 1].text), game_keys))
        return;
    const GridRow keys = first[0];
    const GridRow values = first[1];
    grid.rows.erase(first, grid.rows.end());
    for (std::size_t at = 0; at < std::max(keys.cells.size(), values.cells.size()); ++at) {
        if (!values[at].text.empty()) grid.rows.push_back({{keys[at], values[at]}});
    }
}

/// A sheet of keys and values needs no header, so it is given one.
FoundHeader header_of_settings(CellGrid& grid) {
    const auto heads_values = [](const GridRow& row) {
        return row.filled() > 1 && std::ranges::any_of(row.cells, is_value_heading);
    };
    auto headed = std::ranges::find_if(grid.rows, [&](const GridRow& row) {
        return heads_values(row) &&
               std::ranges::count(transformed(row.cells, &GridCell::text), "name", fold) > 0;
    });
    if (headed == grid.rows.end()) headed = std::ranges::find_if(grid.rows, heads_values);
    if (headed != grid.rows.end()) return {static_cast<std::size_t>(headed - grid.rows.begin())};
    turn_settings(grid);
    const auto first =
        std::ranges::find_if(grid.rows, [](const GridRow& row) { return row.filled() > 1; });
    GridRow header = first == grid.rows.end() ? GridRow{{{"name", 1, 1}}} : *first;
    const std::size_t left = &header.first_filled() - header.cells.data();
    header.cells.resize(left + 2, header.cells[left]);
    header.cells[left].text = "name";
    header.cells[left + 1] = header.cells[left];
    header.cells[left + 1].text = "value";
    const auto has_no_number_beyond = [&](const GridRow& row) {
        return !number_in(row[left + 2].text).value;
    };
    if (std::ranges::all_of(grid.rows, has_no_number_beyond)) {
        header.cells.push_back(header.cells[left]);
        header.cells.back().text = "notes";
    }
    const auto place = grid.rows.insert(first, std::move(header));
    return {static_cast<std::size_t>(place - grid.rows.begin())};
}

/// Adds a row of a sheet of names and values, in which `march.quick` is a key within a key.
void add_setting(Node& table, Positions& positions, std::string_view name, Node value,
                 Problems& problems) {
    const std::size_t dot = name.find('.');
    const std::string_view key = name.substr(0, dot);
    const auto [found, is_new] = positions.emplace(fold(key), table.children.size());
    if (is_new) table.add(key, Node::table(value.place));
    Node& slot = table.children[found->second];
    if (dot == std::string_view::npos && is_new) {
        merge(slot, std::move(value));
    } else if (dot != std::string_view::npos && slot.is_table()) {
        slot.add(name.substr(dot + 1), std::move(value));
    } else {
        problems.add(value.place, in_quotes(key) + " is given both whole and in parts");
    }
}

/// Takes the cell out of the record.
std::string take_text(Node& record, const std::string& key, Problems& problems) {
    const Node* cell = record.find(key);
    std::string text = cell == nullptr ? "" : cell->text;
    if (cell != nullptr) record.place = cell->place;
    record.erase(key);
    check_name_length(text, record.place);
    if (text.empty()) problems.add(record.place, "this row has no " + key);
    return text;
}

/// Two blocks may each give some of an entry's keys.
bool join_entries(Node& entry, Node& more) {
    const auto is_given = [&](const Node& cell) { return entry.find(cell.key) != nullptr; };
    if (!entry.is_table() || std::ranges::any_of(more.children, is_given)) return false;
    merge(entry, std::move(more));
    return true;
}

Node limits_of(Node& records, Problems& problems) {
    Node factions = Node::table(records.place);
    for (Node& record : records.children) {
        if (record.children.size() == 1) {
            factions.remarks.push_back(
                Remark::skipped(record.place, record.children[0].text, "a heading"));
            continue;
        }
        const std::string faction = take_text(record, "faction", problems);
        const std::string name = take_text(record, "name", problems);
        Node* entry = factions.find(faction);
        if (entry == nullptr) entry = &factions.add(faction, Node::table(record.place));
        if (entry->children.empty()) entry->add("limits", Node::table(record.place));
        Node& limits = entry->children[0];
        if (limits.find(name) != nullptr)
            problems.add(record.place, in_quotes(name) + " is given twice");
        if (factions.children.size() > CellGrid::max_columns ||
            limits.children.size() > CellGrid::max_columns)
            throw InputError(record.place, "there are too many limits", Problem::Kind::over_limit);
        limits.add(name, std::move(record));
    }
    return factions;
}

/// "Quick March" or "Extends:" as a key.
std::string setting_named(std::string name, const std::string& table) {
    if (name.size() > 1 && name.ends_with(':')) name.pop_back();
    return table == "game" || table == "rules" ? name : read_column_heading(name, table).key;
}

Node entries_of(Node& records, const Sheet& sheet, bool of_settings, Problems& problems) {
    const bool has_values =
        std::ranges::any_of(sheet.blocks.front().header.cells, is_value_heading);
    Node table = Node::table(records.place);
    table.children.reserve(records.children.size());
    Positions seen;
    Positions positions;
    for (Node& record : records.children) {
        std::string name = take_text(record, "name", problems);
        if (name.empty()) continue;
        if (of_settings) name = setting_named(name, sheet.table);
        if (has_values && record.children.empty()) { // a blank value inherits
            table.remarks.push_back(Remark::skipped(record.place, name, "which has no value"));
            continue;
        }
        const bool is_setting = record.children.size() == 1 && record.children[0].id == "value";
        const auto [earlier, is_new] = seen.emplace(fold(name), table.children.size());
        const Place place = record.place;
        if (!is_new) {
            if (has_values || sheet.blocks.size() == 1 ||
                earlier->second >= table.children.size() ||
                !join_entries(table.children[earlier->second], record))
                problems.add(place, in_quotes(name) + " is given twice");
        } else if (is_setting) {
            const ColumnInfo* key = column_info(name, sheet.table);
            if (is_dash(record.children[0].text) &&
                (key == nullptr || key->form != ColumnInfo::Form::text))
                record.children[0].text = "none";
            add_setting(table, positions, name, std::move(record.children[0]), problems);
        } else {
            if (record.children.empty())
                record.bare = sheet.plain ? Node::Bare::placeholder : Node::Bare::heading;
            table.add(name, std::move(record));
        }
    }
    return table;
}

} // namespace

Node read_table(CellGrid grid, const std::string& table, InputBudget& budget) {
    const auto info = std::ranges::find(catalogue_tables(), table, &TableInfo::key);
    const bool of_settings = info != catalogue_tables().end() && info->settings;
    const auto heads_names_and_notes = [](const GridRow& row) {
        const Names ids =
            transformed(row.cells, [](const GridCell& cell) { return fold(cell.text); });
        return is_among("name", ids) && is_among("notes", ids) && !is_among("value", ids);
    };
    const bool only_names =
        (of_settings && table != "game" && std::ranges::any_of(grid.rows, heads_names_and_notes)) ||
        std::ranges::all_of(grid.rows, [](const GridRow& row) { return row.filled() < 2; });
    const std::optional<FoundHeader> header =
        of_settings && !only_names ? header_of_settings(grid) : find_header(grid, table);
    Sheet sheet = lay_out(std::move(grid), header, table);
    Problems problems;
    Node records = read_records(sheet, problems, budget);
    Node entries = table == "limits" ? limits_of(records, problems)
                                     : entries_of(records, sheet, of_settings, problems);
    problems.throw_if_any();
    // The one entry of such a table may have a name like any other.
    if (of_settings && table != "game" && table != "rules") entries.erase("name");
    entries.remarks.insert(entries.remarks.begin(), records.remarks.begin(), records.remarks.end());
    return entries;
}

} // namespace muster
