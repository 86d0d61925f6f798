#pragma once

#include "sim/lists/pricing/annealing.hpp"
#include "sim/lists/pricing/valuation.hpp"

namespace muster {

struct RatedList {
    List units;
    double strength = 0;
};

/// The strongest lists at one set of prices, as a valuation's model has them. It plays no battles.
class BestLists {
public:
    /// `space` has the valuation's forms and all the factions' limits, and both must outlive it.
    /// The inputs have the prices.
    BestLists(const ListSpace& space, const Valuation& valuation, const Inputs& priced, int points,
              std::uint64_t seed, int threads);

    const ListSpace& space() const { return space_; }
    const PricedArmies& armies() const { return armies_; }
    double cost(const List& list) const { return space_.cost(list, budget_); }
    /// All that the searches ended with, the strongest first.
    const std::vector<RatedList>& found() const { return found_; }
    /// A troop of several factions has its best list in any.
    std::map<int, RatedList> by_troop() const;
    std::map<int, RatedList> by_faction() const;
    /// The best list for one more goal.
    std::optional<List> search(const ListGoal& goal) const;

private:
    /// Searches every goal, from the lists that it has found so far.
    void search_all(std::uint64_t key, int threads);
    std::vector<RatedList> anneal(const ListGoal& goal, std::span<const RatedList> known,
                                  std::uint64_t key) const;
    const RatedList* best_for(const ListGoal& goal) const;

    const ListSpace& space_;
    StrengthModel model_; ///< its field is the troops' best lists
    int steps_;
    PricedArmies armies_;
    Vector costs_;
    Budget budget_;
    std::uint64_t seed_;
    std::vector<ListGoal> goals_;
    std::vector<RatedList> found_;
};

} // namespace muster
