#include "tools/workbench/catalogue_edits.hpp"

#include "reports/files/toml_export.hpp"
#include "scenarios/reader/formats/toml.hpp"
#include "scenarios/reader/sheets/columns.hpp"
#include "scenarios/reader/sheets/scenario_cells.hpp"
#include "tools/workbench/plain_words.hpp"

namespace muster::workbench {
namespace {

using Mark = std::optional<std::string> TableCell::*;

std::string last_step(const std::string& key) { return key.substr(key.rfind('.') + 1); }

/// Names are the same whatever their case, but the user's own words are not.
bool is_same_value(const TableCell& cell, const std::string& other) {
    return cell.text == other ||
           (!takes_own_words(last_step(cell.id)) && fold(cell.text) == fold(other));
}

std::string shown_value(const std::string& text) { return text.empty() ? "blank" : text; }

Edit cell_edit(const std::string& table, const TableCell& cell, const TableCell& old) {
    return {cell.key,
            cell.text.empty() ? "none" : cell.text,
            table,
            key_in_words(cell.key),
            shown_value(old.text.empty() ? old.hint : old.text) + " \u2192 " +
                shown_value(cell.text),
            !takes_own_words(last_step(cell.id))};
}

/// Without what is cleared, and what no setting may have.
Node stated_keys(Node entry) {
    std::erase_if(entry.children, [](const Node& value) {
        return value.is_none() || is_among(value.id, {"notes", "optional"});
    });
    for (Node& value : entry.children) {
        if (value.is_table()) value = stated_keys(std::move(value));
    }
    return entry;
}

Edit row_edit(const std::string& table, const TableRow& row, const Node* entry) {
    return {row.head.key,
            entry == nullptr ? "none" : toml_value(with_typed_cells(stated_keys(*entry))), table,
            key_in_words(row.head.key), entry == nullptr ? "removed" : "added"};
}

/// The cells of the rows that have no names are compared as if they made one row.
void add_cell_edits(std::vector<Edit>& edits, const std::string& table,
                    const std::vector<const TableCell*>& before,
                    const std::vector<TableCell*>& after, Mark mark) {
    std::map<std::string, const TableCell*> old;
    for (const TableCell* cell : before) old.emplace(cell->id, cell);
    for (TableCell* cell : after) {
        const auto found = old.extract(cell->id);
        const TableCell was = found ? *found.mapped() : TableCell{};
        if (is_same_value(*cell, was.text) || last_step(cell->id) == "notes") continue;
        cell->*mark = was.text.empty() ? was.hint : was.text;
        edits.push_back(cell_edit(table, *cell, was));
    }
    for (const auto& [id, gone] : old) {
        if (!gone->text.empty()) edits.push_back(cell_edit(table, {gone->key, id}, *gone));
    }
}

template <typename Cell> std::vector<Cell*> cells_in(auto rows) {
    std::vector<Cell*> cells;
    for (auto& row : rows) {
        for (Cell& cell : row.cells) cells.push_back(&cell);
    }
    return cells;
}

void add_table_edits(std::vector<Edit>& edits, const ShownTable& before, ShownTable& after,
                     const Node& document, Mark mark) {
    if (is_settings_table(after.key)) {
        return add_cell_edits(edits, after.key, cells_in<const TableCell>(std::span{before.rows}),
                              cells_in<TableCell>(std::span{after.rows}), mark);
    }
    // A faction's own edit, which comes first, takes its limits with it.
    const auto is_in_faction_edit = [&](const TableRow& row) {
        return after.key == "limits" && std::ranges::any_of(edits, [&](const Edit& edit) {
                   return edit.table == "factions" && row.head.key.starts_with(edit.key + ".");
               });
    };
    std::map<std::string, const TableRow*> old;
    for (const TableRow& row : before.rows) old.emplace(row.head.id, &row);
    for (TableRow& row : after.rows) {
        if (const auto found = old.extract(row.head.id)) {
            add_cell_edits(edits, after.key,
                           cells_in<const TableCell>(std::span{found.mapped(), 1}),
                           cells_in<TableCell>(std::span{&row, 1}), mark);
            continue;
        }
        row.head.*mark = "";
        if (!is_in_faction_edit(row))
            edits.push_back(
                row_edit(after.key, row, document.find_path(path_of_row(after.key, row.names))));
    }
    for (const auto& [id, row] : old) {
        if (!is_in_faction_edit(*row)) edits.push_back(row_edit(after.key, *row, nullptr));
    }
}

} // namespace

Record Edit::record() const {
    return {{"key", key},     {"value", value},   {"table", table},
            {"label", label}, {"change", change}, {"plays", plays}};
}

std::vector<Edit> edits_between(const std::vector<ShownTable>& before,
                                std::vector<ShownTable>& after, const Node& document, Mark mark) {
    std::vector<Edit> edits;
    for (std::size_t at = 0; ShownTable & table : after)
        add_table_edits(edits, before.at(at++), table, document, mark);
    return edits;
}

} // namespace muster::workbench
