#pragma once

#include "sim/checkpoint/identity.hpp"
#include "sim/inputs/inputs.hpp"
#include "tools/muster/arguments.hpp"

namespace muster::cli {

/// What a command asks, apart from how sure the answer must be and how it is played and shown.
Identity identity_of(const Arguments& arguments, const std::vector<Inputs>& inputs,
                     std::uint64_t seed);

} // namespace muster::cli
