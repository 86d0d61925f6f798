#include "sim/platform/platform.hpp"
#include "tools/muster/program.hpp"

#include <iostream>

int main(int count, char** words) {
    using namespace muster;
    platform::catch_signals(cli::exit_interrupted, cli::exit_failed, "Try fewer --threads");
    cli::Console console{std::cout, std::cerr, platform::errors_go_to_terminal(),
                         platform::interrupted()};
    console.defer_signals = platform::defer_signals;
#ifdef MUSTER_MPI
    console.join_ranks = cli::join_mpi_ranks;
#endif
    return cli::run({words + 1, words + count}, console);
}
