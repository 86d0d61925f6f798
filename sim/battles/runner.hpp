#pragma once

#include "sim/battles/job.hpp"

#include <set>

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
    void expect(Count battles) { expected_ = std::max(played_ + battles, floor_); }
    /// The same, for a study made of smaller ones, whose calls to `expect` then cannot lower it.
    void expect_at_least(Count battles) { expected_ = floor_ = played_ + battles; }
    /// Raises what is expected, if need be, to take in so many more.
    void expect_no_fewer(Count battles) { expected_ = std::max(expected_, played_ + battles); }

    /// Without those of practice.
    Count battles_played() const { return played_ - set_aside_; }
    /// Those of the practices that the run has used, whether it played them or found them cached.
    Count practice_battles() const { return practice_battles_; }
    /// Those of the longest of them.
    Count most_practice() const { return most_practice_; }
    /// Notes a practice of so many battles, of which so many have just been played. Each practice
    /// counts once.
    void count_practice(std::uint64_t id, Count battles, Count played_now);
    /// Leaves these battles, which were just played, out of `battles_played`.
    void set_aside(Count battles) { set_aside_ += battles; }
    std::shared_ptr<PracticeCache>& practice_cache() { return options_.practices; }

    /// With those of practice.
    Count all_battles() const { return played_; }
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
    const std::atomic<bool>& stop() const { return *options_.stop; }
    int threads() const { return options_.threads; }

private:
    std::vector<Tally> lead(std::span<const Job> jobs);

    Options options_;
    Count reused_ = 0;
    Count played_ = 0;
    Count set_aside_ = 0;
    Count practice_battles_ = 0;
    Count most_practice_ = 0;
    std::set<std::uint64_t> practices_;
    Count expected_ = 0;
    Count floor_ = 0;
    bool complete_ = true;
};

} // namespace muster
