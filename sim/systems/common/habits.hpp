#pragma once

#include "core/referee.hpp"
#include "sim/systems/outcome.hpp"

#include <cmath>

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

} // namespace muster
