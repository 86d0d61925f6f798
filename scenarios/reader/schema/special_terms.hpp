#pragma once

#include "scenarios/reader/schema/key_table.hpp"

#include <algorithm>

namespace muster {

/// How files and sentences speak of one of a rule system's effects.
struct EffectTerms {
    enum class Kind : std::uint8_t {
        amount,
        reroll, ///< `key` is a value of `reroll`
        heal,
        rules_only, ///< it has no key
    };

    Kind kind = Kind::amount;
    std::string key;
    std::string wording; ///< what follows the amount, or the whole phrase of a re-roll
    Limits limits{};
    bool in_attack = true; ///< there is an opponent and a range
    Conditions never;      ///< those that cannot hold when it is used
    Conditions always;
    Names rule_keys; ///< those that may change for one unit, and are counted under it
    std::vector<Conditions> exclusive; ///< sets that never hold together when it is used
};

struct ConditionTerms {
    std::string key;
    std::string wording; ///< "after moving"
};

/// What a rule system brings to the reading of specials.
struct SpecialTerms {
    std::string unit;                       ///< "figure"
    std::string length;                     ///< "cm"
    std::string leader;                     ///< "leader"
    std::vector<EffectTerms> effects;       ///< in the order of its `Effect`
    std::vector<ConditionTerms> conditions; ///< in the order of its `Condition`
    int leader_condition = 0;
    Effects of_attack; ///< those that a weapon's special has only in attacks with that weapon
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
