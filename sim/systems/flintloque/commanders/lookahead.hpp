#pragma once

#include "sim/systems/flintloque/commanders/player.hpp"
#include "sim/systems/flintloque/commanders/weights.hpp"

namespace muster::flintloque {

/// Plays a weighing commander's best plans forward on copies of the battle, at most `rollouts`
/// times for each decision, with dice of his own.
std::unique_ptr<Player> lookahead_player(const Setup& setup, Side side, const Weights& weights,
                                         int rollouts);

} // namespace muster::flintloque
