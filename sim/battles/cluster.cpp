#include "sim/battles/cluster.hpp"

#include "sim/battles/completed_ranges.hpp"
#include "sim/battles/workers.hpp"
#include "sim/platform/platform.hpp"

#include <fmt/core.h>

#include <numeric>
#include <utility>

namespace muster {
namespace {

using Clock = std::chrono::steady_clock;

/// A rank's batches grow until one lasts about this long, so each rank gets work at its own pace.
constexpr std::chrono::milliseconds batch_time{40};
/// Finished pairs reach the leader, and so the checkpoint, at least this often.
constexpr std::chrono::milliseconds report_time{250};

/// Where a follower stands, as each of its reports says.
enum class Stage : std::uint8_t { playing, done, stopped };

/// This rank's workers. They play in the background, while its first thread handles messages.
class BackgroundWorkers {
public:
    BackgroundWorkers(Worklist& worklist, std::span<const Job> jobs, int threads)
        : worklist_(worklist), work_([=, this] {
              try {
                  work_through(worklist_, jobs, threads, halted_);
              } catch (const std::exception&) {
                  failure_ = std::current_exception();
              }
          }) {}
    BackgroundWorkers(const BackgroundWorkers&) = delete;
    BackgroundWorkers& operator=(const BackgroundWorkers&) = delete;
    ~BackgroundWorkers() { halt(); }

    void halt() {
        halted_ = true;
        worklist_.close();
    }
    bool halted() const { return halted_; }
    /// Ends early when they finish. After that it is short, because no battle is kept waiting.
    void pause(std::chrono::microseconds most) const {
        if (work_.wait_for({})) return platform::sleep_for(std::chrono::microseconds{200});
        work_.wait_for(most);
    }

    /// Throws what a worker threw.
    bool done() const {
        if (!work_.wait_for({})) return false;
        if (failure_) std::rethrow_exception(failure_);
        return true;
    }

private:
    Worklist& worklist_;
    std::atomic<bool> halted_{false};
    std::exception_ptr failure_;
    platform::Thread work_;
};

/// The pairs that a follower has finished and not yet reported.
class Outbox {
public:
    void add(const Slice& slice, const Tally& tally) {
        const std::scoped_lock lock(mutex_);
        jobs_[slice.job].add(slice.pairs, tally);
    }
    void empty_into(Packer& report);

private:
    std::mutex mutex_;
    std::map<std::size_t, CompletedRanges> jobs_;
};

Packer& pack_slice(Packer& packer, const Slice& slice) {
    return packer.number(slice.job).number(slice.pairs.first).number(slice.pairs.end);
}

Slice unpack_slice(Unpacker& unpacker, std::span<const Job> jobs) {
    const std::size_t job = unpacker.below(jobs.size());
    const auto first = static_cast<Count>(unpacker.number());
    return {job, {first, static_cast<Count>(unpacker.number())}};
}

void Outbox::empty_into(Packer& report) {
    std::unique_lock lock(mutex_);
    const std::map<std::size_t, CompletedRanges> jobs = std::exchange(jobs_, {});
    lock.unlock();
    for (const auto& [job, finished] : jobs) {
        for (const auto& [first, range] : finished.ranges())
            pack_slice(report, {job, range.pairs}).text(range.tally.packed());
    }
}

std::uint64_t hash_of_jobs(std::span<const Job> jobs) {
    std::uint64_t hash = 0;
    for (const Job& job : jobs)
        hash = subkey(subkey(hash ^ job.series(), job.pairs.first), job.pairs.end);
    return hash;
}

/// Returns the rank's threads.
int admit(const Message& message, const Identity& identity) {
    const auto refuse = [&](const std::string& cause) {
        throw InputError(fmt::format("rank {} is refused: {}", message.from, cause));
    };
    Unpacker theirs{message.body};
    if (theirs.word() != identity.build) refuse("it runs another build of Muster than rank 0");
    if (const auto difference = identity.study.difference_from(StudyTerms::unpacked(theirs.text())))
        refuse("it was given another study than rank 0 (" + *difference + ")");
    if (theirs.word() != identity.inputs)
        refuse("it has other inputs than rank 0: their names are the same, but a value differs");
    return static_cast<int>(theirs.number());
}

/// Adds the batch to the worklist, and returns its pairs. None means that the leader has no more.
Count take_batch(const Message& message, std::span<const Job> jobs, Worklist& worklist) {
    Count pairs = 0;
    for (Unpacker batch{message.body}; !batch.done();) {
        const Slice slice = unpack_slice(batch, jobs);
        worklist.add(slice);
        pairs += slice.pairs.size();
    }
    if (pairs == 0) worklist.close();
    return pairs;
}

} // namespace

int Cluster::threads() const { return std::reduce(threads_.begin(), threads_.end()); }

void Cluster::agree(const Identity& identity, int threads) {
    threads_.assign(leads() ? channel_.ranks() : 1, threads);
    if (!leads()) {
        batch_ = threads;
        Packer own;
        own.word(identity.build).text(identity.study.packed()).word(identity.inputs);
        channel_.send(0, Topic::identity, own.number(threads).bytes());
        channel_.await(Topic::identity);
        return;
    }
    for (int heard = 1; heard < channel_.ranks(); ++heard) {
        const Message message = channel_.await(Topic::identity);
        threads_[message.from] = admit(message, identity);
    }
    for (int rank = 1; rank < channel_.ranks(); ++rank) channel_.send(rank, Topic::identity);
    channel_.flush();
}

void Cluster::lead(Worklist& worklist, std::span<const Job> jobs, const std::atomic<bool>& stop) {
    const std::uint64_t play = hash_of_jobs(jobs);
    BackgroundWorkers workers{worklist, jobs, threads_[0]};
    const auto halt = [&] {
        if (workers.halted()) return;
        workers.halt();
        for (int rank = 1; rank < channel_.ranks(); ++rank) channel_.send(rank, Topic::halt);
    };
    for (int playing = channel_.ranks() - 1; !workers.done() || playing > 0;) {
        if (stop) halt();
        const std::optional<Message> message =
            channel_.check([&](auto most) { workers.pause(most); });
        if (!message) continue;
        Unpacker report{message->body};
        if (report.word() != play) {
            throw std::runtime_error(fmt::format("rank {} has come to other battles than rank 0. "
                                                 "Their options or system libraries differ",
                                                 message->from));
        }
        const auto stage = static_cast<Stage>(report.number());
        if (const auto wanted = static_cast<Count>(report.number()); wanted > 0) {
            Packer batch;
            for (const Slice& slice : worklist.take_batch(wanted, threads_[message->from]))
                pack_slice(batch, slice);
            channel_.send(message->from, Topic::batch, batch.bytes());
        }
        while (!report.done()) {
            const Slice slice = unpack_slice(report, jobs);
            worklist.finish(slice, Tally::unpacked(report.text()));
        }
        if (stage == Stage::stopped) halt();
        if (stage != Stage::playing) --playing;
    }
}

void Cluster::announce(const std::vector<Tally>& tallies) {
    Packer all;
    for (const Tally& tally : tallies) all.text(tally.packed());
    for (int rank = 1; rank < channel_.ranks(); ++rank)
        channel_.send(rank, Topic::tallies, all.bytes());
    channel_.flush();
}

std::vector<Tally> Cluster::follow(std::span<const Job> jobs, const std::atomic<bool>& stop) {
    const std::uint64_t play = hash_of_jobs(jobs);
    const int threads = threads_[0];
    Outbox outbox;
    Worklist worklist{threads,
                      [&](const Slice& slice, const Tally& tally) { outbox.add(slice, tally); }};
    BackgroundWorkers workers{worklist, jobs, threads};
    Clock::time_point reported = Clock::now();
    const auto report = [&](Stage stage, Count wanted) {
        Packer packer;
        outbox.empty_into(packer.word(play).number(static_cast<int>(stage)).number(wanted));
        channel_.send(0, Topic::report, packer.bytes());
        reported = Clock::now();
    };

    Clock::time_point asked = reported;
    Count given = 0;
    report(Stage::playing, batch_);
    while (!workers.done()) {
        if (stop) workers.halt();
        const std::optional<Message> message =
            channel_.check([&](auto most) { workers.pause(most); });
        if (message && message->topic == Topic::batch) given = take_batch(*message, jobs, worklist);
        if (message && message->topic == Topic::halt) workers.halt();
        // It asks before it runs out, so that the workers do not wait for the answer.
        if (given > 0 && worklist.pairs_waiting() <= given / 2) {
            const bool quick = Clock::now() - std::exchange(asked, Clock::now()) < batch_time;
            batch_ = quick ? std::max(batch_, 2 * given) : std::max<Count>(given / 2, threads);
            report(Stage::playing, batch_);
            given = 0;
        } else if (Clock::now() - reported > report_time) {
            report(Stage::playing, 0);
        }
    }
    report(workers.halted() ? Stage::stopped : Stage::done, 0);

    const Message announced = channel_.await(Topic::tallies);
    std::vector<Tally> tallies;
    for (Unpacker all{announced.body}; !all.done();) tallies.push_back(Tally::unpacked(all.text()));
    return tallies;
}

} // namespace muster
