#pragma once

#include "sim/lists/list_space.hpp"

namespace muster {

/// A kind of list, within one faction, of which a search wants the strongest.
struct ListGoal {
    int faction = 0;
    std::optional<int> troop;  ///< that it counts. The faction's best list has none
    std::vector<char> counted; ///< for each form, whether it is of that troop
    /// The fewest and the most of those, in a list of each size.
    std::array<SizeLimits, max_side_size + 1> wanted{};

    std::vector<int> favoured; ///< the followers that it asks for, or else those that it allows

    /// By how many units the list misses that.
    int shortfall(const List& list) const;
    /// For a goal that no list within the points can meet, asks for just one.
    void settle_for_one();
};

/// Each faction's best list, and the best that relies on each of its troops. A list does if a third
/// of its units are of the troop, or as many as its limits allow. Of an aura or a crewed gun, one
/// is enough.
std::vector<ListGoal> goals_of(const ListSpace& space, const Budget& budget);

/// The faction's best list in which at most this share of the units are of the troop.
ListGoal goal_with_at_most(const ListSpace& space, int faction, int troop, const ListLimit& limit);

} // namespace muster
