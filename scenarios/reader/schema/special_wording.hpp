#pragma once

#include "scenarios/reader/schema/army.hpp"
#include "scenarios/reader/schema/special_rules.hpp"

// What is said about a special: what it does, and why it may never apply.

namespace muster {

/// Made from its keys: "+1 Melee when outnumbering."
std::string wording_of(const SpecialRules& rules, int place);

/// The lines of a profile for a unit's specials, in the designer's words where there are any.
void explain_specials(const SpecialRules& rules, const UnitSpecials& specials,
                      std::vector<Stat>& lines, const std::vector<WeaponSpecial>& of_weapons = {});

/// "can never apply, because ...", if that is so of the special or of one of its effects. `bearer`
/// has what is known of the unit that has it.
std::optional<std::string> why_idle(const SpecialRule& rule, const SpecialTerms& terms,
                                    const UnitFacts& bearer = {});

} // namespace muster
