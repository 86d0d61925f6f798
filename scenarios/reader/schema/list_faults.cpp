#include "scenarios/reader/schema/list_faults.hpp"

#include "scenarios/reader/schema/list_standing.hpp"

#include <fmt/format.h>

#include <map>

namespace muster {
namespace {

Problem fault_at(const Place& place, std::string message) {
    return {Problem::Kind::invalid_value, place, "", std::move(message)};
}

/// Why a faction that has the unit's troop does not allow all that was given to it.
std::optional<std::string> barred_option(const Catalogue& catalogue, const Faction& faction,
                                         const UnitType& unit) {
    const std::vector<int>& offered = catalogue.options_of(*unit.base, faction);
    const auto refusal = [&](const std::string& given) {
        const std::string& troop = catalogue.troops[*unit.base].name;
        const Names options = catalogue.names_of(offered);
        return fmt::format("{} is not an option of {}, which has {}. Take it off {}", given,
                           catalogue.troop_rules[*unit.base].options ? troop : faction.title,
                           options.empty() ? "none" : listed(options), troop);
    };
    for (const Swap& swap : unit.swaps) {
        const auto is_it = [&](int option) {
            return catalogue.swap_of(option) != nullptr && *catalogue.swap_of(option) == swap;
        };
        if (std::ranges::none_of(offered, is_it)) return refusal(swap.name);
    }
    for (const int part : unit.additions) {
        if (std::ranges::count(offered, part) == 0) return refusal(catalogue.parts[part].name());
    }
    return std::nullopt;
}

/// The first line whose allies cannot come from the same faction as those before it.
std::optional<Problem> second_ally(const Catalogue& catalogue, const Army& army,
                                   const Faction& faction) {
    IndexSet common;
    const auto title_in = [&](IndexSet allies) {
        return catalogue.factions[faction.allies[allies.first()]].title;
    };
    for (const Line& line : army.lines) {
        const IndexSet own = allies_admitting(catalogue, faction, line.unit);
        if (line.count == 0 || own.empty()) continue;
        if (common.any() && (common & own).empty()) {
            return fault_at(line.place,
                            fmt::format("{} takes allies from one faction, and the list has them "
                                        "from {} and {}. Drop those of one, such as {}",
                                        faction.title, title_in(common), title_in(own),
                                        line.unit.name));
        }
        common = common.any() ? common & own : own;
    }
    return std::nullopt;
}

void add_repeats_of_unique_troops(std::vector<Problem>& faults, const Catalogue& catalogue,
                                  const Army& army) {
    std::map<int, std::pair<int, Place>> found; // by troop: its units, and its last line
    for (const Line& line : army.lines) {
        if (line.count == 0 || !catalogue.is_unique(line.unit)) continue;
        auto& [count, place] = found[*line.unit.base];
        count += line.count;
        place = line.place;
    }
    for (const auto& [troop, units] : found) {
        if (units.first == 1) continue;
        faults.push_back(
            fault_at(units.second, fmt::format("{} is unique ({}), and the list has {}. Drop {}",
                                               catalogue.troops[troop].name,
                                               catalogue.troop_rules[troop].place.text(),
                                               units.first, units.first - 1)));
    }
}

/// Those of the faction that the army comes nearest to, unless it fits one.
std::vector<Problem> faults_in_any(const Catalogue& catalogue, const Army& army,
                                   const std::string& noun) {
    const auto distance_to = [&](const Faction& faction) {
        const auto foreign = [&](const Line& line) {
            return !has_troop(catalogue, faction, line.unit) &&
                   allies_with_troop(catalogue, faction, line.unit).empty();
        };
        const std::size_t faults = faults_in(catalogue, army, faction, noun).size();
        return std::tuple{faults > 0, std::ranges::count_if(army.lines, foreign), faults};
    };
    const Faction& nearest = *std::ranges::min_element(catalogue.factions, {}, distance_to);
    std::vector<Problem> faults = faults_in(catalogue, army, nearest, noun);
    if (faults.empty()) return faults;
    faults.insert(faults.begin(),
                  fault_at(army.place, "the catalogue requires every list to fit a faction, and "
                                       "this one fits none. The nearest is " +
                                           in_quotes(nearest.name)));
    return faults;
}

Names price_departure(const Catalogue& catalogue, const UnitType& unit) {
    const int troops_own = unit.base ? catalogue.troops[*unit.base].adjustment : 0;
    const int price = unit.points - unit.adjustment + troops_own;
    if (price == unit.points || (price == 0 && !unit.base)) return {}; // a profile has no price
    return {fmt::format("states a price of {}, where the catalogue gives {}", unit.points, price)};
}

/// A tag that the catalogue never mentions is the player's own, and counts toward nothing.
Names tag_departures(const Catalogue& catalogue, const UnitType& unit, const UnitType& troop) {
    const auto as_written = [](std::string tag) {
        std::ranges::replace(tag, '_', '-');
        return tag;
    };
    Names found;
    for (const std::string& tag : troop.labels.tags) {
        if (!is_among(tag, unit.labels.tags)) found.push_back("drops its tag " + as_written(tag));
    }
    for (const std::string& tag : unit.labels.tags) {
        if (!is_among(tag, troop.labels.tags) && !catalogue.unknown_label(tag))
            found.push_back("adds the tag " + as_written(tag));
    }
    return found;
}

Names departures_of(const Catalogue& catalogue, const UnitType& unit) {
    Names found;
    if (unit.base) {
        const UnitType& troop = catalogue.troops[*unit.base];
        found = unit.details->departures_from(*troop.details);
        std::ranges::copy(tag_departures(catalogue, unit, troop), std::back_inserter(found));
    }
    std::ranges::copy(price_departure(catalogue, unit), std::back_inserter(found));
    return found;
}

Army with_tags_restored(const Catalogue& catalogue, Army army) {
    for (Line& line : army.lines) {
        if (line.unit.base) line.unit.labels.tags = catalogue.troops[*line.unit.base].labels.tags;
    }
    return army;
}

} // namespace

bool has_troop(const Catalogue& catalogue, const Faction& faction, const UnitType& unit) {
    const auto lists_it = [&](const Faction& each) {
        return std::ranges::count(each.troops, unit.base) > 0;
    };
    return lists_it(faction) || std::ranges::none_of(catalogue.factions, lists_it);
}

IndexSet allies_with_troop(const Catalogue& catalogue, const Faction& faction,
                           const UnitType& unit) {
    IndexSet found;
    if (faction.allies.empty() || has_troop(catalogue, faction, unit)) return found;
    for (int at = 0; at < std::ssize(faction.allies); ++at)
        found.set(at,
                  std::ranges::count(catalogue.factions[faction.allies[at]].troops, unit.base) > 0);
    return found;
}

IndexSet allies_admitting(const Catalogue& catalogue, const Faction& faction,
                          const UnitType& unit) {
    IndexSet found;
    for (const int at : allies_with_troop(catalogue, faction, unit))
        found.set(at, !barred_option(catalogue, catalogue.factions[faction.allies[at]], unit));
    return found;
}

std::optional<std::string> why_barred(const Catalogue& catalogue, const Faction& faction,
                                      const UnitType& unit) {
    if (unit.base && has_troop(catalogue, faction, unit))
        return barred_option(catalogue, faction, unit);
    if (allies_admitting(catalogue, faction, unit).any()) return std::nullopt;
    if (const IndexSet allies = allies_with_troop(catalogue, faction, unit); allies.any())
        return barred_option(catalogue, catalogue.factions[faction.allies[allies.first()]], unit);
    const Names troops =
        transformed(faction.troops, [&](int troop) { return catalogue.troops[troop].name; });
    return fmt::format("{} is not a troop of {}{}. Swap it for {}",
                       unit.base ? catalogue.troops[*unit.base].name : unit.troop, faction.title,
                       faction.allies.empty() ? "" : " or its allies", listed(troops, "or"));
}

std::vector<Problem> faults_in(const Catalogue& catalogue, const Army& army, const Faction& faction,
                               const std::string& noun) {
    std::vector<Problem> faults;
    for (const Line& line : army.lines) {
        if (const auto cause =
                line.count > 0 ? why_barred(catalogue, faction, line.unit) : std::nullopt)
            faults.push_back(fault_at(line.place, *cause));
    }
    if (auto fault = second_ally(catalogue, army, faction)) faults.push_back(std::move(*fault));
    for (const LimitStanding& standing : standings_in(catalogue, army, faction)) {
        if (!standing.met) faults.push_back(breach_of(catalogue, army, faction, standing, noun));
    }
    return faults;
}

std::vector<Problem> faults_of(const Catalogue& catalogue, const Army& army,
                               const std::string& noun) {
    std::vector<Problem> faults;
    if (army.faction != nullptr) {
        faults = faults_in(catalogue, army, *army.faction, noun);
    } else if (catalogue.factions_required) {
        faults = faults_in_any(catalogue, army, noun);
    }
    add_repeats_of_unique_troops(faults, catalogue, army);
    if (army.points > army.points_limit.value_or(army.points)) {
        faults.push_back(fault_at(
            army.points_limit_place,
            fmt::format(
                "the list costs {} points, and its points_limit is {}. Save {}, or raise the limit",
                army.points, *army.points_limit, army.points - *army.points_limit)));
    }
    return faults;
}

std::vector<Problem> trial_faults(const Catalogue& catalogue, const Army& army,
                                  const std::string& noun) {
    const bool in_faction = army.faction != nullptr || catalogue.factions_required;
    if (!in_faction && !army.points_limit) return {};
    std::vector<Problem> faults;
    for (const Line& line : army.lines) {
        const UnitType& unit = line.unit;
        const Names found =
            in_faction ? departures_of(catalogue, unit) : price_departure(catalogue, unit);
        if (line.count == 0 || found.empty()) continue;
        faults.push_back(
            fault_at(line.place, (unit.base ? catalogue.troops[*unit.base].name : unit.name) + " " +
                                     joined(found, ", and ")));
    }
    if (faults.empty()) return faults;
    const std::vector<Problem> known = faults_of(catalogue, army, noun);
    for (const Problem& fault : faults_of(catalogue, with_tags_restored(catalogue, army), noun)) {
        if (std::ranges::count(known, fault) == 0)
            faults.push_back(fault_at(fault.place, "with each troop's own tags, " + fault.message));
    }
    return faults;
}

std::optional<std::string> trial_text(const Catalogue& catalogue, const Army& army,
                                      const std::string& noun) {
    const std::vector<Problem> faults = trial_faults(catalogue, army, noun);
    if (faults.empty()) return std::nullopt;
    return fmt::format("a trial, and not legal{}: {}",
                       army.faction != nullptr ? " for " + army.faction->title : "",
                       joined(transformed(faults, &Problem::message), "; "));
}

} // namespace muster
