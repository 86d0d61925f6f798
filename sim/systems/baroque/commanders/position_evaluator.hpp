#pragma once

#include "core/baroque/victory.hpp"
#include "sim/systems/baroque/commanders/combat_model.hpp"
#include "sim/systems/baroque/commanders/points.hpp"
#include "sim/systems/baroque/commanders/troops.hpp"
#include "sim/systems/common/errands.hpp"

namespace muster::baroque {

/// Up to eight ways in which a unit might end its move, one in each lane.
struct Positions {
    void add(const Base& base, Stance stance, bool has_advanced) {
        x[count] = base.centre.x;
        y[count] = base.centre.y;
        east[count] = base.facing.x;
        north[count] = base.facing.y;
        stances[count] = stance;
        if (stance.disordered) disordered.add(count);
        if (has_advanced) advanced.add(count);
        ++count;
    }
    void clear() {
        count = 0;
        disordered = advanced = {};
    }
    Point centre(int lane) const { return {x[lane], y[lane]}; }
    /// The lanes in use in which a mask holds.
    IndexSet where(const auto& mask) const { return IndexSet{mask.bits() & ((1U << count) - 1)}; }

    int count = 0;
    IndexSet disordered;
    IndexSet advanced;
    simd::Lanes x{};
    simd::Lanes y{};
    simd::Lanes east{}; ///< with `north`, the way that it faces
    simd::Lanes north{};
    std::array<Stance, simd::lane_count> stances{};
};

/// What the state of the battle and its goals ask of one unit.
struct Orders {
    bool ahead = false;  ///< its army has more victory points, or else has lost less
    bool behind = false; ///< on victory points
    bool waits = false;  ///< it wins on time, and has nothing to fetch, guard or deny
    const Errands<Battle>* errands = nullptr; ///< if the scenario has goals or objectives
};

/// Scores the positions in which one unit might end its move.
class PositionEvaluator {
public:
    PositionEvaluator(const Battle& battle, const CombatModel& model, const Troops& troops,
                      const Weights& weights, UnitId unit, const Orders& orders);

    /// The point that the unit is moving toward.
    Point goal() const { return goal_; }
    /// Whether that is a place to stop at, and not an enemy.
    bool seeks_place() const { return seeks_place_; }
    /// How far to the side of its line of march the goal may lie.
    float slack() const { return slack_; }
    /// How far the unit must go to reach the next band of its fire at its opponent.
    float to_next_band() const;
    /// Whether any enemy is near enough to be weighed.
    bool is_near_enemy() const { return !near_enemies_.empty(); }
    /// Whether an enemy is near enough for a charge soon.
    bool is_in_action() const { return in_action_; }
    /// Whether it stands within reach of an enemy's fire or charge.
    bool is_exposed() const { return exposed_; }
    /// Whether a charge at an advantage threatens it where it stands.
    bool is_threatened() const;

    /// The worth of ending its move in each position.
    simd::Lanes worths_of(const Positions& positions) const;
    /// The part of a position's worth which leaves out shots and charges.
    float worth_of_progress(const Base& base) const;

private:
    static constexpr int most_near = 3;
    struct NearEnemy {
        UnitId id;
        bool close; ///< near enough for a charge soon
    };

    void survey_enemies(const Troops& troops);
    void choose_goal();
    [[gnu::noinline]] void follow_errand(const Errands<Battle>& errands);
    /// Of its auras and its triggers, at a place.
    float worth_of_specials(Point centre) const;
    bool minds_specials() const { return !model_.auras().is_empty() || model_.has_reach(unit_); }

    // What a charge is worth to the charger: the enemy's at the unit, and the unit's at him.
    [[gnu::noinline]] float threat_of(UnitId enemy, bool flank, bool advanced = false) const;
    [[gnu::noinline]] float menace_to(UnitId enemy, bool flank) const;
    // These work on one lane at a time.
    [[gnu::noinline]] simd::Lanes worths_of_specials(const Positions& at) const;
    [[gnu::noinline]] simd::Lanes harms_of_fire(UnitId enemy, const Positions& at, IndexSet lanes,
                                                const simd::Lanes& ranges) const;
    [[gnu::noinline]] void add_own_fire(const Positions& at, IndexSet lanes,
                                        const simd::Lanes& targets, const simd::Lanes& ranges,
                                        simd::Lanes& worths) const;

    template <typename P> auto progress(const BasicBase<P>& base) const;
    template <typename Floats>
    Floats danger_from(NearEnemy near, const Bases<Floats>& enemy, const Bases<Floats>& base,
                       const Positions& at) const;
    template <typename Floats> void score(const Positions& at, simd::Lanes& worths) const;

    const Battle& battle_;
    const CombatModel& model_;
    const Weights& weights_;
    UnitId unit_;
    const Profile& profile_;
    bool can_fire_;
    bool prefers_to_shoot_;
    bool relies_on_fire_;
    bool seeks_place_ = false;
    float hope_; ///< how much next turn's charge and shot count
    FixedVector<NearEnemy, most_near> near_enemies_;
    UnitId opponent_ = nobody;
    Point goal_{};
    float slack_ = 0;
    float standoff_ = 0;         ///< how near the goal it wants to be
    float progress_worth_ = 0;   ///< the worth of 1 U of progress
    float withdrawal_worth_ = 0; ///< the worth of 1 U away from the goal, apart from that
    Circle post_{};              ///< where its errand wants it
    float post_cost_ = 0;        ///< of each U from there
    Point forward_{};
    float line_cost_ = 0;
    float line_ = far_away; ///< how far along `forward_` it may be without outrunning the foot
    bool in_action_ = false;
    bool exposed_ = false;
};

} // namespace muster::baroque
