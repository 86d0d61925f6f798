#pragma once

#include "sim/inputs/inputs.hpp"

namespace muster::test {

/// A system's catalogue with `count` random specials called s0, s1 and so on. Most are triggers,
/// which feed each other and give states, and the rest fly, hide, infiltrate or are immune. Its
/// musket has a trigger and little ammunition.
Inputs with_random_triggers(InputNames names, int count, Generator& generator);

/// The text of a scenario for either system, on a small table, with every kind of goal, several
/// zones, reserves that need a roll, roads and hills. `obstacle` is a kind of terrain.
std::string scenario_of_all_goals(std::string_view system, std::string_view obstacle);

} // namespace muster::test
