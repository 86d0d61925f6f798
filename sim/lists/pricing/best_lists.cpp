#include "sim/lists/pricing/best_lists.hpp"

#include "sim/platform/platform.hpp"

namespace muster {
namespace {

/// A rough model is not worth a long search.
constexpr int fewest_steps = 100;
constexpr int most_steps = 800;
constexpr int searches = 6;
constexpr int results_for_each_step = 30;
/// A goal is searched so many times from lists that are known to be good, and as often afresh.
constexpr int starts_of_each_sort = 2;

void rank(std::vector<RatedList>& lists) {
    std::ranges::stable_sort(lists, std::greater{}, &RatedList::strength);
    const auto repeats = std::ranges::unique(lists, {}, &RatedList::units);
    lists.erase(repeats.begin(), repeats.end());
}

bool meets(const ListGoal& goal, const List& list) {
    return list.faction == goal.faction && goal.shortfall(list) == 0;
}

} // namespace

BestLists::BestLists(const ListSpace& space, const Valuation& valuation, const Inputs& priced,
                     int points, std::uint64_t seed, int threads)
    : space_(space), model_(valuation.model()),
      steps_(std::clamp(static_cast<int>(valuation.played().results.size()) / results_for_each_step,
                        fewest_steps, most_steps)),
      armies_(space, priced), costs_(valuation.variables().costs(valuation.variables().values_of(
                                  CataloguePrices{*priced.catalogue}))),
      budget_{1.0 * points, costs_}, seed_(seed), goals_(goals_of(space, budget_)) {
    for (double& cost : costs_) cost = cost < 1 ? 2 * budget_.points : cost; // no legal unit
    const ListDraw draw{space, costs_};
    for (const Recipe& recipe : valuation.choices()) {
        const std::optional<List> list = draw.list(recipe, budget_.points);
        if (list && space.faults(*list, budget_) == 0) found_.push_back({*list});
    }
    // Fictitious play: each search answers the mean of the troops' best lists so far.
    for (int round = 0; round < searches; ++round) {
        if (round > 0)
            model_.move_field(
                transformed(by_troop(), [](const auto& entry) { return entry.second.units; }),
                1.0 / round);
        for (RatedList& list : found_) list.strength = model_.strength(list.units);
        rank(found_);
        search_all(subkey(seed, round), threads);
    }
}

void BestLists::search_all(std::uint64_t key, int threads) {
    std::vector<std::vector<RatedList>> each(goals_.size());
    platform::for_each_index(goals_.size(), threads, [&](std::size_t at) {
        each[at] = anneal(goals_[at], found_, subkey(key, at));
        if (!each[at].empty()) return;
        goals_[at].settle_for_one();
        each[at] = anneal(goals_[at], found_, subkey(key, at));
    });
    found_.clear();
    for (const std::vector<RatedList>& lists : each)
        std::ranges::copy(lists, std::back_inserter(found_));
    rank(found_);
}

std::vector<RatedList> BestLists::anneal(const ListGoal& goal, std::span<const RatedList> known,
                                         std::uint64_t key) const {
    Annealing search{space_, model_, goal, budget_, Generator{key}};
    std::vector<List> starts;
    for (const RatedList& list : known) {
        if (starts.size() < starts_of_each_sort && meets(goal, list.units))
            starts.push_back(list.units);
    }
    while (starts.size() < std::size_t{2} * starts_of_each_sort)
        starts.push_back(search.random_list());
    std::vector<RatedList> ends;
    for (const List& start : starts) {
        if (const std::optional<List> best = search.improve(start, steps_))
            ends.push_back({*best, model_.strength(*best)});
    }
    rank(ends);
    return ends;
}

/// A list that one search found may be the best for another goal too.
const RatedList* BestLists::best_for(const ListGoal& goal) const {
    const auto best = std::ranges::find_if(
        found_, [&](const RatedList& list) { return meets(goal, list.units); });
    return best == found_.end() ? nullptr : &*best;
}

std::map<int, RatedList> BestLists::by_troop() const {
    std::map<int, RatedList> all;
    for (const ListGoal& goal : goals_) {
        const RatedList* best = goal.troop ? best_for(goal) : nullptr;
        if (best == nullptr) continue;
        RatedList& own = all.try_emplace(*goal.troop, *best).first->second;
        if (best->strength > own.strength) own = *best;
    }
    return all;
}

std::map<int, RatedList> BestLists::by_faction() const {
    std::map<int, RatedList> all;
    for (const RatedList& list : found_) all.try_emplace(list.units.faction, list);
    return all;
}

std::optional<List> BestLists::search(const ListGoal& goal) const {
    const std::vector<RatedList> ends = anneal(goal, found_, subkey(seed_, searches));
    return ends.empty() ? std::nullopt : std::optional{ends.front().units};
}

} // namespace muster
