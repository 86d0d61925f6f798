#include "sim/studies/tune.hpp"

#include "scenarios/reader/schema/list_faults.hpp"
#include "sim/statistics/jackknife.hpp"
#include "sim/studies/tune_search.hpp"
#include "sim/training/variations.hpp"

namespace muster {
namespace {

using Field = std::span<const std::shared_ptr<const Army>>;

/// Showing that a list is even takes more battles than finding a strong one.
constexpr Count usual_battles_to_even = 100'000;
constexpr Count usual_battles = 53'000;
constexpr std::size_t most_picks = 5;
/// By default the best list, and the one that is being changed, each have at most the usual
/// practice of so many match-ups. The runners-up together have as much as one of those.
constexpr Count practices_for_a_list = 2;

/// The tallies of each pick against the field, and then those of the list that is being changed.
/// `own` is the practice that the first pick has to itself.
std::vector<std::vector<Tally>> play_picks(const TuneStudy& study, const Inputs& inputs,
                                           Field field, const Sampling& sampling,
                                           const Practice& practice, const Practice& own) {
    Baselines origin;
    if (study.origin) {
        origin.matchups = against_each(inputs, study.origin->army, field);
        origin.tallies = practise_and_play(practice, origin.matchups, sampling, Detail::grouped);
    }
    const Practice less = sampling.practice.for_all
                              ? own
                              : own.within(*own.options().battles, std::ssize(study.picks) - 1);
    std::vector<std::vector<Tally>> tallies;
    for (const Pick& pick : study.picks) {
        const std::vector<Matchup> matchups = against_each(inputs, pick.army, field);
        const Practice& its = tallies.empty() ? own : less;
        tallies.push_back(study.origin
                              ? play_variations(matchups, origin, sampling, practice, its)
                              : practise_and_play(its, matchups, sampling, Detail::grouped));
    }
    if (study.origin) tallies.push_back(std::move(origin.tallies));
    return tallies;
}

/// Shared practice shows a change most sharply, but the choice's score must be the one of a duel.
void practise_choice(const Pick& choice, std::vector<Tally>& tallies, const Inputs& inputs,
                     Field field, const Sampling& sampling, const Practice& practice) {
    const std::vector<Matchup> matchups = against_each(inputs, choice.army, field);
    if (choice.changes == 0 || practice.battles_for(matchups) == 0) return;
    tallies = practise_and_play_aside(practice, matchups, sampling);
}

void score_pick(Pick& pick, std::span<const Tally> tallies, std::size_t scenarios, Band band) {
    pick.score = mean_score(tallies);
    pick.mostly_draws = mostly_draws(tallies);
    pick.verdict = verdict_of(pick.score, band);
    for (; !tallies.empty(); tallies = tallies.subspan(scenarios))
        pick.against.push_back(mean_score(tallies.first(scenarios)));
}

/// A change must be shown to improve the list, to even it, or to bring it nearer to even. `shift`
/// is what the search's choice does to its score.
Advice advice_for(const TuneStudy& study, const Estimate& shift, Band band) {
    const Pick& origin = *study.origin;
    const Pick& choice = study.picks.front();
    if (!study.origin_fault.empty()) return Advice::change;
    if (origin.mostly_draws && choice.mostly_draws) return Advice::undecided;
    if (study.swaps) return shift.low > 0 ? Advice::change : Advice::undecided;
    if (origin.verdict == Verdict::balanced) return Advice::keep;
    const double middle = (band.low + band.high) / 2;
    const bool nearer = !shift.holds(0) && std::abs(choice.score.value - middle) <
                                               std::abs(origin.score.value - middle);
    return choice.changes > 0 && (choice.verdict == Verdict::balanced || nearer)
               ? Advice::change
               : Advice::undecided;
}

/// With no scores yet.
Pick pick_of(const List& list, std::shared_ptr<const Army> army, const ListSpace& space,
             const Inputs& inputs) {
    const bool is_new = space.origin().lines.empty();
    // A list that is being changed names its faction only if it did.
    const bool names_faction =
        is_new || inputs.armies[0]->faction != nullptr || inputs.factions_are_chosen();
    return {.document = document_of(space, list, names_faction),
            .army = std::move(army),
            .changes = is_new ? 0 : changes_to(space, list),
            .steps = is_new ? Names{} : steps_to(space, list),
            .faction = space.factions()[list.faction].rules.faction()};
}

/// Puts the list as it is before the search's choice.
void withdraw_choice(TuneStudy& study, const Pick& as_it_is) {
    Pick unchanged = *study.origin;
    unchanged.document = as_it_is.document;
    unchanged.faction = as_it_is.faction;
    std::erase_if(study.picks, [](const Pick& pick) { return pick.changes == 0; });
    study.picks.insert(study.picks.begin(), std::move(unchanged));
    study.choice_withdrawn = true;
}

/// Of the list that is being changed, which is not legal.
std::string fault_of(const Inputs& inputs) {
    const std::vector<Problem> faults =
        faults_of(*inputs.catalogue, *inputs.armies[0], inputs.vocabulary().unit);
    return faults.empty() ? "it is outside the limits of this search" : faults.front().message;
}

} // namespace

void check_tune(const Inputs& inputs, const TuneOptions& options) {
    if (!options.points) inputs.armies.front()->require_points("tune");
    for (const auto& enemy : Field{inputs.armies}.subspan(options.points ? 0 : 1))
        inputs.require_legal(*enemy, 1);
    Runner idle{{}};
    const ListSpace space = lists_to_tune(inputs, options);
    const TuneSearch search{inputs, space, options, {}, idle};
}

TuneStudy study_tune(const Inputs& inputs, const TuneOptions& options, const Sampling& sampling,
                     Runner& runner, bool practise_picks) {
    const Field field = Field{inputs.armies}.subspan(options.points ? 0 : 1);
    const ListSpace space = lists_to_tune(inputs, options);
    TuneSearch search{inputs, space, options, sampling, runner};
    const bool evens = !options.points && !options.swaps;
    const Count pairs =
        (sampling.battles.value_or(evens ? usual_battles_to_even : usual_battles) + 1) / 2;
    const Count end = runner.battles_played() + 2 * pairs;
    const Count each_list = std::ssize(field) * std::ssize(inputs.scenarios);
    const Count lists_practised = options.points ? 2 : 3;
    const Practice practice = practice_for_claims(*inputs.sources.system, sampling,
                                                  lists_practised * practices_for_a_list,
                                                  lists_practised * each_list, runner);
    const Count to_practise = practice.battles_for(against_each(inputs, inputs.armies[0], field));
    runner.expect_at_least(2 * pairs + (practise_picks ? 2 : 1) * to_practise);
    const std::vector<Matchup> matchups = against_each(inputs, inputs.armies[0], field);
    // Each list is led as the one that is being changed has practised.
    search.run(options.points ? matchups : practice.practised(matchups),
               pairs * (options.points ? 70 : 55) / 100);
    auto finalists =
        search.finalists(most_picks, (end - runner.battles_played()) / (options.points ? 5 : 6));

    // Runners-up are left out if there is not a pair of battles for each of their match-ups.
    const Count left = (end - runner.battles_played()) / 2;
    const Count room = left / (std::ssize(field) * std::ssize(inputs.scenarios));
    finalists.resize(std::clamp<Count>(room - (options.points ? 0 : 1), 1, std::ssize(finalists)));

    TuneStudy study{{}, options.points, options.swaps};
    study.lists_tried = search.lists_tried();
    study.starting_lists_untried = search.starting_lists_untried();
    for (const TuneSearch::Candidate* found : finalists)
        study.picks.push_back(pick_of(found->list, found->army, space, inputs));
    std::vector<Pick*> all = transformed(study.picks, [](Pick& pick) { return &pick; });
    if (!options.points) {
        all.push_back(&study.origin.emplace(Pick{inputs.sources.lists[0], inputs.armies[0]}));
        if (!search.has_origin()) study.origin_fault = fault_of(inputs);
    }
    Sampling last = sampling;
    last.battles = 2 * (left / (std::ssize(all) * each_list));
    auto tallies = play_picks(study, inputs, field, last, practice,
                              practise_picks ? practice : practice.within(0));
    const Estimate shift = change_of(tallies.back(), tallies.front());
    if (practise_picks)
        practise_choice(study.picks.front(), tallies.front(), inputs, field, last, practice);
    for (std::size_t at = 0; at < all.size(); ++at)
        score_pick(*all[at], tallies[at], inputs.scenarios.size(), sampling.band);

    if (study.origin) {
        study.gain = shift;
        const bool decides = runner.complete() || !study.origin_fault.empty();
        study.advice = decides ? advice_for(study, shift, sampling.band) : Advice::undecided;
        if (study.advice != Advice::change && study.picks.front().changes > 0)
            withdraw_choice(study, pick_of(space.origin(), inputs.armies[0], space, inputs));
    }
    study.basis = basis_of(inputs, sampling, runner);
    return study;
}

} // namespace muster
