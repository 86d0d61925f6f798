#pragma once

#include "sim/statistics/estimate.hpp"

#include <span>

namespace muster {

/// The score at one value of something.
struct CurvePoint {
    double at = 0;
    Estimate score;
};

/// Where the score passes 50%, along straight lines between points in rising order. Each interval
/// runs as far as the score's own holds 50%, and at most to the curve's ends. Crossings whose
/// intervals meet count as one.
std::vector<Estimate> even_crossings(std::span<const CurvePoint> curve);

} // namespace muster
