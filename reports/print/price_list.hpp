#pragma once

#include "reports/page.hpp"
#include "scenarios/reader/schema/catalogue.hpp"

namespace muster::report {

/// The catalogue as a rulebook would print it. The page has no data.
/// Given factions, it has only what they can field.
Page price_list(const Catalogue& catalogue, const std::vector<const Faction*>& factions = {});

} // namespace muster::report
