#include "sim/battles/workers.hpp"

#include "sim/platform/platform.hpp"

#include <fmt/core.h>

#include <chrono>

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

    void run(Worklist& worklist, const std::atomic<bool>& failed) {
        Count wanted = 1;
        while (!stop_ && !failed) {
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

} // namespace

void work_through(Worklist& worklist, std::span<const Job> jobs, int threads,
                  const std::atomic<bool>& stop) {
    std::atomic<bool> failed = false;
    platform::on_threads(threads, [&] {
        try {
            Worker{jobs, stop}.run(worklist, failed);
        } catch (...) {
            failed = true;
            worklist.close(); // or the others might wait on it for ever
            throw;
        }
    });
}

} // namespace muster
