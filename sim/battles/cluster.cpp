#include "sim/battles/cluster.hpp"

#include "scenarios/reader/document/problems.hpp"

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
constexpr std::chrono::microseconds shortest_pause{50};
constexpr std::chrono::microseconds longest_pause{4000}; // each waking takes time from a battle

/// Where a follower stands, as each of its reports says.
enum class Stage : std::uint8_t { playing, done, stopped };

/// This rank's workers. They play in the background, while its first thread handles messages.
class BackgroundWorkers {
public:
    BackgroundWorkers(Worklist& worklist, std::span<const Job> jobs, int threads)
        : worklist_(worklist), work_([=, this] {
              try {
                  worklist_.work_through(jobs, threads, worklist_.halted());
              } catch (const std::exception&) {
                  failure_ = std::current_exception();
              }
          }) {}
    BackgroundWorkers(const BackgroundWorkers&) = delete;
    BackgroundWorkers& operator=(const BackgroundWorkers&) = delete;
    ~BackgroundWorkers() { worklist_.halt(); }

    /// Ends early when they finish. After that it is short, because no battle is kept waiting.
    void pause(std::chrono::nanoseconds most) const {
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
    std::exception_ptr failure_;
    platform::Thread work_;
};

Packer& pack_slice(Packer& packer, const Slice& slice) {
    return packer.number(slice.job).number(slice.pairs.first).number(slice.pairs.end);
}

Slice unpack_slice(Unpacker& unpacker, std::span<const Job> jobs) {
    const std::size_t job = unpacker.below(jobs.size());
    const auto first = static_cast<Count>(unpacker.number());
    return {job, {first, static_cast<Count>(unpacker.number())}};
}

std::uint64_t hash_of_jobs(std::span<const Job> jobs) {
    std::uint64_t hash = 0;
    for (const Job& job : jobs)
        hash = subkey(subkey(hash ^ job.series(), job.pairs.first), job.pairs.end);
    return hash;
}

/// Returns the rank's threads.
int admit(const Network::Packet& message, const Identity& identity) {
    const auto refuse = [&](const std::string& cause) {
        throw InputError(fmt::format("rank {} is refused: {}", message.from, cause));
    };
    Unpacker theirs{message.bytes};
    if (theirs.word() != identity.build) refuse("it runs another build of Muster than rank 0");
    if (const auto difference = identity.study.difference_from(theirs.text()))
        refuse("it was given another study than rank 0 (" + *difference + ")");
    if (theirs.word() != identity.inputs)
        refuse("it has other inputs than rank 0: their names are the same, but a value differs");
    return static_cast<int>(theirs.number());
}

/// Adds the batch to the worklist, and returns its pairs. None means that the leader has no more.
Count take_batch(const Network::Packet& message, std::span<const Job> jobs, Worklist& worklist) {
    Count pairs = 0;
    for (Unpacker batch{message.bytes}; !batch.done();) {
        const Slice slice = unpack_slice(batch, jobs);
        worklist.add(slice);
        pairs += slice.pairs.size();
    }
    if (pairs == 0) worklist.close();
    return pairs;
}

} // namespace

void Cluster::send(int to, Topic topic, std::string_view body) {
    network_.send(to, std::string(1, static_cast<char>(topic)).append(body));
    pause_ = shortest_pause; // an answer may come soon
}

void Cluster::tell_peers(Topic topic, std::string_view body) {
    for (int peer = 0; peer < peers(); ++peer) send(leads() ? peer + 1 : 0, topic, body);
}

std::optional<Cluster::Message> Cluster::receive(const Pause& pause) {
    const std::optional<Network::Packet> packet = network_.poll();
    if (!packet) {
        pause(pause_);
        pause_ = std::clamp(pause_ * 5 / 4, shortest_pause, longest_pause);
        return std::nullopt;
    }
    const auto topic = static_cast<Topic>(packet->bytes.at(0));
    Message message{{packet->from, packet->bytes.substr(1)}, topic};
    if (topic == Topic::shutdown) ++peers_gone_;
    if (topic != Topic::shutdown || leaving_) return message;
    Unpacker shutdown{message.bytes};
    const std::string_view cause = shutdown.text();
    const std::string text =
        fmt::format("rank {}: {}", message.from, cause.empty() ? "it ended too soon" : cause);
    if (shutdown.number() != 0) throw InputError(text);
    throw std::runtime_error(text);
}

Cluster::Message Cluster::await(Topic topic) {
    for (;;) {
        std::optional<Message> message = receive();
        if (message && message->topic == topic) return std::move(*message);
    }
}

/// It waits for the others' shutdowns, so that no rank is left waiting for this one.
void Cluster::leave(const Shutdown& shutdown) {
    leaving_ = true;
    tell_peers(Topic::shutdown, Packer{}.text(shutdown.cause).number(shutdown.bad_input).bytes());
    while (peers_gone_ < peers()) receive();
    network_.flush();
}

int Cluster::threads() const { return std::reduce(threads_.begin(), threads_.end()); }

void Cluster::agree(const Identity& identity, int threads) {
    threads_.assign(leads() ? network_.size() : 1, threads);
    if (!leads()) {
        batch_ = threads;
        Packer own;
        own.word(identity.build).text(identity.study.packed()).word(identity.inputs);
        tell_peers(Topic::identity, own.number(threads).bytes());
        await(Topic::identity);
        return;
    }
    for (int heard = 0; heard < peers(); ++heard) {
        const Message message = await(Topic::identity);
        threads_[message.from] = admit(message, identity);
    }
    tell_peers(Topic::identity);
    network_.flush();
}

void Cluster::lead(Worklist& worklist, std::span<const Job> jobs, const std::atomic<bool>& stop) {
    const std::uint64_t play = hash_of_jobs(jobs);
    BackgroundWorkers workers{worklist, jobs, threads_[0]};
    const auto halt = [&] {
        if (worklist.halted()) return;
        worklist.halt();
        tell_peers(Topic::halt);
    };
    for (int playing = peers(); !workers.done() || playing > 0;) {
        if (stop) halt();
        const std::optional<Message> message = receive([&](auto most) { workers.pause(most); });
        if (!message) continue;
        Unpacker report{message->bytes};
        if (report.word() != play) {
            throw std::runtime_error(fmt::format("rank {} has come to other battles than rank 0. "
                                                 "Their options or system libraries differ",
                                                 message->from));
        }
        const auto stage = static_cast<Stage>(report.number());
        if (const auto wanted = static_cast<Count>(report.number()); wanted > 0) {
            Packer batch;
            for (const Slice& slice : worklist.take(wanted, threads_[message->from]))
                pack_slice(batch, slice);
            send(message->from, Topic::batch, batch.bytes());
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
    tell_peers(Topic::tallies, all.bytes());
    network_.flush();
}

std::vector<Tally> Cluster::follow(std::span<const Job> jobs, const std::atomic<bool>& stop) {
    const std::uint64_t play = hash_of_jobs(jobs);
    const int threads = threads_[0];
    std::mutex mutex;
    std::map<std::size_t, CompletedRanges> unreported; // by job
    Worklist worklist{threads, [&](const Slice& slice, const Tally& tally) {
                          const std::scoped_lock lock(mutex);
                          unreported[slice.job].add(slice.pairs, tally);
                      }};
    BackgroundWorkers workers{worklist, jobs, threads};
    Clock::time_point reported = Clock::now();
    const auto report = [&](Stage stage, Count wanted) {
        std::unique_lock lock(mutex);
        const auto finished = std::exchange(unreported, {});
        lock.unlock();
        Packer packer;
        packer.word(play).number(static_cast<int>(stage)).number(wanted);
        for (const auto& [job, own] : finished) {
            for (const auto& [first, range] : own.ranges())
                pack_slice(packer, {job, range.pairs}).text(range.tally.packed());
        }
        tell_peers(Topic::report, packer.bytes());
        reported = Clock::now();
    };

    Clock::time_point asked = reported;
    Count given = 0;
    report(Stage::playing, batch_);
    while (!workers.done()) {
        if (stop) worklist.halt();
        const std::optional<Message> message = receive([&](auto most) { workers.pause(most); });
        if (message && message->topic == Topic::batch) given = take_batch(*message, jobs, worklist);
        if (message && message->topic == Topic::halt) worklist.halt();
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
    report(worklist.halted() ? Stage::stopped : Stage::done, 0);

    const Message announced = await(Topic::tallies);
    std::vector<Tally> tallies;
    for (Unpacker all{announced.bytes}; !all.done();)
        tallies.push_back(Tally::unpacked(all.text()));
    return tallies;
}

} // namespace muster
