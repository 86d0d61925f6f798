#pragma once

#include "sim/cluster/network.hpp"

namespace muster {

/// Starts MPI, which a process may do once. Only a build with MUSTER_MPI defines it.
std::unique_ptr<Network> join_mpi_ranks();

} // namespace muster
