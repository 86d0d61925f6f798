#pragma once

#include "scenarios/reader/document/input_budget.hpp"
#include "scenarios/reader/document/node.hpp"

// Spreadsheets as documents. A column such as `march.quick` or `range.2` names a key within a key,
// and a blank cell is left out, so that it inherits.
namespace muster {

/// A table for each row. The header is the first row that has one of `key_columns`.
Node parse_csv_rows(std::string_view text, const Place& file, const Names& key_columns,
                    InputBudget& budget);

/// A list's lines: a table for each row.
Node parse_csv_units(std::string_view text, const Place& file, InputBudget& budget);

/// A catalogue's table: an entry for each row's `name`. With a `value` column, each entry is that
/// one value, which suits `rules` and `elite`.
Node parse_csv_table(std::string_view text, const Place& file, InputBudget& budget);

} // namespace muster
