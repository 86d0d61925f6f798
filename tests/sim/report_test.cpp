#include "sim/studies/report.hpp"
#include "tests/support/report_checks.hpp"
#include "tests/support/synthetic.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

namespace muster {
namespace {

ReportStudy report_on(const Inputs& inputs) {
    Runner runner{{}};
    return study_report(inputs, {.battles = 3'000}, runner);
}

Fix found_fix(const ReportStudy& study, Finding::Kind kind, std::optional<int> subject = {}) {
    const auto finding = std::ranges::find_if(study.findings, [&](const Finding& each) {
        return each.kind == kind && each.subject == subject.value_or(each.subject);
    });
    REQUIRE(finding != study.findings.end());
    REQUIRE(finding->fix.has_value());
    return *finding->fix;
}

TEST_CASE("a report's fix for a strong list evens it") {
    const Inputs inputs = synthetic::inputs({"12 soldier", "10 soldier"});
    const Fix fix = found_fix(report_on(inputs), Finding::Kind::list, 0);
    CHECK(fix.helps());
    CHECK(fix.army->points < 288);
    const double truth = synthetic::true_score(inputs.matchup(fix.army, inputs.armies[1]));
    CHECK(std::abs(truth - 0.5) < 0.04);
    CHECK(std::abs(fix.score.value - truth) < 0.04);
}

TEST_CASE("a report's fix for a weak list keeps within its points") {
    // A runt costs 10 and is worth 7, so the mend is to swap runts for others.
    const Inputs inputs =
        synthetic::inputs({"10 soldier", "6 giant", "24 runt"}, {"bodies.small.worth=7"});
    const Fix fix = found_fix(report_on(inputs), Finding::Kind::list, 2);
    CHECK(fix.army->points <= 240);
    CHECK(fix.helps());
    CHECK(fix.score.value > fix.before.value + 0.1);
}

TEST_CASE("a report does not call a change a fix if no list within the limit can be even") {
    const Inputs inputs =
        synthetic::inputs({"7 soldier", "10 soldier", "6 giant"}, {"first.points_limit=168"});
    const Fix fix = found_fix(report_on(inputs), Finding::Kind::list, 0);
    CHECK_FALSE(fix.helps());
    CHECK(fix.tried > 10);
}

TEST_CASE("a list that simply costs more is called that, and its victims are not rebuilt") {
    const ReportStudy study = report_on(synthetic::inputs({"10 soldier", "15 soldier", "6 giant"}));
    REQUIRE(study.findings.size() == 2);
    for (const Finding& finding : study.findings) {
        CHECK(finding.by_cost);
        CHECK(finding.subject == 1);
        CHECK(finding.fix->list == 1);
    }
    CHECK(study.findings.back().is_worst);
    CHECK(study.findings.back().mended_with == 0);
    REQUIRE(study.together);
    CHECK(study.together->steps[0].empty());
    CHECK(study.together->steps[2].empty());
    CHECK(study.together->inputs->armies[1]->points <= 255);
    CHECK(Unevenness::of(study.together->standings).lopsided == 0);
}

TEST_CASE("new prices trim a list that they put over its limit, and the set is played so") {
    const Inputs inputs = synthetic::inputs({"8 runt, 5 giant", "10 soldier, 1 giant"},
                                            {"troops.runt.points=6", "first.points_limit=250"});
    const ReportStudy study = report_on(inputs);
    REQUIRE(study.together);
    const Inputs& after = *study.together->inputs;
    CHECK(after.catalogue->troops[0].points == 10);
    CHECK(after.armies[0]->points <= 250);
    CHECK(study.together->steps[0].front().ends_with("to keep within its limit"));
    CHECK(study.together->standings.score(0, 1)->value ==
          doctest::Approx(synthetic::true_score(after.matchup(0, 1))).epsilon(0.08));
}

TEST_CASE("no finding contradicts its trial, another finding or a table") {
    Generator generator{5};
    int offered = 0;
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        Names lists;
        for (int list = 0; list < 4; ++list)
            lists.push_back(fmt::format("{} runt, {} soldier, {} giant", generator.between(1, 8),
                                        generator.between(2, 5), generator.between(2, 3)));
        const Inputs inputs = synthetic::inputs(
            lists, {fmt::format("bodies.small.worth={}", generator.between(6, 15))});
        Runner runner{{}};
        offered += test::check_agrees_with_itself(study_report(inputs, {seed, 1000}, runner));
    }
    CHECK(offered >= 6);
}

TEST_CASE("a report's fix for a price is played at that price") {
    const ReportStudy study =
        report_on(synthetic::inputs({"10 soldier", "6 giant"}, {"troops.runt.points=7"}));
    const Fix fix = found_fix(study, Finding::Kind::troop);
    CHECK(fix.steps == Names{"troops.runt.points=10"});
    CHECK(fix.before.low > 0.6);
    CHECK(std::abs(fix.score.value - 0.5) < 0.05);
    const ExampleBattle& example = study.examples.at(
        *std::ranges::find(study.findings, Finding::Kind::troop, &Finding::kind)->example);
    CHECK(example.replay->outcome->winner == 0);
    REQUIRE_FALSE(example.watched.empty());
    CHECK(example.matchup.armies[0]->lines[example.watched[0]].unit.name.starts_with("runt"));
    REQUIRE(study.best_lists.size() == 1);
    CHECK(typed_text(*study.best_lists[0].army).find("runt") != std::string::npos);
    CHECK(study.best_lists[0].army->points <= 240);
    CHECK(study.best_lists[0].score.low > 0.7);
}

TEST_CASE("a report's fix for a favoured seat gives it fewer points") {
    // The seat is worth 0.9 in log odds, which 20% fewer points take back: 4 log(0.8) = -0.89.
    const Fix fix = found_fix(
        report_on(synthetic::inputs({"10 soldier", "20 runt, 1 giant"}, {"rules.seat_bonus=0.9"})),
        Finding::Kind::seat);
    CHECK(fix.helps());
    CHECK(fix.steps.front().ends_with("80% of the points"));
}

TEST_CASE("a report on each shipped game agrees with itself" * doctest::test_suite("long")) {
    for (const InputNames& names :
         {InputNames{.lists = {"orc-redcoats", "elf-cavalry", "dwarf-column", "7 orc-line"},
         .commanders = {"classic"},
         .settings = {Setting::parse("troops.ogre-pioneers.points=28")}},
          InputNames{.lists = {"swedish", "ottoman", "6 foot, 2 gallopers"},
          .commanders = {"classic"},
          .settings = {Setting::parse("troops.reiters.points=6")}}}) {
        Runner runner{{.threads = 2}};
        const Inputs inputs{gather(names, std::make_shared<Documents>())};
        CHECK(test::check_agrees_with_itself(study_report(inputs, {.battles = 240}, runner)) > 0);
    }
}

} // namespace
} // namespace muster
