#pragma once

#include "sim/systems/flintloque/commanders/precedents.hpp"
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
    HeuristicPolicy(Side side, const AdaptedWeights<Game>& weights, const EvaluationCache& cache)
        : side_(side), weights_(&weights), cache_(cache) {}

    void begin_battle(const Deployment& line);
    Choice choose(const Battle& battle, PlanSelector* selector = nullptr);

    /// Makes this the figure's plan, when it is the figure that `choose` was about to plan for.
    void adopt(const Battle& battle, const Situation& situation, const FigurePlan& plan);

    /// A policy with the same evaluations, for the other side.
    HeuristicPolicy opposite(const AdaptedWeights<Game>& weights) const {
        return {other(side_), weights, cache_};
    }
    /// How many times it has scored a figure's places in this battle.
    int plans_scored() const { return plans_scored_; }
    Side side() const { return side_; }
    EvaluationCache& cache() { return cache_; }

private:
    void begin_turn(const Battle& battle);
    bool keeps_aiming(const Battle& battle, const Situation& situation) const;
    void plan(const Battle& battle, Situation situation, PlanSelector* selector);
    UnitId most_urgent(const Battle& battle, UnitSet figures) const;
    UnitSet disturbed_while_waiting(const Battle& battle) const;
    Choice order_to_activate(const Battle& battle, UnitId figure);
    Choice manoeuvre(const Battle& battle, PlanSelector* selector);
    bool stalls(const Battle& battle, UnitId figure) const;
    BestAttack choose_shot(const Battle& battle, UnitId figure, const Stance& stance);
    Choice fire_standing(const Battle& battle);
    /// Those who may be activated, and are not wanted at a gun.
    UnitSet free_to_act(const Battle& battle);
    Choice act(const Battle& battle, PlanSelector* selector);
    Choice follow_plan(const Battle& battle);
    Choice interrupt(const Battle& battle);

    Side side_;
    const AdaptedWeights<Game>* weights_;
    EvaluationCache cache_;
    int turn_ = 0;
    int plans_scored_ = 0;
    UnitSet aiming_; ///< those whose last scored plan was to stand with a shot in hand
    PerUnit<float> gap_when_aiming_{};
    PerUnit<float> gaps_{}; ///< to the nearest enemy, when the turn began
    float mean_gap_ = 0;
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
    Precedents precedents_;
};

/// Plays by a `HeuristicPolicy`, and owns the data that the policy and its copies share.
class HeuristicPlayer : public Player {
public:
    explicit HeuristicPlayer(const PlayerConfig& config);

    Deployment deploy(const Battle& battle) override;
    Choice choose(const Battle& battle) override { return policy_.choose(battle); }
    int effort() const override { return policy_.plans_scored(); }

protected:
    HeuristicPolicy& policy() { return policy_; }

private:
    /// What depends on neither the side nor the trained weights, so that twins share it.
    struct Knowledge {
        Knowledge(const Setup& setup, const Weights& weights) : model(setup, weights) {}

        CombatModel model;
        TerrainApproximation terrain;
        FigureEvaluations figures{model};
    };

    std::shared_ptr<Knowledge> knowledge_;
    HeuristicPolicy policy_;
};

} // namespace muster::flintloque
