#pragma once

#include "core/flintloque/battle.hpp"

#include <optional>

namespace muster::flintloque {

using Result = BasicResult<Ending>;

/// The figures that count toward holding an objective: unshaken, and within its radius.
UnitSet holders_of(const Battle& battle, Circle objective);

/// From the edge of the figure's base.
inline float gap_to_point(const Battle& battle, UnitId figure, Point point) {
    return distance(battle.at(figure), point) - battle.radius(figure);
}

/// The side that has lost less, by the scenario's count.
Side side_that_lost_less(const Battle& battle);

/// The Maintenance Phase's check: nothing while the battle goes on.
std::optional<Result> check_victory(const Battle& battle);

} // namespace muster::flintloque
