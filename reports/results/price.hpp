#pragma once

#include "reports/page.hpp"
#include "sim/studies/price.hpp"

namespace muster::report {

Page page_of(const PriceStudy& study);

/// How many prices are wrong, and the worst of them.
std::string mispricing_sentence(const PriceStudy& study);
/// What the suggested prices do for unseen lists.
std::string validation_sentence(const PriceStudy& study);
/// `prices` is the study's `troops` or `parts`, and `noun` heads the column of names.
Grid prices_grid(const PriceStudy& study, const std::vector<Price>& prices,
                 const std::string& noun);
/// Warns of what the battles could not price.
void add_unpriced(Page& page, const PriceStudy& study);
/// Sections on where the formula is furthest off, and on the counters that no price can fix.
void add_limits_of_prices(Page& page, const PriceStudy& study);
Record price_data(const PriceStudy& study);

/// Where the prices came from, for the `source` of a catalogue that holds them.
std::string price_source(const PriceStudy& study);

} // namespace muster::report
