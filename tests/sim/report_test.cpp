#include "sim/studies/report.hpp"
#include "tests/support/synthetic.hpp"

#include <doctest/doctest.h>

namespace muster {
namespace {

/// What a report suggests for the first of two lists, which is the stronger.
std::optional<Remedy> remedy_for(const Names& lists) {
    Runner runner{{}};
    const ReportStudy study = study_report(synthetic::inputs(lists), {.battles = 8'000}, runner);
    const auto finding = std::ranges::find_if(study.findings, [](const Finding& each) {
        return each.kind == Finding::Kind::list && each.subject == 0;
    });
    REQUIRE(finding != study.findings.end());
    return finding->remedy;
}

TEST_CASE("a report's fix for a list is the count that evens it") {
    const Remedy remedy = remedy_for({"12 soldier", "10 soldier"}).value_or(Remedy{});
    CHECK(remedy.change == -2);
    CHECK(remedy.points == 240);
    CHECK(std::abs(remedy.score.value - 0.5) < 0.03);
}

TEST_CASE("a report offers no fix that leaves a list nearly as uneven the other way") {
    // Worth 160 against 138 scores 64%, and with one giant fewer 36%.
    CHECK_FALSE(remedy_for({"4 giant", "9 runt, 2 soldier"}).has_value());
    // Against 136 it scores 66%, and then 38%.
    CHECK_FALSE(remedy_for({"4 giant", "4 runt, 4 soldier"}).has_value());
}

} // namespace
} // namespace muster
