#include "sim/battles/workers.hpp"

#include <fmt/core.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <chrono>
#include <latch>
#include <map>
#include <thread>

namespace muster {
namespace {

/// Slices grow until one takes about this long. Their size never shows in a result.
constexpr std::chrono::milliseconds slice_time{10};
/// A slice that proves slow is handed in by parts this long, so that a checkpoint keeps up.
constexpr std::chrono::milliseconds part_time{200};

using Clock = std::chrono::steady_clock;

class Worker {
public:
    Worker(std::span<const Job> jobs, const std::atomic<bool>& stop) : jobs_(jobs), stop_(stop) {}

    void run(Worklist& worklist) {
        Count wanted = 1;
        while (!stop_ && !tbb::is_current_task_group_canceling()) {
            const std::optional<Slice> slice = worklist.take(wanted);
            if (!slice) return;
            const auto start = Clock::now();
            for (Slice rest = *slice; rest.pairs.size() > 0 && !stop_;) {
                const Tally tally = play_part(rest);
                const Count end = rest.pairs.first + tally.pairs();
                worklist.finish({rest.job, {rest.pairs.first, end}}, tally);
                rest.pairs.first = end;
            }
            const bool quick = Clock::now() - start < slice_time;
            wanted =
                quick ? std::max(wanted, 2 * slice->pairs.size()) : std::max<Count>(wanted / 2, 1);
        }
    }

private:
    Tally play_part(const Slice& slice) {
        const auto deadline = Clock::now() + part_time;
        const Job& job = jobs_[slice.job];
        if (prepared_ != &job) {
            match_ = job.matchup.system->prepare(job.matchup);
            if (job.detail == Detail::training) match_->measure(Meter::luck);
            if (job.detail == Detail::habits) match_->measure(Meter::habits);
        }
        prepared_ = &job;
        const PerSide<int> sizes{job.matchup.armies[0]->size, job.matchup.armies[1]->size};
        Tally tally;
        for (Count pair = slice.pairs.first; pair < slice.pairs.end; ++pair) {
            if (!play(job, 2 * pair) || !play(job, 2 * pair + 1)) break;
            tally.add(pair, outcomes_, job.detail, sizes);
            if (Clock::now() > deadline) break;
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

/// Runs `work` once on each of so many threads, and throws what any of them threw.
void on_threads(int threads, const std::function<void()>& work) {
    // Without this, TBB starts no more threads than there are cores. The arena sets the number.
    static const tbb::global_control limit(tbb::global_control::max_allowed_parallelism,
                                           most_threads);
    // An abandoned arena asks for workers until one visits it, so a new arena for each round would
    // make TBB start spare threads, each with its own heap.
    thread_local std::map<int, tbb::task_arena> arenas;
    tbb::task_arena& arena = arenas.try_emplace(threads, threads).first->second;
    arena.execute([&] {
        tbb::task_group group;
        for (int thread = 0; thread < threads; ++thread) group.run(work);
        group.wait();
    });
}

} // namespace

int available_threads() { return tbb::info::default_concurrency(); }

int startable_threads(int wanted) {
    std::latch release{1};
    std::vector<std::jthread> trial;
    trial.reserve(wanted);
    try {
        while (std::ssize(trial) < wanted - 1) trial.emplace_back([&] { release.wait(); });
    } catch (const std::exception&) {
        wanted = std::min(1 + static_cast<int>(trial.size()) / 2, available_threads());
    }
    release.count_down();
    return wanted;
}

void for_each_index(std::size_t count, int threads, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    on_threads(threads, [&] {
        for (std::size_t at = next++; at < count; at = next++) work(at);
    });
}

void work_through(Worklist& worklist, std::span<const Job> jobs, int threads,
                  const std::atomic<bool>& stop) {
    on_threads(threads, [&] {
        try {
            Worker{jobs, stop}.run(worklist);
        } catch (...) {
            worklist.close(); // or the others might wait on it for ever
            throw;
        }
    });
}

} // namespace muster
