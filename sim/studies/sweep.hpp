#pragma once

#include "sim/inputs/variants.hpp"
#include "sim/statistics/crossing.hpp"
#include "sim/statistics/sampling.hpp"

namespace muster {

/// The first list's result under one variant, averaged over the scenarios.
struct SweepResult {
    Variant variant;
    PerSide<int> points{};
    Estimate score;
    Estimate change; ///< from the baseline, on the same dice and tables
    /// These two are corrected for the number of variants.
    Verdict verdict = Verdict::undecided;
    Estimate corrected_change;
    bool mostly_draws = false;

    bool sure() const { return !corrected_change.holds(0); }
};

/// A value of the swept key that was played.
struct SweepPoint : CurvePoint {
    /// If the key refills a list, this is that list, and `at` is what it really costs.
    std::shared_ptr<const Army> army;
};

/// Where the score passes 50%, along the last key whose values are numbers.
struct Crossing {
    std::string key;
    Variant given; ///< the other keys' values
    Estimate at;
    bool sure = false; ///< its curve is shown to lie below 50% somewhere, and above it elsewhere
    /// If the key refills a list: what that list costs there, for each point of the other's.
    std::optional<Estimate> ratio;
    std::array<double, 2> between{}; ///< the values played that most closely hold `at`'s interval
    /// If the key takes only whole numbers: of those values and any between, the most even.
    std::optional<SweepPoint> nearest;
    Side refilled = 0; ///< whose list that is, if it has a ratio
};

/// The scores along that key, in its order, for one choice of the other keys' values.
struct SweepCurve {
    Variant given;
    std::vector<CurvePoint> asked; ///< at the values that were given
    /// Those, the baseline if it lies on this curve, and any that were played near a crossing.
    std::vector<SweepPoint> played;
};

struct SweepStudy {
    Basis basis;
    SweepResult baseline;
    std::vector<SweepResult> variants; ///< in the order of `grid_of`
    std::optional<std::string> numeric_key;
    std::vector<SweepCurve> curves;
    std::vector<Crossing> crossings;
};

/// The first list against the second, as they are and under every combination of the axes' values.
SweepStudy study_sweep(const Inputs& inputs, const std::vector<Axis>& axes,
                       const Sampling& sampling, Runner& runner);

} // namespace muster
