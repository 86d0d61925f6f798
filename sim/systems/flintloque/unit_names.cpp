#include "sim/systems/flintloque/unit_names.hpp"

namespace muster::flintloque {

Modifiers with_skill_split(const Modifiers& modifiers, const Unit& unit, Summed stat) {
    const bool has_skill = std::ranges::count(modifiers.terms(), "skill",
                                              [](const auto& term) { return term.first; }) > 0;
    if (!has_skill && !modifiers.cancellers().empty()) return modifiers; // it may be cancelled
    Modifiers split = modifiers.emptied();
    for (const auto& [name, amount] : modifiers.terms()) {
        if (name == "column") split.add(name, amount);
    }
    for (const auto& [name, part] : {std::pair{"race", unit.race},
                                     {"experience", unit.experience},
                                     {"type", unit.type},
                                     {"elite", unit.elite}}) {
        if (part != nullptr) split.add(name, part->stats.whole(stat));
    }
    split.add("profile", unit.adjustment.whole(stat));

    for (const auto& [name, amount] : modifiers.terms()) {
        if (name != "column" && name != "skill") split.add(name, amount);
    }
    return split;
}

Modifiers named(const SteadyChecked& check, const SpecialTable& specials) {
    SteadyModifiers plain = check.modifiers;
    plain["Impact"] += specials.total(check.impact_specials, Effect{"impact"});
    Modifiers modifiers = named<AllModifiers>(plain, specials);
    for (const int place : check.impact_specials)
        modifiers.add(std::string(specials[place].name), -specials[place].amount(Effect{"impact"}));
    return modifiers;
}

const WeaponPart& fired_weapon(const Unit& unit, int weapon) {
    const auto is_it = [&](const WeaponPart* arm) {
        return !arm->weapon.columns.empty() && weapon-- == 0;
    };
    return **std::ranges::find_if(unit.weapons, is_it);
}

} // namespace muster::flintloque
