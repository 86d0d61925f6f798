#include "scenarios/reader/formats/csv.hpp"

#include "scenarios/reader/formats/sheet.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace muster {
namespace {

/// The keys that each column names; none for a column without a heading.
std::vector<Names> read_headings(const Sheet& sheet, const Place& file, Problems& problems) {
    std::vector<Names> paths;
    std::unordered_set<std::string> seen;
    for (const std::string& heading : sheet.header.cells) {
        const Place place = file.at(sheet.header.line);
        check_name_length(heading, place);
        paths.push_back(heading.empty() ? Names{} : split(heading, '.'));
        if (paths.back().size() > max_depth) {
            throw InputError(place, in_quotes(heading) + " is nested too deeply",
                             Problem::Kind::over_limit);
        }
        const std::string id = fold(joined(paths.back(), "."));
        if (!id.empty() && id != "notes" && !seen.insert(id).second) {
            problems.add(place, "the column " + in_quotes(heading) + " is given twice");
        }
    }
    return paths;
}

/// False if another column has taken the place, as `range` would take that of `range.1`.
bool put_cell(Node& record, const Names& path, Node cell) {
    Node* table = &record;
    for (std::size_t depth = 0; depth + 1 < path.size(); ++depth) {
        Node* inner = table->find(path[depth]);
        table = inner != nullptr ? inner : &table->add(path[depth], Node::table(cell.place));
        if (!table->is_table()) return false;
    }
    if (table->find(path.back()) != nullptr) return false;
    table->add(path.back(), std::move(cell));
    return true;
}

Node read_records(Sheet sheet, const Place& file, Problems& problems, InputBudget& budget) {
    const std::vector<Names> paths = read_headings(sheet, file, problems);
    problems.throw_if_any();
    Node records = Node::list(file.at(sheet.header.line));
    records.children.reserve(sheet.rows.size());
    for (Sheet::Row& row : sheet.rows) {
        Node record = Node::table(file.at(row.line));
        budget.spend_values(1, record.place);
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            const std::string& text = row.cells[column];
            if (text.empty()) continue;
            if (column >= paths.size() || paths[column].empty()) {
                problems.add(record.place, in_quotes(text) + " stands in column " +
                                               std::to_string(column + 1) +
                                               ", which has no heading");
                continue;
            }
            if (fold(paths[column][0]) == "notes") continue;
            budget.spend_values(paths[column].size(), record.place);
            Node cell = Node::of_cell(text, record.place);
            cell.continental = sheet.separator != ',';
            if (!put_cell(record, paths[column], std::move(cell))) {
                problems.add(record.place,
                             in_quotes(paths[column][0]) + " is given both whole and in parts");
            }
        }
        row = {}; // to free its memory now
        if (!record.children.empty()) records.children.push_back(std::move(record));
    }
    return records;
}

/// A row of sums would pass for one more race or weapon, and be priced with the rest.
bool is_total(const std::string& id) {
    static const Names words{"total", "totals", "total:", "subtotal", "grand_total", "sum"};
    return std::ranges::find(words, id) != words.end();
}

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

} // namespace

Node parse_csv_rows(std::string_view text, const Place& file, const Names& key_columns,
                    InputBudget& budget) {
    Problems problems;
    Node rows = read_records(parse_sheet(text, file, key_columns), file, problems, budget);
    problems.throw_if_any();
    return rows;
}

Node parse_csv_units(std::string_view text, const Place& file, InputBudget& budget) {
    return parse_csv_rows(text, file, {"troop", "race", "type"}, budget);
}

Node parse_csv_table(std::string_view text, const Place& file, InputBudget& budget) {
    Problems problems;
    Sheet sheet = parse_sheet(text, file, {"name"});
    const bool has_values = std::ranges::count(sheet.header.cells, "value", fold) > 0;
    Node records = read_records(std::move(sheet), file, problems, budget);
    Node table = Node::table(records.place);
    table.children.reserve(records.children.size());
    std::unordered_set<std::string> seen;
    Positions positions;
    for (Node& record : records.children) {
        const Node* name_cell = record.find("name");
        const std::string name = name_cell == nullptr ? "" : name_cell->text;
        record.erase("name");
        check_name_length(name, record.place);
        const std::string id = fold(name);
        if (name.empty()) {
            problems.add(record.place, "this row has no name");
        } else if (is_total(id)) {
            problems.add(record.place,
                         in_quotes(name) + " looks like a row of totals. Delete it, or rename it");
        } else if (!seen.insert(id).second) {
            problems.add(record.place, in_quotes(name) + " is given twice");
        } else if (record.children.size() == 1 && record.children[0].id == "value") {
            add_setting(table, positions, name, std::move(record.children[0]), problems);
        } else if (!has_values || !record.children.empty()) { // a blank value inherits
            table.add(name, std::move(record));
        }
    }
    problems.throw_if_any();
    return table;
}

} // namespace muster
