#pragma once

#include "sim/training/training_games.hpp"

namespace muster {

/// The battles of one sample: a pair with the weights changed at random, and a pair with the
/// opposite changes.
constexpr Count battles_in_sample = 4;

struct TrainingRun {
    /// All of them get the same change. Samples take them in turn.
    WeightSets start;
    std::uint64_t seed = 1;
    Count samples = 0;
};

/// Improves the sets by stochastic gradient ascent on the score, with the gradient estimated by
/// simultaneous perturbation. If the runner is stopped, it returns the sets as they then stand.
WeightSets train_sets(const Inputs& inputs, const TrainingGames& games, const TrainingRun& run,
                      Runner& runner);

} // namespace muster
