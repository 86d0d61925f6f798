#pragma once

#include "core/flintloque/battle.hpp"

#include <optional>

namespace muster::flintloque {

struct Result {
    Side winner; ///< neither in a draw
    Ending ending;
};

/// The figures that count toward holding an objective: unshaken, and within its radius.
UnitSet holders_of(const Battle& battle, Circle objective);

PerSide<int> objectives_held(const Battle& battle);

/// The side that wins by lasting until the time limit, if only one does.
inline Side side_that_wins_on_time(const Battle& battle) {
    return side_with_more(battle.wins_by(0).time_limit, battle.wins_by(1).time_limit);
}

/// The side that has lost less, by the scenario's count.
Side side_that_lost_less(const Battle& battle);

/// The Maintenance Phase's check: nothing while the battle goes on.
std::optional<Result> check_victory(const Battle& battle);

} // namespace muster::flintloque
