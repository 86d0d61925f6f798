#pragma once

#include "sim/lists/list_space.hpp"

namespace muster {

/// A kind of list, within one faction, of which a search wants the strongest.
struct ListGoal {
    enum class Kind : std::uint8_t {
        any,         ///< the faction's best
        troop,       ///< it relies on a troop
        with_option, ///< it relies on an option
        without,     ///< it never takes what the goal before it relies on
    };

    Kind kind = Kind::any;
    int faction = 0;
    int subject = 0;           ///< the troop or the part
    std::vector<char> counted; ///< for each form, whether it is of the troop or has the option
    /// The fewest and the most of those, in a list of each size.
    std::array<SizeLimits, max_side_size + 1> wanted{};

    std::vector<int> favoured; ///< the followers that it asks for, or else those that it allows

    /// By how many units the list misses that.
    int shortfall(const List& list) const;
    /// For a goal that no list within the points can meet, asks for just one.
    void settle_for_one();
};

/// A list relies on a troop or an option if a third of its units have it, or as many as its limits
/// allow. Of a leader's option, an aura or a crewed gun, one is enough. Each option, and each
/// troop of which a list has under a third, is followed by the goal without it.
std::vector<ListGoal> goals_of(const ListSpace& space);

/// The faction's best list in which at most this share of the units are of the troop.
ListGoal goal_with_at_most(const ListSpace& space, int faction, int troop, const ListLimit& limit);

} // namespace muster
