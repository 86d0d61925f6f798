#include "tools/muster/program.hpp"

#include <unistd.h>

#include <csignal>
#include <iostream>

namespace {

// NOLINTBEGIN(*-non-const-global-variables): a handler's only way
std::atomic<bool> interrupted{false};
std::atomic<bool> deferring{false};
// NOLINTEND(*-non-const-global-variables)

extern "C" void on_interrupt(int number) {
    // A terminal that closes may hang up twice, which is no second request to stop.
    if (number == SIGHUP && interrupted) return;
    if (!deferring) _exit(muster::cli::exit_interrupted);
    interrupted = true;
}

/// TBB's threads start each other, so what one throws when the next cannot start has no catcher.
[[noreturn]] void on_uncaught_error() {
    const std::exception_ptr uncaught = std::current_exception();
    try {
        if (uncaught) std::rethrow_exception(uncaught);
    } catch (const std::exception& error) {
        std::cerr << "muster: a thread failed (" << error.what() << "). Try fewer --threads\n";
        _exit(muster::cli::exit_failed);
    }
    std::abort();
}

} // namespace

int main(int count, char** words) {
    std::signal(SIGINT, on_interrupt);
    std::signal(SIGTERM, on_interrupt);
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) std::signal(SIGHUP, on_interrupt); // mind nohup
    std::signal(SIGXFSZ, SIG_IGN); // so that a write past the size limit fails, and we live on
    std::set_terminate(on_uncaught_error);
    muster::cli::Console console{std::cout, std::cerr, isatty(STDERR_FILENO) == 1, interrupted};
    console.defer_signals = [](bool defer) { deferring = defer; };
#ifdef MUSTER_MPI
    console.join_ranks = muster::cli::join_mpi_ranks;
#endif
    return muster::cli::run({words + 1, words + count}, console);
}
