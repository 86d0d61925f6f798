#pragma once

#include "core/referee.hpp"
#include "sim/systems/outcome.hpp"

#include <cmath>

// What a match may measure besides its usual outcome.
namespace muster {

/// Counts each side's habits in a battle, by `Game::note_habits`.
template <typename Game>
struct HabitMeter final : BasicObserver<typename Game::Battle, typename Game::Event> {
    void see(const typename Game::Battle& battle, const typename Game::Event& event) override {
        Game::note_habits(battle, event, habits);
    }

    PerSide<HabitCounts> habits{};
};

inline int whole_length(float length) { return static_cast<int>(std::lround(length)); }

/// Adds up how much better the dice were for the first side than they are on average. Training
/// takes that off a battle's result, which leaves more of what the commanders did.
///
/// `Game::luck_in` gives one event's luck as a share of an army. Its mean must be 0, whatever the
/// commanders do.
template <typename Game>
class LuckMeter final : public BasicObserver<typename Game::Battle, typename Game::Event> {
public:
    void see(const typename Game::Battle& battle, const typename Game::Event& event) override {
        if (battle.turn != turn_) { // luck matters less once one side is far ahead
            constexpr float telling_advantage = 0.4F;
            const float lead = Game::Features::advantage(battle, 0) / telling_advantage;
            importance_ = 1 / (1 + lead * lead);
            turn_ = battle.turn;
        }
        total_ += importance_ * Game::luck_in(battle, event);
    }

    float total() const { return total_; }

private:
    int turn_ = 0;
    float importance_ = 1;
    float total_ = 0;
};

} // namespace muster
