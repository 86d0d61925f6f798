#include "sim/statistics/distribution.hpp"

#include <boost/accumulators/accumulators.hpp>
#include <boost/accumulators/statistics/stats.hpp>
#include <boost/accumulators/statistics/weighted_mean.hpp>
#include <boost/accumulators/statistics/weighted_variance.hpp>

namespace muster {
namespace {

namespace acc = boost::accumulators;
using Moments = acc::accumulator_set<double, acc::stats<acc::tag::weighted_variance>, double>;

/// Walks the histogram, since the accumulators' weighted quantiles only approximate.
int quantile_of(const Counts& histogram, Count battles, int percent) {
    Count seen = 0;
    for (int value = 0; value < std::ssize(histogram); ++value) {
        seen += histogram[value];
        if (100 * seen >= percent * battles) return value;
    }
    return 0;
}

} // namespace

Distribution distribution_of(Counts histogram, int most) {
    Distribution result;
    result.histogram = std::move(histogram);
    result.histogram.resize(most + 1);
    result.mean = {0, 0, 1.0 * most};
    Moments moments;
    for (int value = 0; value <= most; ++value) {
        const Count count = result.histogram[value];
        // An empty bin would make the variance NaN.
        if (count > 0) moments(value, acc::weight = static_cast<double>(count));
        result.battles += count;
    }
    if (result.battles == 0) return result;

    const auto battles = static_cast<double>(result.battles);
    const double variance =
        std::max(acc::weighted_variance(moments), 0.0) * battles / std::max(battles - 1, 1.0);
    result.deviation = std::sqrt(variance);
    const double mean = acc::weighted_mean(moments);
    const double half_width =
        t_for(result.battles / 2) * std::sqrt((2 * variance + 1 / battles) / battles);
    result.mean = {mean, std::max(mean - half_width, 0.0), std::min(mean + half_width, 1.0 * most)};
    for (int at = 0; const int percent : {5, 25, 50, 75, 95}) {
        result.quantiles[at++] = quantile_of(result.histogram, result.battles, percent);
    }
    return result;
}

Distribution distribution_of(Counts histogram, const Sums& sums, int most) {
    Distribution result = distribution_of(std::move(histogram), most);
    result.mean = mean_of(sums, most);
    return result;
}

} // namespace muster
