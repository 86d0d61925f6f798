#pragma once

#include "sim/studies/price.hpp"

// From fitted values to what may be said of each price.
namespace muster {

/// Whether the worth is shown to lie further from the price than rounding and 2% allow.
bool is_out_of_line(const RelativeValue& value, int price);

/// Sets `mispriced` and `suggested`, which is never below `least`.
void judge_price(Price& price, bool anchor_is_odd, int least);

/// Sets the firmness of every price of the study.
void judge_firmness(PriceStudy& study);

/// Puts the worst prices first, and finds where the sum of parts is furthest off.
void rank_prices(PriceStudy& study);

} // namespace muster
