#include "scenarios/reader/schema/flintloque/two_prices.hpp"

#include <fmt/core.h>

namespace muster::flintloque {
namespace {

/// Whether the troop's stated price lies over a point and over 5% from the sum of its parts, and it
/// states no other value that could explain that.
bool states_another_price(const Unit& troop) {
    Stats others = troop.adjustment;
    const float difference = std::abs(std::exchange(others[Summed::points], 0));
    return difference > std::max(1.0F, troop.stats()[Summed::points] / 20) &&
           others.values == Stats{}.values;
}

std::string warning_for(const Unit& unit, const Named<Unit>& troops) {
    const int points = unit.stats().whole(Summed::points);
    return fmt::format("one figure has two prices: {} costs {}, and the same figure from parts {}, "
                       "because {} states its own price",
                       troop_text(unit, troops), points,
                       points - unit.adjustment.whole(Summed::points), unit.troop);
}

} // namespace

std::optional<std::string> two_prices_of_line(const Unit& unit, const Named<Unit>& troops,
                                              const Names& option_items) {
    const Unit* base = unit.troop.empty() ? nullptr : troops.find(unit.troop);
    if (base == nullptr || !states_another_price(*base) ||
        unit.adjustment.values != base->adjustment.values)
        return std::nullopt;
    const auto is_offered = [&](const Part* part) {
        return part == unit.reputation || std::ranges::count(option_items, part->item) > 0;
    };
    if (std::ranges::all_of(additions_to(after_swaps(*base, unit), unit).parts, is_offered) ||
        !troop_text(unit, troops).starts_with(unit.troop + "+"))
        return std::nullopt;
    return warning_for(unit, troops);
}

std::optional<std::string> two_prices_of_troop(const Unit& troop, const Named<Unit>& troops) {
    if (troop.adjustment.values != Stats{}.values) return std::nullopt;
    for (const Unit& other : troops.all()) {
        if (other.race != troop.race || other.adjustment[Summed::points] == 0 ||
            other.grants.fieldcraft != troop.grants.fieldcraft)
            continue;
        const Additions added = additions_to(other, troop);
        if (added.parts.size() + added.specials.size() > 1 || !states_another_price(other) ||
            !additions_to(troop, other).specials.empty())
            continue;
        Unit remade = troop;
        remade.troop = other.troop;
        remade.adjustment = other.adjustment;
        if (split(troop_text(remade, troops), '+').front() == other.troop)
            return warning_for(remade, troops) + fmt::format(". That figure is {}", troop.troop);
    }
    return std::nullopt;
}

} // namespace muster::flintloque
