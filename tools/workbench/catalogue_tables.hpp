#pragma once

#include "scenarios/reader/document/data.hpp"
#include "scenarios/reader/schema/catalogue.hpp"

// A catalogue's document as the page's tables, whether or not it is valid.
namespace muster::workbench {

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
    std::optional<std::string> was;  ///< in the file, if an edit has changed it
    std::optional<std::string> base; ///< in what the file extends, if that differs

    TableCell under(const std::string& name) const;
    Record record() const;
};

struct TableRow {
    TableCell head;
    std::vector<TableCell> cells;
    std::string note;
    /// What tells it from the others: its name, a limit's faction and label, or a surcharge's two
    /// parts. A table of fixed keys has none.
    Names names;
    std::optional<int> estimate; ///< of a troop's price, by the formula

    Record record() const;
};

struct ShownTable {
    std::string key;
    Names columns; ///< their keys
    std::vector<TableRow> rows;

    Record record() const;
};

/// The keys that lead to a row that has these names.
Names path_of_row(const std::string& table, const Names& names);

/// Every table that the rule system has, with no rows if the document has none. `standard` is any
/// valid catalogue of that system.
std::vector<ShownTable> tables_of(const Node& document, const Catalogue& standard);

/// Adds the troops' prices, and the specials' wording.
void add_meanings(std::vector<ShownTable>& tables, const Catalogue& catalogue);

/// These give each to the cell or the row that it concerns, and return those that concern none.
std::vector<Problem> place_problems(std::vector<ShownTable>& tables, std::vector<Problem> problems);
Names place_warnings(std::vector<ShownTable>& tables, Names warnings);
/// The same for the problems of the file that the edits hide.
void place_hidden_problems(std::vector<ShownTable>& tables, const std::vector<Problem>& problems);

} // namespace muster::workbench
