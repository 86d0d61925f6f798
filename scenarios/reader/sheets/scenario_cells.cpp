#include "scenarios/reader/sheets/scenario_cells.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/formats/toml.hpp"
#include "scenarios/reader/sheets/records.hpp"

#include <algorithm>

namespace muster {
namespace {

/// An ambiguous number counts, so that its key's reader can say what is wrong with it.
bool spells_amount(const std::string& text) { return amount_in(text) || number_in(text).ambiguous; }

Node single_value(const std::string& text, const std::string& unit, const Place& place) {
    const std::optional<double> length =
        length_in(number_in(text).value ? text + unit : text).value;
    return length ? Node::of_number(*length, place) : Node::of_cell(text, place);
}

/// The numbers of `20 to 55`, `20-55` or `120, 70`. None, if the text has anything else.
Names run_of_numbers(std::string text) {
    for (const char* sign : {" to ", " To ", ", ", " + ", " - ", " \u2013 "})
        text = replaced(text, sign, "/");
    for (char digit = '0'; digit <= '9'; ++digit) {
        for (const char* dash : {"-", "\u2013"})
            text = replaced(text, digit + std::string(dash), digit + std::string("/"));
    }
    const Names numbers = split(text, '/');
    return std::ranges::all_of(numbers, spells_amount) ? numbers : Names{};
}

/// A unit after the last number is that of them all.
Node value_of_run(const Names& numbers, std::string unit, const Place& place) {
    const std::string& last = numbers.back();
    if (length_in(last).value) unit = last.substr(last.find_last_of("0123456789") + 1);
    if (numbers.size() == 1) return single_value(last, unit, place);
    Node list = Node::list(place);
    for (const std::string& number : numbers) list.add("", single_value(number, unit, place));
    return list;
}

/// The runs of numbers in round brackets, or else between semicolons or on lines of their own.
/// None, if the text has anything else.
std::vector<Names> runs_in(const std::string& text) {
    const bool bracketed = text.starts_with('(') && text.ends_with(')');
    std::vector<Names> runs;
    for (const std::string& group : pieces_between(text, bracketed ? "()" : ";\n")) {
        if (bracketed && (group == "," || group == ";")) continue;
        Names run = run_of_numbers(group);
        // Brackets hold a point, so the comma of (0,45) starts no decimals.
        if (bracketed && run.size() == 1) run = run_of_numbers(replaced(group, ",", "/"));
        if (run.empty()) return {};
        runs.push_back(std::move(run));
    }
    return runs;
}

Node toml_in_cell(const std::string& text, const Place& place, InputBudget& budget) {
    try {
        return parse_toml_value(text, place, budget);
    } catch (const InputError& error) {
        const Problem& problem = error.problems().front();
        throw InputError(place, problem.message, problem.kind);
    }
}

} // namespace

bool takes_own_words(std::string_view key) {
    return is_among(key, {"name", "title", "description", "source", "text", "extends", "notes"});
}

Node value_in_cell(const GridCell& cell, const Place& place, const std::string& key,
                   const std::string& unit, InputBudget& budget) {
    if (cell.text.size() > longest_cell)
        throw over_limit(place, "a cell may hold 32,767 bytes at most");
    budget.spend_values(1, place);
    if (takes_own_words(key)) return Node::of_cell(cell.text, place);
    if (is_dash(cell.text)) return Node::of_cell("none", place);
    if (cell.text.find_first_of("[{\"") == 0) return toml_in_cell(cell.text, place, budget);

    const std::string text =
        cell.lines ? joined(*cell.lines, "\n") : plain_spelling(cell.text, key);
    Node list = Node::list(place);
    for (const Names& run : runs_in(text)) {
        budget.spend_values(run.size() - 1, place);
        list.add("", value_of_run(run, unit, place));
    }
    if (list.children.empty()) {
        for (const std::string& name : pieces_between(text, ",;\n"))
            list.add("", single_value(name, unit, place));
    }
    if (list.children.empty()) return Node::of_cell(text, place);
    budget.spend_values(list.children.size() - 1, place);
    return list.children.size() == 1 ? list.children[0] : list;
}

} // namespace muster
