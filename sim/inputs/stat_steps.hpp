#pragma once

#include "sim/inputs/inputs.hpp"

namespace muster {

/// A small change to one stat.
struct StatStep {
    Setting setting;
    std::string before; ///< the value as it stands
};

/// Changes of so many steps to each stat of the troop's parts, up for a positive number and down
/// for a negative one. A step is 1, or half of the spread that the system names for a larger stat.
/// Those that the catalogue would refuse are left out.
std::vector<StatStep> stat_steps(const Inputs& inputs, const UnitType& troop, int steps);

} // namespace muster
