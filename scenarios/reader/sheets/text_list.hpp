#pragma once

#include "scenarios/reader/document/input_budget.hpp"
#include "scenarios/reader/document/node.hpp"

// A list as plain text, as people type it and as list builders print it:
//
//     ++ Picket [338 pts] ++
//     faction: orcs
//     8x Orc Line [248 pts]
//     Orc Rifles x2: Veteran, name = Scouts
namespace muster {

struct TextLine {
    std::string text; ///< as written, with its indent
    Place place;
};

/// Whether any line gives a count or a cost, which is how such a list is told from a sheet.
bool has_counted_line(const std::vector<TextLine>& lines);

/// The list's own keys, and a row for each other line, with its words under `troop`.
Node read_text_list(const std::vector<TextLine>& lines, const Place& file, InputBudget& budget);

/// The text in quotes, if a line would not give it back otherwise.
std::string quoted_if_needed(const std::string& text);

} // namespace muster
