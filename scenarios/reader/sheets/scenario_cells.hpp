#pragma once

#include "scenarios/reader/document/input_budget.hpp"
#include "scenarios/reader/document/node.hpp"
#include "scenarios/reader/formats/grid.hpp"

// What one cell of a scenario's sheet holds. Its spelling alone says what shape the value has.
namespace muster {

/// Whether the folded key takes the user's own words, which are never split or read as numbers.
bool takes_own_words(std::string_view key);

/// One value, or a list: `20 to 55`, `wood, hedge` or `(0, 45), (183, 45)`. What starts with a
/// square bracket, a brace or a double quote is TOML. A length becomes a number of cm, and `unit`
/// is that of a number which states none.
Node value_in_cell(const GridCell& cell, const Place& place, const std::string& key,
                   const std::string& unit, InputBudget& budget);

} // namespace muster
