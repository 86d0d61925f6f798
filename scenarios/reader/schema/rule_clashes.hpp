#pragma once

#include "scenarios/reader/schema/special_rules.hpp"

// Two specials clash if they could give one rule two values for one unit at once.

namespace muster {

/// The first clash among one unit's specials, which are places in the catalogue. It is worded to
/// follow the unit's name.
std::optional<std::string> clash_in_unit(const SpecialRules& rules,
                                         const std::vector<int>& specials,
                                         const std::vector<WeaponSpecial>& of_weapons = {});

struct AuraClash {
    int aura; ///< the place of the special that reaches other units
    std::string message;
};

/// The first clash of an aura with any of the specials of its list.
std::optional<AuraClash> clash_in_list(const SpecialRules& rules, const std::vector<int>& specials);

} // namespace muster
