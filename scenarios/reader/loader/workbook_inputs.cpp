#include "scenarios/reader/loader/workbook_inputs.hpp"

#include "scenarios/reader/sheets/columns.hpp"
#include "scenarios/reader/sheets/lengths.hpp"
#include "scenarios/reader/sheets/list_sheet.hpp"
#include "scenarios/reader/sheets/scenario_sheet.hpp"
#include "scenarios/reader/sheets/sheet_tables.hpp"
#include "scenarios/reader/sheets/sheet_words.hpp"
#include "scenarios/reader/sheets/table_sheet.hpp"

#include <algorithm>
#include <utility>

namespace muster {
namespace {

constexpr std::size_t max_scenario_sheets = 64;

/// Each sheet's table, or null. A name such as "Units" counts only over that table's headings.
std::vector<const TableInfo*> tables_of(Workbook& workbook) {
    std::vector<const TableInfo*> tables;
    for (const std::string& name : workbook.sheets()) {
        const TableInfo* table = table_named(name);
        if (table == nullptr && !is_notes_label(name)) {
            table = table_meant_by(name);
            const CellGrid grid = table != nullptr ? workbook.read(tables.size()) : CellGrid{};
            if (table != nullptr && (is_scenario_sheet(grid) || !has_headings_of(grid, *table)))
                table = nullptr;
        }
        tables.push_back(table);
    }
    return tables;
}

bool is_table(const TableInfo* table) { return table != nullptr; }

/// The first sheet that has anything in it, if no other has.
std::optional<CellGrid> only_filled_sheet(Workbook& workbook) {
    std::optional<CellGrid> found;
    for (std::size_t at = 0; at < workbook.sheets().size(); ++at) {
        CellGrid grid = workbook.read(at);
        if (grid.rows.empty()) continue;
        if (found) return std::nullopt;
        found = std::move(grid);
    }
    return found;
}

[[noreturn]] void refuse_unchosen(const Workbook& workbook, const Place& file,
                                  const std::string& cause) {
    throw InputError(file,
                     cause + ". To use one sheet, put # and its name after the file's, as in " +
                         quoted_path(*file.file + "#" + workbook.sheets().front()),
                     Problem::Kind::bad_request);
}

/// The table that a sheet with some other name may be meant as.
const TableInfo* likely_table(const std::string& name, const CellGrid& grid) {
    const TableInfo* likely = nullptr;
    for (const TableInfo& table : catalogue_tables()) {
        const bool is_near = is_misspelling(fold(name), table.key) && fold(name) != games_table;
        if (is_near && !grid.rows.empty() &&
            (table.settings ? has_headings_of(grid, table) : !has_header_of_list(grid)))
            return &table;
        // Their keys are those of any part, so their names alone tell them.
        if (is_among(table.key, {"elite", "regimental_gun"})) continue;
        const bool is_named =
            fold(name).find(table.key.substr(0, table.key.size() - 1)) != std::string::npos;
        if ((likely == nullptr || is_named) && has_headings_of(grid, table)) likely = &table;
    }
    return likely;
}

/// A sheet that may be no input, and so spends nothing of the budget.
CellGrid glance_at(Workbook& workbook, std::size_t at, InputBudget& budget) {
    CellGrid grid;
    const InputBudget before = budget;
    try {
        grid = workbook.read(at);
    } catch (const InputError&) {
        // One that is too large or damaged is none of ours.
    }
    budget = before;
    return grid;
}

/// Any other sheet is skipped, unless it looks like a table, or says that lengths are not in cm.
void check_other_sheet(Node& catalogue, Workbook& workbook, std::size_t at, InputBudget& budget) {
    const std::string& name = workbook.sheets()[at];
    const Place place = catalogue.place.in_sheet(name);
    const CellGrid grid = glance_at(workbook, at, budget);
    if (name == formula_sheet_name || (is_scenario_sheet(grid) && !is_notes_label(name))) return;
    const TableInfo* table =
        is_notes_label(name) || grid.fault ? nullptr : likely_table(name, grid);
    if (table != nullptr) {
        const std::string usual = in_quotes(in_title_case(table->key));
        return catalogue.refuse(place, "this sheet looks like a table, but is not named for one. " +
                                           (catalogue.find(table->key) != nullptr
                                                ? "Move its rows to " + usual + "."
                                                : "Did you mean to call it " + usual + "?") +
                                           " To keep it out of the game, start its name with "
                                           "Notes. If it is a list, give it a column headed Count");
    }
    catalogue.remarks.push_back(
        {Remark::Kind::skipped, place,
         "the catalogue skipped this sheet, which is not named for a table"});
    for (const GridRow& row : grid.rows) {
        const auto said = row.filled() > 2
                              ? std::nullopt
                              : unit_statement(row.text(), grid.place_of(row.first_filled()));
        if (!said || said->unit.empty() || said->unit == "cm") continue;
        catalogue.remarks.push_back({Remark::Kind::inches, said->place, said->text});
        break;
    }
}

/// On the Game sheet, one cell may name several keys to remove.
void split_removals(Node& catalogue) {
    const Node* cell = catalogue.find("remove");
    if (cell == nullptr || !cell->is_wording() || cell->text.size() > longest_cell) return;
    Node keys = Node::list(cell->place);
    for (const std::string& key : split(cell->text, ','))
        keys.add("", Node::of_cell(key, cell->place));
    catalogue.put("remove", std::move(keys));
}

Node catalogue_of_sheets(Workbook& workbook, const std::vector<const TableInfo*>& tables,
                         const Place& file, InputBudget& budget) {
    Node catalogue = Node::table(file);
    ErrorCollector errors;
    for (const TableInfo& table : catalogue_tables()) {
        const std::string* earlier = nullptr;
        for (std::size_t at = 0; at < workbook.sheets().size(); ++at) {
            const std::string& sheet = workbook.sheets()[at];
            if (tables[at] != &table) continue;
            if (earlier != nullptr)
                throw InputError(file, "the sheets " + in_quotes(*earlier) + " and " +
                                           in_quotes(sheet) +
                                           " are both named for one table. Join them, or start the "
                                           "name of one with Notes");
            earlier = &sheet;
            CellGrid grid = workbook.read(at);
            if (grid.rows.empty()) continue;
            errors.attempt([&] {
                Node entries = read_table(std::move(grid), table.key, budget);
                if (table.key != "game") return add_table(catalogue, table.key, std::move(entries));
                catalogue = std::move(entries);
                catalogue.place = file;
            });
        }
    }
    errors.throw_if_any();
    split_removals(catalogue);
    for (std::size_t at = 0; at < tables.size(); ++at) {
        if (tables[at] == nullptr) check_other_sheet(catalogue, workbook, at, budget);
    }
    return catalogue;
}

} // namespace

SheetPath SheetPath::of(const std::filesystem::path& path) {
    const std::string& text = path.native();
    std::error_code ignored;
    for (std::size_t at = 0; (at = text.find('#', at + 1)) != std::string::npos;) {
        if (has_workbook_extension(text.substr(0, at)) && !std::filesystem::exists(path, ignored))
            return {text.substr(0, at), clean(text.substr(at + 1))};
    }
    return {path};
}

CellGrid chosen_sheet(Workbook& workbook, const Place& file, const std::optional<std::string>& name,
                      const std::string& table) {
    const Names& sheets = workbook.sheets();
    auto found = name ? std::ranges::find(sheets, *name) : sheets.end();
    if (found == sheets.end()) found = std::ranges::find(sheets, fold(name.value_or(table)), fold);
    if (found != sheets.end()) return workbook.read(found - sheets.begin());
    if (name) throw InputError(file, unknown("sheet", *name, sheets), Problem::Kind::unknown_name);
    std::optional<CellGrid> only = only_filled_sheet(workbook);
    if (!only)
        refuse_unchosen(workbook, file, "no sheet is called " + in_quotes(in_title_case(table)));
    return std::move(*only);
}

bool has_tables(Workbook& workbook) { return std::ranges::any_of(tables_of(workbook), is_table); }

Names scenario_sheets(Workbook& workbook, const Place& file, InputBudget& budget) {
    Names found;
    for (std::size_t at = 0; at < workbook.sheets().size(); ++at) {
        const std::string& name = workbook.sheets()[at];
        if (table_named(name) == nullptr && !is_notes_label(name) &&
            is_scenario_sheet(glance_at(workbook, at, budget)))
            found.push_back(name);
    }
    if (found.size() > max_scenario_sheets)
        throw over_limit(file, "a workbook may have 64 scenarios at most");
    return found;
}

Names list_sheets(Workbook& workbook, InputBudget& budget) {
    const std::vector<const TableInfo*> tables = tables_of(workbook);
    Names found;
    for (std::size_t at = 0; at < tables.size(); ++at) {
        const std::string& name = workbook.sheets()[at];
        if (tables[at] != nullptr || is_notes_label(name)) continue;
        const CellGrid grid = glance_at(workbook, at, budget);
        if (!is_scenario_sheet(grid) && has_header_of_list(grid)) found.push_back(name);
    }
    return found;
}

Node workbook_scenario(Workbook& workbook, const Place& file,
                       const std::optional<std::string>& sheet, InputBudget& budget) {
    const std::string mark = std::string("A scenario's sheet starts with a cell that says ") +
                             scenario_title + ", in square brackets";
    const Names names = sheet ? Names{*sheet} : scenario_sheets(workbook, file, budget);
    if (names.empty()) throw InputError(file, "this workbook has no scenario. " + mark);
    if (names.size() > 1)
        throw InputError(file,
                         "this workbook has the scenarios " +
                             listed(transformed(names, in_quotes)) + ". Name one, as in " +
                             quoted_path(*file.file + "#" + names[0]),
                         Problem::Kind::bad_request);
    const CellGrid grid = chosen_sheet(workbook, file, names[0], "");
    grid.throw_if_faulty();
    if (!is_scenario_sheet(grid)) throw InputError(grid.place, "this is no scenario. " + mark);
    return read_scenario_sheet(grid, budget);
}

Node workbook_document(Workbook& workbook, const Place& file,
                       const std::optional<std::string>& sheet, InputBudget& budget) {
    const Names& sheets = workbook.sheets();
    std::vector<const TableInfo*> tables = tables_of(workbook);
    const bool has_named_table = std::ranges::any_of(sheets, table_named);
    // A lone sheet called Units is a list.
    if (!has_named_table && std::ranges::any_of(tables, is_table) && only_filled_sheet(workbook))
        std::ranges::fill(tables, nullptr);
    if (!sheet && std::ranges::any_of(tables, is_table))
        return catalogue_of_sheets(workbook, tables, file, budget);
    std::optional<CellGrid> grid =
        sheet ? chosen_sheet(workbook, file, sheet, list_table) : only_filled_sheet(workbook);
    if (!grid)
        refuse_unchosen(workbook, file,
                        "no sheet is named for a catalogue's table, such as Troops or Weapons");
    if (is_scenario_sheet(*grid)) return read_scenario_sheet(*grid, budget);
    const Place place = grid->place;
    const TableInfo*& own = tables[std::ranges::find(sheets, *place.sheet) - sheets.begin()];
    if (own != nullptr && has_named_table && table_named(*place.sheet) == nullptr)
        throw InputError(place, "this sheet is the catalogue's table of " + own->key +
                                    ". If it is a list, give it a column headed Count");
    own = nullptr;
    Node list = read_list_sheet(std::move(*grid), budget);
    if (sheet && list.find("name") == nullptr) list.add("name", Node::of_text(*place.sheet, place));
    if (list.find("catalogue") == nullptr && std::ranges::any_of(tables, is_table))
        list.add("catalogue", Node::of_text(*file.file, place));
    return list;
}

void add_table(Node& document, const std::string& key, Node table) {
    document.add_remarks(std::exchange(table.remarks, {}));
    const std::string own_key = fold(key) == "limits" ? "factions" : key;
    if (Node* own = document.find(own_key); own != nullptr && own_key != key) {
        merge(*own, std::move(table));
        return;
    }
    if (const Node* own = document.find(own_key)) merge(table, *own);
    document.put(own_key, std::move(table));
}

} // namespace muster
