#include "sim/studies/balance.hpp"
#include "sim/studies/report.hpp"
#include "sim/studies/sweep.hpp"
#include "sim/studies/tune.hpp"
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
    CHECK(battles_of(sweep + Names{"commander=practised,bold"}) == 20);
    CHECK(battles_of(sweep + Names{"scenario=encounter,open-field"}) == 20);
    CHECK(battles_of(sweep + Names{"scenario.swap_seats=true,false"}) == 20);
    CHECK(battles_of({"sweep", "swedish", "french", "--vary", "rules.pistol_dice=2,3"}) == 20);
    CHECK(battles_of({"matrix", "5 orc-line", "5 elf-line", "5 dwarf-line", "--vary",
                      "races.dwarf.steady=6"}) == 50);
}

TEST_CASE("a line's place in reserve is a difference between variants") {
    CHECK(json_of({"sweep", "orc-redcoats", "elf-cavalry", "--scenario",
                   source_path("examples/relief.toml"), "--vary",
                   "first.units.3.reserve=false,true", "--battles", "10"})["run"]["battles"] == 20);
}

TEST_CASE("a study that is given battles in all plays no more, however many its match-ups") {
    const Inputs large = synthetic::inputs({}, {}, catalogue_of(40));
    const Inputs field = synthetic::inputs(Names(40, "5 soldier"));
    const auto played = [](const auto& study) {
        Runner runner{{}};
        study(runner);
        return runner.battles_played();
    };
    for (const Count battles : {2, 30, 400, 2000}) {
        CAPTURE(battles);
        const Sampling sampling{1, battles};
        CHECK(played([&](Runner& runner) {
                  study_balance(large, {.points = 300}, sampling, runner);
              }) <= battles);
        CHECK(played([&](Runner& runner) { study_price(large, {}, sampling, runner); }) <= battles);
        CHECK(played([&](Runner& runner) { study_tune(field, {}, sampling, runner); }) <= battles);
        CHECK(played([&](Runner& runner) { study_tune(field, {120}, sampling, runner); }) <=
              battles);
    }
    for (const int battles : {2, 30, 100}) {
        const Names words{"--battles", std::to_string(battles)};
        CHECK(json_of(Names{"train"} + words)["run"]["battles"] <= battles);
        CHECK(json_of(Names{"train", "5 orc-line", "5 elf-line"} + words)["run"]["battles"] <=
              battles);
    }
}

TEST_CASE("balance with too few battles for every match-up still scores every list") {
    Runner runner{{}};
    // The 780 match-ups of 40 troops have 231 pairs of battles among them.
    const BalanceStudy study = study_balance(synthetic::inputs({}, {}, catalogue_of(40)),
                                             {.points = 300}, {1, 4000}, runner);
    REQUIRE(study.after.troops.size() == 40);
    for (const MeasuredList& list : study.after.troops) CHECK(list.score.half_width() < 0.4);
}

TEST_CASE("diff plays only the match-ups and changes that can differ") {
    const Scratch scratch;
    scratch.write("by-points.toml", "extends = 'encounter'\nvictory.count = 'points'");
    const auto diff = [&](const std::string& changes, const std::string& scenario = "encounter") {
        scratch.write("new.toml", "extends = 'valon'\n" + changes);
        return json_of({"diff", "valon", "new.toml", "5 orc-line", "5 elf-line", "5 dwarf-line",
                        "--scenario", scenario, "--battles", "10"});
    };
    const std::string prices = "troops.orc-line.points = 99\ntroops.elf-line.points = 9\n";
    const nlohmann::json repriced = diff(prices);
    CHECK(repriced["run"]["battles"] == 0);
    CHECK(repriced["lists"][0]["points_after"] == 495);
    REQUIRE(repriced["matchups"].size() == 3);
    for (const nlohmann::json& matchup : repriced["matchups"]) {
        CHECK(matchup["can_differ"] == false);
        CHECK(matchup["change"]["high"] == 0);
    }
    // The dwarves' two match-ups, before and after, and the larger effect again on fresh seeds.
    CHECK(diff(prices + "races.dwarf.steady = 1")["run"]["battles"] == 4 * 10 + 2 * 10);

    const nlohmann::json counted = diff(prices, "by-points.toml");
    CHECK(counted["run"]["battles"] >= 6 * 10);
    CHECK(counted["changes"][0]["can_differ"] == true);
}

TEST_CASE("a new price that changes who leads is played") {
    const Scratch scratch;
    scratch.write("new.toml", "extends = 'valon'\ntroops.orc-militia.points = 99");
    const nlohmann::json diff = json_of({"diff", "valon", "new.toml", "4 orc-line, 1 orc-militia",
                                         "5 elf-line", "--battles", "10"});
    CHECK(diff["matchups"][0]["can_differ"] == true);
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
