#pragma once

#include "core/flintloque/choice.hpp"
#include "core/flintloque/path.hpp"
#include "core/flintloque/referee.hpp"

namespace muster::flintloque {

/// From the figure's base, were it at `where`, to the nearest enemy's.
float gap_to_nearest_enemy(const Battle& battle, UnitId figure, Point where);

/// Where a Regular may end a move: within range of his leader, or no further off than he began.
Circle leader_range_of(const Battle& battle, UnitId figure);

/// An Aggressive leader who is free to close on the enemy has to.
bool must_advance(const Battle& battle, UnitId figure);
/// Whether the figure's Aggressive leader cancels any move that ends no nearer to the enemy.
bool must_gain_ground(const Battle& battle, UnitId figure);

/// Carries out the acting figure's `move`, `close` or `leave`, as far as the rules allow. A move
/// to where it may not end is cut short or not made. Returns whether the figure went anywhere.
bool march(Battle& battle, const Choice& order, const Referee& referee);

/// A full Double March away from the nearest enemy. Returns whether the figure went anywhere.
bool flee(Battle& battle, UnitId figure, const Referee& referee);

/// Straight away from the winner of a melee, as far as there is room.
void push_back(Battle& battle, UnitId loser, UnitId winner, const Referee& referee);

} // namespace muster::flintloque
