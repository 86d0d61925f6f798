#include "sim/statistics/paired_regression.hpp"

#include <doctest/doctest.h>

namespace muster {
namespace {

TEST_CASE("a paired regression gives the log odds of a score, and its error") {
    // Of 4,000 pairs of independent battles at 75%: 9/16 win both, 6/16 one, and 1/16 none.
    std::vector<PairResult> results;
    for (int at = 0; at < 4000; ++at) {
        const int sixteenth = at % 16;
        results.push_back({{0, 1}, (sixteenth < 9 ? 0.5F : 0.0F) + (sixteenth < 15 ? 0.5F : 0.0F)});
    }
    const std::vector<std::vector<Entry>> entrants{{{0, 1}}, {}};
    const Posterior posterior = fit_comparisons(entrants, results, {{0, 2}, {10, 0.5}}, {0, 0}, 1);
    CHECK(posterior.means[0] == doctest::Approx(std::log(3)).epsilon(0.005));
    // 1 / (8,000 * 0.75 * 0.25)
    CHECK(1500 * posterior.variance(0) == doctest::Approx(1).epsilon(0.1));
    // A term that no entrant has keeps its prior.
    CHECK(posterior.means[1] == doctest::Approx(2));
    CHECK(posterior.variance(1) == doctest::Approx(0.25));

    const Posterior sum = posterior.of_functions({2, 1}, {7});
    CHECK(sum.variance(0) == doctest::Approx(4 * posterior.variance(0) + 0.25));
}

} // namespace
} // namespace muster
