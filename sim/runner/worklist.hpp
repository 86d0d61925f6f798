#pragma once

#include "sim/runner/job.hpp"

#include <deque>
#include <mutex>

namespace muster {

/// Hands out slices of work to any number of threads, and takes in their tallies.
class Worklist {
public:
    /// Told of each finished slice, one at a time.
    using Sink = std::function<void(const Slice&, const Tally&)>;

    /// `takers` is how many threads share the work.
    Worklist(std::deque<Slice> slices, int takers, Sink sink);

    /// At most `pairs` pairs, and fewer toward the end, so that all takers finish together.
    std::optional<Slice> take(Count pairs);
    void finish(const Slice& slice, const Tally& tally);

private:
    std::mutex mutex_;
    std::deque<Slice> waiting_;
    Count pairs_waiting_ = 0;
    Count takers_;
    Sink sink_;
};

} // namespace muster
