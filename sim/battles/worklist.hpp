#pragma once

#include "sim/battles/job.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>

namespace muster {

/// Hands out slices of work to any number of threads, and takes in their tallies.
class Worklist {
public:
    /// Told of each finished slice, one at a time.
    using Sink = std::function<void(const Slice&, const Tally&)>;

    /// `takers` is how many threads share the work.
    Worklist(int takers, Sink sink) : takers_(takers), sink_(std::move(sink)) {}

    void add(const Slice& slice);
    /// Says that no more will be added. Until then, `take` waits for work.
    void close();

    /// At most `pairs` pairs, and fewer toward the end, so that all takers finish together.
    std::optional<Slice> take(Count pairs);
    /// The same for several takers at once, from as many jobs as it needs. It does not wait.
    std::vector<Slice> take_batch(Count pairs, int takers);
    void finish(const Slice& slice, const Tally& tally);
    Count pairs_waiting();

private:
    Slice cut(Count pairs);

    std::mutex mutex_;
    std::condition_variable changed_;
    bool closed_ = false;
    std::deque<Slice> waiting_;
    Count pairs_waiting_ = 0;
    Count takers_;
    Sink sink_;
};

} // namespace muster
