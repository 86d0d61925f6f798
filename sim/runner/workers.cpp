#include "sim/runner/workers.hpp"

#include <fmt/core.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <chrono>

namespace muster {
namespace {

/// Slices grow until one takes about this long. Their size never shows in a result.
constexpr std::chrono::milliseconds slice_time{10};

class Worker {
public:
    Worker(std::span<const Job> jobs, const std::atomic<bool>& stop) : jobs_(jobs), stop_(stop) {}

    void run(Worklist& worklist) {
        Count wanted = 1;
        while (!stop_ && !tbb::is_current_task_group_canceling()) {
            std::optional<Slice> slice = worklist.take(wanted);
            if (!slice) return;
            const auto start = std::chrono::steady_clock::now();
            const Tally tally = play(*slice);
            const bool quick = std::chrono::steady_clock::now() - start < slice_time;
            wanted = quick ? std::max(wanted, 2 * tally.pairs()) : std::max<Count>(wanted / 2, 1);
            slice->pairs.end = slice->pairs.first + tally.pairs();
            worklist.finish(*slice, tally);
        }
    }

private:
    Tally play(const Slice& slice) {
        const Job& job = jobs_[slice.job];
        if (prepared_ != &job) match_ = job.matchup.system->prepare(job.matchup);
        prepared_ = &job;
        const PerSide<int> sizes{job.matchup.armies[0]->size, job.matchup.armies[1]->size};
        Tally tally;
        for (Count pair = slice.pairs.first; pair < slice.pairs.end; ++pair) {
            if (!play(job, 2 * pair) || !play(job, 2 * pair + 1)) break;
            tally.add(pair, outcomes_, job.detail, sizes);
        }
        return tally;
    }

    bool play(const Job& job, Count battle) {
        try {
            return match_->play({job.seed, battle}, outcomes_[battle % 2], stop_);
        } catch (const std::exception& error) {
            throw std::runtime_error(
                fmt::format("battle {} of seed {}, {} against {}, failed: {}", battle, job.seed,
                            in_quotes(job.matchup.armies[0]->name),
                            in_quotes(job.matchup.armies[1]->name), error.what()));
        }
    }

    std::span<const Job> jobs_;
    const std::atomic<bool>& stop_;
    const Job* prepared_ = nullptr;
    std::unique_ptr<Match> match_;
    std::array<Outcome, 2> outcomes_;
};

} // namespace

int available_threads() { return tbb::info::default_concurrency(); }

void work_through(Worklist& worklist, std::span<const Job> jobs, int threads,
                  const std::atomic<bool>& stop) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism,
                                    std::max(threads, available_threads()));
    tbb::task_arena arena(threads);
    arena.execute([&] {
        tbb::task_group group;
        for (int thread = 0; thread < threads; ++thread) {
            group.run([&] { Worker{jobs, stop}.run(worklist); });
        }
        group.wait();
    });
}

} // namespace muster
