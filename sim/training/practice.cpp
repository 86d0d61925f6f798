#include "sim/training/practice.hpp"

#include "sim/systems/trained_sets.hpp"
#include "sim/training/trainer.hpp"

#include <cmath>

namespace muster {
namespace {

/// The usual practice leaves this share of the variance that no practice leaves.
constexpr double variance_left_by_practice = 1.0 / 10;
/// Keeps the seeds of practice apart from those of every study's own stages.
constexpr std::uint64_t practice_stage = 1000;

/// Both sides are alike and take both seats, so one commander can learn for both.
bool is_mirror(const Matchup& matchup) {
    return matchup.scenario->swap_seats && matchup.plays_like(matchup.reversed());
}

/// Lists that swap seats practise in the order of their features, which no name or price affects.
bool practises_reversed(const Matchup& matchup) {
    if (!matchup.scenario->swap_seats) return false;
    return matchup.system->features(matchup.reversed())[0].means <
           matchup.system->features(matchup)[0].means;
}

/// As a standard deviation. The variance falls about as the inverse of the battles.
double missed_after(Count battles, const TrainingTerms& terms) {
    const double effort = static_cast<double>(battles) / static_cast<double>(terms.usual_practice);
    return terms.unpractised_error / std::sqrt(1 + effort * (1 / variance_left_by_practice - 1));
}

std::shared_ptr<const Commander> with_lessons(const Commander& commander, const WeightSets& changes,
                                              std::uint64_t id, const TrainingTerms& terms) {
    const WeightSets start = sets_of(commander, terms);
    WeightSets sets;
    for (WeightSet change : changes) {
        for (std::size_t weight = 0; weight < terms.weights.size(); ++weight) {
            if (!commander.held[weight]) continue;
            for (Coefficients& feature : change) feature[weight] = 0;
        }
        add_scaled(change, start[sets.size() % start.size()], 1);
        sets.push_back(as_stored(std::move(change)));
    }
    return commander.with_sets(std::move(sets), subkey(commander.hash, id));
}

} // namespace

Practice Practice::within(Count battles, Count matchups) const {
    Practice less = *this;
    // A whole number of battles can then ask `replay` for the same practice.
    const Count each = battles / std::max<Count>(matchups, 1) / practice_for_each_battle;
    less.options_.battles = std::min(*options_.battles, each * practice_for_each_battle);
    return less;
}

bool Practice::learns(const Commander& commander) const {
    return commander.uses_weights() && !commander.weights.empty() &&
           (commander.practises || (options_.for_all && *options_.battles > 0));
}

bool Practice::applies_to(const PerSide<std::shared_ptr<const Commander>>& commanders) const {
    return learns(*commanders[0]) || learns(*commanders[1]);
}

Count Practice::samples() const { return *options_.battles / set_count / battles_in_sample; }

Count Practice::battles_for(std::span<const Matchup> matchups) const {
    return samples() * set_count * battles_in_sample *
           std::ranges::count_if(matchups,
                                 [&](const Matchup& each) { return applies_to(each.commanders); });
}

Lessons Practice::learn(std::span<const Matchup> matchups) const {
    const TrainingTerms& terms = matchups.front().system->training_terms();
    PerSide<std::shared_ptr<const Commander>> commanders = matchups.front().commanders;
    const bool shared = std::ranges::all_of(matchups, is_mirror);
    std::vector<Side> leads; // the side of each learner
    PerSide<std::optional<int>> learner_of;
    for (const Side side : both_sides) {
        if (!learns(*commanders[side])) continue;
        if (leads.empty() || !shared) leads.push_back(side);
        learner_of[side] = std::ssize(leads) - 1;
    }
    // A search would take hours, so its commander practises the weights that it searches with.
    for (auto& commander : commanders) {
        if (commander->method != Method::lookahead) continue;
        const std::shared_ptr<Commander> quick =
            commander->copy_for_battles(subkey(commander->hash, practice_stage));
        quick->method = Method::weigh;
        commander = quick;
    }
    const std::vector<TrainingGame> games = games_of(matchups, learner_of, commanders);

    std::deque<MatchupLearner> learners;
    std::vector<TrainingRun> runs;
    for (int set = 0; set < set_count; ++set) {
        TrainingRun& run = runs.emplace_back(
            TrainingRun{[&](Generator& generator) { return generator.pick(games); },
                        {},
                        subkey(*options_.seed, practice_stage + set),
                        set});
        for (int at = 0; const Side side : leads) {
            const WeightSets sets = sets_of(*commanders[side], terms);
            run.learners.push_back(
                &learners.emplace_back(*commanders[side], WeightSets{sets[set % sets.size()]},
                                       terms, sides_led_by(at++, games), samples()));
            learners.back().held = matchups.front().commanders[side]->held;
        }
    }
    train(runs, terms, samples(), *runner_);
    Lessons lessons;
    for (const Side side : both_sides) {
        for (int set = 0; learner_of[side] && set < set_count; ++set) {
            const MatchupLearner& learner = learners[set * leads.size() + *learner_of[side]];
            lessons[side].push_back(learner.coefficients(learner.change));
        }
    }
    return lessons;
}

std::shared_ptr<const Lessons> Practice::lessons_from(std::span<const Matchup> matchups,
                                                      std::uint64_t id) const {
    if (samples() == 0) return nullptr;
    std::shared_ptr<PracticeCache>& cache = runner_->practice_cache();
    if (!cache) cache = std::make_shared<PracticeCache>();
    if (std::shared_ptr<const Lessons> known = cache->find(id)) {
        runner_->count_practice(id, battles_for(matchups.first(1)), true);
        return known;
    }
    if (runner_->check_for_stop()) return nullptr;
    runner_->expect_no_fewer(battles_for(matchups.first(1)));
    auto lessons = std::make_shared<Lessons>();
    runner_->count_practice(id, runner_->play_aside([&] { *lessons = learn(matchups); }), false);
    if (!runner_->complete()) return nullptr;
    cache->add(id, lessons);
    return lessons;
}

Matchup Practice::taught(Matchup matchup, std::span<const Matchup> baselines) const {
    if (!applies_to(matchup.commanders)) return matchup;
    const TrainingTerms& terms = matchup.system->training_terms();
    const bool reversed = std::ranges::all_of(baselines, practises_reversed);
    std::uint64_t id = subkey(*options_.seed, samples());
    const std::vector<Matchup> ordered = transformed(baselines, [&](const Matchup& baseline) {
        Matchup own = reversed ? baseline.reversed() : baseline;
        id = subkey(id, own.hash());
        for (const auto& commander : own.commanders)
            id = subkey(id, learns(*commander) ? std::hash<WeightMask>{}(commander->held) | 1U : 0);
        return own;
    });
    const std::shared_ptr<const Lessons> lessons =
        applies_to(ordered.front().commanders) ? lessons_from(ordered, id) : nullptr;
    const bool even = is_mirror(matchup) && std::ranges::all_of(baselines, is_mirror);
    matchup.practice = {id, missed_after(lessons ? *options_.battles : 0, terms), even};
    if (!lessons) return matchup;
    for (const Side side : both_sides) {
        const Side taught_as = reversed ? other(side) : side;
        std::shared_ptr<const Commander>& commander = matchup.commanders[side];
        if (!learns(*commander) || (*lessons)[taught_as].empty()) continue;
        commander = with_lessons(*commander, (*lessons)[taught_as], subkey(id, taught_as), terms);
    }
    return matchup;
}

std::vector<Matchup> Practice::practised(std::span<const Matchup> matchups) const {
    return transformed(matchups, [&](const Matchup& each) { return practised(each); });
}

Practice practice_for_claims(const System& system, const Sampling& sampling, Count practices,
                             Count matchups, Runner& runner) {
    const Practice practice{system, sampling, runner};
    if (sampling.practice.battles) return practice;
    Count all = practices * system.training_terms().usual_practice;
    if (sampling.battles) all = std::min(all, practice_for_each_battle * *sampling.battles);
    return practice.within(all, matchups);
}

std::vector<Tally> practise_and_play(const Practice& practice, std::span<const Matchup> matchups,
                                     const Sampling& sampling, Detail detail,
                                     std::size_t averaged) {
    const std::size_t at_once =
        practice.battles_for(matchups) > 0 ? practised_at_once * averaged : matchups.size();
    std::vector<Tally> tallies;
    while (!matchups.empty()) {
        practice.runner().expect(practice.battles_for(matchups) +
                                 std::ssize(matchups) * battles_for_one(sampling));
        const auto some = matchups.first(std::min(at_once, matchups.size()));
        std::ranges::move(
            play_each(practice.runner(), practice.practised(some), sampling, detail, averaged),
            std::back_inserter(tallies));
        matchups = matchups.subspan(some.size());
    }
    return tallies;
}

std::vector<Tally> practise_and_play_aside(const Practice& practice,
                                           std::span<const Matchup> matchups,
                                           const Sampling& sampling) {
    std::vector<Tally> tallies;
    practice.runner().play_aside(
        [&] { tallies = practise_and_play(practice, matchups, sampling, Detail::grouped); });
    return tallies;
}

} // namespace muster
