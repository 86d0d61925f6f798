#pragma once

#include "sim/battles/job.hpp"

#include <map>

namespace muster {

class Checkpoint;
class Cluster;
class PracticeCache;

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
        /// What earlier runs have practised. Without it, the run keeps its own.
        std::shared_ptr<PracticeCache> practices;
    };

    explicit Runner(Options options) : options_(std::move(options)) {}

    /// A tally for each job. It is the same at any thread count, unless the run is stopped: then
    /// it holds whatever was finished, which may be nothing.
    std::vector<Tally> play(std::span<const Job> jobs);
    Tally play(const Job& job) { return std::move(play({&job, 1}).front()); }

    /// Tells the progress bar how many more battles the study expects to play.
    void expect(Count battles) {
        progress_.expected = std::max(progress_.played + battles, floor_);
    }
    /// The same, for a study made of smaller ones, whose calls to `expect` then cannot lower it.
    void expect_at_least(Count battles) {
        progress_.expected = floor_ = progress_.played + battles;
    }
    /// Raises what is expected, if need be, to take in so many more.
    void expect_no_fewer(Count battles);

    /// With the battles that were played aside.
    const Progress& progress() const { return progress_; }
    /// Without them.
    Count battles_played() const { return progress_.played - aside_; }
    /// Leaves the battles that `work` plays out of `battles_played`, and returns their number.
    Count play_aside(const std::function<void()>& work);

    /// The battles of each practice that the run has used, by its id.
    const std::map<std::uint64_t, Count>& practices() const { return practices_; }
    /// Each counts once, whether it was played or found in the cache.
    void count_practice(std::uint64_t id, Count battles, bool cached);
    std::shared_ptr<PracticeCache>& practice_cache() { return options_.practices; }

    /// False once a job has been cut short.
    bool complete() const { return complete_; }
    /// Whether long work between battles should be given up, which leaves the run incomplete.
    /// Ranks learn of a stop only through `play`, so that they stay in step.
    bool check_for_stop() {
        complete_ &= options_.cluster != nullptr || !*options_.stop;
        return !complete_;
    }
    const std::atomic<bool>& stop() const { return *options_.stop; }
    int threads() const { return options_.threads; }

private:
    std::vector<Tally> lead(std::span<const Job> jobs);

    Options options_;
    Progress progress_;
    Count aside_ = 0;
    std::map<std::uint64_t, Count> practices_;
    Count floor_ = 0;
    bool complete_ = true;
};

} // namespace muster
