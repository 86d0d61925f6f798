#pragma once

#include "sim/systems/baroque/commanders/combat_model.hpp"
#include "sim/systems/baroque/game.hpp"

namespace muster::baroque {

struct Option {
    Choice choice;
    float worth;
};

/// Never empty.
using Options = FixedVector<Option, 24>;

/// The few sensible answers to the pending decision, each with its expected worth. It keeps nothing
/// between decisions, so it can take up a copy of a battle at any point, for either side.
Options weigh_options(const Battle& battle, const CombatModel& model);

inline Choice best_of(const Options& options) {
    return std::ranges::max_element(options, {}, &Option::worth)->choice;
}

} // namespace muster::baroque
