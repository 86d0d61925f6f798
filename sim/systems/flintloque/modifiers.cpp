#include "sim/systems/flintloque/modifiers.hpp"

namespace muster::flintloque {
namespace {

void add_skill(Modifiers& modifiers, const Unit& unit, Summed stat, int skill) {
    const std::array<std::pair<const char*, const Trait*>, 4> traits{
        {{"race", unit.race},
         {"experience", unit.experience},
         {"type", unit.type},
         {"elite", unit.elite}}};
    for (const auto& [name, trait] : traits) {
        if (trait != nullptr) modifiers.add(name, trait->stats.whole(stat));
    }
    modifiers.add("profile", unit.adjustment.whole(stat));
    modifiers.add("faded", skill - unit.stats().whole(stat));
}

} // namespace

Modifiers named(const Shot& shot, const Unit& firer) {
    const ShotModifiers& own = shot.modifiers;
    constexpr std::array covers{"cover", "obscured", "light_cover", "heavy_cover"};
    Modifiers modifiers{{"column", own.column}};
    add_skill(modifiers, firer, Summed::accuracy, own.skill);
    modifiers.add("aimed", own.aimed);
    modifiers.add(covers.at(static_cast<std::size_t>(shot.concealment)), own.cover);
    modifiers.add("heavily_wounded", own.heavily_wounded);
    modifiers.add("direct_orders", own.direct_orders);
    modifiers.add("hits_contest", own.hits_contest);
    return modifiers;
}

Modifiers named(const MeleeModifiers& own, const Unit& fighter) {
    Modifiers modifiers{};
    add_skill(modifiers, fighter, Summed::melee, own.skill);
    const Modifiers situation{{"weapon", own.weapon},
                              {"mounted", own.mounted},
                              {"initiating", own.initiating},
                              {"charge", own.charge},
                              {"aggressive", own.aggressive},
                              {"direct_orders", own.direct_orders},
                              {"wounds", own.wounds},
                              {"heavily_wounded", own.heavily_wounded},
                              {"hits", own.hits},
                              {"outnumbered", own.outnumbered},
                              {"shaken", own.shaken},
                              {"obstacle", own.obstacle}};
    for (const auto& [name, amount] : situation.terms()) modifiers.add(name, amount);
    return modifiers;
}

const std::string& weapon_name(const Unit& unit, int weapon) {
    const auto is_it = [&](const Arm* arm) {
        return !arm->weapon.columns.empty() && weapon-- == 0;
    };
    return (*std::ranges::find_if(unit.weapons, is_it))->name;
}

} // namespace muster::flintloque
