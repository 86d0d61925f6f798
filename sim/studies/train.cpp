#include "sim/studies/train.hpp"

#include "sim/interface/trained_sets.hpp"
#include "sim/runner/workers.hpp"
#include "sim/stats/jackknife.hpp"
#include "sim/training/trainer.hpp"

#include <cmath>

namespace muster {
namespace {

constexpr Count usual_matchup_battles = 70'000;
constexpr Count usual_catalogue_battles = 1'080'000;
/// Each commander is measured on a seventh of the battles, up to this many. Training has the rest.
constexpr Count most_test_battles = 40'000;
constexpr int random_catalogues = 64;

void check_trainable(const Inputs& inputs, const TrainOptions& options) {
    if (inputs.list_count() == 1)
        throw InputError("train takes two lists, or none for a whole catalogue");
    if (inputs.sources.system->training_terms().weights.empty())
        throw InputError(inputs.vocabulary().title + " has no commander that can be trained");
    if (inputs.commanders[0]->method != Method::weigh) {
        throw InputError(
            "the commander " + in_quotes(inputs.commanders[0]->name) +
                " cannot be trained, because its method is not 'weigh'. Choose another",
            {"commander"});
    }
    if (inputs.list_count() == 0) return;
    Names unused;
    if (options.random_stats) unused.emplace_back("random-stats");
    if (options.sets) unused.emplace_back("sets");
    if (!inputs.sources.names.factions.empty()) unused.emplace_back("faction");
    if (!unused.empty())
        throw InputError("two lists are trained as they are. Name no lists to train", unused);
    std::vector<Matchup> legal;
    inputs.add_in_each_scenario(legal, 0, 1);
}

/// The first side's tallies under each of the two commanders, on the same lists and dice.
std::array<Tally, 2> test_commanders(const Inputs& inputs, const TrainingGames& games,
                                     const PerSide<std::shared_ptr<const Commander>>& commanders,
                                     std::uint64_t seed, Count pairs, Runner& runner) {
    std::array<Tally, 2> totals;
    const Count at_once = jobs_at_once / 2;
    for (Count first = 0; first < pairs && runner.complete(); first += at_once) {
        std::vector<Job> jobs(2 * std::min(at_once, pairs - first));
        for_each_index(jobs.size() / 2, runner.threads(), [&](std::size_t at) {
            const Count pair = first + static_cast<Count>(at);
            Generator generator{seed, static_cast<std::uint64_t>(pair), Stream::study};
            Matchup matchup =
                inputs.list_count() == 0
                    ? games.draw_random_lists(generator)
                    : inputs.matchup(0, 1,
                                     generator.below(static_cast<int>(inputs.scenarios.size())));
            for (const int which : {0, 1}) {
                matchup.commanders[0] = commanders[which];
                jobs[2 * at + which] = {matchup, seed, {pair, pair + 1}, Detail::grouped};
            }
        });
        for (int at = 0; const Tally& tally : runner.play(jobs)) totals[at++ % 2].merge(tally);
    }
    return totals;
}

std::vector<WeightChange> changes_between(const Inputs& inputs, const WeightSet& before,
                                          const WeightSet& after) {
    const System& system = *inputs.sources.system;
    const std::vector<float> features = system.features(inputs.matchup(0, 1))[0].means;
    std::vector<WeightChange> changes;
    for (int at = 0; const TrainedWeight& weight : system.training_terms().weights) {
        const auto log_in = [&](const WeightSet& set) {
            float sum = 0;
            for (std::size_t feature = 0; feature < features.size(); ++feature)
                sum += set[feature][at] * features[feature];
            return std::clamp(sum, -widest_log_factor, widest_log_factor);
        };
        const double log = log_in(after) - log_in(before);
        ++at;
        const KeyInfo& info = *std::ranges::find(inputs.commanders[0]->weights,
                                                 std::string{weight.key}, &KeyInfo::key);
        if (info.value != "0")
            changes.push_back({info.key, info.meaning, std::exp(log), std::abs(log) / weight.step});
    }
    std::ranges::stable_sort(changes, std::greater{}, &WeightChange::size);
    return changes;
}

} // namespace

TrainStudy study_train(const Inputs& inputs, const TrainOptions& options, const Sampling& sampling,
                       Runner& runner) {
    check_trainable(inputs, options);
    TrainStudy study{.options = options, .of_matchup = inputs.list_count() > 0};
    const Commander& start = *inputs.commanders[0];
    WeightSets sets = *start.sets;
    if (sets.empty()) sets.emplace_back(inputs.sources.system->training_terms().features.size());

    const int runs = study.of_matchup ? 1 : options.sets.value_or(set_count);
    const Count usual = study.of_matchup ? usual_matchup_battles : usual_catalogue_battles;
    const Count pairs = (sampling.battles.value_or(usual) + 1) / 2;
    const Count test_pairs = std::min(pairs / 7, most_test_battles / 2);
    const Count samples = 2 * (pairs - 2 * test_pairs) / (runs * battles_in_sample);
    runner.expect(runs * samples * battles_in_sample + 4 * test_pairs);
    const int variations = options.random_stats ? random_catalogues : 0;
    for (int run = 0; run < runs; ++run) {
        const std::uint64_t seed = subkey(sampling.seed, run + 1);
        const TrainingGames games{inputs, runner.complete() ? variations : 0, seed};
        const WeightSets from = study.of_matchup ? sets : WeightSets{sets[run % sets.size()]};
        for (WeightSet& set : train_sets(inputs, games, {from, seed, samples}, runner))
            study.sets.push_back(std::move(set));
    }
    study.training_battles = runner.battles_played();

    const std::uint64_t seed = subkey(sampling.seed, 0);
    const TrainingGames games{inputs, runner.complete() ? variations : 0, seed};
    const auto trained = start.with_sets(WeightSets{study.sets}, hash_of(study.sets, start.hash));
    const std::array<Tally, 2> tallies =
        test_commanders(inputs, games, {inputs.commanders[0], trained}, seed, test_pairs, runner);
    study.before = score_of(tallies[0]);
    study.after = score_of(tallies[1]);
    study.gain = change_of(std::span{tallies}.first(1), std::span{tallies}.last(1));
    if (study.of_matchup) study.changes = changes_between(inputs, sets[0], study.sets[0]);
    if (runner.complete() && !study.gain.holds(0))
        study.advice = study.gain.value > 0 ? Advice::change : Advice::keep;
    if (study.advice == Advice::keep) study.sets = sets;
    study.basis = basis_of(inputs, sampling, runner);
    return study;
}

} // namespace muster
