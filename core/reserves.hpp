#pragma once

#include "core/dice.hpp"

#include "core/sides.hpp"

namespace muster {

/// `count` of the units: those that are marked first, and the leader last. Lots decide among
/// equals, so that no place in the list is favoured.
inline UnitSet choose_reserves(UnitSet units, UnitSet marked, UnitId leader, int count,
                               Generator& generator) {
    UnitSet chosen;
    for (UnitSet left : {units & marked, (units - marked).without(leader), units}) {
        for (left -= chosen; left.any() && chosen.size() < count; left -= chosen)
            chosen.add(left.nth(generator.below(left.size())));
    }
    return chosen;
}

} // namespace muster
