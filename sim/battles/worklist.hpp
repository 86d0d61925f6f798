#pragma once

#include "sim/battles/job.hpp"

#include <condition_variable>
#include <deque>
#include <map>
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
    /// Closes it, and has its workers leave whatever is still waiting.
    void halt();
    const std::atomic<bool>& halted() const { return halted_; }

    /// At most `pairs` pairs for so many takers, and fewer toward the end, so that all finish
    /// together. None means that there are no more.
    std::vector<Slice> take(Count pairs, int takers);
    void finish(const Slice& slice, const Tally& tally);
    Count pairs_waiting();

    /// Plays slices on so many threads until none is left or `stop` is set. A pair counts only
    /// whole.
    void work_through(std::span<const Job> jobs, int threads, const std::atomic<bool>& stop);

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    bool closed_ = false;
    std::atomic<bool> halted_{false};
    std::deque<Slice> waiting_;
    Count pairs_waiting_ = 0;
    Count takers_;
    Sink sink_;
};

/// Pairs that have been played, and their tally.
struct CompletedRange {
    PairRange pairs;
    Tally tally;
};

/// One job's finished pairs. Ranges that meet are joined, so that they stay few.
class CompletedRanges {
public:
    void add(PairRange pairs, const Tally& tally);
    /// By their first pairs.
    const std::map<Count, CompletedRange>& ranges() const { return ranges_; }

private:
    std::map<Count, CompletedRange> ranges_;
};

} // namespace muster
