#pragma once

#include "sim/statistics/advice.hpp"
#include "sim/statistics/sampling.hpp"
#include "sim/training/lessons.hpp"

namespace muster {

/// These apply to the training of a whole catalogue.
struct TrainOptions {
    /// Train on random variations of the catalogue's stats, and not on the catalogue itself.
    bool random_stats = false;
    /// How many sets of weights to train apart: 1, or `set_count` by default.
    std::optional<int> sets;
    /// Learn a new library of tactics, and one change for all the sets.
    bool tactics = false;
};

/// How one weight differs after training, for the side as a whole in the middle of a battle.
struct WeightChange {
    std::string key;
    std::string meaning;
    double factor = 1;
    double size = 0; ///< in the weight's own steps
};

struct TrainStudy {
    Basis basis;
    TrainOptions options;
    bool of_matchup = false; ///< and not of a whole catalogue
    Count training_battles = 0;
    /// To change if a gain is shown, and to keep the starting commander if a loss is.
    Advice advice = Advice::undecided;
    /// For battles alone. He is the trained one, unless the starting commander is to be kept.
    std::shared_ptr<const Commander> commander;
    /// The first side's score under the starting commander and under the trained one, against the
    /// second side's commander. Training never saw these seeds.
    Estimate before;
    Estimate after;
    Estimate gain;
    /// For a match-up, the largest first.
    std::vector<WeightChange> changes;
    std::optional<Lesson> lesson; ///< for a match-up
};

void check_train(const Inputs& inputs, const TrainOptions& options, const Sampling& sampling);
/// Trains the first commander. With two lists he leads the first against the second, after any
/// practice. With none he plays himself, on random lists of the catalogue. `sampling.battles` is
/// the most that the whole study plays, apart from practice.
TrainStudy study_train(const Inputs& inputs, const TrainOptions& options, const Sampling& sampling,
                       Runner& runner);

} // namespace muster
