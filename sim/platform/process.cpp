#include "sim/platform/platform.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

namespace muster::platform {
namespace {

// NOLINTBEGIN(*-non-const-global-variables): a handler's only way
std::atomic<bool> stop_requested{false};
std::atomic<bool> deferring{false};
std::atomic<int> exit_on_stop{0};
std::atomic<int> exit_on_failure{0};
std::atomic<const char*> advice_on_failure{""};
// NOLINTEND(*-non-const-global-variables)

extern "C" void on_interrupt(int number) {
    // A terminal that closes may hang up twice, which is no second request to stop.
    if (number == SIGHUP && stop_requested) return;
    if (!deferring) _exit(exit_on_stop);
    stop_requested = true;
}

/// TBB's threads start each other, so what one throws when the next cannot start has no catcher.
[[noreturn]] void on_uncaught_error() {
    const std::exception_ptr uncaught = std::current_exception();
    try {
        if (uncaught) std::rethrow_exception(uncaught);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "muster: a thread failed (%s). %s\n", error.what(),
                     advice_on_failure.load());
        _exit(exit_on_failure);
    }
    std::abort();
}

} // namespace

void catch_signals(int interrupted_code, int failed_code, const char* advice) {
    advice_on_failure = advice;
    exit_on_stop = interrupted_code;
    exit_on_failure = failed_code;
    std::signal(SIGINT, on_interrupt);
    std::signal(SIGTERM, on_interrupt);
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) std::signal(SIGHUP, on_interrupt); // mind nohup
    std::signal(SIGXFSZ, SIG_IGN); // so that a write past the size limit fails, and we live on
    std::set_terminate(on_uncaught_error);
}

void defer_signals(bool defer) { deferring = defer; }

const std::atomic<bool>& interrupted() { return stop_requested; }

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) == 1; }

void make_exclusive(int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    fcntl(socket, F_SETFD, FD_CLOEXEC);
}

} // namespace muster::platform
