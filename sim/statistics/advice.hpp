#pragma once

#include <cstdint>

namespace muster {

/// What a study's battles say of the prices, the list or the commander that it was given.
enum class Advice : std::uint8_t { change, keep, undecided };

} // namespace muster
