#include "sim/studies/train.hpp"

#include "sim/platform/platform.hpp"
#include "sim/statistics/jackknife.hpp"
#include "sim/systems/trained_sets.hpp"
#include "sim/training/practice.hpp"
#include "sim/training/trainer.hpp"

#include <cmath>

namespace muster {
namespace {

constexpr Count usual_matchup_battles = 70'000;
constexpr Count usual_catalogue_battles = 1'080'000;
/// Each commander is measured on a seventh of the battles, up to this many. Training has the rest.
constexpr Count most_test_battles = 40'000;
constexpr int random_catalogues = 64;
/// The situations of tactics are chosen from one match-up for so many samples, up to a limit. A
/// short run thus has few tactics, each with enough battles to learn from.
constexpr Count samples_for_a_situation = 200;
constexpr Count most_situations = 12'000;

/// The first side's tallies under each of the two commanders, on the same lists and dice.
std::array<Tally, 2> test_commanders(const std::function<Matchup(Generator&)>& draw,
                                     const PerSide<std::shared_ptr<const Commander>>& commanders,
                                     BattleBudget budget, Detail detail, Runner& runner) {
    std::array<Tally, 2> totals;
    const Count at_once = jobs_at_once / 2;
    for (Count first = 0; first < budget.pairs && runner.complete(); first += at_once) {
        std::vector<Job> jobs(2 * std::min(at_once, budget.pairs - first));
        platform::for_each_index(jobs.size() / 2, runner.threads(), [&](std::size_t at) {
            const Count pair = first + static_cast<Count>(at);
            Generator generator{budget.seed, static_cast<std::uint64_t>(pair), Stream::study};
            Matchup matchup = draw(generator);
            for (const int which : {0, 1}) {
                matchup.commanders[0] = commanders[which];
                jobs[2 * at + which] = {matchup, budget.seed, {pair, pair + 1}, detail};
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

/// The learner's commander, with the digits that a file keeps.
std::shared_ptr<const Commander> as_written(const Learner& learner, const Commander& start) {
    const WeightSet change = as_stored(learner.change);
    const std::shared_ptr<Commander> made =
        learner.commander(change, hash_of({change}, start.hash));
    return made->with_sets(
        transformed(*made->sets, [](const WeightSet& set) { return as_stored(set); }), made->hash);
}

/// What the ways of training share. Each has all these samples.
struct Course {
    const TrainingTerms& terms;
    const Commander& start;
    std::uint64_t seed;
    Count samples;
    Runner& runner;

    void teach(Learner& learner, DrawGame draw, int run, int runs = 1) const {
        const TrainingRun only{
            std::move(draw), {&learner}, subkey(seed, run + 1), std::nullopt, terms.cost_of_effort};
        train({&only, 1}, terms, samples / runs, runner);
    }
};

std::shared_ptr<const Commander> train_matchup(const Course& course,
                                               std::span<const Matchup> matchups) {
    const std::vector<TrainingGame> games =
        games_of(matchups, {0, std::nullopt}, matchups.front().commanders);
    MatchupLearner learner{course.start, sets_of(course.start, course.terms), course.terms,
                           sides_led_by(0, games), course.samples};
    course.teach(
        learner, [&](Generator& generator) { return generator.pick(games); }, 0);
    return as_written(learner, course.start);
}

TrainingLists lists_for(const Inputs& inputs, const TrainOptions& options, std::uint64_t seed,
                        const Runner& runner) {
    return {inputs, options.random_stats && runner.complete() ? random_catalogues : 0,
            !options.tactics, seed};
}

std::shared_ptr<const Commander> train_sets(const Course& course, const Inputs& inputs,
                                            const TrainOptions& options) {
    const WeightSets from = sets_of(course.start, course.terms);
    const int runs = options.sets.value_or(set_count);
    WeightSets sets;
    for (int run = 0; run < runs; ++run) {
        const TrainingLists lists =
            lists_for(inputs, options, subkey(course.seed, run + 1), course.runner);
        Learner learner{course.start, {from[run % from.size()]}, course.terms};
        course.teach(learner, std::bind_front(&TrainingLists::draw_game, &lists), run, runs);
        sets.push_back(as_written(learner, course.start)->sets->front());
    }
    return course.start.with_sets(sets, hash_of(sets, course.start.hash));
}

std::shared_ptr<const Commander> train_tactics(const Course& course, const Inputs& inputs,
                                               const TrainOptions& options) {
    const std::uint64_t seed = subkey(course.seed, 1);
    const TrainingLists lists = lists_for(inputs, options, seed, course.runner);
    const Count wanted =
        course.runner.check_for_stop() ? 1 : course.samples / samples_for_a_situation;
    std::vector<FeatureSummary> sides;
    for (Count at = 0; at < std::clamp<Count>(wanted, 1, most_situations); ++at) {
        Generator generator{subkey(seed, 0), static_cast<std::uint64_t>(at), Stream::study};
        std::ranges::copy(lists.draw_game(generator).features, std::back_inserter(sides));
    }
    TacticLearner learner{course.start, course.terms, sides};
    course.teach(learner, std::bind_front(&TrainingLists::draw_game, &lists), 0);
    return as_written(learner, course.start);
}

} // namespace

void check_train(const Inputs& inputs, const TrainOptions& options, const Sampling& sampling) {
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
    if (options.tactics && options.sets)
        throw InputError("training of tactics gives all the sets one change. Train without",
                         {"sets"});
    if (inputs.list_count() == 0) {
        if (sampling.practice.for_all)
            throw InputError("random lists are not practised. Name two lists, or train without",
                             {"practice"});
        if (inputs.catalogue->troops.empty())
            throw InputError("the catalogue names no troops to make lists of. Give two lists");
        lists_of(with_seats_swapped(inputs));
        return;
    }
    Names unused;
    if (options.random_stats) unused.emplace_back("random-stats");
    if (options.tactics) unused.emplace_back("tactics");
    if (options.sets) unused.emplace_back("sets");
    if (!inputs.sources.names.factions.empty()) unused.emplace_back("faction");
    if (!unused.empty())
        throw InputError("two lists are trained as they are. Name no lists to train", unused);
    inputs.require_legal_lists();
}

TrainStudy study_train(const Inputs& inputs, const TrainOptions& options, const Sampling& sampling,
                       Runner& runner) {
    TrainStudy study{.options = options, .of_matchup = inputs.list_count() > 0};
    const System& system = *inputs.sources.system;
    const Count usual = study.of_matchup ? usual_matchup_battles : usual_catalogue_battles;
    const Count pairs = (sampling.battles.value_or(usual) + 1) / 2;
    const BattleBudget test{subkey(sampling.seed, 0), std::min(pairs / 7, most_test_battles / 2)};

    std::vector<Matchup> matchups;
    if (study.of_matchup) matchups = inputs.matchups();
    const Practice practice{system, sampling, runner};
    runner.expect(2 * pairs + practice.battles_for(matchups) / std::ssize(inputs.scenarios));
    matchups =
        transformed(matchups, [&](const Matchup& each) { return practice.taught(each, matchups); });
    const std::shared_ptr<const Commander> start =
        study.of_matchup ? matchups.front().commanders[0] : inputs.commanders[0];
    const Course course{system.training_terms(), *start, sampling.seed,
                        2 * (pairs - 2 * test.pairs) / battles_in_sample, runner};
    if (study.of_matchup)
        study.commander = train_matchup(course, matchups);
    else
        study.commander = (options.tactics ? train_tactics : train_sets)(course, inputs, options);
    study.training_battles = runner.battles_played();

    std::array<Tally, 2> tallies;
    const WeightSets sets = sets_of(*start, course.terms);
    if (study.of_matchup) {
        tallies = test_commanders([&](Generator& generator) { return generator.pick(matchups); },
                                  {start, study.commander}, test, Detail::habits, runner);
        study.changes = changes_between(inputs, sets[0], study.commander->sets->front());
        study.lesson = lesson_from(tallies[0], tallies[1], 0, system.vocabulary());
    } else {
        const TrainingLists lists = lists_for(inputs, options, test.seed, runner);
        tallies = test_commanders(std::bind_front(&TrainingLists::draw, &lists),
                                  {start, study.commander}, test, Detail::grouped, runner);
    }
    study.before = mean_score(std::span{tallies}.first(1));
    study.after = mean_score(std::span{tallies}.last(1));
    study.gain = change_of(std::span{tallies}.first(1), std::span{tallies}.last(1));
    if (runner.complete() && !study.gain.holds(0))
        study.advice = study.gain.value > 0 ? Advice::change : Advice::keep;
    if (study.advice == Advice::keep) study.commander = start->with_sets(sets, start->hash);
    study.basis = basis_of(inputs, sampling, runner);
    return study;
}

} // namespace muster
