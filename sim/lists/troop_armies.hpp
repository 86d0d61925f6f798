#pragma once

#include "sim/lists/list_space.hpp"
#include "sim/statistics/sampling.hpp"

namespace muster {

/// A troop as a user names it, and the armies that have as much of it as its faction allows.
class TroopArmies {
public:
    /// Of the troops that are named or, if none is, of all that the factions admit. One that is
    /// named and fits no faction is played without limits, unless the factions were chosen: then it
    /// is refused, as is one that the catalogue cannot make.
    static std::vector<TroopArmies> of(const Inputs& inputs, const Names& names);

    const std::string& text() const { return text_; }
    /// The unit without whatever only a leader has.
    const UnitType& unit() const { return (*space_)[follower_].unit; }
    /// Of 1 to `max_side_size` units, whether or not a scenario allows so many.
    /// It is null if the size is a legal one, and no list of that size that has the troop is legal.
    const std::shared_ptr<const Army>& army(int count);
    /// Whether its faction's limits put other troops into some of its armies.
    bool needs_others() const { return limiting_faction_.has_value(); }

private:
    List alone(int faction, int count) const;

    /// Plays it in the first faction that lets it stand alone, or else that admits it. Returns
    /// false if none admits it.
    bool choose_faction();

    std::shared_ptr<const ListSpace> space_;
    std::string text_;
    int named_ = 0; ///< the form as it is named, which may be a leader
    int follower_ = 0;
    std::optional<int> limiting_faction_;
    std::map<int, std::shared_ptr<const Army>> armies_;
};

/// Two troops at equal points, over a few budgets. Where a budget falls between two counts of the
/// cheaper troop, both are played, weighted so that the points are equal on average. Sizes are
/// legal if they can be. Empty if one unit costs more than a whole army of the other.
MatchupMix at_equal_points(const Inputs& inputs, TroopArmies& first, TroopArmies& second);

/// The most units that a side can hold, beside the scenarios' free ones.
int largest_army(const Inputs& inputs);

} // namespace muster
