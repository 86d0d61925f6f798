#pragma once

#include "sim/systems/commander.hpp"

namespace muster {

/// A random change to one side's weights, for one sample.
struct Perturbation {
    /// For the constant and the features that vary within a battle, measured from their means.
    WeightSet changes;
    FeatureSummary features;
};

/// The same change as coefficients of the features themselves, given the values that they are
/// measured from.
WeightSet uncentred(WeightSet changes, std::span<const float> centre);

/// The commander's sets or, if he does not adapt, one that changes nothing.
WeightSets sets_of(const Commander& commander, const TrainingTerms& terms);

/// A commander in training, who learns how the weights depend on the features, over many match-ups.
/// All the sets that he starts from get the same change.
class Learner {
public:
    /// The commander must outlive it.
    Learner(const Commander& start, WeightSets sets, const TrainingTerms& terms);
    virtual ~Learner() = default;

    /// The commander with such a change, for battles alone.
    virtual std::shared_ptr<Commander> commander(const WeightSet& learned, std::uint64_t id) const;
    /// Moves `change` along the perturbation. Over a whole run, noise alone gives `amount` a sum of
    /// squares of 1.
    virtual void learn(const Perturbation& tried, float amount);

    WeightSet change;
    WeightMask held; ///< the weights that he leaves alone

protected:
    /// The part of `learn` for the features that vary within a battle.
    void learn_within_battle(const Perturbation& tried, float amount);
    std::size_t feature_count() const { return sets_.front().size(); }

private:
    const Commander& start_;
    WeightSets sets_;
};

/// The same for one match-up. Its change is for features measured from their means there, so that
/// it can tell the seats apart, though they share most of their features.
class MatchupLearner final : public Learner {
public:
    /// `sides` are those that he leads in the games, and `samples` those of the whole run.
    MatchupLearner(const Commander& start, WeightSets sets, const TrainingTerms& terms,
                   std::span<const FeatureSummary> sides, std::int64_t samples);

    std::shared_ptr<Commander> commander(const WeightSet& learned, std::uint64_t id) const override;
    void learn(const Perturbation& tried, float amount) override;
    /// A change as coefficients of the features themselves.
    WeightSet coefficients(const WeightSet& learned) const { return uncentred(learned, centre_); }

private:
    std::vector<float> centre_;
    float gain_;
};

/// Learns a new library of tactics too. Its change has a row for each feature, then for each tactic
/// of a unit, and then for each of a side.
class TacticLearner final : public Learner {
public:
    /// The tactics' situations are chosen to cover these sides. The commander must outlive it.
    TacticLearner(const Commander& start, const TrainingTerms& terms,
                  std::span<const FeatureSummary> sides);

    std::shared_ptr<Commander> commander(const WeightSet& learned, std::uint64_t id) const override;
    void learn(const Perturbation& tried, float amount) override;

private:
    int first_of_unit_;
    Tactics tactics_;          ///< with no changes
    std::vector<float> gains_; ///< for each tactic
};

} // namespace muster
