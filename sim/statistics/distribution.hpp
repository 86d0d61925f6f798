#pragma once

#include "sim/statistics/estimate.hpp"

namespace muster {

/// How a whole number was spread over battles.
struct Distribution {
    Counts histogram; ///< battles with 0, 1, 2 ...
    Count battles = 0;
    Estimate mean;
    double deviation = 0;
    /// The least values that 5, 25, 50, 75 and 95% of battles did not exceed.
    std::array<int, 5> quantiles{};

    /// The share of battles with this value.
    double share(std::size_t value) const {
        if (battles == 0 || value >= histogram.size()) return 0;
        return static_cast<double>(histogram[value]) / static_cast<double>(battles);
    }
    int median() const { return quantiles[2]; }
};

/// For a number that every battle has. `sums` holds the same number by pairs, for the interval.
Distribution distribution_of(Counts histogram, const Sums& sums, int most);

/// For a number that only some battles have, such as the losses in a win. The interval allows for
/// the two battles of a pair being as alike as they can be.
Distribution distribution_of(Counts histogram, int most);

} // namespace muster
