// The specials that take modifiers out of a roll: `ignores` and `denies`.
#pragma once

#include "core/specials.hpp"

namespace muster {

/// Takes out of a roll the modifiers that the unit ignores, and those that its opponent denies it.
/// `his` is the attack as the opponent's specials see it. Returns the modifiers that are cancelled.
template <typename Battle, const auto& Rows>
[[gnu::noinline]] IndexSet cancel_among(ModifierSet<Rows>& modifiers, const Battle& battle,
                                        UnitId unit, const Circumstances& now,
                                        const Circumstances& his) {
    using Key = typename Battle::EffectKey;
    constexpr int first = Battle::Modifiers::template first_of<Rows>();
    const ModifierSet<Rows> before = modifiers;
    IndexSet cancelled;
    const auto cancel = [&](SpecialSet specials, IndexSet Special::*named) {
        for (const int place : specials) {
            for (int row = 0; row < std::ssize(Rows); ++row) {
                if (!(battle.specials()[place].*named).has(first + row)) continue;
                cancelled.add(row);
                modifiers.amounts[row] = 0;
                if (before.amounts[row] != 0) modifiers.cancellers.add(place);
            }
        }
    };
    cancel(applying(battle, unit, set_of(Key{"ignores"}), now), &Special::ignores);
    if (now.opponent != nobody)
        cancel(applying(battle, now.opponent, set_of(Key{"denies"}), his), &Special::denies);
    return cancelled;
}

/// The same, at no cost in a match-up that cancels nothing. Without `his`, the opponent's specials
/// read their conditions off the battle.
template <typename Battle, const auto& Rows>
[[gnu::always_inline]] inline IndexSet
cancel_modifiers(ModifierSet<Rows>& modifiers, const Battle& battle, UnitId unit,
                 const Circumstances& now = {}, const Circumstances* his = nullptr) {
    if (battle.specials().cancelling().empty()) [[likely]]
        return {};
    return cancel_among(modifiers, battle, unit, now.copy(),
                        his != nullptr ? *his
                                       : Circumstances{.opponent = unit,
                                                       .range = now.range,
                                                       .weapon = now.opponent_weapon,
                                                       .opponent_weapon = now.weapon});
}

/// Counts the specials that cancelled modifiers of the unit's roll, and spends a use of each.
template <typename Battle, const auto& Rows>
void use_cancellers(Battle& battle, UnitId unit, UnitId opponent,
                    const ModifierSet<Rows>& modifiers, auto& stats, SpecialSet granted = {}) {
    if (modifiers.cancellers.empty()) [[likely]]
        return;
    const SpecialSet fresh = modifiers.cancellers - modifiers.specials - granted;
    record_uses(battle, unit, fresh, stats);
    if (opponent != nobody) record_uses(battle, opponent, fresh, stats);
}

} // namespace muster
