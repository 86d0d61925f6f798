#pragma once

#include "sim/statistics/estimate.hpp"

namespace muster {

/// Whether a figure stays about the same under other conditions. The least assuring is the highest.
enum class Firmness : std::uint8_t { firm, undecided, depends };

/// Firm if the difference between two independent estimates is shown to be within `allowed`, and
/// depends if it is shown to be beyond it. Only the second is corrected for so many `verdicts`,
/// because a figure is called firm only when all of its comparisons are.
inline Firmness firmness_of(const Estimate& a, const Estimate& b, double allowed,
                            std::int64_t verdicts) {
    const double gap = std::abs(a.value - b.value);
    const double half_width = std::hypot(a.half_width(), b.half_width());
    if (gap + half_width <= allowed) return Firmness::firm;
    return gap - half_width * z_for(verdicts) / z_for() > allowed ? Firmness::depends
                                                                  : Firmness::undecided;
}

/// True for firm, false for depends, and nothing for undecided or not judged.
inline std::optional<bool> is_firm(std::optional<Firmness> firmness) {
    if (!firmness || firmness == Firmness::undecided) return std::nullopt;
    return firmness == Firmness::firm;
}

} // namespace muster
