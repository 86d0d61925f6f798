#include "reports/files/input_sheets.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/schema/registry/every_key.hpp"
#include "scenarios/reader/sheets/columns.hpp"
#include "scenarios/reader/sheets/sheet_tables.hpp"
#include "scenarios/reader/sheets/sheet_words.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace muster {
namespace {

Data cell_data(const Node& value, bool is_words) {
    if (value.kind == Node::Kind::boolean) return value.number != 0 ? "yes" : "no";
    if (value.kind == Node::Kind::number) return value.number;
    return is_words ? Data{value.text} : number_or_text(value.text, value.continental);
}

/// The items of a list, of numbered columns or of one cell, without those cleared at the end.
std::vector<Node> items_of(const Node& value, bool joined_by_plus) {
    std::vector<Node> items = value.children;
    if (value.is_wording() && joined_by_plus)
        items = transformed(names_in(value),
                            [](const std::string& name) { return Node::of_text(name); });
    else if (!value.is_list() && !value.is_table())
        items = {value};
    std::ranges::stable_sort(items, {}, [](const Node& item) { return position_in(item.id); });
    while (!items.empty() && items.back().is_none()) items.pop_back();
    return items;
}

void add_cells(Record& cells, const Node& value, const std::string& table) {
    const ColumnInfo* column = column_info(value.id, table);
    const KeyForm form = column != nullptr ? column->form : KeyForm::text;
    const bool is_words = column == nullptr || column->is_words();
    const bool several = form == KeyForm::several;
    if (value.id == "notes" && !value.is_wording()) return;
    if (value.is_none() || (!several && form != KeyForm::series)) {
        if (!value.is_table()) cells.emplace_back(value.id, cell_data(value, is_words));
        for (const Node& inner : value.children) {
            if (inner.id != "notes")
                cells.emplace_back(value.id + "." + inner.id, cell_data(inner, is_words));
        }
        return;
    }
    const std::vector<Node> items = items_of(value, several);
    const Names names = transformed(items, [](const Node& item) {
        return item.is_wording() ? item.text : fmt::format("{}", item.number);
    });
    const auto would_split = [&](const std::string& name) {
        return value.id == "tags" && name.find_first_of(",+") != std::string::npos;
    };
    if (several && std::ranges::none_of(names, would_split)) {
        cells.emplace_back(value.id, names.empty() ? "none" : joined(names, " + "));
        return;
    }
    for (int position = 1; const Node& item : items)
        cells.emplace_back(fmt::format("{}.{}", value.id, position++), cell_data(item, is_words));
}

Record cells_of(const Node& entry, const std::string& table) {
    Record cells = entry_cells(entry, table);
    // A row with only a name would be taken for a heading.
    if (std::ranges::all_of(cells, [](const auto& cell) { return cell.key == "notes"; }))
        cells.emplace_back(table == "terrain" ? "movement" : "points", "-");
    return cells;
}

} // namespace

OutputSheet::Column column_for(const std::string& key, const std::string& table) {
    const ColumnInfo* column = column_info(key, table);
    if (column == nullptr) return {key};
    std::string heading = key_in_print(key);
    std::ranges::replace(heading, '.', ' ');
    if (key.starts_with("march.")) heading = aliases_of(column->key).front();
    if (key == "points" && table == list_table) heading = "Points Each";
    if (key.starts_with("rules.")) heading = key;
    return {heading, column->note};
}

Record entry_cells(const Node& entry, const std::string& table) {
    Record cells;
    for (const Node& value : entry.children) add_cells(cells, value, table);
    return cells;
}

Names column_keys(const std::vector<Record>& rows, const std::string& table) {
    Names keys;
    for (const Record& row : rows) {
        for (const auto& cell : row) {
            if (!is_among(cell.key, keys)) keys.push_back(cell.key);
        }
    }
    const std::vector<ColumnInfo>& known = known_columns(table);
    std::ranges::sort(keys, {}, [&](const std::string& key) {
        const ColumnInfo* column = column_info(key, table);
        return std::pair{column == nullptr ? std::ssize(known) : column - known.data(), key};
    });
    return keys;
}

std::vector<DataList> rows_under(const Names& keys, const std::vector<Record>& rows) {
    std::map<std::string, std::size_t> places;
    for (const std::string& key : keys) places.emplace(key, places.size());
    return transformed(rows, [&](const Record& row) {
        DataList cells(keys.size());
        for (const auto& [key, value] : row) {
            if (places.contains(key)) cells[places[key]] = value;
        }
        return cells;
    });
}

Data number_or_text(const std::string& text, bool continental) {
    const std::optional<double> number = amount_in(text, continental);
    return number ? Data{*number} : Data{text};
}

OutputSheet entries_sheet(const std::string& table, const Node& entries) {
    std::vector<Record> rows;
    for (const Node& entry : entries.children) {
        Record& row = rows.emplace_back(cells_of(entry, table));
        if (table != list_table) row.emplace_back("name", entry.key);
        if (std::ranges::count(row, "notes", &Member::key) == 0) row.emplace_back("notes", Data{});
    }
    const Names keys = column_keys(rows, table);
    OutputSheet sheet{in_title_case(table), {}, rows_under(keys, rows)};
    for (const std::string& key : keys) sheet.columns.push_back(column_for(key, table));
    return sheet;
}

OutputSheet settings_sheet(const std::string& table) {
    return {in_title_case(table),
            {{"Name", "The key."}, column_for("value", table), column_for("notes", table)}};
}

OutputSheet settings_sheet(const std::string& table, const Node& settings) {
    OutputSheet sheet = settings_sheet(table);
    for (const auto& [key, value] : cells_of(settings, table)) {
        const OutputSheet::Column column = column_for(key, table);
        if (key != "notes") sheet.rows.push_back({column.heading, value, column.note});
    }
    return sheet;
}

std::string sheet_name_for(std::string name, const std::string& kind) {
    constexpr std::size_t longest = 31;
    name = joined(pieces_between(name, "[]:*?/\\,#"), " ");
    if (name.empty() || name.starts_with('\'') || fold(name) == "history" || is_notes_label(name) ||
        table_named(name) != nullptr || table_meant_by(name) != nullptr)
        name = clean(kind + " " + name);
    while (name.size() > longest || !is_utf8(name) || name.ends_with('\'') || name.ends_with(' '))
        name.pop_back();
    return name;
}

OutputSheet list_sheet(const Node& list) {
    Node units = *list.find("units");
    for (Node& line : units.children) {
        if (line.find("count") == nullptr) line.add("count", Node::of_number(1));
    }
    OutputSheet sheet = entries_sheet(list_table, units);
    sheet.name = sheet_name_for(in_title_case(list.find("name")->text), "List");
    for (const char* key : {"faction", "points_limit"}) {
        if (const Node* value = list.find(key))
            sheet.rows_above.push_back({in_title_case(key), cell_data(*value, true)});
    }
    return sheet;
}

} // namespace muster
