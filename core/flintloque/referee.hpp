#pragma once

#include "core/flintloque/events.hpp"

namespace muster::flintloque {

struct BattleStats : BasicStats<counters> {
    /// Who caused each of a figure's wounds, in order. Hits past its last wound have no place.
    PerUnit<std::array<HitSource, max_wounds>> wound_sources;
    PerUnit<Cause> removed_by;
};

using Referee = BasicReferee<Observer, BattleStats>;

} // namespace muster::flintloque
