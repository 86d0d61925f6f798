// The specials that heal at the end of each turn.
#pragma once

#include "core/specials.hpp"

namespace muster {

/// A special has restored some of a unit's wounds or losses.
struct Healed {
    UnitId unit;
    UnitId by;
    int special;
    int amount;
};

/// The worst hurt of `among` that the bearer's special reaches, and the nearest of those.
template <typename Battle>
UnitId patient_of(const Battle& battle, int place, UnitId bearer, UnitSet among) {
    const Special& special = battle.specials()[place];
    UnitId patient = nobody;
    std::pair<int, float> worst{0, 0};
    for (const UnitId unit : special.aura > 0 ? among : among & UnitSet::only(bearer)) {
        const float gap =
            unit == bearer ? 0 : std::max(gap_to_bearer(battle, bearer, unit, {}), 0.0F);
        const std::pair hurt{battle.hurt(unit), -gap};
        if (hurt <= worst || hurt.first == 0 || gap > special.aura + tolerance) continue;
        if (!qualifies(battle, unit, special, {})) continue;
        if (special.may_be_overruled() && is_overruled(battle, place, unit, {})) continue;
        worst = hurt;
        patient = unit;
    }
    return patient;
}

/// At the end of a turn each bearer heals one unit, and one special heals no unit twice.
template <typename Battle> void heal_units(Battle& battle, int effect, const auto& referee) {
    const SpecialTable& table = battle.specials();
    for (const int place : table.with(set_of(effect))) {
        UnitSet untreated =
            battle.standing(table[place].on_enemies ? other(side_of(place)) : side_of(place));
        for (const UnitId bearer : able_bearers(battle, place)) {
            const UnitId patient = patient_of(battle, place, bearer, untreated);
            if (patient == nobody) continue;
            untreated.remove(patient);
            const int amount = std::min(table[place].amount(effect), battle.hurt(patient));
            battle.restore(patient, amount);
            record_use(battle, place, bearer, referee.stats);
            referee.tell(battle, Healed{patient, bearer, place, amount});
        }
    }
}

} // namespace muster
