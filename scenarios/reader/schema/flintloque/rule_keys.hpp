#pragma once

#include "core/flintloque/rules.hpp"
#include "scenarios/reader/schema/key_table.hpp"

namespace muster::flintloque {

/// Reads `[rules]` over the defaults, and lists every key.
std::vector<KeyInfo> read_rules(Rules& rules, const Value& table);

} // namespace muster::flintloque
