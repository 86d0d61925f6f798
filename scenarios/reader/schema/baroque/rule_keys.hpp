#pragma once

#include "core/baroque/rules.hpp"
#include "scenarios/reader/schema/key_table.hpp"

namespace muster::baroque {

/// Reads a catalogue's `[rules]` over the defaults, and lists every key.
std::vector<KeyInfo> read_rules(Rules& rules, const Value& table);

} // namespace muster::baroque
