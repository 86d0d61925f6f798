#pragma once

#include "sim/statistics/commander_range.hpp"
#include "sim/statistics/linear.hpp"

// Logistic regression on paired comparisons, with a normal prior on each coefficient. The log odds
// that one entrant beats another are the difference of their strengths, which are linear in terms.
namespace muster {

/// One entry of a sparse vector.
struct Entry {
    int index;
    float value;
};

struct PairResult {
    PerSide<int> entrants{};
    float score = 0; ///< the first's
    float pairs = 1; ///< of battles
    int set = 0;     ///< of the commanders' weights
};

struct NormalPrior {
    Vector means;
    Vector deviations;
};

/// A normal approximation.
struct Posterior {
    Vector means;
    Vector covariance; ///< its rows one after another
    /// For each set of weights, how the means would move if it had played every battle.
    std::array<Vector, set_count> set_shifts;

    double variance(std::size_t index) const { return covariance[index * (means.size() + 1)]; }
    /// Of some linear functions, whose gradients are given one after another. They have these
    /// values at the means.
    Posterior of_functions(const Vector& gradients, Vector values) const;
    /// Of a weighted sum.
    double variance(std::span<const Entry> weights) const;
    /// The same sum's range over the sets, laid about `value`.
    CommanderRange range(std::span<const Entry> weights, double value) const;
};

/// `entrants` has each one's terms. The search starts at `start`. The variance of a score is
/// estimated from the residuals, since draws and shared luck change it.
Posterior fit_comparisons(const std::vector<std::vector<Entry>>& entrants,
                          std::span<const PairResult> comparisons, const NormalPrior& prior,
                          Vector start, int threads);

} // namespace muster
