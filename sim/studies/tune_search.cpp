#include "sim/studies/tune_search.hpp"

#include "sim/lists/list_moves.hpp"
#include "sim/statistics/fits.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

constexpr std::size_t most_candidates = 6000;
constexpr Count search_rounds = 16;
constexpr int wide_rounds = 4;
/// A model learns most from many lists that have played little.
constexpr Count first_pairs = 6;
constexpr Count fewest_more_pairs = 16;
constexpr Count most_more_pairs = 128;
constexpr std::size_t parent_count = 12;
constexpr std::size_t rivals_at_a_look = 8;
constexpr int steps_on_the_model = 24;
/// A walk takes a step that loses this much of a score about one time in three.
constexpr double walk_temperature = 0.01;

/// In log odds: how far a list's strength lies from the model's, and the dice's variance for a
/// pair.
constexpr double own_variance = 0.2 * 0.2;
constexpr double pair_variance = 2;

/// Of two lists whose scores differ by less than this, the one with a change fewer is the better.
constexpr double cost_of_one_change = 0.002;

double mean_of(const Tally& tally) {
    return static_cast<double>(tally.score().sum) / static_cast<double>(4 * tally.pairs());
}

bool has_played(const TuneSearch::Candidate& candidate) {
    return !candidate.tallies.empty() && candidate.tallies.back().pairs() > 0;
}

} // namespace

TuneSearch::TuneSearch(const Inputs& inputs, const ListSpace& space, const TuneOptions& options,
                       const Sampling& sampling, Runner& runner)
    : inputs_(inputs), space_(space), options_(options),
      variables_(space, PriceVariables::Basis::troops), band_(sampling.band),
      seed_(subkey(sampling.seed, 1)), generator_(sampling.seed, 0, Stream::study),
      runner_(runner) {
    for (const List& list : starting_lists(space)) admit(list);
    if (candidates_.empty()) add_lists({space.origin()}, parent_count, 0);
    if (candidates_.empty()) {
        throw InputError(
            fmt::format(
                "no legal list, of {} to {} {}s, can be made within these limits. Allow more",
                space.sizes().fewest, space.sizes().most, inputs.vocabulary().unit),
            options.points ? Names{"points", "only", "max", "min"} : Names{"only", "max", "min"});
    }
    if (options.swaps) {
        // A list that is not legal may need more changes than were asked for.
        most_changes_ = std::max(*options.swaps, changes_to(space, candidates_.front().list));
        std::erase_if(candidates_, [&](const Candidate& each) { return !is_allowed(each.list); });
    }
    starting_lists_ = std::ssize(candidates_);
}

bool TuneSearch::is_allowed(const List& list) const {
    return space_.faults(list, space_.budget()) == 0 &&
           (!options_.swaps || changes_to(space_, list) <= most_changes_);
}

void TuneSearch::admit(const List& drawn) {
    const List list = normalised(space_, drawn);
    if (!is_allowed(list) || !seen_.insert(list).second) return;
    const auto army = space_.army(list, "the tuned list");
    // A leader who is appointed may cost more.
    if (army && army->points <= space_.budget().points) candidates_.push_back({list, army});
}

/// One step, within the points. Unless it is being evened, the list then spends what is spare.
List TuneSearch::neighbour(List list) {
    ListMoves moves{space_, space_.budget(), generator_};
    const std::optional<int> added = moves.change(list);
    moves.trim(list, added);
    if (evens() || (options_.swaps && generator_.one_in(2))) return list;
    // Spare points are nearly always worth spending, but a weak unit can be a liability.
    for (int tries = generator_.one_in(5) ? 0 : 3; tries > 0; --tries) moves.top_up(list);
    if (space_.faults(list) > 0)
        list = space_.nearest(list, std::max(list.size(), space_.sizes().fewest)).value_or(list);
    for (int tries = generator_.one_in(4) ? 0 : 16; tries > 0; --tries) moves.upgrade(list);
    return list;
}

List TuneSearch::walk(List list, int steps) {
    const auto predicted = [&](const List& each) {
        const auto scores = transformed(fronts_, [&](const Front& front) {
            const double score = logistic(front.model.strength(each) - front.model.strength({}));
            return Estimate{score, score, score};
        });
        return merit(each, scores, Bound::likeliest);
    };
    // The first step is always taken, since the list itself has been played.
    for (double now = -HUGE_VAL; steps > 0; --steps) {
        List next = normalised(space_, neighbour(list));
        if (!is_allowed(next)) continue;
        const double then = predicted(next);
        if (then < now && generator_.fraction() >= std::exp((then - now) / walk_temperature))
            continue;
        list = std::move(next);
        now = then;
    }
    return list;
}

/// With no steps on the model, they are random neighbours.
void TuneSearch::add_lists(const std::vector<List>& parents, std::size_t count, int steps) {
    const std::size_t wanted = std::min(candidates_.size() + count, most_candidates);
    const std::size_t most_tries = 500 + 8 * count;
    for (std::size_t tries = 0; tries < most_tries && candidates_.size() < wanted; ++tries) {
        const bool afresh = !space_.origin().lines.empty() && generator_.one_in(5);
        List list = afresh ? space_.origin() : generator_.pick(parents);
        if (list.lines.empty())
            list.faction = generator_.below(static_cast<int>(space_.factions().size()));
        // As the lists that the model likes are used up, it looks further off.
        if (steps > 0 && tries < 3 * count) {
            list = walk(list, generator_.between(1, steps));
        } else {
            for (int moves = generator_.between(1, 3); moves > 0; --moves) list = neighbour(list);
        }
        admit(list);
    }
}

void TuneSearch::learn() {
    for (std::size_t front = 0; front < fronts_.size(); ++front) {
        PlayedLists played;
        for (const Candidate& each : candidates_) {
            if (!has_played(each)) continue;
            // However long a list plays, it tells the model only so much about the others.
            const auto pairs = static_cast<double>(each.tallies[front].pairs());
            const auto first = static_cast<int>(played.lists.size());
            played.results.push_back(
                {{first, first + 1},
                 static_cast<float>(mean_of(each.tallies[front])),
                 static_cast<float>(pairs / (1 + pairs * own_variance / pair_variance))});
            played.lists.insert(played.lists.end(), {each.list, List{}});
        }
        StrengthModel& model = fronts_[front].model;
        model.fit(played, {}, runner_.threads());
        for (Candidate& each : candidates_) {
            each.strengths.resize(fronts_.size());
            each.strengths[front] = model.strength(each.list) - model.strength({});
        }
    }
}

/// The model's score counts as so many pairs of the list's own as its error is worth.
Estimate TuneSearch::score_against(const Candidate& candidate, std::size_t front) {
    const Tally& tally = candidate.tallies[front];
    if (candidate.strengths.empty()) return score_of(tally, 2);
    const auto pairs = static_cast<double>(tally.pairs());
    const double weight = pairs + pair_variance / own_variance;
    const double score =
        (pairs * mean_of(tally) + (weight - pairs) * logistic(candidate.strengths[front])) / weight;
    const double margin = 2 * std::sqrt(std::max(score * (1 - score), 0.01) / 2 / weight);
    return {score, score - margin, score + margin};
}

double TuneSearch::merit(const List& list, std::span<const Estimate> scores, Bound bound) const {
    const double changes = options_.points ? 0 : cost_of_one_change * changes_to(space_, list);
    if (!evens()) {
        const Estimate& score = scores.front();
        return std::array{score.high, score.value, score.low}[static_cast<int>(bound)] - changes;
    }
    // Being in the band counts most, then few changes, then keeping to the list's own troops.
    const double middle = (band_.low + band_.high) / 2;
    // A score at the band's edge could not be shown to lie inside it.
    const double room = 0.7 * (band_.high - middle);
    double misses = 0;
    for (const Estimate& score : scores) {
        const double off = bound == Bound::pessimistic
                               ? score.reach_from(middle)
                               : std::abs(std::clamp(middle, score.low, score.high) - middle);
        misses += std::max(off - room, 0.0) + 0.01 * off;
    }
    const auto is_new = [&](const List::Units& line) {
        return space_.origin().count_of(line.form) == 0;
    };
    return -misses - changes -
           (std::ranges::any_of(list.lines, is_new) ? cost_of_one_change / 2 : 0);
}

double TuneSearch::merit(const Candidate& candidate, Bound bound) const {
    if (!has_played(candidate)) return -HUGE_VAL;
    std::vector<Estimate> scores;
    for (std::size_t front = 0; front < fronts_.size(); ++front)
        scores.push_back(score_against(candidate, front));
    return merit(candidate.list, scores, bound);
}

std::vector<TuneSearch::Candidate*> TuneSearch::best(std::size_t count, Bound bound) {
    std::vector<std::pair<double, Candidate*>> ranked;
    for (Candidate& each : candidates_) {
        if (has_played(each) || ranked.empty()) ranked.emplace_back(merit(each, bound), &each);
    }
    std::ranges::stable_sort(ranked, std::greater{}, [](const auto& entry) { return entry.first; });
    ranked.resize(std::min(count, ranked.size()));
    return transformed(ranked, [](const auto& entry) { return entry.second; });
}

bool TuneSearch::play(const std::vector<Candidate*>& chosen, std::optional<Count> pairs) {
    std::deque<MatchupMix> mixes;
    std::vector<Batch> batches;
    for (Candidate* candidate : chosen) {
        candidate->tallies.resize(fronts_.size());
        const Count wanted = pairs.value_or(
            std::clamp(candidate->tallies.front().pairs() / 2, fewest_more_pairs, most_more_pairs));
        const std::size_t before = batches.size();
        Count all = 0;
        for (std::size_t front = 0; front < fronts_.size(); ++front) {
            MatchupMix& mix = mixes.emplace_back(fronts_[front].mix);
            for (WeightedMatchup& part : mix) part.matchup.armies[0] = candidate->army;
            const Count whole = (1 + (wanted - 1) / std::ssize(mix)) * std::ssize(mix);
            // On shared tables, the model would learn those tables.
            batches.push_back({&mix, &candidate->tallies[front], whole, candidate->army->hash});
            all += whole;
        }
        if (all > left_) {
            batches.resize(before);
        } else {
            left_ -= all;
        }
    }
    play_on(runner_, batches, seed_, Detail::score);
    return !batches.empty() && runner_.complete();
}

std::vector<TuneSearch::Candidate*> TuneSearch::next_lists(std::size_t count, int round) {
    if (const std::size_t waiting = candidates_.size() - tried_; waiting < count) {
        const auto parents =
            round < 2 ? transformed(candidates_, &Candidate::list)
                      : transformed(best(parent_count, Bound::likeliest), &Candidate::list);
        add_lists(parents, count - waiting, round == 0 ? 0 : steps_on_the_model);
    }
    std::vector<Candidate*> fresh;
    for (; tried_ < candidates_.size() && fresh.size() < count; ++tried_)
        fresh.push_back(&candidates_[tried_]);
    return fresh;
}

void TuneSearch::run(std::span<const Matchup> field, Count pairs) {
    const std::size_t apart = options_.first_apart ? inputs_.scenarios.size() : 0;
    for (const std::span<const Matchup> some : {field.first(apart), field.subspan(apart)}) {
        if (some.empty()) continue;
        fronts_.push_back(
            {transformed(some, [](const Matchup& each) { return WeightedMatchup{each}; }),
             {variables_, 1.0 * candidates_.front().army->points}});
    }
    Count for_a_list = 0;
    for (const Front& front : fronts_) for_a_list += std::max(first_pairs, std::ssize(front.mix));
    left_ = pairs;
    const Count for_a_round = std::max(pairs * 85 / 100 / search_rounds, 8 * for_a_list);
    for (int round = 0; left_ > pairs * 15 / 100 && runner_.complete(); ++round) {
        // The first rounds range widely, and the later ones look harder at the best.
        const Count end = left_ - for_a_round;
        const Count longer = round < wide_rounds ? 1 : 2;
        const auto count =
            static_cast<std::size_t>(for_a_round / for_a_list * (round < wide_rounds ? 3 : 1) / 3);
        if (!play(next_lists(count, round), longer * first_pairs)) break;
        learn();
        while (left_ > end && play(best(rivals_at_a_look, Bound::optimistic))) {
        }
    }
    while (play(best(rivals_at_a_look, Bound::optimistic))) {
    }
    if (runner_.complete() && lists_tried() > 0) learn();
}

std::vector<const TuneSearch::Candidate*> TuneSearch::finalists(std::size_t count, Count pairs) {
    std::vector<Candidate*> all = best(count, Bound::pessimistic);
    // A list that is being changed may be best left as it is.
    Candidate* const origin = has_origin() ? &candidates_.front() : nullptr;
    if (origin != nullptr && std::ranges::count(all, origin) == 0) {
        all.resize(std::min(all.size(), count - 1));
        all.push_back(origin);
    }
    std::ranges::stable_partition(all, [&](const Candidate* each) { return each == origin; });
    const Count each =
        pairs / std::ssize(all) / std::ssize(fronts_) - std::ssize(fronts_.back().mix);
    left_ = pairs;
    if (all.size() > 1 && each > 0 && play(all, each)) {
        std::ranges::stable_sort(all, std::greater{}, [&](const Candidate* candidate) {
            const auto may_be_even = [&](const Tally& tally) {
                return score_of(tally, 2).holds((band_.low + band_.high) / 2);
            };
            return std::pair{evens() && candidate == origin &&
                                 std::ranges::all_of(candidate->tallies, may_be_even),
                             merit(*candidate, evens() ? Bound::pessimistic : Bound::likeliest)};
        });
    }
    return {all.begin(), all.end()};
}

Count TuneSearch::lists_tried() const { return std::ranges::count_if(candidates_, has_played); }

Count TuneSearch::starting_lists_untried() const {
    return starting_lists_ - std::ranges::count_if(candidates_.begin(),
                                                   candidates_.begin() + starting_lists_,
                                                   has_played);
}

} // namespace muster
