#pragma once

#include "reports/page.hpp"
#include "scenarios/reader/schema/catalogue.hpp"

namespace muster::report {

/// The catalogue as a rulebook would print it. The page has no data.
Page price_list(const Catalogue& catalogue);

} // namespace muster::report
