// How a list's line departs from its troop, other than by adding to it or by a swap.

#include "scenarios/reader/schema/fieldcraft_keys.hpp"
#include "scenarios/reader/schema/flintloque/unit.hpp"

#include <fmt/core.h>

#include <cmath>

namespace muster::flintloque {
namespace {

/// A race, an experience level, a type or a mount may give way to one that the faction offers.
Names dropped_from(const Unit& troop, const Unit& unit) {
    std::vector<const Part*> kept{unit.weapons.begin(), unit.weapons.end()};
    Names dropped;
    for (const WeaponPart* arm : troop.weapons) {
        if (const auto found = std::ranges::find(kept, arm); found != kept.end()) {
            kept.erase(found);
        } else {
            dropped.push_back(arm->printed_name());
        }
    }
    const auto compare = [&](const Part* had, const Part* has) {
        if (had != nullptr && has == nullptr) dropped.push_back(had->printed_name());
    };
    compare(troop.experience, unit.experience);
    compare(troop.type, unit.type);
    compare(troop.elite, unit.elite);
    compare(troop.mount, unit.mount);
    const std::vector<int> own = unit.own_specials();
    for (const int place : troop.grants.specials) {
        const SpecialRule& rule = unit.catalogue->specials[place];
        if (std::ranges::count(own, place) == 0)
            dropped.push_back(name_in_print(rule.name, rule.labels));
    }
    return dropped;
}

} // namespace

Names Unit::departures_from(const UnitDetails& details) const {
    const Unit start = after_swaps(dynamic_cast<const Unit&>(details), *this);
    Names found;
    if (const Names dropped = dropped_from(start, *this); !dropped.empty())
        found.push_back("drops its " + listed(dropped));

    Unit unstated = *this;
    unstated.adjustment = start.adjustment;
    unstated.grants.base = start.grants.base;
    unstated.grants.mounted = start.grants.mounted;
    unstated.grants.fieldcraft = start.grants.fieldcraft;
    const auto compare = [&](const std::string& key, float value, float listed_value) {
        if (std::abs(value - listed_value) > tolerance)
            found.push_back(
                restated(key, fmt::format("{:g}", value), fmt::format("{:g}", listed_value)));
    };
    const Stats stated = stats();
    const Stats given = unstated.stats();
    for (int index = 0; index < summed_count; ++index) {
        const auto stat = static_cast<Summed>(index);
        if (stat != Summed::points) compare(stat_key(stat), stated[stat], given[stat]);
    }
    const Profile own = profile();
    const Profile plain = unstated.profile();
    if (std::max(own.body.base, own.mount.base) != std::max(plain.body.base, plain.mount.base))
        found.emplace_back("changes its base");
    if (own.always_mounted != plain.always_mounted)
        found.emplace_back(own.always_mounted ? "counts as mounted"
                                              : "no longer counts as mounted");
    add_departures(fieldcraft(), unstated.fieldcraft(), found);
    return found;
}

} // namespace muster::flintloque
