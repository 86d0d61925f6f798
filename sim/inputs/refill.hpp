#pragma once

#include "scenarios/reader/schema/catalogue.hpp"

namespace muster {

/// The army with as many units as the budget buys, in its own proportions. It keeps its leader, and
/// stops short of breaking its faction's limits or passing `most_units`. Throws `InputError` at
/// `place` if the budget does not buy the leader.
std::shared_ptr<const Army> refilled(const Catalogue& catalogue, const Army& army, int budget,
                                     int most_units, const Place& place = {});

} // namespace muster
