#pragma once

#include "scenarios/reader/document/input_budget.hpp"
#include "scenarios/reader/document/node.hpp"

namespace muster {

Node parse_toml(std::string_view text, const Place& file, InputBudget& budget);

/// One value, such as `[1, 2]`. It has no lines, so all of it is at `place`.
Node parse_toml_value(const std::string& text, const Place& place, InputBudget& budget);

/// A document as TOML, in its own order. Tables of tables get a line for each entry.
std::string toml_text(const Node& document);

/// One value, on one line.
std::string toml_value(const Node& node);

} // namespace muster
