#include "sim/studies/report.hpp"
#include "sim/studies/sweep.hpp"
#include "tests/support/program.hpp"
#include "tests/support/synthetic.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

// A study plays the battles that its answer needs, and no more.
namespace muster::test {
namespace {

/// Troop k costs 20 + k % 20 points and is worth as much, but for the last, which is worth 60.
std::string catalogue_of(int troops) {
    std::string bodies = "[bodies]\n";
    std::string named = "[troops]\n";
    for (int at = 0; at < troops; ++at) {
        const int points = 20 + at % 20;
        bodies += fmt::format("b{} = {{ points = {}, worth = {} }}\n", at, points,
                              at + 1 == troops ? 60 : points);
        named += fmt::format("t{0} = {{ troop = 'b{0}' }}\n", at);
    }
    return bodies + named;
}

TEST_CASE("a report's battles grow in step with the catalogue, and no troop is left out") {
    const auto report_on = [](int troops) {
        Runner runner{{}};
        return study_report(synthetic::inputs({"8 t0", "7 t1"}, {}, catalogue_of(troops)),
                            {.battles = 2}, runner);
    };
    const ReportStudy small = report_on(65);
    const ReportStudy large = report_on(260);
    CHECK(large.basis.battles < 4.5 * static_cast<double>(small.basis.battles));
    CHECK(large.omissions.empty());
    CHECK(large.compare.value().names.size() == 260);
}

TEST_CASE("a troop that plays only the panel gets its true rating") {
    Runner runner{{}};
    const CompareStudy study = study_compare(synthetic::inputs({}, {}, catalogue_of(40)),
                                             {.allow_panel = true}, {1, 200}, runner);
    const int best = study.equal_points.ranking.front();
    CHECK(study.names[best] == "t39");
    CHECK(best >= study.equal_points.panel);
    // It costs 39, and the average rating takes in 1/40 of its own.
    CHECK(study.equal_points.entrants[best].rating.value ==
          doctest::Approx(4 * std::log(60.0 / 39) * 39 / 40).epsilon(0.1));
}

TEST_CASE("a sweep plays to the precision of the mean over its scenarios") {
    const nlohmann::json score = json_of(
        {"sweep", "5 orc-line", "5 elf-line", "--vary", "races.orc.steady=4", "--commander", "rush",
         "--precision", "1.5", "--scenario", "encounter,open-field,dense-ground"})["baseline"];
    const double half_width = (score["high"].get<double>() - score["low"].get<double>()) / 2;
    CHECK(half_width <= 0.015);
    CHECK(half_width > 0.011); // each scenario to that precision would give under 0.009
}

TEST_CASE("a variant that equals the baseline is not played, however it is written") {
    const auto battles_of = [](const Names& words) {
        return json_of(words + Names{"--battles", "10"})["run"]["battles"].get<int>();
    };
    const Names sweep{"sweep", "orc-redcoats", "elf-cavalry", "--vary"};
    CHECK(battles_of(sweep + Names{"races.orc.steady=3..5"}) == 30);
    CHECK(battles_of(sweep + Names{"rules.charge_bonus=2,3"}) == 20);
    CHECK(battles_of(sweep + Names{"commander=balanced,bold"}) == 20);
    CHECK(battles_of(sweep + Names{"scenario=encounter,open-field"}) == 20);
    CHECK(battles_of(sweep + Names{"scenario.swap_seats=true,false"}) == 20);
    CHECK(battles_of({"sweep", "swedish", "french", "--vary", "rules.pistol_dice=2,3"}) == 20);
    CHECK(battles_of({"matrix", "5 orc-line", "5 elf-line", "5 dwarf-line", "--vary",
                      "races.dwarf.steady=6"}) == 50);
}

TEST_CASE("stopping at a certain verdict saves battles, and raises no more false alarms") {
    const auto matrix = [](const Inputs& inputs, std::uint64_t seed, double precision, bool early) {
        Runner runner{{}};
        return study_matrix(
            inputs, {}, {.seed = seed, .precision = precision, .stop_at_verdict = early}, runner);
    };
    const Inputs mixed = synthetic::inputs({"10 small", "5 middling", "12 small", "7 middling"});
    const MatrixStudy stopped = matrix(mixed, 1, 0.01, true);
    const MatrixStudy whole = matrix(mixed, 1, 0.01, false);
    CHECK(2 * stopped.basis.battles < whole.basis.battles);
    CHECK(stopped.overall.count(Verdict::balanced) == 1);
    CHECK(stopped.overall.count(Verdict::undecided) == 0);

    // The true score is 55%, on the very edge of the band, where an alarm is due in 2.5% of runs.
    const Inputs edge =
        synthetic::inputs({"10 small", "5 middling"}, {"bodies.small.worth=10.5144"});
    int alarms = 0;
    for (std::uint64_t seed = 1; seed <= 400; ++seed)
        alarms += matrix(edge, seed, 0.02, true).overall.unbalanced();
    CHECK(alarms <= 16);
}

} // namespace
} // namespace muster::test
