#pragma once

#include "sim/runner/job.hpp"

namespace muster {

/// Where every study gets its battles. Threads, progress and Ctrl-C all live behind `play`.
class Runner {
public:
    struct Options {
        int threads = 1;
        /// Set from elsewhere to end the run early.
        const std::atomic<bool>* stop = nullptr;
        /// Told the battles played and the battles expected, from one thread at a time.
        std::function<void(Count, Count)> progress;
    };

    explicit Runner(Options options);

    /// A tally for each job. It is the same at any thread count, unless the run is stopped: then
    /// it holds whatever was finished, which may be nothing.
    std::vector<Tally> play(std::span<const Job> jobs);
    Tally play(const Job& job) { return std::move(play({&job, 1}).front()); }

    /// Tells the progress bar how many more battles the study expects to play.
    void expect(Count battles) { expected_ = std::max(played_ + battles, floor_); }
    /// The same, for a study of studies: their own expectations cannot lower it.
    void expect_at_least(Count battles) { expected_ = floor_ = played_ + battles; }

    Count battles_played() const { return played_; }
    /// False once a job has been cut short.
    bool complete() const { return complete_; }
    int threads() const { return options_.threads; }

private:
    Options options_;
    Count played_ = 0;
    Count expected_ = 0;
    Count floor_ = 0;
    bool complete_ = true;
};

} // namespace muster
