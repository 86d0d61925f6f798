#pragma once

#include "sim/systems/flintloque/commanders/planner.hpp"
#include "sim/systems/flintloque/commanders/targets.hpp"
#include "sim/systems/flintloque/game.hpp"

namespace muster::flintloque {

/// Picks a figure's plan in place of the policy, which would take the one of highest worth.
class PlanSelector {
public:
    virtual ~PlanSelector() = default;
    virtual FigurePlan select(const Battle& battle, const Situation& situation) = 0;
};

/// Chooses each order for one side by its expected worth. A copy can play on from any decision.
class HeuristicPolicy {
public:
    HeuristicPolicy(Side side, const EvaluationCache& cache) : side_(side), cache_(cache) {}

    void begin_battle(const Deployment& line);
    Choice choose(const Battle& battle, PlanSelector* selector = nullptr);

    /// Makes this the figure's plan, when it is the figure that `choose` was about to plan for.
    void adopt(const Battle& battle, const Situation& situation, const FigurePlan& plan);

    /// A policy with the same weights and evaluations, for the other side.
    HeuristicPolicy opposite() const { return {other(side_), cache_}; }
    Side side() const { return side_; }
    EvaluationCache& cache() { return cache_; }

private:
    void plan(const Battle& battle, const Situation& situation, PlanSelector* selector);
    UnitId most_urgent(const Battle& battle, UnitSet figures) const;
    UnitSet disturbed_while_waiting(const Battle& battle) const;
    Choice order_to_activate(const Battle& battle, UnitId figure);
    Choice manoeuvre(const Battle& battle, PlanSelector* selector);
    BestAttack choose_shot(const Battle& battle, UnitId figure, const Stance& stance);
    Choice fire_standing(const Battle& battle);
    /// Those who may be activated, and are not wanted at a gun.
    UnitSet free_to_act(const Battle& battle);
    Choice act(const Battle& battle, PlanSelector* selector);
    Choice follow_plan(const Battle& battle);
    Choice interrupt(const Battle& battle);

    Side side_;
    EvaluationCache cache_;
    int turn_ = 0;
    UnitSet waiting_; ///< for a later sub-phase of this turn
    UnitSet holding_fire_;
    UnitSet
        waited_in_trouble_; ///< those that were already hit or in contact when they began to wait
    PerUnit<float> urgency_{}; ///< the lowest acts first
    /// Places in the deployment, which is shuffled. They settle ties, so that the list cannot.
    PerUnit<std::uint8_t> places_{};
    PerUnit<float> gap_when_waiting_{};
    UnitId planned_ = nobody;
    UnitId replanned_ = nobody; ///< after its checks
    FigurePlan plan_;
};

/// Plays by a `HeuristicPolicy`, and owns the data that the policy and its copies share.
class HeuristicPlayer : public Player {
public:
    using Player::Player;

    Deployment deploy(const Battle& battle) override;
    Choice choose(const Battle& battle) override { return policy_.choose(battle); }

protected:
    HeuristicPolicy& policy() { return policy_; }

private:
    CombatModel model_{config().setup, config().weights};
    TerrainApproximation terrain_;
    HeuristicPolicy policy_{side(), {model_, config().weights, terrain_}};
};

} // namespace muster::flintloque
