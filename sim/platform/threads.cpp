#include "sim/platform/platform.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <deque>
#include <future>
#include <latch>
#include <map>
#include <thread>

namespace muster::platform {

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

int available_threads() { return tbb::info::default_concurrency(); }

int startable_threads(int wanted) {
    std::latch release{1};
    std::deque<Thread> trial;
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

void sleep_for(std::chrono::nanoseconds time) { std::this_thread::sleep_for(time); }

struct Thread::State {
    std::future<void> ended;
    std::thread thread;
};

Thread::Thread(std::function<void()> work) : state_(std::make_unique<State>()) {
    std::promise<void> end;
    state_->ended = end.get_future();
    state_->thread = std::thread([own = std::move(work), done = std::move(end)]() mutable {
        own();
        done.set_value();
    });
}

Thread::~Thread() { state_->thread.join(); }

bool Thread::wait_for(std::chrono::nanoseconds time) const {
    return state_->ended.wait_for(time) == std::future_status::ready;
}

} // namespace muster::platform
