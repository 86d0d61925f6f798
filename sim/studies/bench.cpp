#include "sim/studies/bench.hpp"

#include "sim/inputs/inputs.hpp"

#include <chrono>

namespace muster {
namespace {

BenchTiming time_case(const BenchCase& bench_case, const Runner::Options& options,
                      std::optional<Count> battles, Bench& bench) {
    const InputNames names{.catalogue = bench_case.catalogue,
                           .lists = {bench_case.list},
                           .commanders = {bench_case.commander}};
    const Inputs inputs{gather(names, std::make_shared<Documents>())};
    const Count pairs = (battles.value_or(bench_case.battles) + 1) / 2;
    Runner runner{options};

    const auto start = std::chrono::steady_clock::now();
    const Tally tally = runner.play({inputs.matchup(0, 0), 1, {0, pairs}, Detail::full});
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;

    bench.battles += tally.battles();
    bench.complete &= runner.complete();
    return {bench_case.name,
            options.threads,
            tally.battles(),
            static_cast<double>(tally.battles()) / took.count(),
            static_cast<double>(tally.activations()) / took.count(),
            tally.signature()};
}

} // namespace

Bench run_bench(const Runner::Options& options, std::optional<Count> battles) {
    Bench bench;
    Runner::Options alone = options;
    alone.threads = 1;
    for (const System* system : systems()) {
        for (const BenchCase& bench_case : system->bench_cases()) {
            bench.cases.push_back(time_case(bench_case, alone, battles, bench));
            bench.signature = subkey(bench.signature, bench.cases.back().signature);
        }
    }
    if (options.threads > 1) {
        const BenchCase standard = systems().front()->bench_cases().front();
        bench.cases.push_back(time_case(standard, options, battles, bench));
    }
    return bench;
}

} // namespace muster
