#pragma once

#include "reports/front_end.hpp"
#include "reports/page.hpp"
#include "sim/studies/price.hpp"

namespace muster::report {

Page page_of(const PriceStudy& study, const FrontEnd& front_end);

/// How many prices are wrong, and the worst of them.
std::string mispricing_sentence(const PriceStudy& study, const FrontEnd& front_end);
/// What the suggested prices do for unseen lists.
std::string validation_sentence(const PriceStudy& study);
/// A chart of that.
void add_validation(Page& page, const PriceStudy& study);
/// Sections on the troops, the parts, where the formula is furthest off, and the counters that no
/// price can fix. They are `minor` within a larger report.
void add_price_tables(Page& page, const PriceStudy& study, bool minor, const FrontEnd& front_end);
Record price_data(const PriceStudy& study);

/// Where the prices came from, for the `source` of a catalogue that holds them.
std::string price_source(const PriceStudy& study);

} // namespace muster::report
