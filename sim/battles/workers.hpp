#pragma once

#include "sim/battles/worklist.hpp"

namespace muster {

/// Plays slices on so many threads until none is left or `stop` is set. A pair counts only whole.
void work_through(Worklist& worklist, std::span<const Job> jobs, int threads,
                  const std::atomic<bool>& stop);

} // namespace muster
