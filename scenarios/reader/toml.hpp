#pragma once

#include "scenarios/reader/allowance.hpp"
#include "scenarios/reader/node.hpp"

namespace muster {

Node parse_toml(std::string_view text, const Place& file, Allowance& allowance);

/// A document as TOML, in its own order. Tables of tables get a line for each entry.
std::string toml_text(const Node& document);

} // namespace muster
