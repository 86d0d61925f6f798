#pragma once

#include "core/dice.hpp"
#include "core/goals.hpp"
#include "core/triggers.hpp"

namespace muster {

/// For a commander who plays at random: sometimes an action, or the taking of an objective, in
/// place of the unit's attack. Nothing is drawn for a unit that has neither.
template <typename Choice, typename Battle>
std::optional<Choice> any_use_of_attack(const Battle& battle, UnitId unit, Generator& generator) {
    const auto any_of = [&](IndexSet among) { return among.nth(generator.below(among.size())); };
    if (const IndexSet near = objectives_to_take(battle, unit); near.any() && generator.one_in(2))
        return Choice::take(any_of(near));
    const SpecialSet actions = actions_of(battle, unit);
    if (actions.empty() || generator.one_in(2)) return std::nullopt;
    const int action = any_of(actions);
    const UnitSet targets = in_reach_of(battle, action, unit, nobody);
    if (targets.empty()) return std::nullopt;
    return Choice::use(action, any_of(targets));
}

} // namespace muster
