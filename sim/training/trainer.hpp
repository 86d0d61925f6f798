#pragma once

#include "sim/battles/runner.hpp"
#include "sim/training/learners.hpp"
#include "sim/training/training_games.hpp"

namespace muster {

/// The battles of one sample: a pair with the weights changed at random, and a pair with the
/// opposite changes.
constexpr Count battles_in_sample = 4;

struct TrainingRun {
    DrawGame draw;
    std::vector<Learner*> learners; ///< as the games name them
    std::uint64_t seed = 1;
    /// Which set of weights plays, of a commander who has several. Without it they take turns.
    std::optional<int> set;
    double cost_of_effort = 0; ///< as in `TrainingTerms`
};

/// Improves each run's learners by stochastic gradient ascent on the score, with the gradient
/// estimated by simultaneous perturbation. The runs are played side by side, and each has so many
/// samples. A learner's `change` is then its mean over the later samples, or what it had come to
/// if the runner was stopped before those.
void train(std::span<const TrainingRun> runs, const TrainingTerms& terms, Count samples,
           Runner& runner);

/// The features of the sides that this learner leads in the games.
std::vector<FeatureSummary> sides_led_by(int learner, std::span<const TrainingGame> games);

} // namespace muster
