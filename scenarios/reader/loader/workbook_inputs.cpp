#include "scenarios/reader/loader/workbook_inputs.hpp"

#include "scenarios/reader/layout/columns.hpp"
#include "scenarios/reader/layout/list_sheet.hpp"
#include "scenarios/reader/layout/table_sheet.hpp"

#include <algorithm>

namespace muster {
namespace {

bool is_table_sheet(const std::string& name) { return table_named(name) != nullptr; }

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

void note_other_sheets(Node& catalogue, const Names& sheets) {
    for (const std::string& sheet : sheets) {
        if (is_table_sheet(sheet)) continue;
        const Place place = catalogue.place.in_sheet(sheet);
        catalogue.remarks.push_back(
            {Remark::Kind::skipped, place,
             "the catalogue skipped this sheet, which is not named for a table"});
        const auto meant = std::ranges::find_if(catalogue_tables(), [&](const TableInfo& table) {
            return is_misspelling(fold(sheet), table.key) && fold(sheet) != games_table;
        });
        if (meant != catalogue_tables().end() && catalogue.find(meant->key) == nullptr)
            catalogue.warn(place, "this sheet is skipped. Did you mean to call it " +
                                      in_quotes(in_title_case(meant->key)) + "?");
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

Node catalogue_of_sheets(Workbook& workbook, const Place& file, InputBudget& budget) {
    Node catalogue = Node::table(file);
    ErrorCollector errors;
    for (const TableInfo& table : catalogue_tables()) {
        const std::string* earlier = nullptr;
        for (std::size_t at = 0; at < workbook.sheets().size(); ++at) {
            const std::string& sheet = workbook.sheets()[at];
            if (table_named(sheet) != &table) continue;
            if (earlier != nullptr)
                throw InputError(file,
                                 "the sheets " + in_quotes(*earlier) + " and " + in_quotes(sheet) +
                                     " are both named for one table. Join them, or rename one");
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
    note_other_sheets(catalogue, workbook.sheets());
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

Node workbook_document(Workbook& workbook, const Place& file,
                       const std::optional<std::string>& sheet, InputBudget& budget) {
    const bool is_catalogue = std::ranges::any_of(workbook.sheets(), is_table_sheet);
    if (is_catalogue && !sheet) return catalogue_of_sheets(workbook, file, budget);
    std::optional<CellGrid> grid =
        sheet ? chosen_sheet(workbook, file, sheet, list_table) : only_filled_sheet(workbook);
    if (!grid)
        refuse_unchosen(workbook, file,
                        "no sheet is named for a catalogue's table, such as Troops or Weapons");
    const Place place = grid->place;
    Node list = read_list_sheet(std::move(*grid), budget);
    if (sheet && list.find("name") == nullptr) list.add("name", Node::of_text(*place.sheet, place));
    const auto is_other_table = [&](const std::string& name) {
        return name != *place.sheet && is_table_sheet(name);
    };
    if (list.find("catalogue") == nullptr && std::ranges::any_of(workbook.sheets(), is_other_table))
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
