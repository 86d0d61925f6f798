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
    const CombatModel& model;
    Side side;
    std::optional<Choice> first;
    std::uint64_t dice_seed;
    int go = -1;
    Dice dice{Generator{0}};

    Choice choose(const Battle& battle) {
        return first ? *std::exchange(first, {}) : best_of(weigh_options(battle, model));
    }

    /// Each go starts its dice afresh, so they do not depend on what was rolled before.
    Dice& dice_for(const Battle& battle, const Choice& /*choice*/) {
        const int now = 2 * battle.turn + battle.active;
        if (std::exchange(go, now) != now) dice = Dice{Generator{subkey(dice_seed, now)}};
        return dice;
    }

    float score(const Battle& battle) const {
        float lead = 0;
        for (const UnitId unit : battle.on_table) {
            lead += model.worth_left(battle, unit) * (side_of(unit) == side ? 1.0F : -1.0F);
        }
        if (battle.winner == neither_side) return lead;
        return lead + (battle.winner == side ? victory : -victory);
    }
};

class Lookahead final : public Player {
public:
    using Player::Player;

    Choice choose(const Battle& battle) override {
        const Options options = weigh_options(battle, model_);
        const auto policy_for = [&](const Option& option, std::uint64_t dice_seed) {
            return RolloutPolicy{model_, side(), option.choice, dice_seed};
        };
        return search<Game>(battle, battle.turn + turns_ahead, options, settings, config().rollouts,
                            generator(), policy_for)
            .choice;
    }

private:
    CombatModel model_{config().setup, config().weights};
};

} // namespace

std::unique_ptr<Player> lookahead_player(const PlayerConfig& config) {
    return std::make_unique<Lookahead>(config);
}

} // namespace muster::baroque
