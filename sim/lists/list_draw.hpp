#pragma once

#include "sim/lists/list_space.hpp"

namespace muster {

/// Draws random lists. Half are of one kind of unit, and half a mix. Each is led by its own dearest
/// kind, as players' lists are: a leader who outruns his men would make slow troops look cheap.
/// Auras do not stack and guns need crews, so a list has just one unit of a kind that has either.
///
/// Any number of threads may draw from a closed space.
class ListDraw {
public:
    /// Units are of the `pool`'s forms, and `costs` has every form's. All must outlive it.
    ListDraw(const ListSpace& space, std::span<const int> pool, std::span<const double> costs)
        : space_(&space), pool_(pool), prices_{.costs = costs} {}

    /// A list of the faction, of about these points. It may not be legal.
    List list(int faction, double points, Generator& generator) const;

    /// Two legal lists of about equal points, near the usual ones, or nothing if none are found.
    /// One's cost is up to `most_tilt` above their budget, as a share of it, and the other's as far
    /// below. At 0 they differ as little as can be.
    std::optional<PerSide<List>> pair(double usual_points, double most_tilt,
                                      Generator& generator) const;

private:
    /// A list before its budget is known.
    struct Recipe {
        struct Share {
            int form;
            double share; ///< of the points that are left
        };

        List singles; ///< the leader, and the units of which it has just one
        std::vector<Share> shares;
    };

    double cost(int form) const { return space_->cost(form, prices_); }
    double cost(const List& list) const { return space_->cost(list, prices_); }
    std::optional<int> draw_faction(int form, Generator& generator) const;
    /// It has no shares if the pool has nothing for the faction.
    Recipe draw_recipe(std::optional<int> faction, Generator& generator) const;
    void draw_leader(Recipe& recipe, Generator& generator) const;
    std::pair<double, double> budgets_for(const Recipe& recipe) const;
    List filled(const Recipe& recipe, double points) const;
    List within_limits(const List& list, double points) const;
    std::optional<PerSide<List>> matched(const PerSide<Recipe>& recipes, double usual_points,
                                         double most_tilt, Generator& generator) const;

    const ListSpace* space_;
    std::span<const int> pool_;
    Budget prices_;
};

} // namespace muster
