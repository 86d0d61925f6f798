#pragma once

#include "core/sides.hpp"
#include "scenarios/reader/document/problems.hpp"
#include "scenarios/reader/document/text.hpp"

#include <optional>

namespace muster {

constexpr int max_points_limit = 1'000'000;

/// Some of a list's units, and what they cost.
struct Holding {
    int units = 0;
    double points = 0;
};

/// What a limit is measured against.
struct ListTotals {
    int units = 0;
    double points = 0;
    std::optional<int> points_limit;
};

/// How much of a list may be of a troop, or have a part, a swap or a tag.
struct ListLimit {
    std::string name; ///< as written
    Place place;
    int min = 0;
    int max = max_side_size;
    double min_share = 0; ///< in percent of the list's units
    double max_share = 100;
    /// `min` and `max` are for each full so many points of the list's limit, or else of its cost.
    /// At 0 they are for the whole list.
    int per_points = 0;
    double min_points_share = 0; ///< in percent of the list's cost
    double max_points_share = 100;

    bool has_minimum() const { return min > 0 || min_share > 0 || min_points_share > 0; }
    bool has_points_share() const { return min_points_share > 0 || max_points_share < 100; }

    /// The units that its counts and its shares of units ask for, and allow.
    int fewest_in(const ListTotals& list) const;
    int most_in(const ListTotals& list) const;
    /// How far these points lie below or above its shares of a list's cost. 0, if they do not.
    double points_under(double own, double cost) const;
    double points_over(double own, double cost) const;
    /// By about how many units the list misses it. It is 0 just when the limit is met.
    int excess(const Holding& own, const ListTotals& list) const;

    /// "at least 1 and at most 25% hero"
    std::string text() const { return text_for(name, name); }
    /// The same with other words for what is counted, and for what points are spent on.
    std::string text_for(const std::string& counted, const std::string& bought) const;
};

} // namespace muster
