#include "sim/lists/pricing/best_lists.hpp"

#include "sim/platform/platform.hpp"
#include "sim/statistics/fits.hpp"

namespace muster {
namespace {

constexpr int fewest_steps = 100;
constexpr int most_steps = 800;
constexpr std::size_t most_goal_candidates = 24;
constexpr std::size_t fewest_results = 500; ///< that are worth the time of a fit
constexpr Count pairs_for_each_list = 6;
constexpr Count most_lists_in_a_round = 6000;
/// Lists are drawn at budgets within these shares of the true one, near the best and at random.
constexpr float near_budgets = 0.06F;
constexpr float random_budgets = 0.15F;

/// No model fits all lists, so each round counts for more than the last, whose lists are less like
/// the best.
constexpr float ageing = 0.85F;

/// How far a list's strength lies from the model's, in log odds, before it has been played.
constexpr double own_deviation = 0.1;

/// How much better each faction has done than the logits say. It is one Newton step from none,
/// under a prior that it is about 0.1.
Vector faction_effects(std::span<const List> lists, std::span<const PairResult> results,
                       std::span<const double> logits, std::size_t factions) {
    Vector residuals(factions);
    Vector information(factions, 50);
    for (std::size_t at = 0; at < results.size(); ++at) {
        const PairResult& result = results[at];
        const double expected = logistic(logits[at]);
        for (const Side side : both_sides) {
            const int faction = lists[result.lists[side]].faction;
            residuals[faction] +=
                (side == 0 ? 1.0 : -1.0) * result.weight * (result.score - expected);
            information[faction] += result.weight * expected * (1 - expected);
        }
    }
    std::ranges::transform(residuals, information, residuals.begin(), std::divides{});
    return residuals;
}

void keep_candidate(std::vector<List>& candidates, const List& list) {
    std::erase(candidates, list);
    if (candidates.size() == most_goal_candidates) candidates.erase(candidates.begin());
    candidates.push_back(list);
}

} // namespace

BestLists::BestLists(const ListSpace& space, int budget, std::uint64_t seed, Runner& runner)
    : space_(space), budget_(budget), keys_(seed, 0, Stream::study), runner_(runner),
      goals_(goals_of(space)), model_(space), candidates_(goals_.size()),
      faction_effects_(space.factions().size()) {
    const GoalLists first = search(costs_of(space));
    for (std::size_t goal = 0; goal < goals_.size(); ++goal) {
        if (!first[goal]) goals_[goal].settle_for_one();
    }
}

double BestLists::strength(const List& list) const {
    return model_.strength(list) + own_effects_.effect(list) -
           unseen_penalty_ / 2 * own_effects_.unknown_share(list);
}

double BestLists::variance(const List& list) const {
    return own_deviation * own_deviation * own_effects_.unknown_share(list);
}

double BestLists::variance_head_to_head(const List& list) const {
    return variance(list) + (played_head_to_head(list) ? 0 : 2 * own_deviation * own_deviation);
}

bool BestLists::played_head_to_head(const List& list) const {
    return std::ranges::count(head_to_head_, list) > 0;
}

/// A new best list for one faction changes the scores of all. So the last one stays, unless another
/// is clearly stronger.
bool BestLists::is_better(const RatedList& list, const std::optional<RatedList>& best,
                          const ListGoal& goal) const {
    const double penalty = goal.kind == ListGoal::Kind::any ? unseen_penalty_ : 0;
    const auto rank = [&](const RatedList& each) {
        return each.strength - (played_head_to_head(each.units) ? 0 : penalty);
    };
    return !best || rank(list) > rank(*best);
}

/// It starts once from the best of the lists that it knows, and once afresh.
std::optional<RatedList> BestLists::strongest(const ListGoal& goal, std::span<const List> known,
                                              const Vector& costs, std::uint64_t key) const {
    Annealing search{space_, model_, goal, {1.0 * budget_, costs}, Generator{key}};
    std::optional<RatedList> best;
    const auto offer = [&](const std::optional<List>& list) {
        if (!list || !search.is_legal(*list)) return;
        const RatedList rated{*list, strength(*list)};
        if (is_better(rated, best, goal)) best = rated;
    };
    std::ranges::for_each(known, offer);
    // A rough model is not worth a long search.
    const int steps = std::clamp(static_cast<int>(results_.size() / 8), fewest_steps, most_steps);
    const List start = known.empty() ? search.random_list() : known.back();
    offer(search.improve(best ? best->units : start, steps));
    offer(search.improve(search.random_list(), steps));
    return best;
}

/// A list that one search found may be the best for another goal too.
void BestLists::share_among_goals(GoalLists& best) const {
    for (const std::optional<RatedList>& found : GoalLists{best}) {
        for (std::size_t goal = 0; found && goal < goals_.size(); ++goal) {
            if (goals_[goal].faction == found->units.faction &&
                goals_[goal].shortfall(found->units) == 0 &&
                is_better(*found, best[goal], goals_[goal]))
                best[goal] = found;
        }
    }
}

GoalLists BestLists::search(std::span<const int> costs) {
    GoalLists best(goals_.size());
    const std::uint64_t key = keys_.next();
    const Vector prices{costs.begin(), costs.end()};
    platform::for_each_index(goals_.size(), runner_.threads(), [&](std::size_t goal) {
        best[goal] = strongest(goals_[goal], candidates_[goal], prices, subkey(key, goal));
    });
    share_among_goals(best);
    for (std::size_t goal = 0; goal < goals_.size(); ++goal) {
        if (best[goal]) keep_candidate(candidates_[goal], best[goal]->units);
    }
    return best;
}

std::optional<List> BestLists::search(const ListGoal& goal, std::span<const int> costs) {
    std::vector<List> known;
    for (std::size_t other = 0; other < goals_.size(); ++other) {
        if (goals_[other].faction == goal.faction)
            std::ranges::copy(candidates_[other], std::back_inserter(known));
    }
    const std::optional<RatedList> best =
        strongest(goal, known, {costs.begin(), costs.end()}, keys_.next());
    return best ? std::optional{best->units} : std::nullopt;
}

std::map<int, RatedList> BestLists::by_troop(const GoalLists& best) const {
    std::map<int, RatedList> found;
    for (std::size_t goal = 0; goal < best.size(); ++goal) {
        if (goals_[goal].kind != ListGoal::Kind::troop || !best[goal]) continue;
        RatedList& kept = found.try_emplace(goals_[goal].subject, *best[goal]).first->second;
        if (best[goal]->strength > kept.strength) kept = *best[goal];
    }
    return found;
}

Vector BestLists::field_of(const GoalLists& best) const {
    return model_.profile_of(
        transformed(by_troop(best), [](const auto& entry) { return entry.second.units; }));
}

GoalLists BestLists::among_themselves(GoalLists best) const {
    const Vector field = field_of(best);
    for (std::optional<RatedList>& each : best) {
        if (each) each->strength = strength(each->units) + model_.gain_against(each->units, field);
    }
    return best;
}

Vector BestLists::faction_scores(const std::vector<List>& faction_bests) const {
    return transformed(faction_bests, [&](const List& own) {
        double sum = 0;
        for (const List& other : faction_bests) {
            if (&other == &own) continue;
            sum += logistic(model_.edge(own, other) + own_effects_.effect(own) -
                            own_effects_.effect(other) + faction_effects_[own.faction] +
                            head_to_head_effects_.effect(own));
        }
        return sum / std::max(static_cast<double>(faction_bests.size()) - 1, 1.0);
    });
}

void BestLists::measure_residuals() {
    const Vector logits = model_.logits(played_, results_);
    own_effects_ = {played_, results_, logits, own_deviation};
    std::vector<PairResult> head_to_head;
    Vector edges;
    for (std::size_t at = 0; at < results_.size(); ++at) {
        if (!results_[at].of_faction_bests) continue;
        const auto [first, second] = head_to_head.emplace_back(results_[at]).lists;
        // These age faster, because a list's few opponents change.
        head_to_head.back().weight = std::pow(results_[at].weight, 3.0F);
        edges.push_back(logits[at] + own_effects_.effect(played_[first]) -
                        own_effects_.effect(played_[second]));
    }
    faction_effects_ = faction_effects(played_, head_to_head, edges, faction_effects_.size());
    for (std::size_t at = 0; at < head_to_head.size(); ++at) {
        const auto [first, second] = head_to_head[at].lists;
        edges[at] +=
            faction_effects_[played_[first].faction] - faction_effects_[played_[second].faction];
    }
    head_to_head_effects_ = {played_, head_to_head, edges, own_deviation};
}

/// Most are near a troop's or a faction's best list, because the other goals are many and alike.
std::vector<List> BestLists::draw_lists(const GoalLists& near, const Vector& costs, Count wanted,
                                        double spread) {
    std::vector<std::size_t> tickets;
    const std::map<int, RatedList> troops = by_troop(near);
    for (std::size_t goal = 0; goal < goals_.size(); ++goal) {
        if (!near[goal]) continue;
        const ListGoal& own = goals_[goal];
        const bool leads =
            own.kind == ListGoal::Kind::any || (own.kind == ListGoal::Kind::troop &&
                                                troops.at(own.subject).units == near[goal]->units);
        tickets.insert(tickets.end(), leads ? 5 : 1, goal);
    }
    std::vector<std::optional<List>> drawn(tickets.empty() ? 0 : wanted);
    const std::uint64_t key = keys_.next();
    platform::for_each_index(drawn.size(), runner_.threads(), [&](std::size_t at) {
        Generator generator{subkey(key, at)};
        const std::size_t goal = generator.pick(tickets);
        const bool random = generator.fraction() < spread;
        if (!random && generator.one_in(spread == 0 ? 2 : 4)) {
            drawn[at] = near[goal]->units;
            return;
        }
        const float reach = random ? random_budgets : near_budgets;
        const auto budget = static_cast<int>(static_cast<float>(budget_) *
                                             (1.01F + generator.between(-reach, reach)));
        Annealing search{
            space_, model_, goals_[goal], {1.0 * budget, costs}, Generator{generator.next()}};
        const int steps = generator.below(random ? 12 : 60);
        drawn[at] = random
                        ? search.wander(search.random_list(), steps, 0.3)
                        : search.wander(near[goal]->units, steps, generator.between(0.02F, 0.12F));
    });
    std::vector<List> lists;
    for (const std::optional<List>& list : drawn) {
        if (list) lists.push_back(*list);
    }
    return lists;
}

void BestLists::play_among(const std::vector<std::shared_ptr<const Army>>& made, int faction_bests,
                           const Inputs& inputs, Count pairs) {
    const auto first_list = static_cast<int>(played_.size() - made.size());
    const std::uint64_t seed = keys_.next();
    Generator generator{keys_.next()};
    const auto draw = [&](const auto& items) {
        return generator.below(static_cast<int>(items.size()));
    };
    for (Count next = 0; next < pairs && runner_.complete();) {
        std::vector<Job> jobs;
        std::vector<PairResult> played;
        for (; next < pairs && jobs.size() < jobs_at_once; ++next) {
            // The factions' best lists are judged against each other, so they meet more often.
            const bool of_faction_bests = faction_bests > 1 && generator.one_in(4);
            const int first = of_faction_bests ? generator.below(faction_bests) : draw(made);
            const int second =
                of_faction_bests ? (first + generator.between(1, faction_bests - 1)) % faction_bests
                                 : draw(made);
            jobs.push_back({inputs.matchup(made[first], made[second], draw(inputs.scenarios)),
                            seed,
                            {next, next + 1}});
            played.push_back({.lists = {first_list + first, first_list + second},
                              .of_faction_bests = of_faction_bests});
        }
        for (std::size_t at = 0; const Tally& tally : runner_.play(jobs)) {
            if (tally.pairs() > 0)
                results_.emplace_back(played[at]).score = static_cast<float>(tally.score().sum) / 4;
            ++at;
        }
    }
}

void BestLists::play_round(const GoalLists& near, std::span<const int> costs, PricedArmies& armies,
                           Count pairs, double spread) {
    const bool is_first = played_.empty();
    std::vector<std::shared_ptr<const Army>> made;
    const Count wanted = std::clamp<Count>(pairs / pairs_for_each_list, 2, most_lists_in_a_round);
    const auto enter = [&](const List& list) {
        if (auto army = armies.army(list)) {
            made.push_back(std::move(army));
            played_.push_back(list);
        }
    };
    for (std::size_t goal = 0; spread == 0 && goal < goals_.size(); ++goal) {
        if (near[goal] && goals_[goal].kind == ListGoal::Kind::any) enter(near[goal]->units);
    }
    const auto faction_bests = static_cast<int>(made.size());
    head_to_head_.assign(played_.end() - faction_bests, played_.end());
    std::ranges::for_each(draw_lists(near, {costs.begin(), costs.end()}, wanted, spread), enter);
    if (made.empty()) return;
    for (PairResult& result : results_) result.weight *= ageing;
    if (spread < 1) {
        for (const auto& [troop, best] : by_troop(near)) model_.add_centre(best.units);
    }
    play_among(made, faction_bests, armies.inputs(), pairs);
    if (!runner_.complete()) return;
    if (results_.size() >= fewest_results) model_.fit(played_, results_);
    measure_residuals();
    move_field(near, is_first ? 1 : 0.5);
}

} // namespace muster
