#pragma once

#include "sim/studies/report.hpp"

#include <doctest/doctest.h>

#include <set>

namespace muster::test {

inline void check_price_finding(const Finding& finding, const ReportStudy& study) {
    const Price& price = study.price_in(finding);
    const bool too_cheap = finding.measure.value > price.current;
    CHECK(price.mispriced);
    CHECK((price.suggested > price.current) == too_cheap);
    CHECK((finding.fix->before.value > 0.5) == too_cheap);
    CHECK(finding.fix->helps());
    CHECK(study.together.has_value());
}

inline void check_list_fix(const Finding& finding, const ReportStudy& study) {
    const Fix& fix = *finding.fix;
    const Band band = study.sampling.band;
    CHECK(fix.before.value == finding.measure.value);
    CHECK(std::abs(fix.score.value - 0.5) < std::abs(fix.before.value - 0.5));
    CHECK((fix.before.value > 0.5 ? fix.score.value >= band.low : fix.score.value <= band.high));
    CHECK(Unevenness::of(*fix.standings).is_below(Unevenness::of(study.matrix.overall)));
    REQUIRE(study.together);
    CHECK_FALSE(study.together->steps[fix.list].empty());
}

/// Checks that no finding contradicts its trial, another finding or a table. Returns the number of
/// fixes that are offered.
inline int check_agrees_with_itself(const ReportStudy& study) {
    using enum Finding::Kind;
    const Standings& standings = study.matrix.overall;
    int offered = 0;
    std::set<int> changed;
    for (const Finding& finding : study.findings) {
        if (finding.kind == matchup)
            CHECK(finding.measure.value ==
                  doctest::Approx(standings.score(finding.subject, finding.object)->value));
        if (finding.kind == troop || finding.kind == part) check_price_finding(finding, study);
        if (!finding.fix || !finding.fix->helps()) continue;
        ++offered;
        if (!finding.fix->army) continue;
        check_list_fix(finding, study);
        if (!finding.mended_with) CHECK(changed.insert(finding.fix->list).second);
    }
    CHECK(std::ranges::count_if(study.findings, &Finding::is_worst) +
              std::ranges::count_if(study.disputed, &Finding::is_worst) ==
          (standings.unbalanced() ? 1 : 0));
    for (const Price& price : study.price->troops) {
        if (price.trial && price.trial->refutes()) CHECK_FALSE(price.mispriced);
    }
    return offered;
}

} // namespace muster::test
