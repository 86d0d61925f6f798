#include "sim/lists/count_search.hpp"

#include "core/dice.hpp"

#include <algorithm>
#include <cmath>

namespace muster {

CountSearch::CountSearch(std::span<const ListLimit> limits, IndexSet heeded,
                         std::span<const UnitKind> kinds, Terms terms)
    : limits_(limits), kinds_(kinds), heeded_(heeded), terms_(terms), rests_(kinds.size() + 1),
      counts_(kinds.size()), taken_(limits.size()) {
    const ListTotals totals{terms.size, 0, terms.points_limit};
    for (const ListLimit& limit : limits)
        bounds_.emplace_back(limit.fewest_in(totals), limit.most_in(totals));
    for (const int limit : heeded) {
        weighed_.set(limit, limits[limit].has_points_share() ||
                                (limits[limit].per_points > 0 && !terms.points_limit));
    }
    if (weighed_.any()) dearest_.resize(rests_.size() * limits.size());
    for (std::size_t at = kinds.size(); at-- > 0;) {
        const UnitKind& kind = kinds[at];
        const double points = kind.most > 0 ? kind.points : 0;
        for (const int limit : weighed_) {
            Dearest& own = dearest_[at * limits.size() + limit];
            own = dearest_[(at + 1) * limits.size() + limit];
            double& dearest = kind.counting.limits.has(limit) ? own.counted : own.other;
            dearest = std::max(dearest, points);
        }
        const Rest& next = rests_[at + 1];
        rests_[at] = kind.most == 0 ? next
                                    : Rest{next.limits | kind.counting.limits,
                                           next.any ? std::min(next.cheapest, points) : points,
                                           std::max(next.dearest, points), true};
        if (kind.counting.unique) unique_kinds_.push_back(at);
    }
}

std::optional<std::vector<int>> CountSearch::run() {
    return choose({.left = terms_.size}) ? std::optional{counts_} : std::nullopt;
}

/// It takes the best case for each bound, which is the list itself once that is whole.
bool CountSearch::may_meet(int limit, const Partial& list) const {
    const Rest& rest = rests_[list.at];
    const Holding& taken = taken_[limit];
    const int possible = taken.units + (rest.limits.has(limit) ? list.left : 0);
    if (!weighed_.has(limit))
        return taken.units <= bounds_[limit].second && possible >= bounds_[limit].first;
    const ListLimit& own = limits_[limit];
    const auto filled_at = [&](double points) {
        const double cost = list.spent + list.left * points;
        return ListTotals{
            terms_.size, terms_.budget ? std::min(cost, static_cast<double>(*terms_.budget)) : cost,
            terms_.points_limit};
    };
    const Dearest& dearest = dearest_[list.at * limits_.size() + limit];
    const double more = list.left * dearest.counted;
    return taken.units <= own.most_in(filled_at(rest.dearest)) &&
           possible >= own.fewest_in(filled_at(rest.cheapest)) &&
           own.points_over(taken.points, filled_at(dearest.other).points) == 0 &&
           own.points_under(taken.points + more, list.spent + more) == 0;
}

bool CountSearch::may_succeed(const Partial& list) const {
    const Rest& rest = rests_[list.at];
    if (list.left > 0 && !rest.any) return false;
    if (terms_.budget &&
        list.spent + list.left * rest.cheapest > static_cast<double>(*terms_.budget))
        return false;
    for (const int limit : heeded_) {
        if (!may_meet(limit, list)) return false;
    }
    return true;
}

std::uint64_t CountSearch::key_of(const Partial& list) const {
    constexpr double steps_in_a_point = 1024; // a trial price need not be whole
    const auto in_steps = [](double points) { return std::llround(points * steps_in_a_point); };
    std::uint64_t key = subkey(subkey(list.at, list.left), list.allies.bits());
    for (const int limit : heeded_) {
        const bool is_open = rests_[list.at].limits.has(limit) || weighed_.has(limit);
        key = subkey(key, is_open ? taken_[limit].units : 0);
    }
    for (const int limit : weighed_) key = subkey(key, in_steps(taken_[limit].points));
    if (weighed_.any()) key = subkey(key, in_steps(list.spent));
    for (const std::size_t kind : unique_kinds_) {
        if (counts_[kind] > 0) key = subkey(key, *kinds_[kind].counting.unique);
    }
    return key;
}

int CountSearch::most_of_next(const Partial& list) const {
    const UnitKind& kind = kinds_[list.at];
    const int most = std::min(kind.most, list.left);
    if ((list.allies & kind.counting.allies).empty()) return 0;
    if (!kind.counting.unique) return most;
    const auto has_him = [&](std::size_t other) {
        return counts_[other] > 0 && kinds_[other].counting.unique == kind.counting.unique;
    };
    return std::ranges::any_of(unique_kinds_, has_him) ? 0 : std::min(most, 1);
}

void CountSearch::take(std::size_t at, int count) {
    counts_[at] += count;
    for (const int limit : kinds_[at].counting.limits) {
        taken_[limit].units += count;
        taken_[limit].points += count * kinds_[at].points;
    }
}

bool CountSearch::choose(const Partial& list) {
    if (!may_succeed(list)) return false;
    if (list.at == kinds_.size()) return true;
    const std::uint64_t key = key_of(list);
    const double spent = terms_.budget ? list.spent : 0;
    const auto failed = failed_.find(key);
    if ((failed != failed_.end() && failed->second <= spent) || ++steps_ > most_steps) return false;
    const UnitKind& kind = kinds_[list.at];
    const int most = most_of_next(list);
    const int wanted = std::min(std::max(kind.count, kind.fewest), most);
    for (int step = 0; step <= 2 * most; ++step) {
        const int count = wanted + (step % 2 == 0 ? step / 2 : -(step + 1) / 2);
        if (count < kind.fewest || count > most) continue;
        take(list.at, count);
        if (choose({list.at + 1, list.left - count, list.spent + count * kind.points,
                    count > 0 ? list.allies & kind.counting.allies : list.allies}))
            return true;
        take(list.at, -count);
    }
    failed_[key] = spent;
    return false;
}

} // namespace muster
