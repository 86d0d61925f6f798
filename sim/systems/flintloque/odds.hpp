#pragma once

#include "sim/interface/system.hpp"

namespace muster::flintloque {

/// See `System::odds`. A figure leads only if it has a reputation.
Odds odds_of(const Matchup& matchup, const Attack& attack);

} // namespace muster::flintloque
