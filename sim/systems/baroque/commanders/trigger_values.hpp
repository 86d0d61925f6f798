#pragma once

#include "core/baroque/triggers.hpp"
#include "sim/systems/baroque/commanders/combat_model.hpp"
#include "sim/systems/common/trigger_worth.hpp"

namespace muster::baroque {

/// What each effect of a trigger does to a unit's worth.
class TriggerValues {
public:
    TriggerValues(const Battle& battle, const CombatModel& model)
        : battle_(battle), model_(model) {}

    float strike(UnitId by, UnitId unit, int dice) const {
        return -model_.harm_of_special(battle_, by, unit, dice, 0);
    }
    float test(UnitId by, UnitId unit, int modifier) const {
        return -model_.harm_of_special(battle_, by, unit, 0, modifier);
    }
    float shake(UnitId unit) const { return battle_.disordered.has(unit) ? 0 : -rally(unit); }
    float rally(UnitId unit) const { return model_.weights()["disorder"] * model_.worth(unit); }
    float heal(UnitId unit, int losses) const {
        return model_.worth_of_vbu(unit) * static_cast<float>(losses);
    }
    /// Of one die for a turn, which is little while no enemy is near.
    float point(UnitId unit) const {
        constexpr float near = 20;
        constexpr float share_at_rest = 0.1F;
        const bool in_action =
            battle_.bounds.within(battle_.enemies_of(unit), battle_.at(unit), near).any();
        return model_.weights()["aura"] * (in_action ? 1 : share_at_rest);
    }
    float worth(UnitId unit) const { return model_.worth_left(battle_, unit); }
    static std::span<const EffectRow> effects() { return effect_rows; }
    int turns_left() const { return battle_.mission().turns - battle_.turn; }

private:
    const Battle& battle_;
    const CombatModel& model_;
};

inline TriggerWorth<Battle, TriggerValues> trigger_worth(const Battle& battle,
                                                         const CombatModel& model) {
    return {battle, {battle, model}};
}

} // namespace muster::baroque
