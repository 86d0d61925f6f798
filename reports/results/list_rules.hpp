#pragma once

#include "reports/page.hpp"
#include "scenarios/reader/schema/catalogue.hpp"

// A catalogue's special rules and factions. Each function adds a table, and returns its data.

namespace muster::report {

/// `places` are in `Catalogue::specials`.
DataList add_special_rules(Page& page, const Catalogue& catalogue, const std::vector<int>& places);
DataList add_special_rules(Page& page, const Catalogue& catalogue);
DataList add_factions(Page& page, const Catalogue& catalogue);

} // namespace muster::report
