#pragma once

#include "sim/inputs/prices.hpp"

namespace muster {

/// A small change to one stat.
struct StatStep {
    Setting setting;
    std::string before; ///< the value as it stands
};

/// Changes of so many steps to each stat of the troop's parts, up for a positive number and down
/// for a negative one. A step is 1, or half of the spread that the system names for a larger stat.
/// Those that the catalogue would refuse are left out, as are those that would change
/// anything that is held.
std::vector<StatStep> stat_steps(const Inputs& inputs, const UnitType& troop, int steps,
                                 const HeldPrices& held);

} // namespace muster
