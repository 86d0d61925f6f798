#include "reports/formats/formats.hpp"
#include "reports/results/pages.hpp"
#include "sim/statistics/crossing.hpp"
#include "sim/statistics/fits.hpp"
#include "sim/studies/compare.hpp"
#include "sim/studies/matrix.hpp"
#include "sim/studies/sweep.hpp"
#include "tests/support/program.hpp"
#include "tests/support/synthetic.hpp"
#include "tools/app/command_line.hpp"

#include <doctest/doctest.h>

namespace muster {
namespace {

using doctest::Approx;

/// A grouped tally of battles that the first list wins with this chance.
Tally tally_at(double chance, Count pairs, Generator& generator) {
    Tally tally;
    std::array<Outcome, 2> battles{};
    for (Count pair = 0; pair < pairs; ++pair) {
        for (Outcome& battle : battles) battle.winner = generator.fraction() < chance ? 0 : 1;
        tally.add(pair, battles, Detail::grouped, {1, 1});
    }
    return tally;
}

MatrixStudy matrix_of(const Inputs& inputs, const Sampling& sampling,
                      const MatrixOptions& options = {}) {
    Runner runner{{}};
    return study_matrix(inputs, options, sampling, runner);
}

SweepStudy sweep_of(const Inputs& inputs, const std::string& vary, const Sampling& sampling) {
    Runner runner{{}};
    return study_sweep(inputs, {Axis::parse(vary)}, sampling, runner);
}

TEST_CASE("ratings recover the log odds that made a table") {
    const std::vector<double> truth{1.5, 0.25, -0.5, -1.25};
    ScoreTable table;
    for (const double row : truth) {
        table.emplace_back();
        for (const double column : truth) table.back().push_back(logistic(row - column));
    }
    const std::vector<double> ratings = bradley_terry(table);
    for (std::size_t at = 0; at < truth.size(); ++at) CHECK(ratings[at] == Approx(truth[at]));
}

TEST_CASE("a cycle is named, its mix is the game's solution, and a dominated list is weak") {
    // Rock wins by 0.1, paper by 0.3 and scissors by 0.2: each is brought as often as the margin
    // of the match-up that it has no part in. The fourth list loses to all.
    Generator generator{5};
    std::vector<Tally> tallies;
    for (const double chance : {0.6, 0.3, 0.7, 0.8, 0.7, 0.7})
        tallies.push_back(tally_at(chance, 8000, generator));
    std::vector<std::span<const Tally>> cells;
    cells.reserve(tallies.size());
    for (const Tally& tally : tallies) cells.emplace_back(&tally, 1);
    const Standings standings = standings_of(4, cells, {}, false);

    REQUIRE(standings.cycles.size() == 1);
    CHECK(standings.cycles[0].entrants == std::array{0, 1, 2});
    for (int at = 0; const double share : {3.0 / 6, 2.0 / 6, 1.0 / 6, 0.0}) {
        CHECK(std::abs(standings.entrants[at].share.value - share) < 0.03);
        CHECK(standings.entrants[at++].weak == (share == 0));
    }
    CHECK(standings.cells.front().first == 1);
    CHECK(standings.cells.front().second == 2);
}

TEST_CASE("eight equal lists seldom raise an alarm, even with no band to shelter in") {
    const Inputs inputs = synthetic::inputs(
        {"12 small", "6 middling", "4 large", "2 small, 5 middling", "3 small, 3 large",
         "3 middling, 2 large", "6 small, 3 middling", "9 small, 1 large"});
    int alarms = 0;
    int narrow_alarms = 0;
    for (std::uint64_t seed = 1; seed <= 100; ++seed) {
        const Standings standings = matrix_of(inputs, {seed, 200}).overall;
        alarms += standings.unbalanced() || !standings.cycles.empty() ||
                  std::ranges::any_of(standings.entrants, &Entrant::weak);
        narrow_alarms += matrix_of(inputs, {seed, 200, 0, {0.4999, 0.5001}}).overall.unbalanced();
    }
    CHECK(alarms <= 5);
    CHECK(narrow_alarms <= 5);
}

TEST_CASE("the intervals of ratings hold the truth, though the cells share their dice") {
    const Inputs inputs = synthetic::inputs({"8 small", "9 small", "10 small", "12 small"});
    const double mean = std::log(8.0 * 9 * 10 * 12) / 4;
    int held = 0;
    for (std::uint64_t seed = 1; seed <= 100; ++seed) {
        const Standings standings = matrix_of(inputs, {seed, 600}).overall;
        for (int at = 0; const int size : {8, 9, 10, 12}) {
            held += standings.entrants[at++].rating.holds(4 * (std::log(size) - mean));
        }
    }
    CHECK(held >= 370);
    CHECK(held <= 396);
}

TEST_CASE("a matrix's variant moves only the match-ups that it touches") {
    const MatrixStudy study =
        matrix_of(synthetic::inputs({"6 small", "3 middling", "2 large"}), {1, 2000},
                  {grid_of({Axis::parse("bodies.large.worth=40")}), true});
    const std::vector<Shift>& shifts = study.variants.at(0).shifts;
    CHECK(std::ranges::count(shifts, true, &Shift::sure) == 2);
    CHECK(shifts.back().lists == std::array{0, 1});
    CHECK(shifts.back().change.half_width() == 0);
    REQUIRE(study.duels.size() == 3);
    CHECK(study.duels[2].duel.sides[0].score.value == study.overall.score(1, 2)->value);
}

TEST_CASE("a crossing lies between its points, and its interval where theirs hold 50%") {
    const std::vector<CurvePoint> curve{
        {1, {0.2, 0.1, 0.3}}, {3, {0.6, 0.5, 0.7}}, {4, {0.8, 0.7, 0.9}}};
    const std::vector<Estimate> found = even_crossings(curve);
    REQUIRE(found.size() == 1);
    CHECK(found[0].value == Approx(2.5));
    CHECK(found[0].low == Approx(2));
    CHECK(found[0].high == Approx(3));
    CHECK(even_crossings(std::span{curve}.last(2)).empty());
}

TEST_CASE("--vary takes lists and ranges, and refuses what would never end") {
    const auto values_of_axis = [](const char* text) {
        return transformed(Axis::parse(text).settings, &Setting::written);
    };
    CHECK(values_of_axis("k=1,4..6") == Names{"1", "4", "5", "6"});
    CHECK(values_of_axis("k=0.3..-0.3:0.3") == Names{"0.3", "0", "-0.3"});
    CHECK(values_of_axis("k=[1, 2],../a.toml") == Names{"[1, 2]", "../a.toml"});
    CHECK(text_of(grid_of({Axis::parse("a=1,2"), Axis::parse("b=x,y")}).at(1)) == "a=1, b=y");
    for (const char* bad : {"k=1..", "k=1..5:0", "k=1..1000000", "k=1,,2", "k"}) {
        CHECK_THROWS_AS(Axis::parse(bad), InputError);
    }
    CHECK_THROWS_AS(grid_of({Axis::parse("a=1..40"), Axis::parse("b=1..40")}), InputError);
    CHECK_THROWS_AS(grid_of({Axis::parse("a=1"), Axis::parse("A=2")}), InputError);
}

TEST_CASE("a sweep's paired intervals hold the true change, and are narrower than a score's") {
    const Inputs inputs = synthetic::inputs({"10 small", "5 middling"});
    const double truth = logistic(4 * std::log(1.1)) - 0.5;
    int held = 0;
    int crossed = 0;
    for (std::uint64_t seed = 1; seed <= 200; ++seed) {
        const SweepStudy study = sweep_of(inputs, "bodies.small.worth=9,11", {seed, 600});
        held += study.variants[1].change.holds(truth);
        crossed += study.crossings.at(0).at.holds(10);
        CHECK(study.variants[1].change.half_width() < study.baseline.score.half_width());
    }
    CHECK(held >= 184);
    CHECK(held <= 198);
    CHECK(crossed >= 186);
}

TEST_CASE("a sweep gives each variant a verdict, and says whether its change is sure") {
    const SweepStudy study =
        sweep_of(synthetic::inputs({"10 small", "5 middling"}), "bodies.small.worth=7,10,14", {});
    for (int at = 0; const Verdict verdict :
                     {Verdict::favours_second, Verdict::balanced, Verdict::favours_first}) {
        CHECK(study.variants[at].verdict == verdict);
        CHECK(study.variants[at++].sure() == (verdict != Verdict::balanced));
    }
}

TEST_CASE(
    "a variant scores the same alone, first or last, and one that changes nothing shows zero") {
    const Inputs inputs = synthetic::inputs({"10 small", "5 middling"});
    const Sampling sampling{.precision = 0.03};
    const double alone =
        sweep_of(inputs, "bodies.small.worth=12", sampling).variants[0].score.value;
    CHECK(sweep_of(inputs, "bodies.small.worth=12,7", sampling).variants[0].score.value == alone);
    CHECK(sweep_of(inputs, "bodies.small.worth=7,12", sampling).variants[1].score.value == alone);
    const Estimate change = sweep_of(inputs, "gear.club.worth=9", sampling).variants[0].change;
    CHECK(change.low == 0);
    CHECK(change.high == 0);
}

TEST_CASE("compare finds fair troops even, whatever their prices leave of a budget") {
    Runner runner{{}};
    const CompareStudy study =
        study_compare(synthetic::inputs({}), {{"soldier", "giant", "runt"}}, {}, runner);
    CHECK(study.equal_points.count(Verdict::balanced) == 3);
    for (const Cell& cell : study.equal_points.cells)
        CHECK(std::abs(cell.score.value - 0.5) < 0.02);
    CHECK(study.equal_numbers.ranking == std::vector{1, 0, 2});

    const Equivalent& giants = study.equivalents[1];
    CHECK(giants.at_ten().count->holds(6));
    CHECK(giants.at_ten().count->half_width() < 0.3);
    CHECK(giants.worth->holds(40));
    CHECK(giants.firmness == Firmness::firm);
    CHECK(study.equivalents[2].at_ten().count->holds(24));
    CHECK(study.equivalents[2].sizes[2].finding == Parity::Finding::more_than_the_limit);
}

TEST_CASE("compare favours an underpriced troop by what it is underpriced") {
    Runner runner{{}};
    const CompareStudy study = study_compare(synthetic::inputs({}, {"bodies.large.points=22"}),
                                             {Names{"giant", "soldier"}}, {}, runner);
    CHECK(std::abs(study.equal_points.score(0, 1)->value - logistic(4 * std::log(40.0 / 32))) <
          0.02);
}

TEST_CASE("identical lists share the best mix alike, and no share is ruled out") {
    const Inputs inputs = synthetic::inputs(Names(4, "10 small"));
    int alike = 0;
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        alike += std::ranges::all_of(matrix_of(inputs, {seed, 400}).overall.entrants,
                                     [](const Entrant& each) {
                                         return std::abs(each.share.value - 0.25) < 1e-6 &&
                                                each.share.low == 0 && each.share.high == 1;
                                     });
    }
    CHECK(alike >= 38);
}

TEST_CASE("a change that is not detected is given a bound that holds it") {
    const Inputs inputs = synthetic::inputs({"10 small", "5 middling"});
    const SweepStudy sweep = sweep_of(inputs, "bodies.small.worth=10.05", {1, 200});
    REQUIRE_FALSE(sweep.variants[0].sure());
    CHECK(sweep.variants[0].corrected_change.holds(logistic(4 * std::log(1.005)) - 0.5));
    const MatrixStudy matrix =
        matrix_of(inputs, {1, 200}, {grid_of({Axis::parse("bodies.small.worth=10.2")})});
    const std::string text = clean(report::as_text(report::page_of(matrix, app::CommandLine{})));
    test::check_holds(text, "show no change in the match-up. A change of up to");
    test::check_holds(text, "None is shown to be weak against the best mix");
}

TEST_CASE("compare says that a ratio holds only when it is shown to") {
    const auto compared = [](const Names& settings, const Sampling& sampling) {
        Runner runner{{}};
        return study_compare(synthetic::inputs({}, settings), {Names{"soldier", "giant"}}, sampling,
                             runner)
            .equivalents[1];
    };
    CHECK(compared({}, {1, 60}).firmness == Firmness::undecided);
    const Parity drawn = compared({"rules.draws=1"}, {1, 200}).at_ten();
    CHECK(drawn.finding == Parity::Finding::undecided);
    CHECK(drawn.cause == Parity::Cause::no_fighting);
}

TEST_CASE("a sweep's crossing is sure only if scores are shown on both sides of 50%") {
    const Inputs inputs = synthetic::inputs({"10 small", "5 middling"});
    CHECK(sweep_of(inputs, "bodies.small.worth=7,14", {1, 200}).crossings.at(0).sure);
    CHECK_FALSE(sweep_of(inputs, "bodies.small.worth=8,12", {1, 12}).crossings.at(0).sure);
}

} // namespace
} // namespace muster
