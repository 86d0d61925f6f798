#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <span>
#include <vector>

// What training knows of a rule system's commanders. A trained weight is the commander's own
// value times e^(sum of coefficient * feature + its tactics' changes). For a share, that factor
// multiplies its odds.
namespace muster {

/// A number of about -1 to 1 that describes a unit, a match-up or a stage of a battle.
struct Feature {
    const char* key;
    const char* meaning;
    bool chooses_tactics = true;
};

/// A weight that training may change.
struct TrainedWeight {
    /// What training may fit it to.
    enum class Scope : std::uint8_t {
        side,    ///< any side as a whole
        unit,    ///< also each unit of a side, and each stage of a battle
        matchup, ///< only a side in one match-up, since what suits random lists suits real ones
                 ///< badly
    };

    const char* key;
    /// How far training tries its logarithm to each side. The less the weight matters, the larger.
    float step;
    Scope scope = Scope::side;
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
    /// The constant 1, and then those of a battle's stage, of a unit and of a match-up.
    std::vector<Feature> features;
    int first_of_unit = 0;
    int first_of_matchup = 0;
    std::vector<TrainedWeight> weights;
    std::vector<RandomStat> random_stats;
    /// The score that training gives up for one more unit of `SideOutcome::effort` in each
    /// activation of a battle.
    double cost_of_effort = 0;
    /// The battles of practice for one match-up, by default.
    std::int64_t usual_practice = 0;
    /// The root mean square distance of an unpractised score from a practised one.
    double unpractised_error = 0;
};

/// One side's features in a match-up, in the order of `TrainingTerms::features`.
struct FeatureSummary {
    /// Units whose features are equal.
    struct Kind {
        float share; ///< of the side's units
        std::vector<float> values;
    };

    std::vector<float> means;
    std::vector<float> deviations; ///< within a battle, as standard deviations
    std::vector<Kind> kinds;
};

/// No weight is multiplied or divided by more than e to this power.
constexpr float widest_log_factor = 5;
constexpr int max_trained_weights = 80;
/// The coefficients of one feature, in the order of `TrainingTerms::weights`.
using Coefficients = std::array<float, max_trained_weights>;
/// The coefficients of every feature, as one run of training found them.
using WeightSet = std::vector<Coefficients>;
using WeightSets = std::vector<WeightSet>;
/// Adds the other's coefficients, times the factor.
void add_scaled(WeightSet& sum, const WeightSet& other, float factor);
inline void add_scaled(Coefficients& sum, const Coefficients& other, float factor) {
    for (int weight = 0; weight < max_trained_weights; ++weight)
        sum[weight] += factor * other[weight];
}
/// Some of `TrainingTerms::weights`.
using WeightMask = std::bitset<max_trained_weights>;

constexpr int max_tactics = 256;

/// A library of tactics. Each is a change to the weights' logarithms, and the situation that it
/// suits. A side plays a blend of those whose situations are most like its own.
struct TacticTable {
    /// One feature's value in each tactic's situation.
    struct Situations {
        int feature = 0;
        std::vector<float> values;

        bool operator==(const Situations&) const = default;
    };
    using Shares = std::array<float, max_tactics>;

    std::vector<Situations> situations;
    std::vector<Coefficients> changes;

    /// Given every feature's value. It is 0 past the last tactic.
    Shares squared_distances(std::span<const float> features) const;
    /// Each tactic's share of the blend. Far from all their situations, none has any.
    Shares shares(std::span<const float> features) const;
    Coefficients blend(std::span<const float> features) const;
    bool operator==(const TacticTable&) const = default;
};

/// All of a commander's sets of weights share these.
struct Tactics {
    TacticTable of_units; ///< chosen by a unit's own features
    TacticTable of_sides; ///< chosen by the side's mean features, and the match-up's

    bool operator==(const Tactics&) const = default;
};

} // namespace muster
