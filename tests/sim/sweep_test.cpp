#include "sim/studies/sweep.hpp"
#include "tests/support/program.hpp"
#include "tests/support/synthetic.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

// The crossings of a sweep. The synthetic game is even where the two lists are worth the same.
namespace muster::test {
namespace {

SweepStudy swept(const Names& lists, const Names& axes, const Names& settings = {}) {
    Runner runner{{}};
    return study_sweep(synthetic::inputs(lists, settings),
                       transformed(axes, [](const std::string& axis) { return Axis::parse(axis); }),
                       {1, 8000}, runner);
}

TEST_CASE("the baseline counts toward a crossing, on the curve that it lies on") {
    // Ten units worth 9 each lose to the other list's 100, and at 12 or 14 they win.
    const Names lists{"10 small", "5 middling"};
    const SweepStudy study = swept(lists, {"bodies.small.worth=12,14"}, {"bodies.small.worth=9"});
    REQUIRE(study.crossings.size() == 1);
    CHECK(study.crossings[0].sure);
    // The line from 39.6% at 9 to 67.5% at 12 passes 50% at 10.12.
    CHECK(std::abs(study.crossings[0].at.value - 10.12) < 0.2);
    CHECK_FALSE(study.crossings[0].nearest); // a worth need not be whole

    const SweepStudy grid =
        swept(lists, {"bodies.middling.worth=10,20", "bodies.small.worth=12,14"},
              {"bodies.small.worth=9"});
    REQUIRE(grid.crossings.size() == 1);
    CHECK(text_of(grid.crossings[0].given) == "bodies.middling.worth=20");
    CHECK(grid.curves[0].played.size() == 2);
}

TEST_CASE("a crossing of whole numbers names the most even, and plays it if it was not asked for") {
    const SweepStudy study = swept({"4 small", "6 middling"}, {"first.units.1.count=6,20"});
    REQUIRE(study.crossings.size() == 1);
    const SweepPoint& nearest = study.crossings[0].nearest.value();
    CHECK(nearest.at == 12);
    CHECK(nearest.score.holds(0.5));
    CHECK(study.variants.size() == 2);
    CHECK(study.basis.battles <= (3 + 4) * 8000);
}

TEST_CASE("a crossing of budgets names a list that can be bought, at its real cost") {
    // Giants cost 40. Against 190, five score 55% and four 33%, and a budget of 199 buys four.
    const SweepStudy study = swept({"2 giant", "19 runt"}, {"first.points=130,150,330"});
    REQUIRE(study.crossings.size() == 1);
    const Crossing& crossing = study.crossings[0];
    CHECK(crossing.between == std::array{160.0, 200.0});
    CHECK(crossing.at.value == doctest::Approx(190).epsilon(0.02));
    CHECK(crossing.nearest.value().at == 200);
    CHECK(typed_text(*crossing.nearest->army) == "5 giant");
    CHECK(crossing.nearest->score.holds(0.551));
    // The baseline, three giants for both 130 and 150, eight, and then six, five and four at most.
    CHECK(study.basis.battles <= 6 * 8000);
}

TEST_CASE("the setting that a crossing names gives its score in a duel") {
    const Names game{"6 orc-line", "9 orc-line", "--battles", "120", "--commander", "rush"};
    const Names sweep = Names{"sweep"} + game + Names{"--vary", "first.points=500,600"};
    const nlohmann::json nearest = json_of(sweep)["crossings"][0]["nearest"];
    const std::string setting = nearest["set"];
    const nlohmann::json side = json_of(Names{"duel"} + game + Names{"--set", setting})["sides"][0];
    CHECK(side["score"] == nearest["score"]);
    CHECK(side["points"] == nearest["value"]);
    check_holds(clean(output_of(sweep)), "nearest to even that was played is " + setting);
}

TEST_CASE("a rule's default is its baseline") {
    Runner runner{{}};
    const SweepStudy study = study_sweep(inputs_of({.lists = {"5 orc-line", "5 elf-hussars"}}),
                                         {Axis::parse("rules.charge_bonus=5,6")}, {1, 2}, runner);
    CHECK(transformed(study.curves[0].played, &SweepPoint::at) == std::vector{3.0, 5.0, 6.0});
}

} // namespace
} // namespace muster::test
