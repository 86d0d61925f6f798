#pragma once

#include "sim/statistics/value_fit.hpp"

// Pairs of parts that are worth more together than the sum of their values.
namespace muster {

using PartPair = std::array<int, 2>; ///< the lower first

struct FittedPair {
    PartPair parts{};
    Estimate extra; ///< the worth beyond their sum
};

struct InteractionSearch {
    /// For each of the model's compositions, the parts that it has.
    std::vector<std::vector<int>> parts;
    std::function<bool(PartPair)> allows;
    int most = 0;
    double unit_cost = 1; ///< of a typical unit, by which an extra worth is judged large or small
};

/// Forward selection by the score test, on two thirds of the observations. A pair is kept only if
/// it also predicts the last third better, whose lists played no part in choosing it.
///
/// Nothing is returned unless one pair is shown to be far off, and then smaller ones come with it.
/// So a catalogue that has taken these pairs is not given more by chance in the next run.
std::vector<FittedPair> find_interactions(const ValueModel& additive,
                                          const std::vector<Observation>& observations,
                                          const Vector& start, const InteractionSearch& search);

} // namespace muster
