#include "reports/files/scenario_sheets.hpp"

#include "reports/files/input_sheets.hpp"
#include "reports/files/toml_export.hpp"
#include "scenarios/reader/formats/toml.hpp"
#include "scenarios/reader/schema/registry/every_key.hpp"
#include "scenarios/reader/sheets/scenario_cells.hpp"
#include "scenarios/reader/sheets/scenario_sheet.hpp"

#include <algorithm>

namespace muster {
namespace {

/// An entry may be called `notes`, and is then a table among entries.
bool is_note(const Node& value, const Node& owner) {
    return value.id == "notes" && (!value.is_table() || table_added_to_by(owner.id).empty());
}

bool says_no_value(const Node& value, const Node& owner) {
    return is_note(value, owner) || (value.is_wording() && value.text.empty() && owner.is_table() &&
                                     takes_own_words(value.id));
}

const Node& without_list_of_one(const Node& value) {
    const bool is_one_name = value.is_list() && value.children.size() == 1 &&
                             value.children[0].is_wording() &&
                             value.children[0].text.find('+') == std::string::npos;
    return is_one_name ? value.children[0] : value;
}

std::optional<std::string> difference_within(const Node& whole, const Node& other_whole) {
    const Node& one = without_list_of_one(whole);
    const Node& other = without_list_of_one(other_whole);
    if (one.is_wording() && other.is_wording() && one.text == other.text) return std::nullopt;
    // A workbook keeps 15 digits, which is more than any key is read with.
    if (one.is_wording() || one.kind != other.kind ||
        static_cast<float>(one.number) != static_cast<float>(other.number) ||
        (one.is_list() && one.children.size() != other.children.size()))
        return "";
    for (std::size_t at = 0; at < one.children.size(); ++at) {
        const Node& value = one.children[at];
        if (says_no_value(value, one)) continue;
        const Node* match = one.is_list() ? &other.children[at] : other.find(value.id);
        const std::optional<std::string> inner =
            match != nullptr ? difference_within(value, *match) : "";
        const std::string key = one.is_list() ? std::to_string(at + 1) : value.key;
        if (inner) return inner->empty() ? key : key + "." + *inner;
    }
    for (const Node& value : other.children) {
        if (other.is_table() && !says_no_value(value, other) && one.find(value.id) == nullptr)
            return value.key;
    }
    return std::nullopt;
}

/// As a designer would write it. Two rising numbers are a span, unless they are a point.
std::string plain_wording(const Node& value, bool is_point) {
    if (value.is_wording()) return value.text;
    if (value.kind == Node::Kind::boolean) return value.number != 0 ? "yes" : "no";
    if (!value.is_list()) return toml_value(value);
    const std::vector<Node>& items = value.children;
    const bool is_span = !is_point && items.size() == 2 && items[0].kind == Node::Kind::number &&
                         items[0].number <= items[1].number;
    return joined(transformed(items,
                              [](const Node& item) {
                                  const std::string text = plain_wording(item, true);
                                  return item.is_list() ? "(" + text + ")" : text;
                              }),
                  is_span ? " to " : ", ");
}

/// What would not read back in plain words is written as TOML.
Data scenario_cell(const Node& value) {
    if (value.kind == Node::Kind::number) return value.number;
    const std::string text = plain_wording(value, is_among(value.id, {"at", "range"}));
    bool reads_back = false;
    problems_in([&] {
        InputBudget budget;
        Node read = value_in_cell({clean(text)}, {}, value.id, "", budget);
        read.id = value.id;
        reads_back = !text.empty() && !difference_within(value, with_typed_cells(read));
    });
    return reads_back ? text : toml_value(value);
}

/// A cell for each value, under a heading such as `Deploy: X`.
void add_scenario_cells(Record& cells, const Node& table, const std::string& outer = "") {
    for (const Node& value : table.children) {
        const std::string heading = outer + key_in_print(value.id);
        if (says_no_value(value, table)) continue;
        if (value.is_table() && !value.children.empty()) {
            add_scenario_cells(cells, value, heading + ": ");
        } else {
            cells.emplace_back(heading, scenario_cell(value));
        }
    }
}

/// The table's own values, and then its note.
Record scenario_row(const Node& table, Record cells = {}) {
    add_scenario_cells(cells, table);
    if (const Node* note = table.find("notes"); note != nullptr && note->is_wording())
        cells.emplace_back("Notes", note->text);
    return cells;
}

bool is_list_of_tables(const Node& value) {
    return value.is_list() && !value.children.empty() &&
           std::ranges::all_of(value.children, &Node::is_table);
}

bool has_named_entries(const Node& value) {
    return value.is_table() && !table_added_to_by(value.id).empty() && !value.children.empty() &&
           std::ranges::all_of(value.children, &Node::is_table);
}

/// The rows of each table, by its key, in the order of the sheet.
class ScenarioTables {
public:
    /// Takes out of the scenario all that goes into tables.
    explicit ScenarioTables(Node& scenario) {
        for (Node& value : scenario.children) {
            if (is_list_of_tables(value)) add_list(value);
            if (!has_named_entries(value)) continue;
            for (const Node& entry : value.children)
                rows_of(table_added_to_by(value.id))
                    .push_back(scenario_row(entry, {{"Name", entry.key}}));
        }
        std::erase_if(scenario.children, [](const Node& value) {
            return is_list_of_tables(value) || has_named_entries(value);
        });
    }

    void add_to(OutputSheet& sheet) const {
        for (const auto& [key, rows] : tables_) {
            Names headings;
            for (const Record& row : rows) {
                for (const Member& cell : row) {
                    if (!is_among(cell.key, headings)) headings.push_back(cell.key);
                }
            }
            std::ranges::stable_sort(headings, {}, [](const std::string& heading) {
                return (heading == "Notes" ? 1 : 0) - (heading == numbering_heading ? 1 : 0);
            });
            sheet.rows.emplace_back();
            sheet.rows.push_back({"[" + in_title_case(key) + "]"});
            sheet.further_headers.push_back(sheet.rows.size());
            sheet.rows.emplace_back(headings.begin(), headings.end());
            std::ranges::copy(rows_under(headings, rows), std::back_inserter(sheet.rows));
        }
    }

private:
    std::vector<Record>& rows_of(const std::string& key) {
        for (auto& [own, rows] : tables_) {
            if (own == key) return rows;
        }
        return tables_.emplace_back(key, std::vector<Record>{}).second;
    }

    void add_list(Node& list) {
        rows_of(list.id); // so that it comes before the tables of its seats
        std::vector<Record> rows;
        for (Node& entry : list.children) {
            if (list.id == "seats") take_lists_of_seat(entry, std::ssize(rows) + 1);
            rows.push_back(scenario_row(entry));
        }
        // A row that says nothing would not be seen.
        const bool needs_numbers = std::ranges::any_of(
            rows, [](const Record& row) { return row.empty() || row[0].key == "Notes"; });
        for (int number = 1; Record & row : rows) {
            if (needs_numbers) row.emplace_back(numbering_heading, number++);
        }
        rows_of(list.id) = std::move(rows);
    }

    void take_lists_of_seat(Node& seat, std::int64_t number) {
        const Node* name = seat.find("name");
        const bool is_named = name != nullptr && !name->text.empty() && !name->is_none();
        const Member whose{seat_heading, is_named ? Data{name->text} : Data{number}};
        for (const Node& value : seat.children) {
            if (!is_list_of_tables(value)) continue;
            for (const Node& entry : value.children)
                rows_of(value.id).push_back(scenario_row(entry, {whose}));
        }
        std::erase_if(seat.children, is_list_of_tables);
    }

    std::vector<std::pair<std::string, std::vector<Record>>> tables_;
};

std::string name_for_sheet(const Node& scenario) {
    const Node* own = scenario.find("name");
    const std::string name = scenario.place.sheet ? *scenario.place.sheet
                                                  : in_title_case(own != nullptr ? own->text : "");
    return sheet_name_for(name, "Scenario");
}

} // namespace

OutputSheet scenario_sheet(const Node& scenario) {
    Node keys = with_typed_cells(scenario);
    std::erase_if(keys.children,
                  [](const Node& value) { return value.id == "notes" && !value.is_wording(); });
    const ScenarioTables tables{keys};
    OutputSheet sheet{
        name_for_sheet(scenario),
        {{scenario_title, "A key and its value are in each row. Each table below has its title in "
                          "square brackets. Add a row or a column for any other key."}},
        {{"# Lengths are in cm, from the table's south-west corner."}}};
    for (const auto& [heading, value] : scenario_row(keys)) sheet.rows.push_back({heading, value});
    tables.add_to(sheet);
    sheet.has_several_tables = true;
    return sheet;
}

std::optional<std::string> first_difference(const Node& scenario, const Node& other) {
    return difference_within(with_typed_cells(scenario), with_typed_cells(other));
}

} // namespace muster
