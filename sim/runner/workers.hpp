#pragma once

#include "sim/runner/worklist.hpp"

namespace muster {

constexpr int most_threads = 1024;

/// The threads that this machine can run at once.
int available_threads();

/// Plays slices on TBB workers until none is left or `stop` is set. A pair counts only whole.
void work_through(Worklist& worklist, std::span<const Job> jobs, int threads,
                  const std::atomic<bool>& stop);

} // namespace muster
