#include "sim/balance/best_lists.hpp"

#include "sim/runner/workers.hpp"
#include "sim/stats/fits.hpp"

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

void keep_candidate(std::vector<Draft>& candidates, const Draft& draft) {
    std::erase(candidates, draft);
    if (candidates.size() == most_goal_candidates) candidates.erase(candidates.begin());
    candidates.push_back(draft);
}

} // namespace

BestLists::BestLists(const UnitForms& forms, int budget, std::uint64_t seed, Runner& runner)
    : forms_(forms), budget_(budget), keys_(seed, 0, Stream::study), runner_(runner),
      goals_(goals_of(forms)), model_(forms), candidates_(goals_.size()),
      champions_bias_(forms.factions().size()) {
    const auto costs =
        transformed(forms.all(), [](const UnitForm& form) { return form.unit.points; });
    const GoalDrafts first = search(costs);
    for (std::size_t goal = 0; goal < goals_.size(); ++goal) {
        if (!first[goal]) goals_[goal].settle_for_one();
    }
}

/// It starts once from the best of the lists that it knows, and once afresh.
std::optional<RatedDraft> BestLists::strongest(const ListGoal& goal, std::span<const Draft> known,
                                               std::span<const int> costs,
                                               std::uint64_t key) const {
    DraftSearch search{forms_, model_, goal, costs, budget_, Generator{key}};
    std::optional<RatedDraft> best;
    const auto offer = [&](const std::optional<Draft>& draft) {
        if (!draft || !search.is_legal(*draft)) return;
        const double strength = model_.strength(*draft);
        if (!best || strength > best->strength) best = {*draft, strength};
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
                (!best[goal] || found->strength > best[goal]->strength))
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
        if (each)
            each->strength = model_.strength(each->draft) + model_.gain_against(each->draft, field);
    }
    return best;
}

Vector BestLists::scores_of_champions(const std::vector<Draft>& champions) const {
    return transformed(champions, [&](const Draft& own) {
        double sum = 0;
        for (const Draft& other : champions) {
            if (&other != &own)
                sum += logistic(model_.edge(own, other) + champions_bias_[own.faction]);
        }
        return sum / std::max(static_cast<double>(champions.size()) - 1, 1.0);
    });
}

/// One Newton step from no bias, under a prior that it is about 0.1 at most.
void BestLists::measure_champions_bias() {
    Vector residuals(champions_bias_.size());
    Vector information(champions_bias_.size(), 50);
    for (const DraftResult& result : results_) {
        if (!result.of_champions) continue;
        const double expected =
            logistic(model_.edge(drafts_[result.drafts[0]], drafts_[result.drafts[1]]));
        for (const Side side : both_sides) {
            const int faction = drafts_[result.drafts[side]].faction;
            residuals[faction] +=
                (side == 0 ? 1.0 : -1.0) * result.weight * (result.score - expected);
            information[faction] += result.weight * expected * (1 - expected);
        }
    }
    std::ranges::transform(residuals, information, champions_bias_.begin(), std::divides{});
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
        if (!random && generator.one_in(4)) {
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

void BestLists::play_among(const std::vector<std::shared_ptr<const Army>>& made, int champions,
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
            const bool of_champions = champions > 1 && generator.one_in(6);
            const int first = of_champions ? generator.below(champions) : draw(made);
            const int second = of_champions
                                   ? (first + generator.between(1, champions - 1)) % champions
                                   : draw(made);
            jobs.push_back({inputs.matchup(made[first], made[second], draw(inputs.scenarios)),
                            seed,
                            {next, next + 1}});
            played.push_back({.drafts = {first_draft + first, first_draft + second},
                              .of_champions = of_champions});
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
    const auto champions = static_cast<int>(made.size());
    std::ranges::for_each(draw_lists(near, costs, wanted, spread), enter);
    if (made.empty()) return;
    for (DraftResult& result : results_) result.weight *= ageing;
    if (spread < 1) {
        for (const auto& [troop, best] : by_troop(near)) model_.add_centre(best.draft);
    }
    play_among(made, champions, armies.inputs(), pairs);
    if (!runner_.complete()) return;
    if (results_.size() >= fewest_results) model_.fit(drafts_, results_);
    measure_champions_bias();
    face(near, is_first ? 1 : 0.5);
}

} // namespace muster
