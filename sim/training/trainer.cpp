#include "sim/training/trainer.hpp"

#include "sim/interface/trained_sets.hpp"
#include "sim/runner/workers.hpp"

#include <cmath>
#include <numeric>

namespace muster {
namespace {

/// A varying feature's coefficient is perturbed by this share of its weight's step.
constexpr float varying_share = 0.6F;
/// Noise alone would move a coefficient by this many of its weight's steps, over a whole run.
constexpr double learning_rate = 0.8;
/// How much faster the constant learns than the other features, since it matters most.
constexpr float constant_gain = 1.3F;
/// How much faster the weights learn in one match-up, where the samples all pull the same way.
constexpr float one_matchup_gain = 2.5F;
/// Over a whole run, a change that battles do not keep up decays by e to this power.
constexpr double total_decay = 1.5;
/// The answer is the mean over the last part of the run, from this share of it on.
constexpr double averaged_from = 0.5;
/// What the difference in the shares of units lost counts for, beside the score.
constexpr double casualty_weight = 0.5;

void add_scaled(WeightSet& sum, const WeightSet& other, float factor) {
    for (std::size_t feature = 0; feature < other.size(); ++feature) {
        for (int weight = 0; weight < max_trained_weights; ++weight)
            sum[feature][weight] += factor * other[feature][weight];
    }
}

/// A random change to one side's weights.
struct Perturbation {
    FeatureSummary features;
    /// For the constant and the varying features, which are measured from their means.
    WeightSet changes;

    /// The same change as coefficients of the features themselves.
    WeightSet coefficients() const {
        WeightSet all = changes;
        for (std::size_t feature = 1; feature < all.size(); ++feature) {
            for (int weight = 0; weight < max_trained_weights; ++weight)
                all[0][weight] -= changes[feature][weight] * features.means[feature];
        }
        return all;
    }
};

/// What a pair of battles gave the first side.
struct Reward {
    double result;
    double luck;
    PerSide<double> effort; ///< for each activation

    Reward(const Tally& tally, const Matchup& matchup) {
        const Tally::TrainingTotals totals = tally.training_totals();
        const auto share_lost = [&](Side side) {
            return static_cast<double>(totals.casualties[side]) / (2 * matchup.armies[side]->size);
        };
        result = static_cast<double>(tally.score().sum) / 4 +
                 casualty_weight * (share_lost(1) - share_lost(0));
        luck = static_cast<double>(totals.luck) / 2000;
        for (const Side side : both_sides) {
            effort[side] = static_cast<double>(totals.effort[side]) /
                           static_cast<double>(std::max<Count>(tally.activations(), 1));
        }
    }
};

/// The running regression of results on luck, which is their control variate.
class LuckFit {
public:
    void add(double result, double luck) {
        ++count_;
        results_ += result * result;
        products_ += result * luck;
        lucks_ += luck * luck;
    }
    double slope() const { return lucks_ > 0 ? products_ / lucks_ : 0; }
    /// The standard deviation that is left, or a floor where nearly every battle goes alike.
    double noise() const {
        return std::sqrt(std::max((results_ - slope() * products_) / count_, 0.01));
    }

private:
    double count_ = 0;
    double results_ = 0;
    double products_ = 0;
    double lucks_ = 0;
};

class Trainer {
public:
    Trainer(const Inputs& inputs, const TrainingGames& games, const TrainingRun& run)
        : terms_(inputs.sources.system->training_terms()), commander_(*inputs.commanders[0]),
          games_(games), run_(run), one_matchup_(inputs.list_count() > 0),
          change_(terms_.features.size()) {}

    /// Plays these samples with the weights as they stand, and then moves the weights.
    void step(Count first, Count count, Runner& runner) {
        WeightSets current = run_.start;
        for (WeightSet& set : current) add_scaled(set, change_, 1);
        std::vector<PerSide<Perturbation>> samples(count);
        std::vector<Job> jobs(2 * count);
        for_each_index(count, runner.threads(), [&](std::size_t at) {
            const Count number = first + static_cast<Count>(at);
            samples[at] = draw_sample(number, current, std::span{jobs}.subspan(2 * at, 2));
        });
        const std::vector<Tally> tallies = runner.play(jobs);
        if (!runner.complete()) return;

        std::vector<Reward> rewards;
        for (std::size_t at = 0; at < jobs.size(); at += 2) {
            const Reward up = rewards.emplace_back(tallies[at], jobs[at].matchup);
            const Reward down = rewards.emplace_back(tallies[at + 1], jobs[at].matchup);
            luck_.add(up.result - down.result, up.luck - down.luck);
        }
        const double share = static_cast<double>(count) / static_cast<double>(run_.samples);
        add_scaled(change_, WeightSet{change_},
                   static_cast<float>(-std::min(total_decay * share, 1.0)));
        const double sides = one_matchup_ ? 1 : 2;
        const double rate =
            learning_rate / (luck_.noise() * std::sqrt(sides * static_cast<double>(run_.samples)));
        for (std::size_t at = 0; at < samples.size(); ++at) {
            const Reward& up = rewards[2 * at];
            const Reward& down = rewards[2 * at + 1];
            const double gain = up.result - down.result - luck_.slope() * (up.luck - down.luck);
            for (const Side side : both_sides) {
                const double cost = terms_.cost_of_effort * (up.effort[side] - down.effort[side]);
                learn(samples[at][side],
                      static_cast<float>(rate * ((side == 0 ? gain : -gain) - cost)));
            }
        }
        // The identity of the weights, for the hashes of later jobs, is that of all that made them.
        for (const Tally& tally : tallies) history_ = subkey(history_, tally.signature());
    }

    const WeightSet& change() const { return change_; }

private:
    PerSide<Perturbation> draw_sample(Count number, const WeightSets& sets,
                                      std::span<Job> jobs) const {
        Generator generator{run_.seed, static_cast<std::uint64_t>(number), Stream::study};
        const auto [matchup, learns] = games_.draw(generator);
        const PairRange pair{number % set_count, number % set_count + 1};
        std::ranges::fill(jobs, Job{matchup, generator.next(), pair, Detail::training});
        PerSide<FeatureSummary> features = matchup.system->features(matchup);
        PerSide<Perturbation> sample;
        for (const Side side : both_sides) {
            if (!learns[side]) continue;
            sample[side] = {std::move(features[side]), draw_changes(generator)};
            const WeightSet coefficients = sample[side].coefficients();
            for (const int way : {0, 1}) {
                WeightSets changed{sets[pair.first % std::ssize(sets)]};
                add_scaled(changed[0], coefficients, way == 0 ? 1 : -1);
                jobs[way].matchup.commanders[side] =
                    commander_.with_sets(std::move(changed), history_ ^ generator.next());
            }
        }
        return sample;
    }

    WeightSet draw_changes(Generator& generator) const {
        WeightSet changes(1 + terms_.varying_features);
        for (int at = 0; const TrainedWeight& weight : terms_.weights) {
            std::uint64_t signs = generator.next();
            for (std::size_t feature = 0; feature < (weight.varies ? changes.size() : 1);
                 ++feature) {
                const float size = feature == 0 ? weight.step : varying_share * weight.step;
                changes[feature][at] = (signs & 1U) != 0 ? size : -size;
                signs >>= 1U;
            }
            ++at;
        }
        return changes;
    }

    /// Moves each coefficient along the perturbation, in proportion to its feature.
    void learn(const Perturbation& tried, float amount) {
        if (tried.changes.empty()) return;
        const auto& [means, deviations] = tried.features;
        float common = amount;
        // In one match-up every feature stands in for the constant, so they share its gain.
        if (one_matchup_)
            common *=
                one_matchup_gain * constant_gain /
                std::inner_product(means.begin(), means.end(), means.begin(), constant_gain - 1);
        for (std::size_t feature = 0; feature < change_.size(); ++feature) {
            const float shared = common * (feature == 0 ? constant_gain : means[feature]);
            const bool varies = feature < tried.changes.size();
            const float own = varies ? amount * deviations[feature] : 0;
            const Coefficients& own_changes = tried.changes[varies ? feature : 0];
            for (int weight = 0; weight < max_trained_weights; ++weight)
                change_[feature][weight] +=
                    shared * tried.changes[0][weight] + own * own_changes[weight];
        }
    }

    const TrainingTerms& terms_;
    const Commander& commander_;
    const TrainingGames& games_;
    const TrainingRun& run_;
    bool one_matchup_;
    WeightSet change_; ///< to the sets that it started from
    LuckFit luck_;
    std::uint64_t history_ = subkey(commander_.hash, run_.samples);
};

} // namespace

WeightSets train_sets(const Inputs& inputs, const TrainingGames& games, const TrainingRun& run,
                      Runner& runner) {
    constexpr Count usual_steps = 100;
    const Count at_once = std::clamp<Count>(run.samples / usual_steps, 16, jobs_at_once / 2);
    Trainer trainer{inputs, games, run};
    WeightSet total(trainer.change().size());
    float averaged = 0;
    for (Count first = 0; first < run.samples && runner.complete(); first += at_once) {
        const Count count = std::min(at_once, run.samples - first);
        trainer.step(first, count, runner);
        if (static_cast<double>(first + count) <= averaged_from * static_cast<double>(run.samples))
            continue;
        add_scaled(total, trainer.change(), 1);
        ++averaged;
    }
    return transformed(run.start, [&](WeightSet set) {
        add_scaled(set, averaged > 0 ? total : trainer.change(), 1 / std::max(averaged, 1.0F));
        return as_stored(std::move(set));
    });
}

} // namespace muster
