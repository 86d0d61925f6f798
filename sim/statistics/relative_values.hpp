#pragma once

#include "sim/statistics/value_fit.hpp"

// A fit's values are all measured against the anchor, so an anchor that is itself mispriced makes
// every other price look wrong. These are measured against the typical item instead.
namespace muster {

/// Something that has a price.
struct PricedItem {
    Composition composition;
    double price = 0;
    bool is_anchor = false;
};

/// A worth on the scale at which the typical item is fairly priced.
struct RelativeValue {
    Estimate worth;
    Estimate corrected; ///< for the number of verdicts
};

/// Nothing for an item that is neither priced nor the anchor. The typical ratio of worth to price
/// is that of the middle items among those that cost at least `least_price`. With fewer than
/// three of those, it is the anchor's.
std::vector<std::optional<RelativeValue>> relative_values(const ValueFit& fit,
                                                          const std::vector<PricedItem>& items,
                                                          double least_price,
                                                          std::int64_t verdicts);

} // namespace muster
