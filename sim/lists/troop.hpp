#pragma once

#include "sim/sampling/sampling.hpp"

#include <map>

namespace muster {

/// A troop as a user names it, and the armies that are made of nothing else.
class Troop {
public:
    /// Throws `InputError` if the catalogue cannot make it. The inputs must outlive it.
    Troop(const Inputs& inputs, std::string text);

    const std::string& text() const { return text_; }
    /// The unit as it is named, which may be a leader.
    const UnitType& named() const { return named_; }
    /// The same without whatever only a leader has.
    const UnitType& unit() const { return follower_; }
    bool leads() const { return named_.hash != follower_.hash; }

    /// Of 1 to `max_side_size` units, whether or not a scenario allows so many.
    const std::shared_ptr<const Army>& army(int count);

private:
    const Catalogue* catalogue_;
    std::string text_;
    UnitType named_;
    UnitType follower_;
    std::map<int, std::shared_ptr<const Army>> armies_;
};

/// The troops that are named or, if none is, all the catalogue's.
std::vector<Troop> troops_named(const Inputs& inputs, const Names& names);

/// The size of an ordinary list, within these limits.
double usual_size(SizeLimits legal);

/// Two troops at equal points, over a few budgets. Where a budget falls between two counts of the
/// cheaper troop, both are played, weighted so that the points are equal on average. Sizes are
/// legal if they can be. Empty if one unit costs more than a whole army of the other.
MatchupMix at_equal_points(const Inputs& inputs, Troop& first, Troop& second);

} // namespace muster
