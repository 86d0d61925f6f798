#include "sim/lists/list_rules.hpp"

#include "scenarios/reader/schema/list_faults.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

IndexSet first_of(std::size_t count) { return IndexSet{(std::uint64_t{1} << count) - 1}; }

} // namespace

ListRules::ListRules(const Catalogue& catalogue, const Faction* faction,
                     const std::vector<ListLimit>& further, std::optional<int> points_limit)
    : catalogue_(&catalogue), faction_(faction), limits_{{.name = "leader", .max = 1}},
      points_limit_(points_limit),
      has_unique_troops_(std::ranges::any_of(catalogue.troop_rules, &TroopRules::unique)) {
    if (further.size() > max_further_limits) {
        throw InputError(further.back().place,
                         fmt::format("there may be {} limits at most", max_further_limits),
                         Problem::Kind::over_limit);
    }
    if (faction != nullptr) std::ranges::copy(faction->limits, std::back_inserter(limits_));
    if (faction != nullptr && !faction->allies.empty()) {
        allies_limit_ = limits_.size();
        limits_.push_back(faction->allies_limit);
    }
    std::ranges::copy(further, std::back_inserter(limits_));
    ids_ = transformed(limits_, [](const ListLimit& limit) { return fold(limit.name); });
    weighs_points_ = std::ranges::any_of(limits_, [](const ListLimit& limit) {
        return limit.per_points > 0 || limit.has_points_share();
    });
}

std::optional<Counting> ListRules::counting_of(const UnitType& unit, bool invented) const {
    Counting found{.unique = catalogue_->is_unique(unit) ? unit.base : std::nullopt};
    if (faction_ != nullptr && !has_troop(*catalogue_, *faction_, unit)) {
        found.allies = invented ? allies_with_troop(*catalogue_, *faction_, unit)
                                : allies_admitting(*catalogue_, *faction_, unit);
        if (found.allies.empty()) return std::nullopt;
    } else if (faction_ != nullptr && !invented && why_barred(*catalogue_, *faction_, unit)) {
        return std::nullopt;
    }
    found.limits.set(leader_limit, unit.leads);
    for (int limit = 1; limit < std::ssize(limits_); ++limit) {
        const std::string& id = ids_[limit];
        const bool spells_options = id.find('+') != std::string::npos;
        found.limits.set(limit, catalogue_->is_called(unit, id) ||
                                    (spells_options && fold(unit.troop) == id));
    }
    if (allies_limit_) found.limits.set(*allies_limit_, found.is_ally());
    return found;
}

IndexSet ListRules::minimums() const {
    IndexSet found;
    for (int limit = 0; limit < std::ssize(limits_); ++limit)
        found.set(limit, limits_[limit].has_minimum());
    return found;
}

void ListRules::waive_fixed_counts() {
    for (ListLimit& limit : limits_) {
        if (limit.min == limit.max) limit.min = 0;
    }
}

int ListRules::most_in(IndexSet limits, const Holding& list, double price) const {
    int most = list.units;
    for (const int place : limits& first_of(limits_.size())) {
        const ListLimit& limit = limits_[place];
        most = std::min(most, limit.most_in({list.units, list.points, points_limit_}));
        while (limit.has_points_share() && most > 0 &&
               limit.points_over(most * price, list.points) > 0)
            --most;
    }
    return most;
}

int ListRules::excess(const Holdings& holdings, const Holding& list) const {
    const ListTotals totals{list.units, list.points, points_limit_};
    int excess = std::max(holdings[leader_limit].units - 1, 0);
    for (int limit = 1; limit < std::ssize(limits_); ++limit)
        excess += limits_[limit].excess(holdings[limit], totals);
    return excess;
}

std::optional<std::vector<int>> ListRules::nearest(std::span<const UnitKind> kinds, int size,
                                                   std::optional<std::int64_t> points) const {
    return CountSearch{limits_, first_of(limits_.size()), kinds, {size, points, points_limit_}}
        .run();
}

std::optional<Problem> ListRules::obstacle(std::span<const UnitKind> kinds, SizeLimits sizes,
                                           std::optional<std::int64_t> points,
                                           const std::string& noun) const {
    bool unsure = false;
    const auto can_meet = [&](IndexSet heeded, std::optional<std::int64_t> budget) {
        unsure = false;
        for (int size = sizes.fewest; size <= sizes.most; ++size) {
            CountSearch search{limits_, heeded, kinds, {size, budget, points_limit_}};
            if (search.run()) return true;
            unsure |= search.gave_up();
        }
        return false;
    };
    IndexSet needed = first_of(limits_.size());
    if (can_meet(needed, points)) return std::nullopt;
    const bool proved = !unsure;
    if (proved) { // leave out whatever the conflict does not need
        if (points && !can_meet(needed, {}) && !unsure) points.reset();
        for (const int limit : needed.without(leader_limit)) {
            if (!can_meet(needed.without(limit), points) && !unsure) needed.remove(limit);
        }
    }
    needed.remove(leader_limit);
    Names terms = transformed(needed, [&](int limit) { return limits_[limit].text(); });
    if (points) terms.push_back(fmt::format("a cost of {} points or less", *points));
    std::string message = fmt::format("no legal list, of {} to {} {}s, {}", sizes.fewest,
                                      sizes.most, noun, proved ? "can be made" : "was found");
    if (faction_ != nullptr) message += " for " + faction_->title;
    message += terms.empty() ? " from these troops" : " with " + listed(terms);
    return Problem{Problem::Kind::bad_request,
                   needed.any() ? limits_[needed.first()].place : Place{}, "", message};
}

} // namespace muster
