#include "scenarios/reader/schema/list_faults.hpp"

#include <fmt/format.h>

namespace muster {
namespace {

Problem fault_at(const Place& place, std::string message) {
    return {Problem::Kind::invalid_value, place, "", std::move(message)};
}

/// The fewest units that would mend the limit by being added: units that it counts, or others.
std::optional<int> additions_to_meet(const ListLimit& limit, int count, int size, int largest,
                                     bool counted) {
    for (int more = 1; size + more <= largest; ++more) {
        const int then = count + (counted ? more : 0);
        if (then >= limit.fewest_in(size + more) && then <= limit.most_in(size + more)) return more;
    }
    return std::nullopt;
}

std::string mend_for_excess(const Catalogue& catalogue, const ListLimit& limit, int count, int size,
                            const Line& last) {
    const int excess = count - limit.most_in(size);
    if (count - excess == limit.max)
        return fmt::format("Drop {}, such as {}", excess, last.unit.name);
    const std::optional<int> more =
        additions_to_meet(limit, count, size, catalogue.size.most, false);
    return fmt::format("Swap {} for other troops{}", excess,
                       more ? fmt::format(", or add {} of other troops", *more) : "");
}

std::string mend_for_lack(const Catalogue& catalogue, const Faction& faction,
                          const ListLimit& limit, int count, int size) {
    const auto example = std::ranges::find_if(faction.troops, [&](int troop) {
        return catalogue.is_called(catalogue.troops[troop], fold(limit.name));
    });
    std::string what = limit.name;
    if (example != faction.troops.end() && fold(catalogue.troops[*example].name) != fold(what))
        what += ", such as " + catalogue.troops[*example].name;
    const int lacking = limit.fewest_in(size) - count;
    const std::optional<int> more =
        additions_to_meet(limit, count, size, catalogue.size.most, true);
    if (more == lacking) return fmt::format("Add {} {}", lacking, what);
    return fmt::format("Swap {} of the others for {}{}", lacking, what,
                       more ? fmt::format(", or add {}", *more) : "");
}

std::optional<Problem> breach_of(const Catalogue& catalogue, const Army& army,
                                 const Faction& faction, const ListLimit& limit,
                                 const std::string& noun) {
    const std::string id = fold(limit.name);
    int count = 0;
    const Line* last = nullptr;
    for (const Line& line : army.lines) {
        if (line.count == 0 || !catalogue.is_called(line.unit, id)) continue;
        count += line.count;
        last = &line;
    }
    const bool over = count > limit.most_in(army.size);
    if (!over && count >= limit.fewest_in(army.size)) return std::nullopt;
    return fault_at(over ? last->place : army.faction_place,
                    fmt::format("{} takes {} ({}), and the list has {} among its {} {}s. {}",
                                faction.title, limit.text(), limit.place.text(), count, army.size,
                                noun,
                                over ? mend_for_excess(catalogue, limit, count, army.size, *last)
                                     : mend_for_lack(catalogue, faction, limit, count, army.size)));
}

/// Those of the faction that the army comes nearest to, unless it fits one.
std::vector<Problem> faults_in_any(const Catalogue& catalogue, const Army& army,
                                   const std::string& noun) {
    const auto distance_to = [&](const Faction& faction) {
        const auto foreign = [&](const Line& line) {
            return !has_troop(catalogue, faction, line.unit);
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

std::optional<std::string> why_barred(const Catalogue& catalogue, const Faction& faction,
                                      const UnitType& unit) {
    if (!unit.base || !has_troop(catalogue, faction, unit)) {
        const Names troops =
            transformed(faction.troops, [&](int troop) { return catalogue.troops[troop].name; });
        return fmt::format("{} is not a troop of {}. Swap it for {}",
                           unit.base ? catalogue.troops[*unit.base].name : unit.troop,
                           faction.title, listed(troops, "or"));
    }
    for (const int part : unit.additions) {
        if (std::ranges::count(faction.options, part) > 0) continue;
        const Names options = transformed(
            faction.options, [&](int option) { return catalogue.parts[option].name(); });
        return fmt::format("{} is not an option of {}, which has {}. Take it off {}",
                           catalogue.parts[part].name(), faction.title,
                           options.empty() ? "none" : listed(options),
                           catalogue.troops[*unit.base].name);
    }
    return std::nullopt;
}

std::vector<Problem> faults_in(const Catalogue& catalogue, const Army& army, const Faction& faction,
                               const std::string& noun) {
    std::vector<Problem> faults;
    for (const Line& line : army.lines) {
        if (const auto cause =
                line.count > 0 ? why_barred(catalogue, faction, line.unit) : std::nullopt)
            faults.push_back(fault_at(line.place, *cause));
    }
    for (const ListLimit& limit : faction.limits) {
        if (auto breach = breach_of(catalogue, army, faction, limit, noun))
            faults.push_back(std::move(*breach));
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
