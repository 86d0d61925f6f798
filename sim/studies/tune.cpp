#include "sim/studies/tune.hpp"

#include "scenarios/reader/schema/list_faults.hpp"
#include "sim/lists/list_moves.hpp"
#include "sim/statistics/jackknife.hpp"
#include "sim/training/variations.hpp"

#include <fmt/core.h>

#include <deque>
#include <set>

namespace muster {
namespace {

using Field = std::span<const std::shared_ptr<const Army>>;

constexpr Count usual_battles = 160'000;
constexpr std::size_t most_picks = 5;
constexpr std::size_t most_candidates = 4000;
constexpr std::size_t new_lists_a_round = 48;
constexpr Count first_pairs = 16;
/// By default the best list, and the one that is being changed, each have at most the usual
/// practice of so many match-ups. The runners-up together have as much as one of those.
constexpr Count practices_for_a_list = 2;

struct Candidate {
    List list;
    std::shared_ptr<const Army> army;
    Tally tally;
};

/// Gives battles to the lists that could still be the best, and tries new ones near those that
/// surely are good. Every list meets the same tables and dice.
class Search {
public:
    /// Throws `InputError` if it finds no legal list to start from.
    Search(const Inputs& inputs, const ListSpace& space, const TuneOptions& options, Field field,
           const Sampling& sampling, Runner& runner)
        : inputs_(inputs), space_(space), points_(options.points), field_(field),
          band_(sampling.band), seed_(subkey(sampling.seed, 1)),
          generator_(sampling.seed, 0, Stream::study), runner_(runner) {
        for (const List& list : starting_lists(space)) admit(list);
        starting_lists_ = std::ssize(candidates_);
        if (candidates_.empty()) add_neighbours({space.origin()});
        if (!candidates_.empty()) return;
        throw InputError(
            fmt::format(
                "no legal list, of {} to {} {}s, can be made within these limits. Allow more",
                space.sizes().fewest, space.sizes().most, inputs.vocabulary().unit),
            options.points ? Names{"points", "only", "max", "min"} : Names{"only", "max", "min"});
    }

    /// From now on, each list is led as the one that is being changed is in these.
    void reuse(std::span<const Matchup> practised) {
        practised_ =
            transformed(practised, [](const Matchup& each) { return WeightedMatchup{each}; });
    }

    /// New lists are tried during the first 80% of the pairs. The rest rank the best found.
    void run(Count pairs) {
        constexpr int looks_a_round = 6;
        left_ = pairs;
        while (left_ > pairs / 5 && runner_.complete()) {
            std::vector<Candidate*> fresh;
            for (; tried_ < candidates_.size() && fresh.size() < new_lists_a_round; ++tried_) {
                fresh.push_back(&candidates_[tried_]);
            }
            if (!play(fresh)) break;
            // A list that has no rival yet must leave most of the pairs for finding some.
            const Count reserve = tried_ == 1 ? pairs * 4 / 5 : 0;
            for (int look = 0; look < looks_a_round && left_ > reserve; ++look)
                play(best(8, Bound::optimistic));
            const auto parents = transformed(best(4, Bound::pessimistic), &Candidate::list);
            if (tried_ == candidates_.size()) add_neighbours(parents);
        }
        while (play(best(6, Bound::optimistic))) {
        }
    }

    enum class Bound : std::uint8_t { optimistic, pessimistic };

    std::vector<Candidate*> best(std::size_t count, Bound bound) {
        std::vector<std::pair<double, Candidate*>> ranked;
        for (Candidate& each : candidates_) {
            if (each.tally.pairs() > 0 || ranked.empty())
                ranked.emplace_back(merit(each, bound), &each);
        }
        std::ranges::stable_sort(ranked, std::greater{},
                                 [](const auto& entry) { return entry.first; });
        ranked.resize(std::min(count, ranked.size()));
        return transformed(ranked, [](const auto& entry) { return entry.second; });
    }

    /// Puts the finalists in order by new battles alone, of which each gets the same.
    void choose_among(std::vector<Candidate*>& finalists, BattleBudget budget) {
        // A list that is being changed may be best left as it is.
        Candidate* const origin = has_origin() ? &candidates_.front() : nullptr;
        if (origin != nullptr && std::ranges::count(finalists, origin) == 0) {
            finalists.resize(std::min(finalists.size(), most_picks - 1));
            finalists.push_back(origin);
        }
        std::ranges::stable_partition(finalists,
                                      [&](const Candidate* each) { return each == origin; });
        if (finalists.size() < 2 || budget.pairs < std::ssize(finalists)) return;
        const auto mixes =
            transformed(finalists, [&](const Candidate* each) { return mix_of(*each); });
        const std::vector<Tally> tallies = play_each(
            runner_, mixes, {budget.seed, 2 * (budget.pairs / std::ssize(mixes))}, Detail::score);
        if (!runner_.complete()) return;
        for (std::size_t at = 0; at < finalists.size(); ++at) finalists[at]->tally = tallies[at];
        std::ranges::stable_sort(finalists, std::greater{}, [&](const Candidate* each) {
            const bool may_be_even =
                each == origin && score_of(each->tally, 2).holds((band_.low + band_.high) / 2);
            return std::pair{may_be_even, merit(*each, Bound::pessimistic)};
        });
    }

    Count lists_tried() const {
        return std::ranges::count_if(candidates_,
                                     [](const Candidate& each) { return each.tally.pairs() > 0; });
    }
    Count starting_lists_untried() const {
        return std::ranges::count_if(candidates_.begin(), candidates_.begin() + starting_lists_,
                                     [](const Candidate& each) { return each.tally.pairs() == 0; });
    }
    bool has_origin() const { return candidates_.front().list == space_.origin(); }

private:
    MatchupMix mix_of(const Candidate& candidate) const {
        if (practised_.empty()) return against_all(inputs_, candidate.army, field_);
        MatchupMix mix = practised_;
        for (WeightedMatchup& part : mix) part.matchup.armies[0] = candidate.army;
        return mix;
    }

    void admit(const List& drawn) {
        const List list = normalised(space_, drawn);
        const Budget budget = space_.budget();
        if (space_.faults(list, budget) > 0 || !seen_.insert(list).second) return;
        const auto army = space_.army(list, "the tuned list");
        // A leader who is appointed may cost more.
        if (army && army->points <= budget.points) candidates_.push_back({list, army});
    }

    /// One step, within the points. Unless it is being changed, the list then spends what is spare.
    List neighbour(List list) {
        ListMoves moves{space_, space_.budget(), generator_};
        const std::optional<int> added = moves.change(list);
        moves.trim(list, added);
        if (!points_) return list;
        // Spare points are nearly always worth spending, but a weak unit can be a liability.
        for (int tries = generator_.one_in(5) ? 0 : 3; tries > 0; --tries) moves.top_up(list);
        if (space_.faults(list) > 0)
            list =
                space_.nearest(list, std::max(list.size(), space_.sizes().fewest)).value_or(list);
        for (int tries = generator_.one_in(4) ? 0 : 16; tries > 0; --tries) moves.upgrade(list);
        return list;
    }

    void add_neighbours(const std::vector<List>& parents) {
        const std::size_t wanted =
            std::min(candidates_.size() + new_lists_a_round, most_candidates);
        for (int tries = 0; tries < 2000 && candidates_.size() < wanted; ++tries) {
            List list = generator_.one_in(5) ? space_.origin() : generator_.pick(parents);
            if (list.lines.empty())
                list.faction = generator_.below(static_cast<int>(space_.factions().size()));
            // As the nearest lists are used up, it looks further off.
            for (int moves = 1 + tries / 500; moves > 0; --moves) list = neighbour(list);
            admit(list);
        }
    }

    double merit(const Candidate& candidate, Bound bound) const {
        const Estimate score = score_of(candidate.tally, 2);
        if (points_) return bound == Bound::optimistic ? score.high : score.low;
        // Being in the band counts most, then few changes, then keeping to the list's own troops.
        const double middle = (band_.low + band_.high) / 2;
        const double off = bound == Bound::optimistic
                               ? std::abs(std::clamp(middle, score.low, score.high) - middle)
                               : std::max(score.high - middle, middle - score.low);
        const double room = (band_.high - middle) * (bound == Bound::optimistic ? 0.7 : 1);
        const auto is_new = [&](const List::Units& line) {
            return space_.origin().count_of(line.form) == 0;
        };
        return -std::max(off - room, 0.0) - 0.002 * changes_to(space_, candidate.list) -
               (std::ranges::any_of(candidate.list.lines, is_new) ? 0.001 : 0) - 0.01 * off;
    }

    /// False if no candidate was chosen, the budget is spent, or the run was stopped.
    bool play(const std::vector<Candidate*>& chosen) {
        std::deque<MatchupMix> mixes;
        std::vector<Batch> batches;
        for (Candidate* candidate : chosen) {
            const MatchupMix& mix = mixes.emplace_back(mix_of(*candidate));
            const Count wanted =
                std::clamp(candidate->tally.pairs() / 2, first_pairs, 8 * first_pairs);
            const Count pairs = (1 + (wanted - 1) / std::ssize(mix)) * std::ssize(mix);
            if (pairs > left_) continue;
            left_ -= pairs;
            batches.push_back({&mix, &candidate->tally, pairs});
        }
        play_on(runner_, batches, seed_, Detail::score);
        return !batches.empty() && runner_.complete();
    }

    const Inputs& inputs_;
    const ListSpace& space_;
    std::optional<std::int64_t> points_;
    Field field_;
    MatchupMix practised_; ///< the match-ups of the list that is being changed, if one is
    Band band_;
    std::uint64_t seed_;
    Generator generator_;
    Runner& runner_;
    std::deque<Candidate> candidates_;
    std::set<List> seen_;
    std::ptrdiff_t starting_lists_ = 0;
    std::size_t tried_ = 0;
    Count left_ = 0;
};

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

/// A change must be shown to even the list, or to bring it nearer to even. `shift` is what the
/// search's choice does to its score.
Advice advice_for(const TuneStudy& study, const Estimate& shift, Band band) {
    const Pick& origin = *study.origin;
    const Pick& choice = study.picks.front();
    if (!study.origin_fault.empty()) return Advice::change;
    if (origin.mostly_draws && choice.mostly_draws) return Advice::undecided;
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
    const Search search{inputs, space, options, {}, {}, idle};
}

TuneStudy study_tune(const Inputs& inputs, const TuneOptions& options, const Sampling& sampling,
                     Runner& runner, bool practise_picks) {
    const Field field = Field{inputs.armies}.subspan(options.points ? 0 : 1);
    const ListSpace space = lists_to_tune(inputs, options);
    Search search{inputs, space, options, field, sampling, runner};
    const Count pairs = (sampling.battles.value_or(usual_battles) + 1) / 2;
    const Count end = runner.battles_played() + 2 * pairs;
    const Count each_list = std::ssize(field) * std::ssize(inputs.scenarios);
    const Count lists_practised = options.points ? 2 : 3;
    const Practice practice = practice_for_claims(*inputs.sources.system, sampling,
                                                  lists_practised * practices_for_a_list,
                                                  lists_practised * each_list, runner);
    const Count to_practise = practice.battles_for(against_each(inputs, inputs.armies[0], field));
    runner.expect_at_least(2 * pairs + (practise_picks ? 2 : 1) * to_practise);
    if (!options.points)
        search.reuse(practice.practised(against_each(inputs, inputs.armies[0], field)));
    search.run(pairs * 3 / 5);
    std::vector<Candidate*> finalists = search.best(most_picks, Search::Bound::pessimistic);
    search.choose_among(finalists, {subkey(sampling.seed, 2), (end - runner.battles_played()) / 4});

    // Runners-up are left out if there is not a pair of battles for each of their match-ups.
    const Count left = (end - runner.battles_played()) / 2;
    const Count room = left / (std::ssize(field) * std::ssize(inputs.scenarios));
    finalists.resize(std::clamp<Count>(room - (options.points ? 0 : 1), 1, std::ssize(finalists)));

    TuneStudy study{{}, options.points};
    study.lists_tried = search.lists_tried();
    study.starting_lists_untried = search.starting_lists_untried();
    for (const Candidate* found : finalists)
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
        const bool decides = runner.complete() || !study.origin_fault.empty();
        study.advice = decides ? advice_for(study, shift, sampling.band) : Advice::undecided;
        if (study.advice != Advice::change && study.picks.front().changes > 0)
            withdraw_choice(study, pick_of(space.origin(), inputs.armies[0], space, inputs));
    }
    study.basis = basis_of(inputs, sampling, runner);
    return study;
}

} // namespace muster
