#pragma once

#include "scenarios/reader/schema/special_rules.hpp"

// Reading the keys of one special that need nothing else of the catalogue.

namespace muster {

/// The most troops, weapons, specials or tags that one key may name.
constexpr int max_mentions = 32;

/// Its amounts and re-rolls, the rules that it changes, and the modifiers that it cancels.
void read_effects(SpecialRule& rule, Fields& fields, const SpecialTerms& terms,
                  std::span<const RuleValue> game_rules);
/// To whom and when it applies.
void read_scope(SpecialRule& rule, Fields& fields, const SpecialTerms& terms);
/// Refuses a condition that has nothing to limit.
void check_scope(const SpecialRule& rule, Fields& fields, const SpecialTerms& terms);
/// Works out `of_attack` and `helps`, once all else has been read.
void classify(Special& special, const SpecialTerms& terms);

} // namespace muster
