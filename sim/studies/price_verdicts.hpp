#pragma once

#include "sim/studies/price.hpp"

// From fitted values to what may be said of each price.
namespace muster {

/// With its interval widened for a table of so many verdicts.
Estimate corrected(const Estimate& worth, std::int64_t verdicts);

/// Whether the worth is shown to lie further from the price than rounding and 1% allow, in a table
/// of so many verdicts.
bool is_out_of_line(const Estimate& worth, int price, std::int64_t verdicts);

/// Sets `mispriced` and `suggested`, for all that one valuation has priced.
void judge_prices(const std::vector<Price*>& prices, bool anchor_is_odd);

/// Sets the firmness of every price of the study.
void judge_firmness(PriceStudy& study);

/// Puts the worst prices first, and finds where the sum of parts is furthest off.
void rank_prices(PriceStudy& study);

} // namespace muster
