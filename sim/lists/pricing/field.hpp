#pragma once

#include "sim/lists/pricing/best_lists.hpp"
#include "sim/statistics/commander_range.hpp"

// The best lists at one set of prices, measured in battles that the search never saw.
namespace muster {

struct MeasuredList {
    List units;
    std::shared_ptr<const Army> army;
    const Faction* faction = nullptr;
    int troop = 0; ///< that it is the best list for, if it is a troop's
    Estimate score;
    std::optional<CommanderRange> range;
    std::optional<Estimate> unpractised_score; ///< if `score` is after practice
};

/// The match-up of two lists, from the side of the winner.
struct LopsidedPair {
    PerSide<int> lists{};
    Estimate score;
};

struct MeasuredField {
    /// It keeps the catalogue that the lists point into.
    std::shared_ptr<const Inputs> inputs;
    std::vector<MeasuredList> troops;   ///< each against the other troops'
    std::vector<MeasuredList> factions; ///< each against the other factions', if there are others
    /// The strongest list that was found against the troops' lists.
    MeasuredList exploit;
    /// Among the factions' lists, or the troops' if there are under two factions.
    std::optional<LopsidedPair> worst;
    /// The root mean square distance of those match-ups from even, with the dice taken out.
    double typical_edge = 0;

    const std::vector<MeasuredList>& rivals() const {
        return factions.size() > 1 ? factions : troops;
    }
};

/// The list as an army, with no score yet. Nothing, if it makes none.
std::optional<MeasuredList> list_of(const BestLists& lists, const List& units);

/// The best list of each faction that has one, with no scores yet.
std::vector<MeasuredList> faction_lists(const BestLists& lists);

/// Gives each list its score against the opponents. They share the budget.
void measure_against(std::span<MeasuredList> lists,
                     std::span<const std::shared_ptr<const Army>> opponents, const Inputs& inputs,
                     BattleBudget budget, Runner& runner);

MeasuredField measure_field(const BestLists& lists, BattleBudget budget, Runner& runner);

} // namespace muster
