#include "sim/lists/list_rules.hpp"

#include "scenarios/reader/schema/list_faults.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

/// A depth-first search for counts that meet the limits. Meeting them is a hard problem in general,
/// so it gives up after a number of steps.
class CountSearch {
public:
    CountSearch(std::span<const ListLimit> limits, IndexSet heeded, std::span<const UnitKind> kinds,
                int size, std::optional<std::int64_t> points)
        : kinds_(kinds), heeded_(heeded), counts_(kinds.size()), later_(kinds.size() + 1),
          cheapest_(kinds.size() + 1, std::numeric_limits<int>::max()), size_(size),
          points_(points) {
        for (const ListLimit& limit : limits)
            bounds_.push_back({limit.fewest_in(size), limit.most_in(size)});
        taken_.resize(limits.size());
        for (std::size_t at = kinds.size(); at-- > 0;) {
            later_[at] = later_[at + 1] | kinds[at].limits;
            cheapest_[at] = std::min(cheapest_[at + 1], kinds[at].points);
        }
    }

    std::optional<std::vector<int>> run() {
        return choose(0, size_, 0) ? std::optional{counts_} : std::nullopt;
    }
    bool gave_up() const { return steps_ > most_steps; }

private:
    static constexpr int most_steps = 20'000;

    bool may_succeed(std::size_t at, int left, std::int64_t spent) const {
        for (const int limit : heeded_) {
            const int possible = taken_[limit] + (later_[at].has(limit) ? left : 0);
            if (taken_[limit] > bounds_[limit].most || possible < bounds_[limit].fewest)
                return false;
        }
        return !points_ || spent + std::int64_t{left} * cheapest_[at] <= *points_;
    }

    bool choose(std::size_t at, int left, std::int64_t spent) {
        if (!may_succeed(at, left, spent)) return false;
        if (at == kinds_.size()) return left == 0;
        std::uint64_t state = subkey(at, left);
        for (const int limit : heeded_)
            state = subkey(state, later_[at].has(limit) ? taken_[limit] : 0);
        const auto failed = failed_.find(state);
        if ((failed != failed_.end() && failed->second <= spent) || ++steps_ > most_steps)
            return false;
        const UnitKind& kind = kinds_[at];
        const int most = std::min(kind.most, left);
        const int wanted = std::min(std::max(kind.count, kind.fewest), most);
        for (int step = 0; step <= 2 * most; ++step) {
            const int count = wanted + (step % 2 == 0 ? step / 2 : -(step + 1) / 2);
            if (count < kind.fewest || count > most) continue;
            counts_[at] = count;
            for (const int limit : kind.limits) taken_[limit] += count;
            const bool found = choose(at + 1, left - count,
                                      points_ ? spent + std::int64_t{count} * kind.points : 0);
            for (const int limit : kind.limits) taken_[limit] -= count;
            if (found) return true;
        }
        failed_[state] = spent;
        return false;
    }

    std::span<const UnitKind> kinds_;
    IndexSet heeded_;
    std::vector<SizeLimits> bounds_;
    std::vector<int> counts_;
    std::vector<int> taken_;      ///< toward each limit
    std::vector<IndexSet> later_; ///< the limits that each kind and those after it count toward
    std::vector<int> cheapest_;   ///< of each kind and those after it
    int size_;
    std::optional<std::int64_t> points_;
    std::unordered_map<std::uint64_t, std::int64_t> failed_; ///< with the least points spent
    int steps_ = 0;
};

IndexSet first_of(std::size_t count) { return IndexSet{(std::uint64_t{1} << count) - 1}; }

} // namespace

ListRules::ListRules(const Catalogue& catalogue, const Faction* faction,
                     const std::vector<ListLimit>& further)
    : catalogue_(&catalogue), faction_(faction), limits_{{.name = "leader", .max = 1}} {
    if (further.size() > max_further_limits) {
        throw InputError(further.back().place,
                         fmt::format("there may be {} limits at most", max_further_limits),
                         Problem::Kind::over_limit);
    }
    if (faction != nullptr) std::ranges::copy(faction->limits, std::back_inserter(limits_));
    std::ranges::copy(further, std::back_inserter(limits_));
    ids_ = transformed(limits_, [](const ListLimit& limit) { return fold(limit.name); });
}

bool ListRules::has_troop(const UnitType& unit) const {
    return faction_ == nullptr || muster::has_troop(*catalogue_, *faction_, unit);
}

bool ListRules::admits(const UnitType& unit) const {
    return faction_ == nullptr || (has_troop(unit) && !why_barred(*catalogue_, *faction_, unit));
}

IndexSet ListRules::limits_of(const UnitType& unit) const {
    IndexSet found;
    found.set(leader_limit, unit.leads);
    for (int limit = 1; limit < std::ssize(limits_); ++limit) {
        const std::string& id = ids_[limit];
        const bool spells_options = id.find('+') != std::string::npos;
        found.set(limit,
                  catalogue_->is_called(unit, id) || (spells_options && fold(unit.troop) == id));
    }
    return found;
}

IndexSet ListRules::minimums() const {
    IndexSet found;
    for (int limit = 0; limit < std::ssize(limits_); ++limit)
        found.set(limit, limits_[limit].fewest_in(max_side_size) > 0);
    return found;
}

void ListRules::waive_fixed_counts() {
    for (ListLimit& limit : limits_) {
        if (limit.min == limit.max) limit.min = 0;
    }
}

int ListRules::most_in(IndexSet limits, int size) const {
    int most = size;
    for (const int limit : limits& first_of(limits_.size()))
        most = std::min(most, limits_[limit].most_in(size));
    return most;
}

int ListRules::excess(const LimitCounts& counts, int size) const {
    int excess = std::max(counts[leader_limit] - 1, 0);
    for (int limit = 1; limit < std::ssize(limits_); ++limit) {
        excess += std::max(counts[limit] - limits_[limit].most_in(size), 0) +
                  std::max(limits_[limit].fewest_in(size) - counts[limit], 0);
    }
    return excess;
}

std::optional<std::vector<int>> ListRules::nearest(std::span<const UnitKind> kinds, int size,
                                                   std::optional<std::int64_t> points) const {
    return CountSearch{limits_, first_of(limits_.size()), kinds, size, points}.run();
}

std::optional<Problem> ListRules::obstacle(std::span<const UnitKind> kinds, SizeLimits sizes,
                                           std::optional<std::int64_t> points,
                                           const std::string& noun) const {
    bool unsure = false;
    const auto can_meet = [&](IndexSet heeded, std::optional<std::int64_t> budget) {
        unsure = false;
        for (int size = sizes.fewest; size <= sizes.most; ++size) {
            CountSearch search{limits_, heeded, kinds, size, budget};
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
