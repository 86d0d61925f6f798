#include "scenarios/reader/schema/list_limit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace muster {
namespace {

/// A share is read as a float, so 25% of 8 must not come to just under 2.
constexpr double share_rounding = 1e-4;
/// The same as a part of a list's cost. It is just above a float's relative error.
constexpr double cost_rounding = 1e-7;

/// A count that the limit states, for this list.
int scaled(const ListLimit& limit, int count, const ListTotals& list) {
    if (limit.per_points == 0) return count;
    const double points = list.points_limit ? *list.points_limit : list.points;
    // Any more than a side can have is as good as one more.
    return static_cast<int>(
        std::min(count * std::floor(points / limit.per_points), max_side_size + 1.0));
}

Names count_bounds(const ListLimit& limit, bool counts, bool shares) {
    Names bounds;
    const bool range = counts && limit.min != limit.max;
    if (counts && !range) bounds.push_back(fmt::format("exactly {}", limit.min));
    if (range && limit.min > 0) bounds.push_back(fmt::format("at least {}", limit.min));
    if (shares && limit.min_share > 0)
        bounds.push_back(fmt::format("at least {:g}%", limit.min_share));
    if (range && limit.max < max_side_size) bounds.push_back(fmt::format("at most {}", limit.max));
    if (shares && limit.max_share < 100)
        bounds.push_back(fmt::format("at most {:g}%", limit.max_share));
    return bounds;
}

} // namespace

int ListLimit::fewest_in(const ListTotals& list) const {
    return std::max(scaled(*this, min, list),
                    static_cast<int>(std::ceil(min_share * list.units / 100 - share_rounding)));
}

int ListLimit::most_in(const ListTotals& list) const {
    return std::min(max < max_side_size ? scaled(*this, max, list) : max,
                    static_cast<int>(max_share * list.units / 100 + share_rounding));
}

double ListLimit::points_under(double own, double cost) const {
    const double lack = min_points_share * cost / 100 - own;
    return lack > cost_rounding * cost ? lack : 0;
}

double ListLimit::points_over(double own, double cost) const {
    const double surplus = own - max_points_share * cost / 100;
    return surplus > cost_rounding * cost ? surplus : 0;
}

int ListLimit::excess(const Holding& own, const ListTotals& list) const {
    const int units =
        std::max(own.units - most_in(list), 0) + std::max(fewest_in(list) - own.units, 0);
    if (!has_points_share() || list.points <= 0) return units;
    const double points =
        points_under(own.points, list.points) + points_over(own.points, list.points);
    return units + static_cast<int>(std::ceil(points * list.units / list.points));
}

std::string ListLimit::text_for(const std::string& counted, const std::string& bought) const {
    Names clauses;
    const auto add = [&](const Names& bounds, const std::string& subject) {
        if (!bounds.empty()) clauses.push_back(listed(bounds) + " " + subject);
    };
    if (per_points > 0)
        add(count_bounds(*this, true, false),
            fmt::format("{} for each full {} points", counted, per_points));
    add(count_bounds(*this, per_points == 0, true), counted);
    Names shares;
    if (min_points_share > 0) shares.push_back(fmt::format("at least {:g}%", min_points_share));
    if (max_points_share < 100) shares.push_back(fmt::format("at most {:g}%", max_points_share));
    add(shares, "of its points in " + bought);
    return clauses.empty() ? "any number of " + counted : joined(clauses, ", and ");
}

} // namespace muster
