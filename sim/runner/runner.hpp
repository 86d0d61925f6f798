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

    /// In battles.
    struct Progress {
        Count played = 0;
        Count expected = 0;
        Count reused = 0; ///< those of the played that the checkpoint gave
    };

    struct Options {
        int threads = 1;
        /// Set from elsewhere to end the run early.
        const std::atomic<bool>* stop = &never;
        /// Called from one thread at a time.
        std::function<void(const Progress&)> progress;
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
    /// Whether long work between battles should be given up, which leaves the run incomplete.
    /// Ranks learn of a stop only through `play`, so that they stay in step.
    bool check_for_stop() {
        complete_ &= options_.cluster != nullptr || !*options_.stop;
        return !complete_;
    }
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
