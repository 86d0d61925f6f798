#pragma once

#include "sim/battles/network.hpp"

#include <atomic>
#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

namespace muster::cli {

/// The world outside the program.
struct Console {
    std::ostream& out;
    std::ostream& err;
    bool err_is_terminal;
    const std::atomic<bool>& interrupted;
    /// Joins the other ranks, for `--mpi`. It is empty in a build without MPI.
    std::function<std::unique_ptr<Network>()> join_ranks;
    /// While signals are deferred, Ctrl-C only sets `interrupted`, so that work can be saved.
    /// Otherwise it ends the program at once, and so ends any wait on a pipe.
    std::function<void(bool)> defer_signals = [](bool /*defer*/) {};
};

/// Starts MPI, which a process may do once. Only a build with MUSTER_MPI defines it.
std::unique_ptr<Network> join_mpi_ranks();

constexpr int exit_done = 0;
constexpr int exit_failed = 1;
constexpr int exit_bad_input = 2;
constexpr int exit_unbalanced = 3;
constexpr int exit_interrupted = 130;

/// Runs one command line, without the program's name, and returns the exit code.
int run(const std::vector<std::string>& words, const Console& console);

} // namespace muster::cli
