#pragma once

#include "scenarios/reader/document/node.hpp"

// A document's `source` has a layer for each file or edit that made it, the latest first.
namespace muster {

constexpr const char* layer_joint = "; over: ";

/// Drops layers such as "Prices balanced by Muster", for a document whose values are being changed.
void drop_price_claims(Node& document);

} // namespace muster
