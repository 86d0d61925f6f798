#include "sim/statistics/estimate.hpp"

#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

namespace muster {
namespace {

// A long double differs from one processor to the next. Boost spells its inner calls' policy just
// so, and any other spelling would compile its functions twice.
using InDoubles = boost::math::policies::policy<boost::math::policies::promote_float<false>,
                                                boost::math::policies::promote_double<false>>;
constexpr Count few_pairs = 50;

double tail_for(std::int64_t verdicts) {
    return 0.025 / static_cast<double>(std::max<std::int64_t>(verdicts, 1));
}

} // namespace

Estimate Estimate::widened(double variance, double z) const {
    if (variance == 0) return *this;
    const auto reach = [&](double own) { return std::sqrt(own * own + z * z * variance); };
    return {value, value - reach(value - low), value + reach(high - value)};
}

double z_for(std::int64_t verdicts) {
    return -boost::math::quantile(boost::math::normal_distribution<double, InDoubles>{},
                                  tail_for(verdicts));
}

double t_for(std::int64_t samples, std::int64_t verdicts) {
    const auto freedom = static_cast<double>(std::max<std::int64_t>(samples - 1, 1));
    return -boost::math::quantile(boost::math::students_t_distribution<double, InDoubles>{freedom},
                                  tail_for(verdicts));
}

Estimate share_of(const Sums& sums, int most, double z) {
    if (sums.pairs == 0) return {0.5, 0, 1};
    const auto pairs = static_cast<double>(sums.pairs);
    const double sum = static_cast<double>(sums.sum) / most;
    const double squares = static_cast<double>(sums.squares) / (most * most);
    const double imaginary = z * z / 2;
    const double count = pairs + 2 * imaginary;
    const double centre = (sum + imaginary) / count;
    const double variance = (squares + imaginary) / count - centre * centre;
    const double half_width = z * std::sqrt(variance / count);
    const double value = sum / pairs;
    // With few pairs and a lopsided score, the imaginary pairs move the interval so far toward 50%
    // that its coverage would fall to 89%. So it also spans the plain normal interval.
    const double spread = std::max(squares / pairs - value * value, 0.0);
    const double plain = sums.pairs < few_pairs ? z * std::sqrt(spread / pairs) : 0;
    return {value, std::clamp(centre - half_width, 0.0, std::max(value - plain, 0.0)),
            std::clamp(centre + half_width, std::min(value + plain, 1.0), 1.0)};
}

Estimate mean_of(const Sums& sums, std::optional<double> most) {
    const double ceiling = most.value_or(std::numeric_limits<double>::max());
    if (sums.pairs == 0) return {0, 0, most.value_or(1)};
    const auto pairs = static_cast<double>(sums.pairs);
    const double mean = static_cast<double>(sums.sum) / pairs;
    const double squared_deviations =
        std::max(static_cast<double>(sums.squares) - pairs * mean * mean, 0.0);
    // One imaginary pair, one away from the mean, gives width to an amount that never varied.
    const double variance = (squared_deviations + 1) / std::max(pairs - 1, 1.0);
    const double half_width = t_for(sums.pairs) * std::sqrt(variance / pairs);
    return {mean / 2, std::max((mean - half_width) / 2, 0.0),
            std::min((mean + half_width) / 2, ceiling)};
}

Verdict verdict_of(const Estimate& score, Band band) {
    if (score.low > band.high) return Verdict::favours_first;
    if (score.high < band.low) return Verdict::favours_second;
    return score.low >= band.low && score.high <= band.high ? Verdict::balanced
                                                            : Verdict::undecided;
}

} // namespace muster
