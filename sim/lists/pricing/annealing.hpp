#pragma once

#include "sim/lists/list_moves.hpp"
#include "sim/lists/pricing/list_goals.hpp"
#include "sim/lists/strength_model.hpp"

namespace muster {

/// Simulated annealing over one goal's lists, on the model alone. It plays no battles.
class Annealing {
public:
    /// All that it is given must outlive it.
    Annealing(const ListSpace& space, const StrengthModel& model, const ListGoal& goal,
              Budget budget, Generator generator)
        : space_(space), model_(model), goal_(goal), budget_(budget), generator_(generator) {}

    /// A list of what the goal asks for, which may not be legal.
    List random_list();
    /// The strongest legal list that it meets in so many steps, as it cools.
    std::optional<List> improve(List list, int steps);

private:
    int faults(const List& list) const {
        return space_.faults(list, budget_) + goal_.shortfall(list);
    }
    bool is_legal(const List& list) const { return faults(list) == 0; }
    double merit(const List& list) const;
    /// Brings the list within its budget, and spends some of what is spare.
    void fit(List& list, std::optional<int> spared = {});
    /// Moves to a neighbour or stays, by the Metropolis rule.
    void step(List& list, double& value, double temperature);

    const ListSpace& space_;
    const StrengthModel& model_;
    const ListGoal& goal_;
    Budget budget_;
    Generator generator_;
    ListMoves moves_{space_, budget_, generator_, goal_.favoured};
    List next_; ///< kept, so that a step allocates nothing
};

} // namespace muster
