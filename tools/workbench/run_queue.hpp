#pragma once

#include "tools/workbench/history.hpp"

#include <condition_variable>
#include <deque>

namespace muster::workbench {

constexpr std::size_t most_queued = 32;

/// Whether it takes a moment, and so need not wait for the studies.
bool is_quick(const app::Invocation& call);

/// Runs requests one at a time, in order, and hands each to a history when it ends. Several threads
/// may use it.
class RunQueue {
public:
    /// The project and the history must outlive it. Results are made in each of `formats`. Queues
    /// that share `practices` need not practise a match-up twice.
    RunQueue(const Project& project, History& history, int threads, Names formats,
             std::shared_ptr<PracticeCache> practices);
    RunQueue(const RunQueue&) = delete;
    RunQueue& operator=(const RunQueue&) = delete;
    /// Cancels whatever has not ended.
    ~RunQueue();

    /// Returns the run's id. It reads the inputs now, and refuses a bad request, or any if the
    /// queue is full.
    std::string submit(const app::Invocation& call);
    /// It does nothing if the run is not here.
    void cancel(const std::string& id);

    /// The runs that have not ended, by id. One is in the history before it leaves these.
    std::map<std::string, Record> pending() const;

private:
    struct Pending {
        RunRecord run;
        std::string time_left; ///< empty if it is not known
        std::shared_ptr<const app::Task> task;
    };

    void require_room() const;
    Pending checked(const app::Invocation& call) const;
    void work();
    Results run_first(const app::Task& task, RunRecord& run);

    const Project& project_;
    History& history_;
    int threads_;
    Names formats_;
    std::shared_ptr<PracticeCache> practices_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Pending> runs_; ///< only the first may be running
    std::atomic<bool> stop_{false};
    bool closing_ = false;
    std::optional<platform::Thread> worker_;
};

} // namespace muster::workbench
