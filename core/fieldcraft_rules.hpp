// Who flies, infiltrates or hides at a moment of a battle.
#pragma once

#include "core/specials.hpp"

#include <functional>

namespace muster {

/// The unit's fieldcraft, from its profile and the specials that apply to it now.
template <typename Battle>
[[gnu::noinline]] Fieldcraft fieldcraft_of(const Battle& battle, UnitId unit) {
    Fieldcraft all = battle.profile(unit).fieldcraft;
    for (const int place : applying(battle, unit, set_of(typename Battle::EffectKey{"fieldcraft"})))
        all |= battle.specials()[place].fieldcraft;
    return all;
}

template <typename Battle>
[[gnu::always_inline]] inline bool flies(const Battle& battle, UnitId unit) {
    if (!battle.crafty.has(unit)) [[likely]]
        return false;
    return fieldcraft_of(battle, unit).flies;
}

/// The longest range at which the unit can be shot at.
template <typename Battle> float exposure_of(const Battle& battle, UnitId unit) {
    if (!battle.unrevealed.has(unit)) [[likely]]
        return far_away;
    return fieldcraft_of(battle, unit).hidden;
}

/// How far outside its zone the unit may deploy. Before the battle, only its own specials count.
template <typename Battle> float infiltration_of(const Battle& battle, UnitId unit) {
    if (!battle.crafty.has(unit)) return 0;
    Fieldcraft all = battle.profile(unit).fieldcraft;
    for (const int place : battle.specials().borne_by(unit))
        all |= battle.specials()[place].fieldcraft;
    return all.infiltrates;
}

/// Counts the unit's specials that give it a kind of fieldcraft, which it has just used.
template <typename Battle>
[[gnu::noinline]] void use_fieldcraft(Battle& battle, UnitId unit, auto kind, auto& stats) {
    for (const int place :
         applying(battle, unit, set_of(typename Battle::EffectKey{"fieldcraft"}))) {
        if (static_cast<bool>(std::invoke(kind, battle.specials()[place].fieldcraft)))
            record_uses(battle, unit, SpecialSet::only(place), stats);
    }
}

/// The unit has attacked, so it hides no longer.
template <typename Battle> void reveal(Battle& battle, UnitId unit, auto& stats) {
    if (!battle.unrevealed.has(unit)) [[likely]]
        return;

    use_fieldcraft(battle, unit, &Fieldcraft::hides, stats);
    battle.unrevealed.remove(unit);
}

} // namespace muster
