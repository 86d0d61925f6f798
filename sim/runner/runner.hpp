#pragma once

#include "sim/runner/job.hpp"

namespace muster {

class Checkpoint;
class Cluster;

/// Where every study gets its battles. Threads, clusters, checkpoints, progress and Ctrl-C all live
/// behind `play`.
class Runner {
public:
    static inline const std::atomic<bool> never{false};

    struct Options {
        int threads = 1;
        /// Set from elsewhere to end the run early.
        const std::atomic<bool>* stop = &never;
        /// Told the battles played and the battles expected, from one thread at a time. Those
        /// that the checkpoint gave count as neither.
        std::function<void(Count, Count)> progress;
        Checkpoint* checkpoint = nullptr;
        Cluster* cluster = nullptr;
    };

    explicit Runner(Options options) : options_(std::move(options)) {}

    /// A tally for each job. It is the same at any thread count, unless the run is stopped: then
    /// it holds whatever was finished, which may be nothing.
    std::vector<Tally> play(std::span<const Job> jobs);
    Tally play(const Job& job) { return std::move(play({&job, 1}).front()); }

    /// Tells the progress bar how many more battles the study expects to play.
    void expect(Count battles) { expected_ = std::max(played_ + battles, floor_); }
    /// The same, for a study made of smaller ones, whose calls to `expect` then cannot lower it.
    void expect_at_least(Count battles) { expected_ = floor_ = played_ + battles; }

    Count battles_played() const { return played_; }
    /// Those of them that the checkpoint gave.
    Count battles_reused() const { return reused_; }
    /// False once a job has been cut short.
    bool complete() const { return complete_; }
    int threads() const { return options_.threads; }

private:
    std::vector<Tally> lead(std::span<const Job> jobs);

    Options options_;
    Count reused_ = 0;
    Count played_ = 0;
    Count expected_ = 0;
    Count floor_ = 0;
    bool complete_ = true;
};

} // namespace muster
