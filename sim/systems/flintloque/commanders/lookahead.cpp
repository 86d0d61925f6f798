#include "sim/systems/common/search.hpp"
#include "sim/systems/flintloque/commanders/heuristic_policy.hpp"

namespace muster::flintloque {
namespace {

/// A rollout ends this many turns on, or with the battle if that is at most one turn later.
constexpr int horizon = 2;
/// The lead, in figures' worth, that makes a win three times as likely as a loss.
constexpr float clear_lead = 2.5F;
constexpr SearchSettings settings{
    .most_candidates = 4, .worth_window = 1, .prior_weight = 12 / clear_lead};

/// Plays both sides by the heuristic policy, after one figure has been given its plan.
class RolloutPolicy {
public:
    RolloutPolicy(const Battle& battle, const HeuristicPolicy& current,
                  const AdaptedWeights<Game>& enemy_weights, const Situation& situation,
                  const FigurePlan& plan, std::uint64_t dice_seed)
        : own_(current), figures_(own_.cache().figures()), enemy_(current.opposite(enemy_weights)),
          dice_seed_(dice_seed) {
        figures_.share();
        for (HeuristicPolicy* policy : {&own_, &enemy_}) policy->cache().use(figures_);
        own_.adopt(battle, situation, plan);
    }

    RolloutPolicy(const RolloutPolicy&) = delete; // its policies point at its figures
    RolloutPolicy& operator=(const RolloutPolicy&) = delete;

    Choice choose(const Battle& battle) {
        return (battle.decider == own_.side() ? own_ : enemy_).choose(battle);
    }

    /// The dice depend on the turn, the action and the figure, and not on what was rolled before.
    Dice& dice_for(const Battle& battle, const Choice& choice) {
        const UnitId acting =
            battle.decision == Decision::act ? battle.activation.figure : max_units;
        const std::uint64_t key = battle.turn << 16U | static_cast<int>(choice.action) << 8U |
                                  (choice.figure != nobody ? choice.figure : acting);
        return dice_ = Dice{Generator{dice_seed_ + key * golden_step * 64}};
    }

    /// From -1 for a lost battle to 1 for a won one.
    float score(const Battle& battle) {
        figures_.note_changes(battle, own_.side());
        own_.cache().refresh(battle, battle.on_table);
        const float lead = strength(battle, own_.side()) - strength(battle, enemy_.side());
        const float material = lead / (std::abs(lead) + clear_lead);
        if (!battle.is_over()) return material;
        const float result =
            battle.winner == own_.side() ? 1.0F : (battle.winner == neither_side ? 0.0F : -1.0F);
        return 0.7F * result + 0.3F * material;
    }

private:
    /// The worth of a side's figures, loaded weapons, Command Points, escapes and victory points.
    float strength(const Battle& battle, Side side) {
        const EvaluationCache& cache = own_.cache();
        const Weights& weights = cache.model().weights();
        float total =
            weights["command_point"] * static_cast<float>(battle.sides[side].command_points) +
            weights["exit"] * static_cast<float>((battle.exited & units_of(side)).size());
        total += static_cast<float>(battle.score[side]);
        for (const UnitId figure : battle.standing(side)) {
            total +=
                cache.evaluation(figure).worth + (battle.armed.has(figure) ? weights["reload"] : 0);
        }
        return total;
    }

    HeuristicPolicy own_;
    FigureEvaluations figures_;
    HeuristicPolicy enemy_;
    std::uint64_t dice_seed_;
    Dice dice_{Generator{0}};
};

class Lookahead final : public HeuristicPlayer, public PlanSelector {
public:
    using HeuristicPlayer::HeuristicPlayer;

    Deployment deploy(const Battle& battle) override {
        enemy_weights_.begin_battle(battle.seats[other(side())], pair());
        return HeuristicPlayer::deploy(battle);
    }

    Choice choose(const Battle& battle) override { return policy().choose(battle, this); }

    FigurePlan select(const Battle& battle, const Situation& situation) override {
        const int stop_at = turns_left(battle) > horizon ? battle.turn + horizon : max_turns + 1;
        const FigurePlans plans = all_plans(battle, policy().cache(), situation);
        const auto policy_for = [&](const FigurePlan& plan, std::uint64_t dice_seed) {
            return RolloutPolicy{battle, policy(), enemy_weights_, situation, plan, dice_seed};
        };
        return search<Game>(battle, stop_at, plans, settings, config().rollouts, generator(),
                            policy_for);
    }

private:
    /// It expects the enemy to be led as it would lead him.
    AdaptedWeights<Game> enemy_weights_ = config().weights_for(other(side()));
};

} // namespace

std::unique_ptr<Player> lookahead_player(const PlayerConfig& config) {
    return std::make_unique<Lookahead>(config);
}

} // namespace muster::flintloque
