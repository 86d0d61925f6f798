#pragma once

#include "sim/battles/worklist.hpp"

namespace muster {

constexpr int most_threads = 1024;

/// The threads that this machine can run at once.
int available_threads();

/// How many threads to play on. It is `wanted` if the system lets so many start. Otherwise it is
/// half of those that it does, and no more than the cores, to leave room for the rest of the
/// program.
int startable_threads(int wanted);

/// Calls `work` with each index below `count`, on so many threads and in no fixed order.
void for_each_index(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

/// Plays slices on TBB workers until none is left or `stop` is set. A pair counts only whole.
void work_through(Worklist& worklist, std::span<const Job> jobs, int threads,
                  const std::atomic<bool>& stop);

} // namespace muster
