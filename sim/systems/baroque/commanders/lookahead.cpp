#include "sim/systems/baroque/commanders/heuristic_policy.hpp"
#include "sim/systems/common/search.hpp"

#include <utility>

namespace muster::baroque {
namespace {

/// A rollout ends when this many more turns have begun.
constexpr int turns_ahead = 3;
/// What winning adds to a side's score, in the units of `CombatModel::worth`.
constexpr float victory = 4;
constexpr SearchSettings settings{.most_candidates = 3, .worth_window = 0.8F, .prior_weight = 16};

/// Makes one given choice, and then plays both sides by the heuristic policy.
struct RolloutPolicy {
    const HeuristicPolicy& own;
    const HeuristicPolicy& enemy;
    Side side;
    std::optional<Choice> first;
    std::uint64_t dice_seed;
    int go = -1;
    Dice dice{Generator{0}};

    Choice choose(const Battle& battle) {
        if (first) return *std::exchange(first, {});
        return best_of((battle.decider == side ? own : enemy).weigh_options(battle));
    }

    /// Each go starts its dice afresh, so they do not depend on what was rolled before.
    Dice& dice_for(const Battle& battle, const Choice& /*choice*/) {
        const int now = 2 * battle.turn + battle.active;
        if (std::exchange(go, now) != now) dice = Dice{Generator{subkey(dice_seed, now)}};
        return dice;
    }

    float score(const Battle& battle) const {
        auto lead = static_cast<float>(battle.score[side] - battle.score[other(side)]);
        for (const UnitId unit : battle.on_table) {
            lead += own.model().worth_left(battle, unit) * (side_of(unit) == side ? 1.0F : -1.0F);
        }
        if (battle.winner == neither_side) return lead;
        return lead + (battle.winner == side ? victory : -victory);
    }
};

class Lookahead final : public HeuristicPlayer {
public:
    using HeuristicPlayer::HeuristicPlayer;

    Deployment deploy(const Battle& battle) override {
        enemy_weights_.begin_battle(battle.seats[other(side())], pair());
        enemy_.begin_battle(battle);
        return HeuristicPlayer::deploy(battle);
    }

    Choice choose(const Battle& battle) override {
        const Options options =
            policy().weigh_options(battle); // a copy, which rollouts leave alone
        const auto policy_for = [&](const Option& option, std::uint64_t dice_seed) {
            return RolloutPolicy{policy(), enemy_, side(), option.choice, dice_seed};
        };
        return search<Game>(battle, battle.turn + turns_ahead, options, settings, config().rollouts,
                            generator(), policy_for)
            .choice;
    }

private:
    /// It expects the enemy to be led as it would lead him.
    AdaptedWeights<Game> enemy_weights_ = config().weights_for(other(side()));
    HeuristicPolicy enemy_{config().setup, enemy_weights_};
};

} // namespace

std::unique_ptr<Player> lookahead_player(const PlayerConfig& config) {
    return std::make_unique<Lookahead>(config);
}

} // namespace muster::baroque
