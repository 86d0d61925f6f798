#pragma once

#include "sim/systems/common/weights.hpp"
#include "sim/systems/system.hpp"

namespace muster {

/// Reads a commander file, with a value for each row of the system's weights. Weights and training
/// that it leaves out are those of the shipped `balanced`. A file with sets of its own has no
/// tactics but its own.
void read_commander_file(Commander& commander, const Node& document, const System& system,
                         std::span<const WeightRow> rows, std::span<float> values);

} // namespace muster
