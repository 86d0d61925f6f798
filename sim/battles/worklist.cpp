#include "sim/battles/worklist.hpp"

#include "sim/platform/platform.hpp"

#include <fmt/core.h>

#include <chrono>

namespace muster {
namespace {

/// A worker's batches grow until one takes about this long. Their size never shows in a result.
constexpr std::chrono::milliseconds slice_time{10};
/// A slice that proves slow is handed in by parts this long, so that a checkpoint keeps up.
constexpr std::chrono::milliseconds part_time{200};

using Clock = std::chrono::steady_clock;

class Worker {
public:
    Worker(std::span<const Job> jobs, const std::atomic<bool>& stop) : jobs_(jobs), stop_(stop) {}

    void run(Worklist& worklist) {
        Count wanted = 1;
        while (!stop_ && !worklist.halted()) {
            const std::vector<Slice> batch = worklist.take(wanted, 1);
            if (batch.empty()) return;
            const auto start = Clock::now();
            Count played = 0;
            for (Slice rest : batch) {
                while (rest.pairs.size() > 0 && !stop_) {
                    const Tally tally = play_part(rest);
                    const Count end = rest.pairs.first + tally.pairs();
                    worklist.finish({rest.job, {rest.pairs.first, end}}, tally);
                    rest.pairs.first = end;
                    played += tally.pairs();
                }
            }
            const bool quick = Clock::now() - start < slice_time;
            wanted = quick ? std::max(wanted, 2 * played) : std::max<Count>(wanted / 2, 1);
        }
    }

private:
    Tally play_part(const Slice& slice) {
        const auto deadline = Clock::now() + part_time;
        const Job& job = jobs_[slice.job];
        if (prepared_ != &job) {
            match_ = job.matchup.system->prepare(job.matchup);
            if (job.detail == Detail::training) match_->measure(Meter::luck);
            if (job.detail == Detail::course) match_->measure(Meter::course);
            if (job.detail == Detail::habits) match_->measure(Meter::habits);
        }
        prepared_ = &job;
        const PerSide<int> sizes{job.matchup.armies[0]->size, job.matchup.armies[1]->size};
        Tally tally;
        for (Count pair = slice.pairs.first; pair < slice.pairs.end; ++pair) {
            if (!play(job, 2 * pair) || !play(job, 2 * pair + 1)) break;
            tally.add(pair, outcomes_, job.detail, sizes);
            if (has_course(job.detail)) tally.add_courses(outcomes_, courses_);
            if (Clock::now() > deadline) break;
        }
        return tally;
    }

    bool play(const Job& job, Count battle) {
        try {
            const bool finished = match_->play({job.seed, battle}, outcomes_[battle % 2], stop_);
            if (has_course(job.detail)) courses_[battle % 2] = match_->course();
            return finished;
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
    std::array<BattleCourse, 2> courses_;
};

} // namespace

void Worklist::add(const Slice& slice) {
    if (slice.pairs.size() <= 0) return;
    const std::scoped_lock lock(mutex_);
    waiting_.push_back(slice);
    pairs_waiting_ += slice.pairs.size();
    changed_.notify_all();
}

void Worklist::close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    changed_.notify_all();
}

void Worklist::halt() {
    halted_ = true;
    close();
}

std::vector<Slice> Worklist::take(Count pairs, int takers) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return closed_ || !waiting_.empty(); });
    std::vector<Slice> batch;
    pairs = std::min(pairs, takers + takers * pairs_waiting_ / (2 * takers_));
    while (pairs > 0 && !waiting_.empty()) {
        PairRange& next = waiting_.front().pairs;
        const Count size = std::min(pairs, next.size());
        batch.push_back({waiting_.front().job, {next.first, next.first + size}});
        next.first += size;
        pairs -= size;
        pairs_waiting_ -= size;
        if (next.size() == 0) waiting_.pop_front();
    }
    return batch;
}

Count Worklist::pairs_waiting() {
    const std::scoped_lock lock(mutex_);
    return pairs_waiting_;
}

void Worklist::finish(const Slice& slice, const Tally& tally) {
    const std::scoped_lock lock(mutex_);
    sink_(slice, tally);
}

void Worklist::work_through(std::span<const Job> jobs, int threads, const std::atomic<bool>& stop) {

    platform::on_threads(threads, [&] {
        try {
            Worker{jobs, stop}.run(*this);
        } catch (...) {
            halt(); // or the others might wait on it for ever
            throw;
        }
    });
}

void CompletedRanges::add(PairRange pairs, const Tally& tally) {
    if (pairs.size() == 0) return;
    const auto next = ranges_.lower_bound(pairs.first);
    const bool follows =
        next != ranges_.begin() && std::prev(next)->second.pairs.end == pairs.first;
    CompletedRange& own = follows ? std::prev(next)->second : ranges_[pairs.first];
    own.pairs = {follows ? own.pairs.first : pairs.first, pairs.end};
    own.tally.merge(tally);
    if (next == ranges_.end() || next->first != pairs.end) return;
    own.pairs.end = next->second.pairs.end;
    own.tally.merge(next->second.tally);
    ranges_.erase(next);
}

} // namespace muster
