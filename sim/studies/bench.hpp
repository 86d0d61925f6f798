#pragma once

#include "sim/battles/runner.hpp"

namespace muster {

struct BenchTiming {
    std::string name;
    int threads = 1;
    Count battles = 0;
    double battles_per_second = 0;
    double activations_per_second = 0;
    std::uint64_t signature = 0;
};

struct Bench {
    /// Every case on one thread, then the standard case on all.
    std::vector<BenchTiming> cases;
    /// A hash of the results of every case's battles.
    std::uint64_t signature = 0;
    Count battles = 0;
    bool complete = true;
};

/// Plays every system's cases from seed 1. `battles` replaces each case's own number.
Bench run_bench(const Runner::Options& options, std::optional<Count> battles);

} // namespace muster
