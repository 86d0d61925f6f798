#include "tools/muster/program.hpp"

#include <unistd.h>

#include <csignal>
#include <iostream>

namespace {

std::atomic<bool> interrupted{false}; // NOLINT(*-non-const-global-variables): a handler's only way

extern "C" void on_interrupt(int /*signal*/) { interrupted = true; }

} // namespace

int main(int count, char** words) {
    std::signal(SIGINT, on_interrupt);
    std::signal(SIGXFSZ, SIG_IGN); // so that a write past the size limit fails, and we live on
    muster::cli::Console console{std::cout, std::cerr, isatty(STDERR_FILENO) == 1, interrupted};
#ifdef MUSTER_MPI
    console.join_ranks = muster::cli::join_mpi_ranks;
#endif
    return muster::cli::run({words + 1, words + count}, console);
}
