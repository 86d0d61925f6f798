#pragma once

#include "reports/page.hpp"
#include "sim/inputs/inputs.hpp"

namespace muster::report {

/// Every shipped catalogue, list, scenario and commander, or those of one kind.
Page shipped_page(FileKind kind, const System* only);

Page troops_page(const Inputs& inputs);

/// `topic` is "rules" or "weights".
Page keys_page(const std::string& topic, const std::vector<KeyInfo>& keys);

} // namespace muster::report
