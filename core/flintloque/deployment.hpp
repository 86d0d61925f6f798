#pragma once

#include "core/flintloque/battle.hpp"

namespace muster::flintloque {

/// Where a commander would like each of his figures, in the order in which he places them.
struct Placement {
    UnitId figure;
    Point at;
};
using Deployment = FixedVector<Placement, max_side_size>;

/// A battle with nobody on the table yet. The first list takes `first_seat`.
Battle empty_battle(const Setup& setup, const Table& table, int first_seat);

/// Stands each figure at the free place in its seat's zone that is nearest to the commander's
/// wish. A zone that is full spills onto the nearest free ground.
void deploy(Battle& battle, const Deployment& deployment);

} // namespace muster::flintloque
