#pragma once

#include "core/baroque/events.hpp"

namespace muster::baroque {

struct BattleStats : BasicStats<counters> {
    PerUnit<int> dealt{}; ///< VBU
    PerUnit<int> kills{};
    PerUnit<Cause> removed_by{};
};

using Referee = BasicReferee<Observer, BattleStats>;

} // namespace muster::baroque
