#pragma once

#include "core/flintloque/battle.hpp"
#include "core/route.hpp"

#include <optional>

// Where a moving figure ends up, among terrain and other bases. Nothing here changes the battle.
namespace muster::flintloque {

/// How near to the enemy a moving figure may go.
enum class EnemyAvoidance : std::uint8_t {
    keeping_clear, ///< stops outside engagement ranges
    closing,       ///< enters them, and stops at the first base that it touches
    fleeing,       ///< slips past everyone
};

struct Path {
    Route route;
    bool reached_edge = false;

    Point end() const { return route.back(); }
};

float engagement_range(const Battle& battle, UnitId figure);

/// The way toward `goal`, as far as `allowance` and the rules take the figure. It ends clear of
/// every other base.
Path travel(const Battle& battle, UnitId figure, Point goal, float allowance,
            EnemyAvoidance avoidance);

/// The way into contact with `target`, or with an enemy in the way, if a side of him can be
/// reached.
std::optional<Path> path_to_contact(const Battle& battle, UnitId figure, UnitId target,
                                    float allowance);
/// The same, or else the way to the edge of his engagement range.
Path travel_to_contact(const Battle& battle, UnitId figure, UnitId target, float allowance);

/// Cuts a path that ends outside the circle back to its last point that is inside and clear of
/// other bases, or to its start. Returns whether it ended outside.
bool keep_within(const Battle& battle, UnitId figure, Circle circle, Path& path);

} // namespace muster::flintloque
