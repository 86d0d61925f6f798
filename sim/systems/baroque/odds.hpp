#pragma once

#include "sim/interface/system.hpp"

namespace muster::baroque {

/// See `System::odds`. Neither unit has the general, unless its troop names him.
Odds exact_odds(const Matchup& matchup, const Attack& attack);

} // namespace muster::baroque
