#include "sim/inputs/inputs.hpp"

#include "scenarios/reader/schema/list_faults.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

/// Nothing, if the counts make no army.
std::optional<Army> with_counts(const Catalogue& catalogue, const Army& army,
                                const std::vector<int>& counts, int budget) {
    std::vector<Line> lines = army.lines;
    for (std::size_t at = 0; at < lines.size(); ++at) lines[at].count = counts[at];
    const std::shared_ptr<const Army> made = catalogue.make_army(std::move(lines));
    if (!made) return std::nullopt;
    Army changed = *made;
    static_cast<Heading&>(changed) = army;
    changed.hash = subkey(army.hash, made->hash);
    changed.faction = army.faction;
    changed.faction_place = army.faction_place;
    // The budget takes the place of a limit that the faction's own limits go by.
    if (army.points_limit && army.faction != nullptr && army.faction->counts_per_points()) {
        changed.points_limit = budget;
        changed.points_limit_place = army.points_limit_place;
    }
    return changed;
}

} // namespace

/// Units are shared out one at a time by the Sainte-Laguë rule, so the army's own cost gives it
/// back.
std::shared_ptr<const Army> refilled(const Catalogue& catalogue, const Army& army, int budget,
                                     int most_units, const Place& place, const Army* before) {
    army.require_points("refilling a list to a budget");
    std::vector<int> counts =
        transformed(army.lines, [](const Line& line) { return line.leader ? 1 : 0; });
    Army best = *with_counts(catalogue, army, counts, budget);
    if (best.points > budget) {
        throw InputError(place, fmt::format("the leader of {} alone costs {} points",
                                            in_quotes(army.name), best.points));
    }
    const auto count_faults = [&](const Army& each) {
        return faults_of(catalogue, each, "").size();
    };
    std::vector<std::size_t> order;
    for (std::size_t at = 0; at < counts.size(); ++at) {
        if (army.lines[at].count > 0) order.push_back(at);
    }
    const auto add_one = [&](std::size_t line, std::size_t most_faults) {
        const Line& own = army.lines[line];
        if (before != nullptr && counts[line] >= own.count &&
            own.unit.points > before->lines[line].unit.points)
            return false;
        ++counts[line];
        std::optional<Army> larger = with_counts(catalogue, army, counts, budget);
        const bool fits =
            larger && larger->points <= budget && count_faults(*larger) <= most_faults;
        if (fits) best = std::move(*larger);
        counts[line] -= fits ? 0 : 1;
        return fits;
    };
    for (bool grew = true; grew && best.size < most_units;) {
        std::ranges::stable_sort(order, {}, [&](std::size_t line) {
            return std::pair{(counts[line] + 0.5) / army.lines[line].count, line};
        });
        const std::size_t faults = count_faults(best);
        const auto grows = [&](std::size_t most_faults) {
            return std::ranges::any_of(order,
                                       [&](auto line) { return add_one(line, most_faults); });
        };
        // A list that is not yet legal breaks another rule only if it cannot grow otherwise.
        grew = grows(faults) || (faults > 0 && grows(SIZE_MAX));
    }
    if (budget - best.points >= std::ranges::max(army.lines, {}, [](const Line& line) {
                                    return line.unit.points;
                                }).unit.points) {
        best.warnings.push_back(fmt::format(
            "{}: {} spends only {} points, because a larger list of its troops is not legal",
            place.text(), army.name, best.points));
    }
    return std::make_shared<const Army>(std::move(best));
}

} // namespace muster
