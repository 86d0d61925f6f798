#pragma once

#include "scenarios/reader/document/data.hpp"
#include "sim/battles/tally.hpp"

#include <algorithm>

// Estimates from tallies. The pair of battles is the sample throughout.
namespace muster {

/// A value and its 95% interval.
struct Estimate {
    double value = 0;
    double low = 0;
    double high = 0;

    double half_width() const { return (high - low) / 2; }
    /// The furthest that the interval reaches from this.
    double reach_from(double centre) const { return std::max(high - centre, centre - low); }
    bool holds(double truth) const { return low <= truth && truth <= high; }
    /// One minus it: the other side's score.
    Estimate complement() const { return {1 - value, 1 - high, 1 - low}; }
    Estimate within(double least, double most) const {
        return {std::clamp(value, least, most), std::clamp(low, least, most),
                std::clamp(high, least, most)};
    }
    Estimate scaled(double factor) const { return {value * factor, low * factor, high * factor}; }
    /// With an independent error of this variance added, where the interval spans `z` of them.
    Estimate widened(double variance, double z) const;
    Record record() const { return {{"value", value}, {"low", low}, {"high", high}}; }
};

/// The half-width of a 95% interval in standard errors, with Bonferroni's correction for so many
/// verdicts.
double z_for(std::int64_t verdicts = 1);
/// The same from Student's t, for an error that was itself estimated from `samples` values.
double t_for(std::int64_t samples, std::int64_t verdicts = 1);

/// The share of `most` that a pair reaches on average. It adds z*z/2 imaginary pairs at each
/// extreme, which keeps its coverage for lopsided results and for few pairs.
Estimate share_of(const Sums& sums, int most, double z = z_for());

/// The first list's score, in which a draw counts as half.
inline Estimate score_of(const Tally& tally, double z = z_for()) {
    return share_of(tally.score(), 4, z);
}
/// The share of battles in which something happened.
inline Estimate rate_of(const Sums& sums) { return share_of(sums, 2); }

/// The mean for one battle of an amount that is never negative, nor above `most` if that is given.
Estimate mean_of(const Sums& sums, std::optional<double> most = std::nullopt);

/// The scores that count as even.
struct Band {
    double low = 0.45;
    double high = 0.55;
};

enum class Verdict : std::uint8_t { balanced, favours_first, favours_second, undecided };

/// Balanced if the interval lies wholly in the band, and favouring a side if wholly outside.
Verdict verdict_of(const Estimate& score, Band band);
inline bool favours_a_side(Verdict verdict) {
    return verdict == Verdict::favours_first || verdict == Verdict::favours_second;
}

} // namespace muster
