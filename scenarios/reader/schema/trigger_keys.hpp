#pragma once

#include "scenarios/reader/schema/special_terms.hpp"

namespace muster {

/// As files name them, in the order of `Trigger::Event`.
const Names& event_keys();

/// Reads a special's trigger, if it has one, and refuses keys that mean nothing together. The
/// special's other effects and its aura must have been read. Returns the name of what it gives.
Value read_trigger(Special& special, Fields& fields, const SpecialTerms& terms);

} // namespace muster
