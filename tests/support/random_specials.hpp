#pragma once

#include "sim/inputs/inputs.hpp"

namespace muster::test {

/// The shipped catalogue of a system, with `count` random specials called s0, s1 and so on, which
/// between them use every bonus and limit. Without `of_place`, all bear on attacks, and none
/// depends on the turn or has an aura.
Inputs with_random_specials(InputNames names, int count, Generator& generator,
                            bool of_place = true);

/// The troop's text, with up to three of those specials.
std::string with_some_specials(std::string troop, int count, Generator& generator);

} // namespace muster::test
