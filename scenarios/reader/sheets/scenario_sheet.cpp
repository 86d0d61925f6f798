#include "scenarios/reader/sheets/scenario_sheet.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/sheets/lengths.hpp"
#include "scenarios/reader/sheets/markup.hpp"
#include "scenarios/reader/sheets/records.hpp"
#include "scenarios/reader/sheets/scenario_cells.hpp"
#include "scenarios/reader/sheets/sheet_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace muster {
namespace {

constexpr std::size_t max_scenario_rows = 2000;

/// The folded words in the square brackets of a row such as `[Terrain]`. Empty for any other row.
std::string title_in_brackets(const GridRow& row) {
    const std::string& text = row.first_filled().text;
    if (text.size() > max_name_bytes || !text.starts_with('[') || !text.ends_with(']') ||
        text.find_first_of("0123456789\",'{") != std::string::npos)
        return "";
    return fold(joined(pieces_between(text, "[]"), " "));
}

/// The key of the table under that title. `[Troops]` and `[Troop]` are both `troop`.
std::string key_of_title(const std::string& title) {
    const TableInfo* table = table_named(title);
    const std::string one = table != nullptr ? table->key.substr(0, table->key.size() - 1) : "";
    return table_added_to_by(one).empty() ? title : one;
}

struct TitledRows {
    std::string key;
    Place place;
    std::vector<GridRow> rows;
};

/// What a column's heading or a row's first cell names.
struct KeyPath {
    Names keys; ///< none, over a column that has no heading
    std::string unit;

    bool is(std::string_view heading) const { return keys == Names{fold(heading)}; }
};

/// A row of a table that has a column of seats.
struct RowOfSeat {
    std::string key;
    Node entry;
};

class ScenarioSheetReader {
public:
    ScenarioSheetReader(const CellGrid& grid, InputBudget& budget)
        : grid_(grid), budget_(budget), scenario_(Node::table(grid.place)) {}

    Node read() {
        check_units(*grid_.place.sheet, grid_.place, true);
        const std::vector<TitledRows> sections = sections_of_grid();
        for (const TitledRows& section : sections) {
            if (section.key == "scenario") read_keys(section.rows);
        }
        for (const TitledRows& section : sections) {
            if (section.key != "scenario" && !section.rows.empty()) read_entries(section);
        }
        problems_.throw_if_any();
        for (RowOfSeat& row : rows_of_seats_) give_to_seat(std::move(row));
        if (const Node* units = scenario_.find("units"))
            problems_.add(units->place, "units belong to a seat, so they need a table with a "
                                        "column headed Seat");
        if (!says_cm_ && remark_on_units_) refuse_units(*remark_on_units_);
        problems_.throw_if_any();
        if (!says_cm_) scenario_.remarks.push_back({Remark::Kind::doubt, grid_.place});
        if (scenario_.find("name") == nullptr)
            scenario_.add("name", Node::of_text(*grid_.place.sheet, grid_.place));
        return std::move(scenario_);
    }

private:
    void refuse(const GridCell& cell, const std::string& cause) {
        problems_.add(grid_.place_of(cell), cause);
    }

    bool is_sound(const GridCell& cell) {
        if (cell.fault != GridCell::Fault::none) refuse(cell, fault_text(cell));
        return cell.fault == GridCell::Fault::none;
    }

    void refuse_units(const UnitStatement& said) {
        problems_.add(said.place,
                      in_quotes(said.text) +
                          " speaks of a unit of length, but a scenario's numbers are in cm. Put "
                          "the unit after each length, as in 12 in, or in its heading, as in "
                          "Radius (in), and delete these words");
    }

    /// A note on one row may be about something else, so a statement of cm overrules it.
    void check_units(const std::string& text, const Place& place, bool of_whole_sheet) {
        const std::optional<UnitStatement> said = unit_statement(text, place);
        if (!said) return;
        if (said->unit == "cm") {
            says_cm_ |= of_whole_sheet;
        } else if (of_whole_sheet) {
            refuse_units(*said);
        } else if (!remark_on_units_) {
            remark_on_units_ = said;
        }
    }

    void skip_title(const GridRow& row) {
        const GridCell& cell = row.first_filled();
        const std::size_t sign = cell.text.find_first_of(":=");
        if (row.has_several_cells() ||
            (sign != std::string::npos && has_digit(cell.text.substr(sign, 3))))
            return refuse(cell, "this row stands above [Scenario], but looks like data, not a "
                                "title. Move it below, or delete it");
        check_units(cell.text, grid_.place_of(cell), true);
        scenario_.remarks.push_back(
            Remark::skipped(grid_.place_of(cell), cell.text, "which stands above [Scenario]"));
    }

    std::vector<TitledRows> sections_of_grid() {
        std::vector<TitledRows> sections;
        for (const GridRow& row : grid_.rows) {
            const GridCell& first = row.first_filled();
            const std::string title = title_in_brackets(row);
            if (!row.has_several_cells() && is_comment(first.text)) {
                check_units(first.text, grid_.place_of(first), true);
            } else if (!title.empty()) {
                if (is_sound(first) && row.has_several_cells())
                    refuse(row.cells.back(), in_quotes(row.cells.back().text) + " stands beside " +
                                                 in_quotes(first.text) +
                                                 ", which needs a row to itself. Move it below");
                sections.push_back({key_of_title(title), grid_.place_of(first)});
            } else if (sections.empty()) {
                skip_title(row);
            } else {
                sections.back().rows.push_back(row);
            }
        }
        return sections;
    }

    /// A colon or a dot leads to a key within a key. `table` is the catalogue's, whose aliases
    /// hold.
    KeyPath path_of(const GridCell& cell, const std::string& table = "") {
        const Place place = grid_.place_of(cell);
        check_name_length(cell.text, place);
        if (is_notes_label(cell.text)) {
            check_units(cell.text, place, true);
            return {{"notes"}};
        }
        std::string id = fold(cell.text);
        if (!is_sound(cell) || id == fold(numbering_heading)) return {{fold(numbering_heading)}};
        KeyPath path;
        if (id.ends_with(':')) id.pop_back();
        if (id.ends_with(')')) path.unit = take_unit(id);
        if (const ColumnHeading known = read_column_heading(id, table); known.is_alias) {
            id = known.key;
            if (path.unit.empty()) path.unit = known.unit;
        }
        path.keys = transformed(pieces_between(replaced(id, "_", " "), ".:"), fold);
        if (path.keys.size() > max_depth)
            throw over_limit(place, in_quotes(cell.text) + " is nested too deeply");
        return path;
    }

    std::optional<Node> value_at(const GridCell& cell, const KeyPath& path) {
        if (!is_sound(cell)) return std::nullopt;
        return value_in_cell(cell, grid_.place_of(cell), path.keys.back(), path.unit, budget_);
    }

    void put(Node& table, const KeyPath& path, Node value) {
        const Place place = value.place;
        budget_.spend_values(path.keys.size() - 1, place);
        if (!put_cell(table, path.keys, std::move(value)))
            problems_.add(place, in_quotes(joined(path.keys, ".")) +
                                     " is given twice, or both whole and in parts");
    }

    /// Several cells beside a key make a list.
    void read_key(const GridRow& row, std::size_t notes_column) {
        const KeyPath path = path_of(row.first_filled());
        Node values = Node::list();
        bool stated = path.is("notes");
        for (std::size_t at = row.left() + 1; at < row.cells.size(); ++at) {
            const GridCell& cell = row[at];
            if (!cell.is_filled()) continue;
            if (path.is("notes") || (at >= notes_column && !cell.is_number()) ||
                (stated && is_comment(cell.text))) {
                check_units(cell.text, grid_.place_of(cell), path.is("notes"));
            } else if (at >= notes_column || path.keys.empty()) {
                return refuse(cell, in_quotes(cell.text) + " stands where no value is read");
            } else {
                stated = true;
                if (std::optional<Node> value = value_at(cell, path)) values.add("", *value);
            }
        }
        if (!stated)
            refuse(row.first_filled(),
                   in_quotes(row.first_filled().text) +
                       " has no value in the next cell. Give it one, or delete the row. A table's "
                       "title goes in square brackets, and a remark starts with '# '");
        if (values.children.empty()) return;
        values.place = values.children[0].place;
        put(scenario_, path, values.children.size() == 1 ? values.children[0] : values);
    }

    /// The rows need no header, but may have one.
    void read_keys(std::span<const GridRow> rows) {
        std::size_t notes_column = CellGrid::max_columns;
        if (!rows.empty() && fold(rows[0][rows[0].left() + 1].text) == "value") {
            const std::size_t third = rows[0].left() + 2;
            if (is_notes_label(rows[0][third].text)) notes_column = third;
            rows = rows.subspan(1);
        }
        for (const GridRow& row : rows) read_key(row, notes_column);
    }

    std::vector<KeyPath> columns_under(const TitledRows& section) {
        const std::string table = table_added_to_by(section.key);
        return transformed(section.rows[0].cells, [&](const GridCell& cell) {
            KeyPath path = cell.is_filled() ? path_of(cell, table) : KeyPath{};
            if (section.key == "seats" ? path.is(seat_heading)
                                       : !table.empty() && path.is(section.key))
                path.keys = {"name"};
            return path;
        });
    }

    /// Nothing, if the row has only notes or faults.
    std::optional<Node> entry_in(const GridRow& row, const std::vector<KeyPath>& columns) {
        Node entry = Node::table(grid_.place_of(row.first_filled()));
        bool is_numbered = false;
        // A row that is hidden or struck through is refused once.
        if (std::ranges::count(row.cells, GridCell::Fault::none, &GridCell::fault) ==
                std::ssize(row.cells) - row.filled() &&
            !is_sound(row.first_filled()))
            return std::nullopt;
        for (std::size_t at = 0; at < row.cells.size(); ++at) {
            const GridCell& cell = row[at];
            if (!cell.is_filled()) continue;
            const KeyPath path = at < columns.size() ? columns[at] : KeyPath{};
            if (path.is("notes") || (path.keys.empty() && is_comment(cell.text))) {
                check_units(cell.text, grid_.place_of(cell), false);
            } else if (path.keys.empty()) {
                refuse(cell, in_quotes(cell.text) + " stands in a column that has no heading");
            } else if (path.is(numbering_heading)) {
                is_numbered = true;
                numbers_.push_back(&cell);
            } else if (auto value =
                           value_at(cell, path.is(seat_heading) ? KeyPath{{"name"}} : path)) {
                put(entry, path, std::move(*value));
            }
        }
        return is_numbered || !entry.children.empty() ? std::optional{entry} : std::nullopt;
    }

    /// A column of numbers that do not run 1, 2, 3 may be meant as counts.
    void check_numbering(bool may_be_counts) {
        for (std::size_t at = 0; at < numbers_.size(); ++at) {
            if (!may_be_counts && position_in(numbers_[at]->text) == at + 1) continue;
            refuse(*numbers_[at], "a column headed No. may only number the rows 1, 2, 3. Head it "
                                  "with the key that it stands for, such as Count");
            break;
        }
        numbers_.clear();
    }

    /// The list or the table under that key, which several tables of the sheet may add to.
    Node* entries_under(Node& owner, const std::string& key, Node empty) {
        Node* found = owner.find(key);
        if (found == nullptr) return &owner.add(key, std::move(empty));
        if (found->kind == empty.kind && std::ranges::all_of(found->children, &Node::is_table))
            return found;
        problems_.add(empty.place, fmt::format("{} is given both here and at {}", in_quotes(key),
                                               found->place.text()));
        return nullptr;
    }

    void add_named(Node& table, Node entry) {
        const Node* cell = entry.find("name");
        if (cell == nullptr) return problems_.add(entry.place, "this row has no name");
        const std::string name = cell->text;
        check_name_length(name, cell->place);
        if (table.find(name) != nullptr)
            return problems_.add(cell->place, in_quotes(name) + " is given twice");
        entry.erase("name");
        table.add(name, std::move(entry));
    }

    void read_entries(const TitledRows& section) {
        const std::vector<KeyPath> columns = columns_under(section);
        const bool are_named = !table_added_to_by(section.key).empty();
        const bool of_seats =
            std::ranges::any_of(columns, [](const KeyPath& path) { return path.is(seat_heading); });
        Node* entries = of_seats ? nullptr
                                 : entries_under(scenario_, section.key,
                                                 are_named ? Node::table(section.place)
                                                           : Node::list(section.place));
        if (!of_seats && entries == nullptr) return;
        for (const GridRow& row : std::span{section.rows}.subspan(1)) {
            std::optional<Node> entry = entry_in(row, columns);
            if (!entry) continue;
            if (of_seats) {
                rows_of_seats_.push_back({section.key, std::move(*entry)});
            } else if (are_named) {
                add_named(*entries, std::move(*entry));
            } else {
                entries->add("", std::move(*entry));
            }
        }
        check_numbering(of_seats);
    }

    /// By its name or its number. A sheet that has no seats of its own may change those that it
    /// inherits, by number.
    Node* seat_called(const Node& cell) {
        Node* seats = scenario_.find("seats");
        if (seats == nullptr) seats = &scenario_.add("seats", Node::table(cell.place));
        Names known;
        for (Node& seat : seats->children) {
            const Node* name = seat.find("name");
            if (name != nullptr && fold(name->text) == fold(cell.text)) return &seat;
            if (name != nullptr) known.push_back(name->text);
        }
        const std::size_t position = position_in(cell.text);
        Node* seat = seats->find(cell.text);
        if (position > 0 && seats->is_table() && seat == nullptr)
            seat = &seats->add(cell.text, Node::table(cell.place));
        if (position > 0 && seats->is_list() && position <= seats->children.size())
            seat = &seats->children[position - 1];
        if (seat != nullptr && seat->is_table()) return seat;
        known.insert(known.end(), {"1", "2"});
        problems_.add(cell.place, unknown("seat", cell.text, known), Problem::Kind::unknown_name);
        return nullptr;
    }

    void give_to_seat(RowOfSeat row) {
        const Node* cell = row.entry.find(seat_heading);
        if (cell == nullptr) return problems_.add(row.entry.place, "this row names no seat");
        Node* seat = seat_called(*cell);
        row.entry.erase(seat_heading);
        if (seat == nullptr) return;
        if (Node* list = entries_under(*seat, row.key, Node::list(row.entry.place)))
            list->add("", std::move(row.entry));
    }

    const CellGrid& grid_;
    InputBudget& budget_;
    Node scenario_;
    Problems problems_;
    std::vector<RowOfSeat> rows_of_seats_;
    std::vector<const GridCell*> numbers_; ///< of the rows of the table being read
    bool says_cm_ = false;
    std::optional<UnitStatement> remark_on_units_;
};

} // namespace

std::string table_added_to_by(std::string_view key) {
    return is_among(key, {"special", "troop"}) ? std::string(key) + "s" : "";
}

bool is_scenario_sheet(const CellGrid& grid) {
    return std::ranges::any_of(
        grid.rows, [](const GridRow& row) { return title_in_brackets(row) == "scenario"; });
}

Node read_scenario_sheet(const CellGrid& grid, InputBudget& budget) {
    grid.throw_if_faulty();
    if (grid.rows.size() > max_scenario_rows)
        throw over_limit(grid.place, "a scenario's sheet may have 2,000 rows at most");
    return ScenarioSheetReader{grid, budget}.read();
}

void resolve_scenario(Node& scenario, const Node& catalogue) {
    const auto doubt = std::ranges::find(scenario.remarks, Remark::Kind::doubt, &Remark::kind);
    if (doubt == scenario.remarks.end()) return;
    for (const Remark& said : catalogue.remarks) {
        std::error_code ignored;
        if (said.kind != Remark::Kind::inches ||
            !std::filesystem::equivalent(*said.place.file, *doubt->place.file, ignored))
            continue;
        return scenario.refuse(
            doubt->place,
            fmt::format("this sheet's numbers may not be in cm, since {} says {}. Add the row '# "
                        "Lengths are in cm', and write any other unit after its number",
                        said.place.text(), in_quotes(said.text)));
    }
}

} // namespace muster
