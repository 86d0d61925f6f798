#pragma once

#include "core/baroque/firing.hpp"
#include "core/baroque/melee.hpp"
#include "sim/systems/baroque/commanders/weights.hpp"

namespace muster::baroque {

/// What a number of dice can be expected to do to a unit.
struct ExpectedLosses {
    float hit = 0;    ///< the chance of a test
    float failed = 0; ///< the chance of a failed one
    float routed = 0;
    float losses = 0;
};

/// The expected worth of shots and melees. It never looks at points, so prices cannot steer play.
class CombatModel {
public:
    CombatModel(const Setup& setup, const Weights& weights);

    const Weights& weights() const { return weights_; }
    /// Of the unit at full strength.
    float worth(UnitId unit) const { return worth_[unit]; }
    float worth_left(const Battle& battle, UnitId unit) const {
        return worth_[unit] * weights_.rout +
               per_vbu_[unit] * static_cast<float>(battle.units[unit].strength);
    }

    /// The worth that so many dice take from the unit.
    float harm(const Battle& battle, int dice, UnitId unit, Posture posture) const {
        if (dice <= 0) return 0;
        const int vbu = std::min(battle.vbu(unit), most_vbu);
        const ExpectedLosses& odds = prospects_[std::min(dice, most_dice)][vbu][posture.disordered];
        if (posture.flanked) return odds.failed * worth_left(battle, unit);
        const float routed = battle.has_rear_base(unit) ? 0 : odds.routed;
        const float disorder = posture.disordered ? 0 : odds.hit * weights_.disorder;
        return odds.losses * per_vbu_[unit] + (routed * weights_.rout + disorder) * worth_[unit];
    }

    float shot(const Battle& battle, UnitId unit, Stance stance, UnitId target,
               bool target_disordered, float range) const {
        return harm(battle, fire_dice(battle, unit, stance, target, range).total(), target,
                    {.disordered = target_disordered});
    }

    /// What a charge that arrives is worth to the charger's side.
    float charge(const Battle& battle, UnitId charger, bool disordered, UnitId target,
                 Posture defence) const;

private:
    static constexpr int most_dice = 16;
    static constexpr int most_vbu = 10;

    const Weights& weights_;
    PerUnit<float> worth_{};
    PerUnit<float> per_vbu_{};
    /// By dice, VBU and disorder.
    std::array<std::array<std::array<ExpectedLosses, 2>, most_vbu + 1>, most_dice + 1> prospects_{};
};

} // namespace muster::baroque
