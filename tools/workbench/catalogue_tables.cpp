#include "tools/workbench/catalogue_tables.hpp"

#include "reports/files/input_sheets.hpp"
#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/schema/special_wording.hpp"
#include "tools/workbench/plain_words.hpp"
#include "tools/workbench/table_fields.hpp"

#include <fmt/core.h>

namespace muster::workbench {
namespace {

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

TableCell head_at(const Names& path) {
    TableCell head{path[0], fold(path[0])};
    for (const std::string& key : std::span{path}.subspan(1)) head = head.under(key);
    return head;
}

/// The rows of a table, by their names.
using Entries = std::vector<std::pair<Names, Node>>;

/// A surcharge may be a bare number.
void add_surcharge(Entries& entries, const Node& entry) {
    if (entry.is_none() || entry.id == "notes") return;
    Node row = entry.is_table() ? entry : Node::table(entry.place);
    if (!entry.is_table()) row.add("points", entry);
    entries.emplace_back(split_exactly(entry.key, '+'), std::move(row));
}

void add_limits(Entries& entries, const Node& faction) {
    const Node* limits = faction.find("limits");
    if (limits == nullptr) return;
    for (const Node& limit : limits->children) {
        if (limit.is_table()) entries.emplace_back(Names{faction.key, limit.key}, limit);
    }
}

/// A faction's limits make a table of their own.
Entries entries_of(const Node& document, const std::string& key) {
    Entries entries;
    const Node* table = document.find(key == "limits" ? "factions" : key);
    if (table == nullptr) return entries;
    for (const Node& entry : table->children) {
        if (key == "surcharges") {
            add_surcharge(entries, entry);
        } else if (key == "limits") {
            add_limits(entries, entry);
        } else if (entry.is_table()) {
            Node& row = entries.emplace_back(Names{entry.key}, entry).second;
            if (key == "factions") row.erase("limits");
        }
    }
    return entries;
}

/// Without the values that are cleared.
Record stated_cells(const Node& entry, const std::string& table) {
    Record cells = entry_cells(entry, table);
    std::erase_if(cells, [](const Member& cell) { return cell_text(cell.data) == "none"; });
    return cells;
}

ShownTable entries_table(const Node& document, const std::string& key) {
    const auto entries = entries_of(document, key);
    const auto values =
        transformed(entries, [&](const auto& entry) { return stated_cells(entry.second, key); });
    std::vector<Record> used = values;
    if (key == "troops") used.push_back({{"points", {}}});
    ShownTable table{key, column_keys(used, key)};
    std::ranges::stable_partition(table.columns, [](const std::string& column) {
        return !is_among(column, {"notes", "title", "text"});
    });
    for (std::size_t at = 0; const auto& [names, entry] : entries) {
        TableRow& row = table.rows.emplace_back(
            TableRow{.head = head_at(path_of_row(key, names)), .names = names});
        row.head.place = entry.place;
        if (key == "limits") row.head.text = joined(names, ": ");
        for (const std::string& column : table.columns)
            row.cells.push_back(cell_in(row.head, column, values[at], entry));
        ++at;
    }
    return table;
}

/// A table with a row for each key that is stated, such as `elite`.
ShownTable values_table(const Node& document, const std::string& key) {
    ShownTable table{key, {"value"}};
    const Node* node = document.find(key);
    const Record values = node != nullptr ? stated_cells(*node, key) : Record{};
    for (const auto& value : values) {
        const OutputSheet::Column column = column_for(value.key, key);
        table.rows.push_back({{.text = column.heading},
                              {cell_in(head_at({key}), value.key, values, *node)},
                              column.note});
    }
    return table;
}

/// `cell` has the text that stands if the value is not stated.
TableCell with_value(TableCell cell, const Node* value) {
    if (value == nullptr || value->is_none()) return cell;
    cell.place = value->place;
    const bool is_flag = is_among(cell.text, {"true", "false"});
    std::optional<bool> flag = is_flag ? boolean_in(value->text) : std::nullopt;
    if (value->kind == Node::Kind::boolean) flag = value->number != 0;
    if (flag) {
        cell.text = *flag ? "true" : "false";
    } else if (value->kind == Node::Kind::number) {
        cell.text = cell_text(value->number);
    } else {
        cell.text = cell.text.empty() ? value->text
                                      : cell_text(number_or_text(value->text, value->continental));
    }
    return cell;
}

ShownTable game_table(const Node& document) {
    ShownTable table{"game", {"value"}};
    const auto add = [&](const char* key, const char* note, const char* standard = "") {
        TableCell cell{key, key, standard};
        if (!cell.text.empty()) cell.choices = {"true", "false"};
        table.rows.push_back(
            {{.text = in_title_case(key)}, {with_value(cell, document.find(key))}, note});
    };
    add("name", "The game's name, which heads its price list and its reports.");
    add("description", "A line about it.");
    add("factions_required", "Whether every list must fit a faction.", "false");
    return table;
}

ShownTable rules_table(const Node* written, const std::vector<KeyInfo>& rules) {
    ShownTable table{"rules", {"value"}};
    for (const KeyInfo& rule : rules) {
        TableCell cell = head_at({"rules", rule.key});
        cell.text = rule.standard;
        cell.choices =
            is_among(rule.standard, {"true", "false"}) ? Names{"true", "false"} : rule.options;
        table.rows.push_back(
            {{.text = rule.key},
             {with_value(cell, written != nullptr ? written->find(rule.key) : nullptr)},
             rule.description()});
    }
    std::ranges::stable_partition(
        table.rows, [](const TableRow& row) { return !row.cells[0].choices.empty(); });
    return table;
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

TableCell* cell_at_fault(std::vector<ShownTable>& tables, const Problem& problem) {
    return best_cell(tables, [&, id = fold(problem.key)](const TableCell& each) {
        return fit_of(each, problem, id);
    });
}

std::string placed_text(const Problem& problem) {
    return (problem.place.line > 0 ? problem.place.text() + ": " : "") + message_in_words(problem);
}

void add_prices(TableRow& row, const Catalogue& catalogue) {
    const std::optional<int> place = catalogue.find_troop(row.head.text);
    if (!place) return;
    const UnitType& troop = catalogue.troops[*place];
    std::ranges::find(row.cells, row.head.key + ".points", &TableCell::key)->hint =
        std::to_string(troop.points);
    const std::optional<double> bare =
        catalogue.formula ? catalogue.formula->price(troop.details->formula_profile())
                          : std::nullopt;
    if (!bare) return;
    // A troop that is not made of parts states its price without its specials.
    const int specials = catalogue.is_own_part(troop) ? 0 : catalogue.points_of_specials(troop);
    row.estimate = std::max(static_cast<int>(std::lround(*bare)) + specials, 1);
}

} // namespace

TableCell TableCell::under(const std::string& name) const {
    std::string quote = name.find('"') == std::string::npos ? "\"" : "'";
    if (name.find_first_of(".=") == std::string::npos) quote.clear();
    return {key + "." + quote + name + quote, id + "." + fold(name), name};
}

Record TableCell::record() const {
    Record fields{{"key", key}, {"text", text}};
    if (place.file && place.line > 0) fields.emplace_back("place", place.text());
    if (!hint.empty()) fields.emplace_back("hint", hint);
    if (!choices.empty()) fields.emplace_back("choices", choices);
    if (!problems.empty()) fields.emplace_back("problems", problems);
    if (!warnings.empty()) fields.emplace_back("warnings", warnings);
    if (was) fields.emplace_back("was", was);
    if (base) fields.emplace_back("base", base);
    return fields;
}

Record TableRow::record() const {
    return {
        {"head", head}, {"cells", cells}, {"note", note}, {"names", names}, {"estimate", estimate}};
}

Record ShownTable::record() const {
    const auto shown = transformed(columns, [&](const std::string& column) {
        const OutputSheet::Column sheet_column = column_for(column, key);
        const ColumnInfo* info = column_info(column, key);
        return Record{{"heading", sheet_column.heading},
                      {"note", sheet_column.note},
                      {"words", key == "game" || (info != nullptr && info->is_words())},
                      {"several", info != nullptr && info->form == KeyForm::several},
                      {"editable", column != "notes"}};
    });
    return {{"key", key},
            {"title", key == "game" ? "About" : in_title_case(key)},
            {"columns", shown},
            {"rows", rows}};
}

Names path_of_row(const std::string& table, const Names& names) {
    return table == "limits" ? Names{"factions", names.at(0), "limits", names.at(1)}
                             : Names{table, joined(names, "+")};
}

std::vector<ShownTable> tables_of(const Node& document, const Catalogue& standard) {
    std::vector<ShownTable> tables;
    for (const TableInfo& info : catalogue_tables()) {
        if (info.key == "rules") {
            tables.push_back(rules_table(document.find(info.key), standard.rules));
        } else if (info.key != "game" && tables_of_system(standard.system).contains(info.key)) {
            tables.push_back((info.settings ? values_table : entries_table)(document, info.key));
        }
    }
    tables.push_back(game_table(document));
    return tables;
}

void add_meanings(std::vector<ShownTable>& tables, const Catalogue& catalogue) {
    for (TableRow& row : std::ranges::find(tables, "troops", &ShownTable::key)->rows)
        add_prices(row, catalogue);
    for (TableRow& row : std::ranges::find(tables, "specials", &ShownTable::key)->rows) {
        if (const std::optional<int> special = catalogue.specials.find(row.head.text))
            row.note = wording_of(catalogue.specials, *special);
    }
}

std::vector<Problem> place_problems(std::vector<ShownTable>& tables,
                                    std::vector<Problem> problems) {
    std::erase_if(problems, [&](const Problem& problem) {
        TableCell* cell = cell_at_fault(tables, problem);
        if (cell != nullptr) cell->problems.push_back(placed_text(problem));
        return cell != nullptr;
    });
    return problems;
}

void place_hidden_problems(std::vector<ShownTable>& tables, const std::vector<Problem>& problems) {
    for (const Problem& problem : problems) {
        if (TableCell* cell = cell_at_fault(tables, problem))
            cell->warnings.push_back("The file still has this problem. " + placed_text(problem));
    }
}

Names place_warnings(std::vector<ShownTable>& tables, Names warnings) {
    std::erase_if(warnings, [&](std::string warning) {
        const auto is_from = [&](const Place& place) {
            return place.file && warning.starts_with(place.text() + ": ");
        };
        TableCell* cell = best_cell(
            tables, [&](const TableCell& each) { return std::size_t{is_from(each.place)}; });
        if (cell == nullptr) return false;
        if (cell->place.line == 0) warning.erase(0, cell->place.text().size() + 2);
        cell->warnings.push_back(message_in_words({.key = cell->key, .message = warning}));
        return true;
    });
    return warnings;
}

} // namespace muster::workbench
