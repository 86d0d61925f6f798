#include "core/baroque/turn.hpp"
#include "sim/systems/baroque/commanders/heuristic_policy.hpp"
#include "sim/systems/common/halving.hpp"

namespace muster::baroque {
namespace {

constexpr int most_candidates = 3;
/// A rollout ends when this many more turns have begun.
constexpr int turns_ahead = 3;
/// An option this far below the best is not tried.
constexpr float hopeless = 0.8F;
/// The rollouts that the weigher's own opinion counts for.
constexpr float trust_in_weights = 16;
/// What winning adds to a side's standing, in the units of `CombatModel::worth`.
constexpr float victory = 4;

class Lookahead final : public Player {
public:
    Lookahead(const Setup& setup, Side side, const Weights& weights, int rollouts)
        : Player(side, weights), model_(setup, weights), rollouts_(rollouts) {}

    Choice choose(const Battle& battle) override {
        const Options options = weigh_options(battle, model_);
        const float best = std::ranges::max_element(options, {}, &Option::worth)->worth;
        FixedVector<Trial, 24> trials;
        for (int at = 0; at < options.size(); ++at) {
            if (options[at].worth < best - hopeless) continue;
            trials.push_back({at, trust_in_weights * (options[at].worth - best)});
        }
        const auto play = [&](int at, std::uint64_t luck) {
            return rollout(battle, options[at].choice, luck);
        };
        return options[best_by_halving(trials, most_candidates, rollouts_, chance(), play)].choice;
    }

private:
    float rollout(Battle battle, Choice choice, std::uint64_t luck) {
        const int stop_at = battle.turn + turns_ahead;
        Dice dice{Generator{luck}};
        for (int go = -1;;) {
            // Each go starts its dice afresh, so that options meet much the same luck.
            if (const int now = 2 * battle.turn + battle.active; now != go) {
                go = now;
                dice = Dice{Generator{subkey(luck, static_cast<std::uint64_t>(go))}};
            }
            apply(battle, choice, {dice, stats_});
            if (battle.is_over() || battle.turn >= stop_at) return standing(battle);
            choice = best_of(weigh_options(battle, model_));
        }
    }

    float standing(const Battle& battle) const {
        float lead = 0;
        for (const UnitId unit : battle.on_table) {
            lead += model_.worth_left(battle, unit) * (side_of(unit) == side() ? 1.0F : -1.0F);
        }
        if (battle.winner == neither_side) return lead;
        return lead + (battle.winner == side() ? victory : -victory);
    }

    CombatModel model_;
    int rollouts_;
    BattleStats stats_; ///< the rules write in it, and nobody reads it
};

} // namespace

std::unique_ptr<Player> lookahead_player(const Setup& setup, Side side, const Weights& weights,
                                         int rollouts) {
    return std::make_unique<Lookahead>(setup, side, weights, rollouts);
}

} // namespace muster::baroque
