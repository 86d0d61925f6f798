#pragma once

#include "scenarios/reader/schema/key_table.hpp"

#include <algorithm>

namespace muster {

/// What a rule system brings to the reading of specials.
struct SpecialTerms {
    std::string unit;   ///< "figure"
    std::string length; ///< "cm"
    std::string leader; ///< "leader"
    std::span<const RuleRow> rules;
    std::span<const EffectRow> effects;
    std::span<const ConditionRow> conditions;
    int leader_condition = 0;

    /// Those that a weapon's special has only in attacks with that weapon.
    Effects of_attack() const {
        return effects_in(effects, &Occasion::own_shot) | effects_in(effects, &Occasion::own_melee);
    }
};

/// A special that a unit has only from weapons, and that bears on its attacks with those alone.
struct WeaponSpecial {
    int special = 0;      ///< its place in the catalogue
    Names weapons;        ///< as printed
    IndexSet slots;       ///< of those weapons, as the rule system numbers them
    Effects idle;         ///< those that no attack with these weapons has a use for
    std::string why_idle; ///< "does not fire"
};

/// Null if the special at that place is not among them.
inline const WeaponSpecial* find_weapon_special(const std::vector<WeaponSpecial>& all,
                                                int special) {
    const auto found = std::ranges::find(all, special, &WeaponSpecial::special);
    return found == all.end() ? nullptr : &*found;
}

/// What one kind of unit rules out.
struct UnitFacts {
    Effects useless;
    Conditions never;
    Conditions always;
};

} // namespace muster
