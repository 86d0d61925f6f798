#pragma once

#include "sim/systems/baroque/commanders/combat_model.hpp"
#include "sim/systems/baroque/commanders/position_evaluator.hpp"
#include "sim/systems/baroque/commanders/troops.hpp"
#include "sim/systems/baroque/game.hpp"

namespace muster::baroque {

struct Option {
    Choice choice;
    float worth = 0;
};

/// Never empty.
using Options = FixedVector<Option, 24>;

/// Weighs one side's choices. It keeps nothing between decisions, so it can take up a copy of a
/// battle at any point.
class HeuristicPolicy {
public:
    HeuristicPolicy(const Setup& setup, const AdaptedWeights<Game>& weights)
        : weights_(weights), model_(setup, weights.base()), troops_(setup) {}

    /// Call this once the weights have begun the battle.
    void begin_battle(const Battle& battle) {
        model_.revalue(*battle.setup, weights_.of_side({}));
        staged_at_ = {};
    }
    /// The few sensible answers to the pending decision, each with its expected worth. They last
    /// until the next call.
    const Options& weigh_options(const Battle& battle) const;
    const CombatModel& model() const { return model_; }

private:
    BattleStage stage_of(const Battle& battle) const;
    [[gnu::noinline]] void assign_errands(const Battle& battle) const;

    const AdaptedWeights<Game>& weights_;
    CombatModel model_;
    Troops troops_;
    mutable Options options_;
    mutable BattleStage stage_;
    mutable Orders orders_;
    mutable Errands<Battle> errands_;
    mutable std::pair<int, UnitSet> staged_at_; ///< the turn, and the units that had routed
};

inline const Choice& best_of(const Options& options) {
    return std::ranges::max_element(options, {}, &Option::worth)->choice;
}

/// Takes the option of highest worth.
class HeuristicPlayer : public Player {
public:
    using Player::Player;

    Choice choose(const Battle& battle) override { return best_of(policy_.weigh_options(battle)); }

protected:
    Deployment deploy(const Battle& battle) override {
        policy_.begin_battle(battle);
        return Player::deploy(battle);
    }
    const HeuristicPolicy& policy() const { return policy_; }

private:
    HeuristicPolicy policy_{config().setup, weights()};
};

} // namespace muster::baroque
