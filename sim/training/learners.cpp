#include "sim/training/learners.hpp"

#include "sim/systems/trained_sets.hpp"

#include <cmath>

namespace muster {
namespace {

// Each gain is how far noise alone would move a coefficient over a whole run, in its weight's
// steps.
constexpr float feature_gain = 0.8F;
/// The constant matters most.
constexpr float constant_gain = 1.04F;
/// In one match-up the samples all pull the same way.
constexpr float matchup_gain = 2.6F;
constexpr float tactic_gain = 1;
/// Beside a library, the sets learn at this share of their usual gains.
constexpr float share_for_sets = 0.7F;
/// A run of fewer samples would learn mostly noise at that gain, so it learns more slowly.
constexpr double samples_for_full_gain = 3000;

/// The sides that it takes to choose one more tactic of a unit, and one more of a side.
constexpr std::size_t sides_for_unit_tactic = 400;
constexpr std::size_t sides_for_side_tactic = 160;
constexpr int k_means_rounds = 12;

/// Every feature's value for a unit or a side, and how much it counts.
using Situation = FeatureSummary::Kind;

void set_situation(TacticTable& table, std::size_t tactic, const std::vector<float>& features) {
    for (auto& [feature, values] : table.situations) values[tactic] = as_stored(features[feature]);
}

/// The nearest of the table's situations, and its squared distance.
std::pair<std::size_t, float> nearest_tactic(const TacticTable& table, const Situation& situation) {
    const TacticTable::Shares distances = table.squared_distances(situation.values);
    const auto least = std::ranges::min_element(std::span{distances}.first(table.changes.size()));
    return {&*least - distances.data(), *least};
}

/// One round of Lloyd's algorithm: each tactic's situation moves to the mean of those nearest it.
void centre_situations(TacticTable& table, std::span<const Situation> seen) {
    std::vector<Situation> sums(table.changes.size(),
                                {0, std::vector<float>(seen.front().values.size())});
    for (const Situation& each : seen) {
        Situation& sum = sums[nearest_tactic(table, each).first];
        sum.share += each.share;
        for (std::size_t at = 0; at < sum.values.size(); ++at)
            sum.values[at] += each.share * each.values[at];
    }
    for (std::size_t tactic = 0; tactic < sums.size(); ++tactic) {
        if (sums[tactic].share == 0) continue;
        for (float& value : sums[tactic].values) value /= sums[tactic].share;
        set_situation(table, tactic, sums[tactic].values);
    }
}

/// Up to so many tactics, whose situations cover those seen, by k-means. They are told apart by the
/// features of a unit and those that follow, up to `end`.
TacticTable covering(std::span<const Situation> seen, std::size_t count, const TrainingTerms& terms,
                     int end) {
    constexpr float least_squared_distance = 0.04F;
    TacticTable table;
    for (int feature = terms.first_of_unit; feature < end; ++feature) {
        if (terms.features[feature].chooses_tactics) table.situations.push_back({feature});
    }
    for (const Situation& each : seen) {
        if (table.changes.size() >= std::clamp<std::size_t>(count, 1, max_tactics)) break;
        if (!table.changes.empty() && nearest_tactic(table, each).second < least_squared_distance)
            continue;
        table.changes.emplace_back();
        for (TacticTable::Situations& row : table.situations) row.values.emplace_back();
        set_situation(table, table.changes.size() - 1, each.values);
    }
    for (int round = 0; round < k_means_rounds; ++round) centre_situations(table, seen);
    return table;
}

/// Appends a gain for each tactic. Noise moves one of average use by `tactic_gain`. One that is
/// seldom used has little evidence, and so moves less.
void add_gains(std::vector<float>& gains, const TacticTable& table, std::span<const Situation> seen,
               std::size_t sides) {
    std::vector<float> uses(table.changes.size());
    float mean = 0;
    for (const Situation& each : seen) {
        const TacticTable::Shares shares = table.shares(each.values);
        for (std::size_t at = 0; at < uses.size(); ++at) {
            const float use = each.share * shares[at] * shares[at] / static_cast<float>(sides);
            uses[at] += use;
            mean += use / static_cast<float>(uses.size());
        }
    }
    for (const float use : uses) gains.push_back(tactic_gain * 2 * std::sqrt(mean) / (use + mean));
}

} // namespace

WeightSet uncentred(WeightSet changes, std::span<const float> centre) {
    for (std::size_t feature = 1; feature < changes.size(); ++feature)
        add_scaled(changes[0], changes[feature], -centre[feature]);
    return changes;
}

WeightSets sets_of(const Commander& commander, const TrainingTerms& terms) {
    return commander.sets->empty() ? WeightSets{WeightSet(terms.features.size())} : *commander.sets;
}

Learner::Learner(const Commander& start, WeightSets sets, const TrainingTerms& terms)
    : start_(start), sets_(std::move(sets)) {
    change.resize(feature_count());
    for (std::size_t at = 0; at < terms.weights.size(); ++at)
        held[at] = terms.weights[at].scope == TrainedWeight::Scope::matchup;
}

std::shared_ptr<Commander> Learner::commander(const WeightSet& learned, std::uint64_t id) const {
    WeightSets sets = sets_;
    const WeightSet own{learned.begin(), learned.begin() + std::ssize(sets_.front())};
    for (WeightSet& set : sets) add_scaled(set, own, 1);
    return start_.with_sets(std::move(sets), id);
}

void Learner::learn_within_battle(const Perturbation& tried, float amount) {
    for (std::size_t feature = 1; feature < tried.changes.size(); ++feature) {
        add_scaled(change[feature], tried.changes[feature],
                   amount * feature_gain * tried.features.deviations[feature]);
    }
}

void Learner::learn(const Perturbation& tried, float amount) {
    for (std::size_t feature = 0; feature < feature_count(); ++feature) {
        const float gain =
            feature == 0 ? constant_gain : feature_gain * tried.features.means[feature];
        add_scaled(change[feature], tried.changes[0], amount * gain);
    }
    learn_within_battle(tried, amount);
}

MatchupLearner::MatchupLearner(const Commander& start, WeightSets sets, const TrainingTerms& terms,
                               std::span<const FeatureSummary> sides, std::int64_t samples)
    : Learner(start, std::move(sets), terms), centre_(change.size()),
      gain_(static_cast<float>(
          std::sqrt(std::min(static_cast<double>(samples) / samples_for_full_gain, 1.0)))) {
    held.reset();
    for (const FeatureSummary& side : sides) {
        for (std::size_t feature = 1; feature < centre_.size(); ++feature)
            centre_[feature] += side.means[feature] / static_cast<float>(sides.size());
    }
}

std::shared_ptr<Commander> MatchupLearner::commander(const WeightSet& learned,
                                                     std::uint64_t id) const {
    return Learner::commander(coefficients(learned), id);
}

void MatchupLearner::learn(const Perturbation& tried, float amount) {
    const std::vector<float>& means = tried.features.means;
    float squares = 0;
    for (std::size_t feature = 0; feature < change.size(); ++feature)
        squares += (means[feature] - centre_[feature]) * (means[feature] - centre_[feature]);
    const float common = amount * gain_ * matchup_gain / std::sqrt(squares);
    for (std::size_t feature = 0; feature < change.size(); ++feature)
        add_scaled(change[feature], tried.changes[0], common * (means[feature] - centre_[feature]));
    learn_within_battle(tried, amount * gain_);
}

TacticLearner::TacticLearner(const Commander& start, const TrainingTerms& terms,
                             std::span<const FeatureSummary> sides)
    : Learner(start, sets_of(start, terms), terms), first_of_unit_(terms.first_of_unit) {
    std::vector<Situation> units;
    std::vector<Situation> wholes;
    for (const FeatureSummary& side : sides) {
        units.insert(units.end(), side.kinds.begin(), side.kinds.end());
        wholes.push_back({1, side.means});
    }
    tactics_.of_units =
        covering(units, sides.size() / sides_for_unit_tactic, terms, terms.first_of_matchup);
    tactics_.of_sides = covering(wholes, sides.size() / sides_for_side_tactic, terms,
                                 static_cast<int>(terms.features.size()));
    add_gains(gains_, tactics_.of_units, units, sides.size());
    add_gains(gains_, tactics_.of_sides, wholes, sides.size());
    change.resize(feature_count() + gains_.size());
}

std::shared_ptr<Commander> TacticLearner::commander(const WeightSet& learned,
                                                    std::uint64_t id) const {
    Tactics tactics = tactics_;
    const auto first_of_units = learned.end() - std::ssize(gains_);
    const auto first_of_sides = first_of_units + std::ssize(tactics.of_units.changes);
    tactics.of_units.changes = {first_of_units, first_of_sides};
    tactics.of_sides.changes = {first_of_sides, learned.end()};
    std::shared_ptr<Commander> made = Learner::commander(learned, id);
    made->tactics = std::make_shared<const Tactics>(std::move(tactics));
    return made;
}

void TacticLearner::learn(const Perturbation& tried, float amount) {
    Learner::learn(tried, amount * share_for_sets);
    const auto move = [&](const TacticTable& table, std::size_t first, const Situation& situation,
                          const Coefficients& way) {
        const TacticTable::Shares shares = table.shares(situation.values);
        for (std::size_t at = 0; at < table.changes.size(); ++at) {
            if (shares[at] > 0)
                add_scaled(change[feature_count() + first + at], way,
                           amount * situation.share * shares[at] * gains_[first + at]);
        }
    };
    const std::vector<float>& means = tried.features.means;
    for (const Situation& kind : tried.features.kinds) {
        Coefficients own = tried.changes[0];
        for (std::size_t feature = first_of_unit_; feature < tried.changes.size(); ++feature)
            add_scaled(own, tried.changes[feature], kind.values[feature] - means[feature]);
        move(tactics_.of_units, 0, kind, own);
    }
    move(tactics_.of_sides, tactics_.of_units.changes.size(), {1, means}, tried.changes[0]);
}

} // namespace muster
