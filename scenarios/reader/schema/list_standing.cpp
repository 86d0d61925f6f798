#include "scenarios/reader/schema/list_standing.hpp"

#include "scenarios/reader/schema/list_faults.hpp"

#include <fmt/format.h>

#include <cmath>

namespace muster {
namespace {

LimitStanding standing_of(const ListLimit& limit, const Army& army, auto counts) {
    LimitStanding standing{&limit};
    for (const Line& line : army.lines) {
        if (line.count == 0 || !counts(line.unit)) continue;
        standing.held.units += line.count;
        standing.held.points += line.points;
        standing.last = &line;
    }
    standing.met = limit.excess(standing.held, army.totals()) == 0;
    return standing;
}

/// The fewest units that would mend the limit by being added: units that it counts, or others.
std::optional<int> additions_to_meet(const ListLimit& limit, int count, ListTotals list,
                                     int largest, bool counted) {
    for (int more = 1; ++list.units <= largest; ++more) {
        const int then = count + (counted ? more : 0);
        if (then >= limit.fewest_in(list) && then <= limit.most_in(list)) return more;
    }
    return std::nullopt;
}

std::string mend_for_excess(const Catalogue& catalogue, const LimitStanding& standing,
                            const ListTotals& list) {
    const ListLimit& limit = *standing.limit;
    const int excess = standing.held.units - limit.most_in(list);
    ListLimit by_count = limit;
    by_count.max_share = 100;
    if (limit.most_in(list) == by_count.most_in(list))
        return fmt::format("Drop {}, such as {}", excess, standing.last->unit.name);
    const std::optional<int> more =
        additions_to_meet(limit, standing.held.units, list, catalogue.size.most, false);
    return fmt::format("Swap {} for other troops{}", excess,
                       more ? fmt::format(", or add {} of other troops", *more) : "");
}

/// "line, such as orc-line"
std::string with_example(const Catalogue& catalogue, const Faction& faction,
                         const std::string& name) {
    const auto example = std::ranges::find_if(faction.troops, [&](int troop) {
        return catalogue.is_called(catalogue.troops[troop], fold(name));
    });
    if (example == faction.troops.end() || fold(catalogue.troops[*example].name) == fold(name))
        return name;
    return name + ", such as " + catalogue.troops[*example].name;
}

std::string mend_for_lack(const Catalogue& catalogue, const LimitStanding& standing,
                          const ListTotals& list, const std::string& what) {
    const int lacking = standing.limit->fewest_in(list) - standing.held.units;
    const std::optional<int> more =
        additions_to_meet(*standing.limit, standing.held.units, list, catalogue.size.most, true);
    if (more == lacking) return fmt::format("Add {} {}", lacking, what);
    return fmt::format("Swap {} of the others for {}{}", lacking, what,
                       more ? fmt::format(", or add {}", *more) : "");
}

/// What is added or dropped changes the whole cost too. So a gap is closed by gap / (1 - share) of
/// the units that count, or by gap / share of the others.
std::string points_to_close(double gap, double percent) {
    constexpr double rounding = 1e-6;
    return counted(static_cast<std::int64_t>(std::ceil(100 * gap / percent - rounding)), "point");
}

std::string mend_for_share(const LimitStanding& standing, double cost, const std::string& what) {
    const ListLimit& limit = *standing.limit;
    if (const double over = limit.points_over(standing.held.points, cost); over > 0) {
        const double share = limit.max_points_share;
        std::string drop =
            fmt::format("Drop {} of {}", points_to_close(over, 100 - share), limit.name);
        if (share == 0) return drop;
        const std::string others = points_to_close(over, share) + " of other troops";
        return standing.held.points < cost ? drop + ", or add " + others : "Add " + others;
    }
    const double under = limit.points_under(standing.held.points, cost);
    const double share = limit.min_points_share;
    if (share == 100) return "Swap the other troops for " + what;
    return fmt::format("Add {} of {}{}", points_to_close(under, 100 - share), what,
                       standing.held.units == 0
                           ? ""
                           : ", or drop " + points_to_close(under, share) + " of other troops");
}

/// "2 among its 14 figures"
std::string count_text(const LimitStanding& standing, const Army& army, const std::string& noun) {
    std::string text = fmt::format("{} among its {} {}s", standing.held.units, army.size, noun);
    if (standing.limit->per_points == 0) return text;
    return fmt::format("{}, {} {} points", text,
                       army.points_limit ? "with a limit of" : "which cost",
                       army.points_limit.value_or(army.points));
}

} // namespace

std::vector<LimitStanding> standings_in(const Catalogue& catalogue, const Army& army,
                                        const Faction& faction) {
    std::vector<LimitStanding> all = transformed(faction.limits, [&](const ListLimit& limit) {
        const std::string id = fold(limit.name);
        return standing_of(limit, army,
                           [&](const UnitType& unit) { return catalogue.is_called(unit, id); });
    });
    if (faction.allies.empty()) return all;
    all.push_back(standing_of(faction.allies_limit, army, [&](const UnitType& unit) {
        return allies_with_troop(catalogue, faction, unit).any();
    }));
    return all;
}

Problem breach_of(const Catalogue& catalogue, const Army& army, const Faction& faction,
                  const LimitStanding& standing, const std::string& noun) {
    const ListLimit& limit = *standing.limit;
    const ListTotals list = army.totals();
    const std::string what = with_example(catalogue, faction, limit.name);
    bool over = standing.held.units > limit.most_in(list);
    std::string found = count_text(standing, army, noun);
    std::string mend;
    if (over) {
        mend = mend_for_excess(catalogue, standing, list);
    } else if (standing.held.units < limit.fewest_in(list)) {
        mend = mend_for_lack(catalogue, standing, list, what);
    } else {
        over = limit.points_over(standing.held.points, list.points) > 0;
        found = share_text(standing.held, army) + " in them";
        mend = mend_for_share(standing, list.points, what);
    }
    return {Problem::Kind::invalid_value, over ? standing.last->place : army.faction_place, "",
            fmt::format("{} takes {} ({}), and the list has {}. {}", faction.title, limit.text(),
                        limit.place.text(), found, mend)};
}

std::string share_text(const Holding& held, const Army& army) {
    return fmt::format("{:.0f} of its {} points ({:g}%)", held.points, army.points,
                       std::round(1000 * held.points / std::max(army.points, 1)) / 10);
}

std::optional<std::string> allies_text(const Catalogue& catalogue, const Army& army) {
    if (army.faction == nullptr || army.faction->allies.empty()) return std::nullopt;
    const Faction& faction = *army.faction;
    IndexSet common{~std::uint64_t{0}};
    for (const Line& line : army.lines) {
        const IndexSet own = allies_admitting(catalogue, faction, line.unit);
        if (line.count > 0 && own.any()) common &= own;
    }
    const Holding held = standings_in(catalogue, army, faction).back().held;
    if (held.units == 0 || common.empty()) return std::nullopt;
    const Faction& ally = catalogue.factions[faction.allies[common.first()]];
    return "Allies from " + ally.printed_name() + " take " + share_text(held, army);
}

} // namespace muster
