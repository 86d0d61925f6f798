#pragma once

#include "sim/lists/legal_lists.hpp"
#include "sim/statistics/sampling.hpp"

#include <map>

namespace muster {

/// A troop as a user names it, and the armies that have as much of it as its faction allows.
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
    /// It is null if the size is a legal one, and no list of that size that has the troop is legal.
    const std::shared_ptr<const Army>& army(int count);
    /// Plays it in the first of these factions that lets it stand alone, or else that admits it.
    /// Returns false if none admits it. They must outlive it.
    bool choose_faction(std::span<const LegalLists> factions);
    /// Whether its faction's limits put other troops into some of its armies.
    bool needs_others() const { return lists_ != nullptr; }

private:
    std::vector<Line> alone(int count) const;
    std::vector<UnitKind> kinds_alone(const ListRules& rules, int count) const;

    const Catalogue* catalogue_;
    std::string text_;
    UnitType named_;
    UnitType follower_;
    SizeLimits legal_;
    const LegalLists* lists_ = nullptr; ///< if their limits bind

    std::map<int, std::shared_ptr<const Army>> armies_;
};

/// The troops that are named or, if none is, all that the factions admit. One that is named and
/// fits no faction is played without limits, unless the factions were chosen: then it is refused.
std::vector<Troop> troops_named(const Inputs& inputs, const Names& names,
                                std::span<const LegalLists> factions);

/// The size of an ordinary list, within these limits.
double usual_size(SizeLimits legal);

/// Two troops at equal points, over a few budgets. Where a budget falls between two counts of the
/// cheaper troop, both are played, weighted so that the points are equal on average. Sizes are
/// legal if they can be. Empty if one unit costs more than a whole army of the other.
MatchupMix at_equal_points(const Inputs& inputs, Troop& first, Troop& second);

} // namespace muster
