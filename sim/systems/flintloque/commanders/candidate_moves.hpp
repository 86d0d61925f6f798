#pragma once

#include "sim/systems/flintloque/commanders/goals.hpp"
#include "sim/systems/flintloque/commanders/planner.hpp"
#include "sim/systems/flintloque/commanders/trigger_values.hpp"

namespace muster::flintloque {

constexpr int melee_place = place_count - 1;

/// The eight places that a figure considers, and how it would get to each: toward the enemy, toward
/// the goal, away, into cover, and into contact.
class CandidateMoves {
public:
    CandidateMoves(const Battle& battle, const EvaluationCache& cache, const Situation& situation,
                   const MarchRates& allowances, UnitId melee_target);

    const Places& places() const { return places_; }
    /// What each place is worth for the scenario, apart from the enemy. One that the figure
    /// cannot go to is worth far less than any other.
    const Lanes& ground() const { return ground_; }
    Choice move_to(int place) const;
    March march_to(int place) const { return marches_[place]; }
    Point place_at(int lane) const { return {places_.x[lane], places_.y[lane]}; }
    static FigurePlan::Copy copy_of(int place);
    Ray to_enemy() const { return {at_, to_enemy_, situation_.gap}; }

private:
    float allowance(March march) const { return allowances_[static_cast<int>(march)]; }
    bool has_company() const {
        return gunner_ != nobody || !cache_.model().auras().is_empty() ||
               cache_.model().has_reach(situation_.figure);
    }
    bool faces_volley(Point place) const;
    bool strikes_from(int place) const;
    /// Whether it could fire at the nearest enemy from this far off, after a Double March.
    bool fires_at_the_double(float range) const;
    UnitRules<Rules> firing_rules(int slot) const;
    void count_columns(int slot);
    void head(int place, March march, Point way, float wanted);
    void head_for_places();
    void toward_enemy();
    bool to_section(int place);
    bool to_charge_range(int place);
    void toward_goal();
    void toward_friend(int place);
    void into_cover(int place, const Piece& piece);
    template <typename Floats> Floats slowed_runs();
    void walk();
    void weigh_ground();
    void weigh_presence();
    void weigh_garrison();
    void weigh_hiding();
    void weigh_company();
    void weigh_triggers();

    const Battle& battle_;
    const EvaluationCache& cache_;
    const Weights& weights_;
    const Situation& situation_;
    const MarchRates& allowances_;
    UnitId melee_target_;
    UnitId gunner_; ///< whose crew it belongs to
    Point at_;
    Point to_enemy_;
    Destination goal_;
    Lure lure_;
    std::array<March, place_count> marches_;
    Lanes way_x_{};
    Lanes way_y_{};
    Lanes wanted_{}; ///< how far it would like to go that way
    Lanes run_{};    ///< and how far it can
    Lanes bogged_{}; ///< 1 where it ends in bogging ground
    Places places_;
    Lanes ground_;
};

} // namespace muster::flintloque
