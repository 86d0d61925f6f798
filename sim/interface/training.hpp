#pragma once

#include <array>
#include <string>
#include <vector>

// What training knows of a rule system's commanders. A trained weight is the commander's own
// value times e^(sum of coefficient * feature). For a share, that factor multiplies its odds.
namespace muster {

/// A number of about -1 to 1 that describes a unit, a match-up or a stage of a battle.
struct Feature {
    const char* key;
    const char* meaning;
};

/// A weight that training may change.
struct TrainedWeight {
    const char* key;
    /// How far training tries its logarithm to each side. The less the weight matters, the larger.
    float step;
    /// Whether it may differ between the units of a side, and between the stages of a battle.
    bool varies = false;
};

/// A stat that a random catalogue changes, in every entry of the table that states it.
struct RandomStat {
    const char* table;
    const char* key;
    double spread; ///< the largest change, up or down
    bool relative; ///< the change is a share of the value
    double least;
};

struct TrainingTerms {
    /// The first is the constant 1. The next `varying_features` differ within a battle.
    std::vector<Feature> features;
    int varying_features = 0;
    std::vector<TrainedWeight> weights;
    std::vector<RandomStat> random_stats;
    /// The score that training gives up for one more unit of `SideOutcome::effort` in each
    /// activation of a battle.
    double cost_of_effort = 0;
};

/// One side's features in a match-up, in the order of `TrainingTerms::features`.
struct FeatureSummary {
    std::vector<float> means;
    std::vector<float> deviations; ///< within a battle, as standard deviations
};

/// No weight is multiplied or divided by more than e to this power.
constexpr float widest_log_factor = 5;
constexpr int max_trained_weights = 80;
/// The coefficients of one feature, in the order of `TrainingTerms::weights`.
using Coefficients = std::array<float, max_trained_weights>;
/// The coefficients of every feature, as one run of training found them.
using WeightSet = std::vector<Coefficients>;
using WeightSets = std::vector<WeightSet>;

} // namespace muster
