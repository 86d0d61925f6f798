#include "sim/training/trainer.hpp"

#include "sim/platform/platform.hpp"
#include "sim/statistics/sampling.hpp"

#include <cmath>

namespace muster {
namespace {

/// A varying feature's coefficient is perturbed by this share of its weight's step.
constexpr float varying_share = 0.6F;
/// Over a whole run, a change that battles do not keep up decays by e to this power.
constexpr double total_decay = 1.5;
/// The answer is the mean over the last part of the run, from this share of it on.
constexpr double averaged_from = 0.5;
/// What the difference in the shares of units lost counts for, beside the score.
constexpr double casualty_weight = 0.5;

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

/// One run. Each step plays some samples with the weights as they stand, and then moves them.
class Trainer {
public:
    Trainer(const TrainingRun& run, const TrainingTerms& terms, Count samples)
        : run_(run), terms_(terms), all_samples_(samples), history_(subkey(run.seed, samples)),
          totals_(transformed(run.learners, [](const Learner* learner) {
              return WeightSet(learner->change.size());
          })) {}

    void begin_step(Count first, Count count) {
        first_ = first;
        samples_.assign(count, {});
        commanders_ = transformed(
            run_.learners, [](const Learner* each) { return each->commander(each->change, 0); });
    }

    /// Gives the step's sample its two jobs. Any number of threads may call it.
    void draw_sample(std::size_t at, std::span<Job> jobs) {
        const Count number = first_ + static_cast<Count>(at);
        Generator generator{run_.seed, static_cast<std::uint64_t>(number), Stream::study};
        TrainingGame game = run_.draw(generator);
        const Count set = run_.set.value_or(number % set_count);
        std::ranges::fill(jobs,
                          Job{game.matchup, generator.next(), {set, set + 1}, Detail::training});
        samples_[at].learners = game.learners;
        for (const Side side : both_sides) {
            if (!game.learners[side]) continue;
            const int learner = *game.learners[side];
            Perturbation& tried = samples_[at].tried[side];
            tried.features = std::move(game.features[side]);
            tried.changes = draw_changes(*run_.learners[learner], generator);
            const WeightSet coefficients = uncentred(tried.changes, tried.features.means);
            const Commander& commander = *commanders_[learner];
            for (const int way : {0, 1}) {
                WeightSets changed{(*commander.sets)[set % std::ssize(*commander.sets)]};
                add_scaled(changed[0], coefficients, way == 0 ? 1 : -1);
                auto& led = jobs[way].matchup.commanders[side];
                led = commander.with_sets(std::move(changed),
                                          subkey(history_, led->hash) ^ generator.next());
            }
        }
    }

    void end_step(std::span<const Job> jobs, std::span<const Tally> tallies) {
        std::vector<Reward> rewards;
        for (std::size_t at = 0; at < jobs.size(); at += 2) {
            const Reward up = rewards.emplace_back(tallies[at], jobs[at].matchup);
            const Reward down = rewards.emplace_back(tallies[at + 1], jobs[at].matchup);
            luck_.add(up.result - down.result, up.luck - down.luck);
        }
        const auto all = static_cast<double>(all_samples_);
        const double decay =
            std::min(total_decay * static_cast<double>(samples_.size()) / all, 1.0);
        for (Learner* learner : run_.learners)
            add_scaled(learner->change, WeightSet{learner->change}, static_cast<float>(-decay));
        for (std::size_t at = 0; at < samples_.size(); ++at)
            learn(samples_[at], rewards[2 * at], rewards[2 * at + 1]);
        // The identity of the weights, for the hashes of later jobs, is that of all that made them.
        for (const Tally& tally : tallies) history_ = subkey(history_, tally.signature());
        if (static_cast<double>(first_ + std::ssize(samples_)) <= averaged_from * all) return;
        for (std::size_t at = 0; at < totals_.size(); ++at)
            add_scaled(totals_[at], run_.learners[at]->change, 1);
        ++averaged_;
    }

    void finish() const {
        for (std::size_t at = 0; at < totals_.size() && averaged_ > 0; ++at) {
            WeightSet mean(totals_[at].size());
            add_scaled(mean, totals_[at], 1 / averaged_);
            run_.learners[at]->change = std::move(mean);
        }
    }

private:
    struct Sample {
        PerSide<std::optional<int>> learners;
        PerSide<Perturbation> tried;
    };

    WeightSet draw_changes(const Learner& learner, Generator& generator) const {
        WeightSet changes(terms_.first_of_matchup);
        for (std::size_t at = 0; at < terms_.weights.size(); ++at) {
            const TrainedWeight& weight = terms_.weights[at];
            const std::uint64_t signs = generator.next();
            if (learner.held[at]) continue;
            const auto with_sign = [&](int feature, float size) {
                return (signs >> static_cast<unsigned>(feature) & 1U) != 0 ? size : -size;
            };
            changes[0][at] = with_sign(0, weight.step);
            if (weight.scope != TrainedWeight::Scope::unit) continue;
            for (int feature = 1; feature < terms_.first_of_matchup; ++feature)
                changes[feature][at] = with_sign(feature, varying_share * weight.step);
        }
        return changes;
    }

    void learn(const Sample& sample, const Reward& up, const Reward& down) const {
        const double gain = up.result - down.result - luck_.slope() * (up.luck - down.luck);
        const double sides_led = sample.learners[0] == sample.learners[1] ? 2 : 1;
        const double noise =
            luck_.noise() * std::sqrt(sides_led * static_cast<double>(all_samples_));
        for (const Side side : both_sides) {
            if (!sample.learners[side]) continue;
            const double cost = run_.cost_of_effort * (up.effort[side] - down.effort[side]);
            run_.learners[*sample.learners[side]]->learn(
                sample.tried[side],
                static_cast<float>(((side == 0 ? gain : -gain) - cost) / noise));
        }
    }

    const TrainingRun& run_;
    const TrainingTerms& terms_;
    Count all_samples_;
    std::uint64_t history_;
    LuckFit luck_;
    std::vector<WeightSet> totals_; ///< of each learner's change, over the steps that are averaged
    float averaged_ = 0;

    // Of the present step
    Count first_ = 0;
    std::vector<Sample> samples_;
    std::vector<std::shared_ptr<Commander>> commanders_;
};

} // namespace

void train(std::span<const TrainingRun> runs, const TrainingTerms& terms, Count samples,
           Runner& runner) {
    constexpr Count usual_steps = 100;
    const Count at_once = std::clamp<Count>(samples / usual_steps, 16, jobs_at_once / 2);
    std::vector<Trainer> trainers = transformed(runs, [&](const TrainingRun& run) {
        return Trainer{run, terms, samples};
    });
    for (Count first = 0; first < samples && runner.complete(); first += at_once) {
        const auto count = static_cast<std::size_t>(std::min(at_once, samples - first));
        for (Trainer& trainer : trainers) trainer.begin_step(first, static_cast<Count>(count));
        std::vector<Job> jobs(2 * count * runs.size());
        platform::for_each_index(jobs.size() / 2, runner.threads(), [&](std::size_t at) {
            trainers[at / count].draw_sample(at % count, std::span{jobs}.subspan(2 * at, 2));
        });
        const std::vector<Tally> tallies = runner.play(jobs);
        if (!runner.complete()) break;
        platform::for_each_index(runs.size(), runner.threads(), [&](std::size_t run) {
            trainers[run].end_step(std::span{jobs}.subspan(2 * count * run, 2 * count),
                                   std::span{tallies}.subspan(2 * count * run, 2 * count));
        });
    }
    for (const Trainer& trainer : trainers) trainer.finish();
}

std::vector<FeatureSummary> sides_led_by(int learner, std::span<const TrainingGame> games) {
    std::vector<FeatureSummary> sides;
    for (const TrainingGame& game : games) {
        for (const Side side : both_sides) {
            if (game.learners[side] == learner) sides.push_back(game.features[side]);
        }
    }
    return sides;
}

} // namespace muster
