#include "reports/numbers.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/pages.hpp"

#include <fmt/core.h>

namespace muster::report {

Page page_of(const Bench& bench) {
    Page page = begin_page("bench", "", {.battles = bench.battles, .complete = bench.complete});
    const auto hex = [](std::uint64_t hash) { return fmt::format("{:016x}", hash); };
    const auto rate = [](double value) { return grouped(std::llround(value)); };
    Grid grid{{"case", ">threads", ">battles", ">battles a second", ">activations a second"}, {}};
    DataList cases;
    for (const BenchTiming& timing : bench.cases) {
        grid.rows.push_back({timing.name, std::to_string(timing.threads), grouped(timing.battles),
                             rate(timing.battles_per_second), rate(timing.activations_per_second)});
        cases.emplace_back(Record{{"name", timing.name},
                                  {"threads", timing.threads},
                                  {"battles", timing.battles},
                                  {"battles_per_second", timing.battles_per_second},
                                  {"activations_per_second", timing.activations_per_second},
                                  {"signature", hex(timing.signature)}});
    }
    page.answer("Signature: " + hex(bench.signature));
    page.add(std::move(grid));
    page.aside(
        "The signature is a hash of these battles' results. Builds with the same one play alike.");
    page.put({{"signature", hex(bench.signature)}, {"cases", cases}});
    return page;
}

} // namespace muster::report
