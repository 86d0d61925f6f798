#include "sim/lists/pricing/best_lists.hpp"

#include "sim/battles/workers.hpp"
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
Vector faction_effects(std::span<const Draft> drafts, std::span<const DraftResult> results,
                       std::span<const double> logits, std::size_t factions) {
    Vector residuals(factions);
    Vector information(factions, 50);
    for (std::size_t at = 0; at < results.size(); ++at) {
        const DraftResult& result = results[at];
        const double expected = logistic(logits[at]);
        for (const Side side : both_sides) {
            const int faction = drafts[result.drafts[side]].faction;
            residuals[faction] +=
                (side == 0 ? 1.0 : -1.0) * result.weight * (result.score - expected);
            information[faction] += result.weight * expected * (1 - expected);
        }
    }
    std::ranges::transform(residuals, information, residuals.begin(), std::divides{});
    return residuals;
}

void keep_candidate(std::vector<Draft>& candidates, const Draft& draft) {
    std::erase(candidates, draft);
    if (candidates.size() == most_goal_candidates) candidates.erase(candidates.begin());
    candidates.push_back(draft);
}

} // namespace

BestLists::BestLists(const UnitForms& forms, int budget, std::uint64_t seed, Runner& runner)
    : forms_(forms), budget_(budget), keys_(seed, 0, Stream::study), runner_(runner),
      goals_(goals_of(forms)), model_(forms), candidates_(goals_.size()),
      faction_effects_(forms.factions().size()) {
    const GoalDrafts first = search(forms.costs());
    for (std::size_t goal = 0; goal < goals_.size(); ++goal) {
        if (!first[goal]) goals_[goal].settle_for_one();
    }
}

double BestLists::strength(const Draft& draft) const {
    return model_.strength(draft) + own_effects_.effect(draft) -
           unseen_penalty_ / 2 * own_effects_.unknown_share(draft);
}

double BestLists::variance(const Draft& draft) const {
    return own_deviation * own_deviation * own_effects_.unknown_share(draft);
}

double BestLists::variance_in_meetings(const Draft& draft) const {
    return variance(draft) + (met_lately(draft) ? 0 : 2 * own_deviation * own_deviation);
}

bool BestLists::met_lately(const Draft& draft) const {
    return std::ranges::count(last_met_, draft) > 0;
}

/// A new best list for one faction changes the scores of all. So the last one stays, unless another
/// is clearly stronger.
bool BestLists::is_better(const RatedDraft& list, const std::optional<RatedDraft>& best,
                          const ListGoal& goal) const {
    const double penalty = goal.kind == ListGoal::Kind::any ? unseen_penalty_ : 0;
    const auto rank = [&](const RatedDraft& each) {
        return each.strength - (met_lately(each.draft) ? 0 : penalty);
    };
    return !best || rank(list) > rank(*best);
}

/// It starts once from the best of the lists that it knows, and once afresh.
std::optional<RatedDraft> BestLists::strongest(const ListGoal& goal, std::span<const Draft> known,
                                               std::span<const int> costs,
                                               std::uint64_t key) const {
    DraftSearch search{forms_, model_, goal, costs, budget_, Generator{key}};
    std::optional<RatedDraft> best;
    const auto offer = [&](const std::optional<Draft>& draft) {
        if (!draft || !search.is_legal(*draft)) return;
        const RatedDraft rated{*draft, strength(*draft)};
        if (is_better(rated, best, goal)) best = rated;
    };
    std::ranges::for_each(known, offer);
    // A rough model is not worth a long search.
    const int steps = std::clamp(static_cast<int>(results_.size() / 8), fewest_steps, most_steps);
    const Draft start = known.empty() ? search.plain_list() : known.back();
    offer(search.improve(best ? best->draft : start, steps));
    offer(search.improve(search.plain_list(), steps));
    return best;
}

/// A list that one search found may be the best for another goal too.
void BestLists::share_among_goals(GoalDrafts& best) const {
    for (const std::optional<RatedDraft>& found : GoalDrafts{best}) {
        for (std::size_t goal = 0; found && goal < goals_.size(); ++goal) {
            if (goals_[goal].faction == found->draft.faction &&
                goals_[goal].shortfall(found->draft) == 0 &&
                is_better(*found, best[goal], goals_[goal]))
                best[goal] = found;
        }
    }
}

GoalDrafts BestLists::search(std::span<const int> costs) {
    GoalDrafts best(goals_.size());
    const std::uint64_t key = keys_.next();
    for_each_index(goals_.size(), runner_.threads(), [&](std::size_t goal) {
        best[goal] = strongest(goals_[goal], candidates_[goal], costs, subkey(key, goal));
    });
    share_among_goals(best);
    for (std::size_t goal = 0; goal < goals_.size(); ++goal) {
        if (best[goal]) keep_candidate(candidates_[goal], best[goal]->draft);
    }
    return best;
}

std::optional<Draft> BestLists::search(const ListGoal& goal, std::span<const int> costs) {
    std::vector<Draft> known;
    for (std::size_t other = 0; other < goals_.size(); ++other) {
        if (goals_[other].faction == goal.faction)
            std::ranges::copy(candidates_[other], std::back_inserter(known));
    }
    const std::optional<RatedDraft> best = strongest(goal, known, costs, keys_.next());
    return best ? std::optional{best->draft} : std::nullopt;
}

std::map<int, RatedDraft> BestLists::by_troop(const GoalDrafts& best) const {
    std::map<int, RatedDraft> found;
    for (std::size_t goal = 0; goal < best.size(); ++goal) {
        if (goals_[goal].kind != ListGoal::Kind::troop || !best[goal]) continue;
        RatedDraft& kept = found.try_emplace(goals_[goal].subject, *best[goal]).first->second;
        if (best[goal]->strength > kept.strength) kept = *best[goal];
    }
    return found;
}

Vector BestLists::field_of(const GoalDrafts& best) const {
    return model_.profile_of(
        transformed(by_troop(best), [](const auto& entry) { return entry.second.draft; }));
}

GoalDrafts BestLists::among_themselves(GoalDrafts best) const {
    const Vector field = field_of(best);
    for (std::optional<RatedDraft>& each : best) {
        if (each) each->strength = strength(each->draft) + model_.gain_against(each->draft, field);
    }
    return best;
}

Vector BestLists::faction_scores(const std::vector<Draft>& faction_bests) const {
    return transformed(faction_bests, [&](const Draft& own) {
        double sum = 0;
        for (const Draft& other : faction_bests) {
            if (&other == &own) continue;
            sum += logistic(model_.edge(own, other) + own_effects_.effect(own) -
                            own_effects_.effect(other) + faction_effects_[own.faction] +
                            meeting_effects_.effect(own));
        }
        return sum / std::max(static_cast<double>(faction_bests.size()) - 1, 1.0);
    });
}

void BestLists::measure_residuals() {
    const Vector logits = model_.logits(drafts_, results_);
    own_effects_ = {drafts_, results_, logits, own_deviation};
    std::vector<DraftResult> meetings;
    Vector edges;
    for (std::size_t at = 0; at < results_.size(); ++at) {
        if (!results_[at].of_faction_bests) continue;
        const auto [first, second] = meetings.emplace_back(results_[at]).drafts;
        // These age faster, because a list's few opponents change.
        meetings.back().weight = std::pow(results_[at].weight, 3.0F);
        edges.push_back(logits[at] + own_effects_.effect(drafts_[first]) -
                        own_effects_.effect(drafts_[second]));
    }
    faction_effects_ = faction_effects(drafts_, meetings, edges, faction_effects_.size());
    for (std::size_t at = 0; at < meetings.size(); ++at) {
        const auto [first, second] = meetings[at].drafts;
        edges[at] +=
            faction_effects_[drafts_[first].faction] - faction_effects_[drafts_[second].faction];
    }
    meeting_effects_ = {drafts_, meetings, edges, own_deviation};
}

/// Most are near a troop's or a faction's best list, because the other goals are many and alike.
std::vector<Draft> BestLists::draw_lists(const GoalDrafts& near, std::span<const int> costs,
                                         Count wanted, double spread) {
    std::vector<std::size_t> tickets;
    const std::map<int, RatedDraft> troops = by_troop(near);
    for (std::size_t goal = 0; goal < goals_.size(); ++goal) {
        if (!near[goal]) continue;
        const ListGoal& own = goals_[goal];
        const bool leads =
            own.kind == ListGoal::Kind::any || (own.kind == ListGoal::Kind::troop &&
                                                troops.at(own.subject).draft == near[goal]->draft);
        tickets.insert(tickets.end(), leads ? 5 : 1, goal);
    }
    std::vector<std::optional<Draft>> drawn(tickets.empty() ? 0 : wanted);
    const std::uint64_t key = keys_.next();
    for_each_index(drawn.size(), runner_.threads(), [&](std::size_t at) {
        Generator generator{subkey(key, at)};
        const std::size_t goal = generator.pick(tickets);
        const bool random = generator.fraction() < spread;
        if (!random && generator.one_in(spread == 0 ? 2 : 4)) {
            drawn[at] = near[goal]->draft;
            return;
        }
        const float reach = random ? random_budgets : near_budgets;
        const auto budget = static_cast<int>(static_cast<float>(budget_) *
                                             (1.01F + generator.between(-reach, reach)));
        DraftSearch search{forms_, model_, goals_[goal],
                           costs,  budget, Generator{generator.next()}};
        const int steps = generator.below(random ? 12 : 60);
        drawn[at] = random
                        ? search.wander(search.plain_list(), steps, 0.3)
                        : search.wander(near[goal]->draft, steps, generator.between(0.02F, 0.12F));
    });
    std::vector<Draft> lists;
    for (const std::optional<Draft>& draft : drawn) {
        if (draft) lists.push_back(*draft);
    }
    return lists;
}

void BestLists::play_among(const std::vector<std::shared_ptr<const Army>>& made, int faction_bests,
                           const Inputs& inputs, Count pairs) {
    const auto first_draft = static_cast<int>(drafts_.size() - made.size());
    const std::uint64_t seed = keys_.next();
    Generator generator{keys_.next()};
    const auto draw = [&](const auto& items) {
        return generator.below(static_cast<int>(items.size()));
    };
    for (Count next = 0; next < pairs && runner_.complete();) {
        std::vector<Job> jobs;
        std::vector<DraftResult> played;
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
            played.push_back({.drafts = {first_draft + first, first_draft + second},
                              .of_faction_bests = of_faction_bests});
        }
        for (std::size_t at = 0; const Tally& tally : runner_.play(jobs)) {
            if (tally.pairs() > 0)
                results_.emplace_back(played[at]).score = static_cast<float>(tally.score().sum) / 4;
            ++at;
        }
    }
}

void BestLists::play_round(const GoalDrafts& near, std::span<const int> costs, DraftArmies& armies,
                           Count pairs, double spread) {
    const bool is_first = drafts_.empty();
    std::vector<std::shared_ptr<const Army>> made;
    const Count wanted = std::clamp<Count>(pairs / pairs_for_each_list, 2, most_lists_in_a_round);
    const auto enter = [&](const Draft& draft) {
        if (auto army = armies.army(draft)) {
            made.push_back(std::move(army));
            drafts_.push_back(draft);
        }
    };
    for (std::size_t goal = 0; spread == 0 && goal < goals_.size(); ++goal) {
        if (near[goal] && goals_[goal].kind == ListGoal::Kind::any) enter(near[goal]->draft);
    }
    const auto faction_bests = static_cast<int>(made.size());
    last_met_.assign(drafts_.end() - faction_bests, drafts_.end());
    std::ranges::for_each(draw_lists(near, costs, wanted, spread), enter);
    if (made.empty()) return;
    for (DraftResult& result : results_) result.weight *= ageing;
    if (spread < 1) {
        for (const auto& [troop, best] : by_troop(near)) model_.add_centre(best.draft);
    }
    play_among(made, faction_bests, armies.inputs(), pairs);
    if (!runner_.complete()) return;
    if (results_.size() >= fewest_results) model_.fit(drafts_, results_);
    measure_residuals();
    move_field(near, is_first ? 1 : 0.5);
}

} // namespace muster
