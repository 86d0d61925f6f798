#pragma once

#include "sim/lists/pricing/list_goals.hpp"
#include "sim/lists/pricing/strength_model.hpp"

namespace muster {

/// Simulated annealing over one goal's lists, on the model alone. It plays no battles.
class DraftSearch {
public:
    /// `costs` has each form's. All that it is given must outlive it.
    DraftSearch(const UnitForms& forms, const StrengthModel& model, const ListGoal& goal,
                std::span<const int> costs, int budget, Generator generator);

    bool is_legal(const Draft& draft) const { return faults(draft) == 0; }
    /// A list of one kind of unit, which may not be legal.
    Draft plain_list();
    /// The strongest legal list that it meets in so many steps, as it cools.
    std::optional<Draft> improve(Draft draft, int steps);
    /// Where a random walk ends, if that is legal. At a temperature of 0.1, it takes a step that
    /// loses 0.1 of strength about one time in three.
    std::optional<Draft> wander(Draft draft, int steps, double temperature);

private:
    int faults(const Draft& draft) const;
    double merit(const Draft& draft) const;
    /// Moves to a neighbour or stays, by the Metropolis rule.
    void step(Draft& draft, double& value, double temperature);
    Draft neighbour(Draft draft);
    int draw_follower(const Draft& draft);
    /// The same troop with any options.
    int draw_sibling(int form, bool leads);
    void trim(Draft& draft, int spared);
    void fill(Draft& draft);

    const UnitForms& forms_;
    const StrengthModel& model_;
    const ListGoal& goal_;
    const FactionForms& faction_;
    std::span<const int> costs_;
    int budget_;
    Generator generator_;
    std::vector<int> wanted_; ///< the followers that the goal asks for, or else all
};

} // namespace muster
