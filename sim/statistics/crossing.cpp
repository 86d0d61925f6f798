#include "sim/statistics/crossing.hpp"

namespace muster {
namespace {

constexpr double even = 0.5;

double where_even(const CurvePoint& from, const CurvePoint& to, double Estimate::*part) {
    const double rise = to.score.*part - from.score.*part;
    return rise == 0 ? from.at : from.at + (to.at - from.at) * (even - from.score.*part) / rise;
}

/// Walks from the point `next`, by `step`, to where the score's interval lets go of 50%.
double limit_from(std::span<const CurvePoint> curve, std::ptrdiff_t next, int step) {
    for (; next >= 0 && next < std::ssize(curve); next += step) {
        const Estimate& score = curve[next].score;
        if (score.holds(even)) continue;
        return where_even(curve[next - step], curve[next],
                          score.low > even ? &Estimate::low : &Estimate::high);
    }
    return curve[next - step].at;
}

} // namespace

std::vector<Estimate> even_crossings(std::span<const CurvePoint> curve) {
    std::vector<Estimate> crossings;
    double first_of_run = 0;
    for (std::ptrdiff_t at = 1; at < std::ssize(curve); ++at) {
        const double before = curve[at - 1].score.value - even;
        const double after = curve[at].score.value - even;
        if (before * after > 0 || before == after) continue;
        const double value = where_even(curve[at - 1], curve[at], &Estimate::value);
        const Estimate found{value, limit_from(curve, at - 1, -1), limit_from(curve, at, 1)};
        if (!crossings.empty() && crossings.back().high >= found.low) {
            crossings.back() = {(first_of_run + value) / 2, crossings.back().low, found.high};
        } else {
            crossings.push_back(found);
            first_of_run = value;
        }
    }
    return crossings;
}

} // namespace muster
