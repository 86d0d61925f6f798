#include "sim/systems/flintloque/commanders/lookahead.hpp"

#include "core/flintloque/turn.hpp"
#include "core/flintloque/victory.hpp"
#include "sim/systems/common/halving.hpp"
#include "sim/systems/flintloque/commanders/heuristic_policy.hpp"

namespace muster::flintloque {
namespace {

constexpr int most_candidates = 4;
/// A rollout ends this many turns on, unless the battle does so within one more.
constexpr int horizon = 2;
/// In figures' worth: the lead that makes a win three times as likely as a loss.
constexpr float telling_lead = 2.5F;
/// The rollouts that the weigher's own opinion counts for.
constexpr float trust_in_weights = 12;

/// From -1 to 1 as the lead grows.
float squashed(float lead) { return lead / (std::abs(lead) + telling_lead); }

/// A side's standing in figures' worth: what it has left, loaded, and in time for the objective.
float strength(const Battle& battle, const EvaluationCache& cache, Side side) {
    const Weights& weights = cache.weights();
    float total = weights.command_point * static_cast<float>(battle.sides[side].command_points) +
                  weights.exit * static_cast<float>((battle.exited & units_of(side)).size());
    for (const UnitId figure : battle.standing(side)) {
        total += cache.evaluation(figure).worth + (battle.armed.has(figure) ? weights.reload : 0);
    }
    return total;
}

/// How the battle stands for the side, from -1 to 1.
float judge(const Battle& battle, EvaluationCache& cache, Side side) {
    cache.refresh(battle, battle.on_table);
    const float material =
        squashed(strength(battle, cache, side) - strength(battle, cache, other(side)));
    if (!battle.is_over()) return material;
    const float result =
        battle.winner == side ? 1.0F : (battle.winner == neither_side ? 0.0F : -1.0F);
    return 0.7F * result + 0.3F * material;
}

/// Dice that follow the figure, so that plans are compared under much the same luck.
std::uint64_t luck_of(const Battle& battle, const Choice& choice) {
    const UnitId figure = choice.figure != nobody ? choice.figure : battle.activation.figure;
    const bool personal = choice.figure != nobody || battle.decision == Decision::act;
    std::uint64_t key =
        static_cast<std::uint64_t>(battle.turn) << 8U | static_cast<unsigned>(choice.action);
    return key << 8U | static_cast<unsigned>(personal ? figure : max_units);
}

class Lookahead final : public HeuristicPlayer, public PlanSelector {
public:
    Lookahead(const Setup& setup, Side side, const Weights& weights, int rollouts)
        : HeuristicPlayer(setup, side, weights), rollouts_(rollouts) {}

    Deployment deploy(const Battle& battle, Generator generator) override {
        generator_ = Generator{generator.next()};
        return HeuristicPlayer::deploy(battle, generator);
    }

    Choice choose(const Battle& battle) override { return policy().choose(battle, this); }

    ActivationPlan select(const Battle& battle, const HeuristicPolicy& current,
                          const Situation& situation) override {
        const ActivationPlans plans = all_plans(battle, policy().cache(), situation);
        const float best = std::ranges::max(plans, {}, &ActivationPlan::worth).worth;
        FixedVector<Trial, place_count + 2> trials;
        for (int at = 0; at < plans.size(); ++at) {
            if (plans[at].worth < best - 1) continue;
            trials.push_back({at, trust_in_weights * plans[at].worth / telling_lead});
        }
        const auto play = [&](int at, std::uint64_t luck) {
            return rollout(battle, current, situation, plans[at], luck);
        };
        return plans[best_by_halving(trials, most_candidates, rollouts_, generator_, play)];
    }

private:
    float rollout(const Battle& from, const HeuristicPolicy& current, const Situation& situation,
                  const ActivationPlan& plan, std::uint64_t luck) {
        Battle battle = from;
        HeuristicPolicy own = current;
        HeuristicPolicy enemy = current.opposite();
        own.adopt(battle, situation, plan);
        const int stop_at = turns_left(battle) > horizon ? battle.turn + horizon : max_turns + 1;
        while (!battle.is_over() && battle.turn < stop_at) {
            const Choice choice = (battle.decider == side() ? own : enemy).choose(battle);
            Dice dice{Generator{luck + luck_of(battle, choice) * golden_step * 64}};
            apply(battle, choice, {dice, stats_});
        }
        return judge(battle, own.cache(), side());
    }

    int rollouts_;
    Generator generator_{0};
    BattleStats stats_{}; ///< the rules write in it, and nobody reads it
};

} // namespace

std::unique_ptr<Player> lookahead_player(const Setup& setup, Side side, const Weights& weights,
                                         int rollouts) {
    return std::make_unique<Lookahead>(setup, side, weights, rollouts);
}

} // namespace muster::flintloque
