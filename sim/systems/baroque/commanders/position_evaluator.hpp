#pragma once

#include "sim/systems/baroque/commanders/combat_model.hpp"

namespace muster::baroque {

/// Scores the positions in which one unit might end its move.
class PositionEvaluator {
public:
    PositionEvaluator(const Battle& battle, const CombatModel& model, const Weights& weights,
                      UnitId unit);

    /// The point that the unit is moving toward.
    Point goal() const { return goal_; }
    /// How far to the side of its line of march the goal may lie.
    float slack() const { return slack_; }
    /// How far the unit must go to reach the next band of its fire at its opponent.
    float to_next_band() const;
    /// Whether any enemy is near enough to be weighed.
    bool is_near_enemy() const { return !near_enemies_.empty(); }
    /// Whether an enemy is near enough for a charge soon.
    bool is_in_action() const { return in_action_; }
    /// Whether a charge at an advantage threatens it where it stands.
    bool is_threatened() const { return threatened_; }

    /// The worth of ending its move here.
    float worth_of(const Base& base, Stance stance, bool advanced = false) const;
    /// The part of that worth which leaves out shots and charges.
    float worth_of_progress(const Base& base) const;

private:
    struct ChargeReach {
        float move;
        float bonus; ///< the most that the die adds
    };

    /// A near enemy, and what charges between the two are worth to the charger.
    struct NearEnemy {
        UnitId id;
        float reach;                 ///< of his fire
        std::array<float, 2> menace; ///< of the unit's charge, to his front and his flank
        std::array<float, 2> threat; ///< of his charge, to the unit's front and flank
        float threat_if_advancing;   ///< the same to its front, if it has just advanced
        ChargeReach own_charge;
        ChargeReach his_charge;
    };

    NearEnemy evaluate_enemy(UnitId enemy, bool close) const;
    UnitId choose_opponent() const;
    void choose_goal();
    static float chance_of_charge(ChargeReach reach, const Base& from, Point seen);
    float danger_from(const NearEnemy& near, const Base& base, Bearing bearing) const;

    const Battle& battle_;
    const CombatModel& model_;
    const Weights& weights_;
    UnitId unit_;
    const Profile& profile_;
    bool prefers_to_shoot_;
    bool relies_on_fire_;
    FixedVector<NearEnemy, 3> near_enemies_;
    UnitId opponent_ = nobody;
    Point goal_{};
    float slack_ = 0;
    float standoff_ = 0;         ///< how near the goal it wants to be
    float progress_worth_ = 0;   ///< the worth of 1 U of progress
    float withdrawal_worth_ = 0; ///< the worth of 1 U away from the goal, apart from that
    Point forward_{};
    float line_cost_ = 0;
    float line_ = far_away; ///< how far along `forward_` it may be without outrunning the foot
    bool in_action_ = false;
    bool threatened_ = false;
};

} // namespace muster::baroque
