#include "sim/studies/report.hpp"
#include "tests/support/synthetic.hpp"

#include <doctest/doctest.h>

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

TEST_CASE("a report does not call a change a fix if no list within the points can be even") {
    const Inputs inputs = synthetic::inputs({"10 soldier", "6 giant", "7 soldier"});
    const Fix fix = found_fix(report_on(inputs), Finding::Kind::list, 2);
    CHECK_FALSE(fix.helps());
    CHECK(fix.tried > 10);
    CHECK(fix.army->points <= 168);
}

TEST_CASE("a report's fix for a price is played at that price") {
    const ReportStudy study =
        report_on(synthetic::inputs({"10 soldier", "6 giant"}, {"troops.runt.points=7"}));
    const Fix fix = found_fix(study, Finding::Kind::troop);
    CHECK(fix.steps == Names{"troops.runt.points=10"});
    CHECK(fix.before.low > 0.6);
    CHECK(std::abs(fix.score.value - 0.5) < 0.05);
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

} // namespace
} // namespace muster
