#include "reports/formats/formats.hpp"
#include "reports/results/pages.hpp"
#include "tests/support/program.hpp"
#include "tests/support/synthetic.hpp"
#include "tools/app/command_line.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <set>

namespace muster {
namespace {

TuneStudy tune(const Inputs& inputs, const TuneOptions& options, const Sampling& sampling) {
    Runner runner{{}};
    return study_tune(inputs, options, sampling, runner);
}

double truth_of(const Inputs& inputs, const std::shared_ptr<const Army>& army) {
    return synthetic::true_score(inputs.matchup(army, inputs.armies.back()));
}

int count_of(const Pick& pick, const std::string& troop) {
    int count = 0;
    for (const Line& line : pick.army->lines) count += line.unit.troop == troop ? line.count : 0;
    return count;
}

TEST_CASE("tune comes within 2 points of the true best, and its scores are not flattered") {
    const Inputs inputs =
        synthetic::inputs({"11 soldier"}, {"bodies.large.worth=33", "bodies.small.worth=9"});
    double best = 0;
    for (int giants = 0; giants <= 6; ++giants) {
        for (int soldiers = 0; 40 * giants + 24 * soldiers <= 270; ++soldiers) {
            const int runts = (270 - 40 * giants - 24 * soldiers) / 10;
            best = std::max(
                best,
                truth_of(inputs, test::army_of(inputs, fmt::format("{} giant, {} soldier, {} runt",
                                                                   giants, soldiers, runts))));
        }
    }
    int held = 0;
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        const TuneStudy study = tune(inputs, {270}, {seed, 60'000});
        const Pick& pick = study.picks.front();
        CHECK(study.basis.battles <= 60'000);
        CHECK(pick.army->points <= 270);
        CHECK(truth_of(inputs, pick.army) > best - 0.02);
        held += pick.score.holds(truth_of(inputs, pick.army));
    }
    CHECK(held >= 8);
}

TEST_CASE("tune finds an underpriced troop, and takes no more of it than it may") {
    const Inputs inputs = synthetic::inputs({"20 soldier"}, {"gear.shield.worth=20"});
    const Names troops{"runt", "soldier", "middling", "large", "small+club", "small+shield"};
    CHECK(count_of(tune(inputs, {300, troops}, {1, 40'000}).picks[0], "small+shield") >= 15);
    const TuneStudy capped =
        tune(inputs, {440, troops, {{.name = "shield", .max = 3}}}, {1, 40'000});
    CHECK(count_of(capped.picks[0], "small+shield") == 3);
    for (const Pick& pick : capped.picks) CHECK(count_of(pick, "small+shield") <= 3);
}

TEST_CASE("tune evens a list with the fewest changes, and leaves an even one alone") {
    const Inputs weak = synthetic::inputs({"8 soldier", "8 giant"});
    const TuneStudy study = tune(weak, {}, {1, 60'000});
    // It is 128 short, and the band allows 16 either way: three giants are the only way with three.
    CHECK(study.picks[0].steps == Names{"add 3 giant"});
    CHECK(study.origin->verdict == Verdict::favours_second);
    CHECK(tune(synthetic::inputs({"10 soldier", "6 giant"}), {}, {1, 60'000}).picks[0].changes ==
          0);
}

TEST_CASE("tune improves a list by the best swaps, at no more points") {
    // A brute costs as much as a soldier and is worth 6 more, so each swap is one for the other.
    const Inputs inputs = synthetic::inputs({"10 soldier", "6 giant"}, {},
                                            std::string(synthetic::fair_catalogue) +
                                                R"(brute = { troop = "large", points = 24 })");
    for (const int swaps : {1, 3}) {
        const TuneStudy study = tune(inputs, {.swaps = swaps}, {1, 120'000});
        CHECK(study.advice == Advice::change);
        CHECK(count_of(study.picks[0], "brute") == swaps);
        CHECK(study.gain->holds(truth_of(inputs, study.picks[0].army) - 0.5));
        for (const Pick& pick : study.picks) {
            CHECK(pick.changes <= swaps);
            CHECK(pick.army->points <= 240);
        }
    }
    const TuneStudy best =
        tune(synthetic::inputs({"10 soldier", "6 giant"}), {.swaps = 2}, {1, 20'000});
    CHECK(best.advice == Advice::undecided);
    CHECK(best.picks[0].changes == 0);
    test::check_holds(
        test::refusal_of({"tune", "--against", "swedish", "--points", "200", "--improve"}),
        "--from");
}

TEST_CASE("tune refuses limits that no list meets, and a part that does not exist") {
    const Inputs inputs = synthetic::inputs({"5 soldier"});
    CHECK_THROWS_AS(tune(inputs, {9}, {}), InputError);
    CHECK_THROWS_AS(tune(inputs, {100, {"giant"}, {{.name = "large", .max = 0}}}, {}), InputError);
    CHECK_THROWS_AS(tune(inputs, {100, {}, {{.name = "clob", .max = 1}}}, {}), InputError);
}

TEST_CASE("tune's first choice is not one that its finalists' own battles belie") {
    // With so few battles the search cannot rank its lists, whose true scores differ widely.
    const Inputs inputs = synthetic::inputs({"11 soldier"}, {"bodies.large.worth=40"});
    double regret = 0;
    constexpr int seeds = 40;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        const TuneStudy study = tune(inputs, {270}, {seed, 4000});
        const auto truths =
            transformed(study.picks, [&](const Pick& pick) { return truth_of(inputs, pick.army); });
        regret += (std::ranges::max(truths) - truths.front()) / seeds;
    }
    CHECK(regret < 0.01);
}

TEST_CASE("tune never drops a unit to add its like, nor offers one list twice") {
    const Inputs inputs = synthetic::inputs({"3 soldier, 3 soldier, 2 soldier", "10 soldier"});
    const TuneStudy study = tune(inputs, {}, {1, 20'000});
    CHECK(study.picks[0].steps == Names{"add 2 soldier"});
    std::set<Names> seen;
    for (const Pick& pick : study.picks) {
        CHECK(seen.insert(pick.steps).second);
        CHECK(std::ranges::count_if(pick.steps, [](const std::string& step) {
                  return step.ends_with("soldier");
              }) <= 1);
    }
}

TEST_CASE("tune says that a change evens a list only if its verdict is balanced") {
    const Inputs inputs = synthetic::inputs({"8 soldier", "10 soldier"});
    std::set<Verdict> verdicts;
    for (const Count battles : {2000, 100'000}) {
        const TuneStudy study = tune(inputs, {}, {1, battles});
        const std::string text = clean(report::as_text(report::page_of(study, app::CommandLine{})));
        verdicts.insert(study.picks[0].verdict);
        CHECK((text.find("To even it") != std::string::npos) ==
              (study.picks[0].verdict == Verdict::balanced));
    }
    CHECK(verdicts == std::set{Verdict::balanced, Verdict::undecided});
}

TEST_CASE("tune leaves an even list alone, even with few battles") {
    const Inputs inputs = synthetic::inputs({"10 soldier", "10 soldier"});
    int changed = 0;
    for (std::uint64_t seed = 1; seed <= 40; ++seed)
        changed += tune(inputs, {}, {seed, 2000}).picks[0].changes > 0;
    CHECK(changed <= 4);
}

} // namespace
} // namespace muster
