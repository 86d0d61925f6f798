#include "tools/workbench/catalogue_tables.hpp"

#include "reports/files/input_sheets.hpp"
#include "scenarios/reader/sheets/columns.hpp"

#include <fmt/core.h>

namespace muster::workbench {
namespace {

/// A cell, or the head of a row.
struct TableCell {
    std::string key; ///< as a setting gives it
    std::string id;  ///< as a problem does, folded
    std::string text;
    Place place;      ///< empty if it is not written
    std::string hint; ///< what it comes to, if it is not written
    Names choices;
    Names problems;
    Names warnings;

    Record record() const {
        Record fields{{"key", key}, {"text", text}};
        if (place.file) fields.emplace_back("place", place.text());
        if (!hint.empty()) fields.emplace_back("hint", hint);
        if (!choices.empty()) fields.emplace_back("choices", choices);
        if (!problems.empty()) fields.emplace_back("problems", problems);
        if (!warnings.empty()) fields.emplace_back("warnings", warnings);
        return fields;
    }

    TableCell under(const std::string& name) const {
        std::string quote = name.find('"') == std::string::npos ? "\"" : "'";
        if (name.find_first_of(".=") == std::string::npos) quote.clear();
        return {key + "." + quote + name + quote, id + "." + fold(name), name};
    }
};

struct TableRow {
    TableCell head;
    std::vector<TableCell> cells;
    std::string note;

    Record record() const { return {{"head", head}, {"cells", cells}, {"note", note}}; }
};

struct ShownTable {
    std::string key;
    DataList columns;
    std::vector<TableRow> rows;

    Record record() const {
        return {{"key", key}, {"title", in_title_case(key)}, {"columns", columns}, {"rows", rows}};
    }
};

std::string cell_text(const Data& cell) {
    if (const auto* number = std::get_if<double>(&cell.value))
        return fmt::format("{:.7g}", *number);
    const auto* text = std::get_if<std::string>(&cell.value);
    return text != nullptr ? *text : "";
}

/// Of the value under a column's key, such as `range.2`.
Place place_in(const Node& entry, const std::string& column) {
    const Node* node = &entry;
    for (const std::string& step : split(column, '.')) {
        const std::size_t position = node->is_list() ? position_in(step) : 0;
        const Node* inner = position > 0 && position <= node->children.size()
                                ? &node->children[position - 1]
                                : node->find(step);
        if (inner != nullptr) node = inner;
    }
    return node->place;
}

TableCell cell_in(const TableCell& head, const std::string& column, const Record& values,
                  const Node& entry) {
    TableCell cell{head.key + "." + column, head.id + "." + fold(column)};
    if (const auto value = std::ranges::find(values, column, &Member::key); value != values.end()) {
        cell.text = cell_text(value->data);
        cell.place = place_in(entry, column);
    }
    return cell;
}

bool affects_play(const std::string& column) {
    return !is_among(column, {"notes", "title", "text"});
}

Record column_data(const std::string& column_key, const std::string& table_key) {
    const OutputSheet::Column shown = column_for(column_key, table_key);
    const ColumnInfo* info = column_info(column_key, table_key);
    const bool words = info != nullptr && info->is_words();
    return {{"heading", shown.heading},
            {"note", shown.note},
            {"words", words},
            {"editable", affects_play(column_key)}};
}

using Entries = std::vector<std::pair<TableCell, Node>>;

ShownTable entries_table(const std::string& table_key, const Entries& entries) {
    const auto values = transformed(
        entries, [&](const auto& entry) { return entry_cells(entry.second, table_key); });
    std::vector<Record> used = values;
    if (table_key == "troops") used.push_back({{"points", {}}});
    Names columns = column_keys(used, table_key);
    std::ranges::stable_partition(columns, affects_play);
    ShownTable table{table_key, transformed(columns, [&](const std::string& column) -> Data {
                         return column_data(column, table_key);
                     })};
    for (std::size_t at = 0; const auto& [head, entry] : entries) {
        TableRow& row = table.rows.emplace_back(TableRow{head});
        row.head.place = entry.place;
        for (const std::string& column : columns)
            row.cells.push_back(cell_in(head, column, values[at], entry));
        ++at;
    }
    return table;
}

/// A table with a row for each key, such as `elite`, or `surcharges` as TOML has it.
ShownTable values_table(const std::string& key, const Node& node) {
    ShownTable table{key, {column_data("value", key)}};
    const TableCell top{key, fold(key)};
    if (key == "surcharges") {
        for (const Node& pair : node.children) {
            TableCell cell =
                pair.is_table() ? top.under(pair.key).under("points") : top.under(pair.key);
            const Node* value = pair.is_table() ? pair.find("points") : &pair;
            cell.text = value == nullptr ? ""
                                         : cell_text(value->is_wording() ? Data{value->text}
                                                                         : Data{value->number});
            cell.place = pair.place;
            table.rows.push_back({{.text = pair.key}, {cell}});
        }
        return table;
    }
    const Record values = entry_cells(node, key);
    for (const auto& value : values) {
        const OutputSheet::Column column = column_for(value.key, key);
        table.rows.push_back(
            {{.text = column.heading}, {cell_in(top, value.key, values, node)}, column.note});
    }
    return table;
}

ShownTable rules_table(const Node* written, const std::vector<KeyInfo>& rules) {
    ShownTable table{"rules", {column_data("value", "rules")}};
    for (const KeyInfo& rule : rules) {
        TableCell cell = TableCell{"rules", "rules"}.under(rule.key);
        const Node* own = written != nullptr ? written->find(rule.key) : nullptr;
        cell.text = own != nullptr && own->is_wording() && !is_among(rule.value, {"true", "false"})
                        ? own->text
                        : rule.value;
        if (own != nullptr && own->kind == Node::Kind::number) cell.text = cell_text(own->number);
        if (own != nullptr) cell.place = own->place;
        cell.choices = rule.options;
        table.rows.push_back({{.text = rule.key}, {cell}, rule.description()});
    }
    std::ranges::stable_partition(
        table.rows, [](const TableRow& row) { return !row.cells[0].choices.empty(); });
    return table;
}

/// The entries of a table. A faction's limits make a table of their own.
Entries entries_of(const Node& document, const std::string& key) {
    Entries entries;
    const std::string own = key == "limits" ? "factions" : key;
    const Node* table = document.find(own);
    if (table == nullptr) return entries;
    for (const Node& entry : table->children) {
        if (!entry.is_table()) continue;
        const TableCell head = TableCell{own, own}.under(entry.key);
        const Node* limits = own == "factions" ? entry.find("limits") : nullptr;
        if (key != "limits") {
            entries.emplace_back(head, entry);
            if (limits != nullptr) entries.back().second.erase("limits");
            continue;
        }
        for (const Node& limit : limits != nullptr ? limits->children : std::vector<Node>{}) {
            entries.emplace_back(head.under("limits").under(limit.key), limit);
            entries.back().first.text = entry.key + ": " + limit.key;
        }
    }
    return entries;
}

/// The cell or the row's head that suits best. `fit` is 0 for one that does not suit at all.
TableCell* best_cell(std::vector<ShownTable>& tables,
                     const std::function<std::size_t(const TableCell&)>& fit) {
    std::pair<std::size_t, TableCell*> best{0, nullptr};
    const auto consider = [&](TableCell& cell) {
        if (const std::size_t merit = fit(cell); merit > best.first) best = {merit, &cell};
    };
    for (ShownTable& table : tables) {
        for (TableRow& row : table.rows) {
            consider(row.head);
            std::ranges::for_each(row.cells, consider);
        }
    }
    return best.second;
}

/// A sheet's own cell is the surest sign, then the longest key, and then the line.
std::size_t fit_of(const TableCell& cell, const Problem& problem, const std::string& id) {
    constexpr std::size_t surest = 10'000;
    const bool same_line = cell.place.line > 0 && cell.place.line == problem.place.line &&
                           cell.place.text() == problem.place.text();
    const bool by_key = !cell.id.empty() && (id == cell.id || id.starts_with(cell.id + "."));
    const std::size_t merit = by_key ? cell.id.size() + 1 : std::size_t{same_line};
    return same_line && cell.place.column > 0 && cell.place.column == problem.place.column &&
                   (by_key || id.empty())
               ? surest + merit
               : merit;
}

void add_troop_points(ShownTable& troops, const Catalogue& catalogue) {
    for (TableRow& row : troops.rows) {
        const std::optional<int> troop = catalogue.find_troop(row.head.text);
        const auto points = std::ranges::find(row.cells, row.head.key + ".points", &TableCell::key);
        if (troop) points->hint = std::to_string(catalogue.troops[*troop].points);
    }
}

} // namespace

CatalogueTables tables_of(const Node& document, const Catalogue* catalogue,
                          const std::vector<KeyInfo>& rules, std::vector<Problem> problems) {
    std::vector<ShownTable> tables;
    for (const TableInfo& info : catalogue_tables()) {
        const Node* node = document.find(info.key);
        if (info.key == "rules") {
            tables.push_back(rules_table(node, rules));
        } else if (node != nullptr && (info.settings || info.key == "surcharges")) {
            tables.push_back(values_table(info.key, *node));
        } else {
            tables.push_back(entries_table(info.key, entries_of(document, info.key)));
        }
        if (info.key == "troops" && catalogue != nullptr)
            add_troop_points(tables.back(), *catalogue);
        if (tables.back().rows.empty()) tables.pop_back();
    }

    std::erase_if(problems, [&](const Problem& problem) {
        TableCell* cell = best_cell(tables, [&, id = fold(problem.key)](const TableCell& each) {
            return fit_of(each, problem, id);
        });
        if (cell != nullptr)
            cell->problems.push_back(problem.place.line > 0 ? problem.text() : problem.message);
        return cell != nullptr;
    });
    Names warnings = catalogue != nullptr ? catalogue->warnings : Names{};
    std::erase_if(warnings, [&](const std::string& warning) {
        TableCell* cell = best_cell(tables, [&](const TableCell& each) {
            return std::size_t{each.place.line > 0 &&
                               warning.starts_with(each.place.text() + ": ")};
        });
        if (cell != nullptr) cell->warnings.push_back(warning);
        return cell != nullptr;
    });
    return {{tables.begin(), tables.end()}, std::move(problems), std::move(warnings)};
}

} // namespace muster::workbench
