#include "scenarios/reader/sheets/table_sheet.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/sheets/records.hpp"
#include "scenarios/reader/sheets/sheet_words.hpp"

#include <algorithm>
#include <unordered_map>

namespace muster {
namespace {

/// Where each key of a table stands among its children.
using Positions = std::unordered_map<std::string, std::size_t>;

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
            throw over_limit(record.place, "there are too many limits");
        limits.add(name, std::move(record));
    }
    return factions;
}

void add_record(Node& table, Positions& positions, const std::string& name, Node record,
                Problems& problems) {
    if (record.children.size() != 1 || record.children[0].id != "value") {
        table.add(name, std::move(record));
        return;
    }
    Node& value = record.children[0];
    if (is_dash(value.text) && fold(name) != "name") value.text = "none";
    add_setting(table, positions, name, std::move(value), problems);
}

Node entries_of(Node& records, const Sheet& sheet, Problems& problems) {
    const bool has_values =
        std::ranges::count(transformed(sheet.blocks.front().headings, &ColumnHeading::key), "value",
                           fold) > 0;
    Node table = Node::table(records.place);
    table.children.reserve(records.children.size());
    Positions seen;
    Positions positions;
    for (Node& record : records.children) {
        std::string name = take_text(record, "name", problems);
        if (name.empty()) continue;
        if (has_values && record.children.empty()) { // a blank value inherits
            table.remarks.push_back(
                skipped_row(record.place, name, sheet.table, "which has no value"));
            continue;
        }
        const auto [earlier, is_new] = seen.emplace(fold(name), table.children.size());
        const Place place = record.place;
        const bool may_join =
            !has_values && sheet.blocks.size() > 1 && earlier->second < table.children.size();
        if (is_new) {
            add_record(table, positions, name, std::move(record), problems);
        } else if (!may_join || !join_entries(table.children[earlier->second], record)) {
            problems.add(place, in_quotes(name) + " is given twice");
        }
    }
    return table;
}

} // namespace

Node read_table(CellGrid grid, const std::string& table, InputBudget& budget) {
    const bool of_settings = is_settings_table(table);
    const std::optional<FoundHeader> header =
        of_settings ? find_settings_header(grid, table) : find_header(grid, table);
    Sheet sheet = sheet_of(std::move(grid), header, table);
    Problems problems;
    Node records = read_records(sheet, problems, budget);
    Node entries =
        table == "limits" ? limits_of(records, problems) : entries_of(records, sheet, problems);
    problems.throw_if_any();
    // Written as a table of one row, `elite` has its own name in the first column.
    if (const Node* name = entries.find("name");
        of_settings && table != "game" && name != nullptr && fold(name->text) == table)
        entries.erase("name");
    entries.remarks.insert(entries.remarks.begin(), records.remarks.begin(), records.remarks.end());
    // The other sheets of a workbook may lean on what this one says of all lengths.
    for (const UnitStatement& each : sheet.units) {
        const bool is_general =
            each.subjects.empty() && has_word_among(each.text, {"all", "every"});
        if (sheet.separator == 0 && each.unit != "cm" && (is_general || table == "game"))
            entries.remarks.push_back({Remark::Kind::inches, each.place, each.text});
    }
    return entries;
}

} // namespace muster
