#include "reports/formats/formats.hpp"
#include "reports/results/pages.hpp"
#include "tests/support/program.hpp"
#include "tests/support/synthetic.hpp"
#include "tools/app/command_line.hpp"

#include <doctest/doctest.h>

// What may be said of a price, on a system whose true prices are known.
namespace muster {
namespace {

const std::string& six_troops() {
    static const std::string text = std::string(synthetic::fair_catalogue) + R"(
guard = { troop = "middling+shield" }
brute = { troop = "large" }
thug = { troop = "small+club+shield" }
)";
    return text;
}

PriceStudy six_priced(const Names& settings, const Sampling& sampling, const Names& varied = {}) {
    Runner runner{{}};
    const auto conditions =
        transformed(varied, [](const std::string& text) { return Variant{Setting::parse(text)}; });
    return study_price(synthetic::inputs({}, settings, six_troops()), {"soldier", conditions},
                       sampling, runner);
}

const Price& troop_called(const PriceStudy& study, const std::string& name) {
    return *std::ranges::find(study.troops, name, &Price::name);
}

std::string words_of(const PriceStudy& study) {
    return clean(report::as_text(report::page_of(study, app::CommandLine{})));
}

TEST_CASE("a fair catalogue is seldom blamed or repriced, at any effort" *
          doctest::test_suite("long")) {
    for (const auto& [battles, runs] : {std::pair{1000, 60}, {3000, 40}, {12'000, 20}}) {
        int alarms = 0;
        for (int seed = 1; seed <= runs; ++seed) {
            const PriceStudy study = six_priced({}, {static_cast<std::uint64_t>(seed), battles});
            alarms += !study.settings.empty() || study.odd_anchor ||
                      std::ranges::any_of(study.troops, &Price::mispriced) ||
                      std::ranges::any_of(study.parts, &Price::mispriced);
        }
        CAPTURE(battles);
        CHECK(20 * alarms <= runs);
    }
    test::check_holds(words_of(six_priced({}, {1, 12'000})),
                      "show no troop to be mispriced. An error of up to");
}

TEST_CASE("only the price that is shown to be wrong is changed") {
    const PriceStudy study = six_priced({"troops.brute.points=22"}, {1, 20'000});
    for (const Price& troop : study.troops) {
        CHECK(troop.mispriced == (troop.name == "brute"));
        if (!troop.mispriced) CHECK(troop.suggested == troop.current);
    }
    CHECK(std::abs(troop_called(study, "brute").suggested - 30) <= 1);
    CHECK(study.settings.size() == 1);
    CHECK_FALSE(study.odd_anchor);
}

TEST_CASE("an anchor that is the odd one takes the blame, and still keeps its price") {
    const PriceStudy study = six_priced({"troops.soldier.points=36"}, {1, 20'000});
    for (const Price& troop : study.troops) CHECK(troop.mispriced == (troop.name == "soldier"));
    CHECK(study.odd_anchor.value_or(Estimate{}).holds(24));
    CHECK(troop_called(study, "soldier").suggested == 36);
    CHECK(std::abs(troop_called(study, "giant").suggested - 60) <= 3);
    // The parts move to the same scale, so a giant costs the same whether named or made of parts.
    CHECK(troop_called(study, "giant").formula->value == doctest::Approx(60).epsilon(0.06));
    CHECK_FALSE(troop_called(study, study.typical_troop).mispriced);
    test::check_holds(words_of(study), "The anchor, soldier, is itself mispriced");
    test::check_holds(words_of(study), "show no other troop to be mispriced");

    Runner runner{{}};
    const ReportStudy report = study_report(
        synthetic::inputs({"6 brute", "18 runt"}, {"troops.runt.points=15"}, six_troops()),
        {.battles = 1000}, runner);
    Names blamed;
    for (const Finding& finding : report.findings) {
        if (finding.kind == Finding::Kind::troop)
            blamed.push_back(report.price->troops[finding.subject].name);
    }
    CHECK(blamed == Names{"runt"});
}

TEST_CASE("too few battles are never called confounded") {
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        const PriceStudy study = six_priced({"rules.steepness=2"}, {seed, 2000});
        for (const auto* prices : {&study.parts, &study.troops}) {
            for (const Price& price : *prices)
                CHECK(price.fitted.status != FittedValue::Status::confounded);
        }
    }
}

TEST_CASE("a price is firm, depends or is undecided, for each kind of condition") {
    const Names conditions{"bodies.small.worth=16", "scenario.turns=2", "commander.name=other"};
    const PriceStudy study = six_priced({}, {1, 100'000}, conditions);
    const Price& runt = troop_called(study, "runt");
    CHECK(runt.firmness.at(ConditionKind::other) == Firmness::depends);
    CHECK(runt.firmness.at(ConditionKind::scenarios) == Firmness::firm);
    CHECK(runt.firmness.at(ConditionKind::commanders) == Firmness::firm);
    CHECK(runt.elsewhere.at(0)->value == doctest::Approx(16).epsilon(0.08));
    CHECK(troop_called(study, "giant").overall_firmness() == Firmness::firm);

    // A change of 15% is real, and so few battles must not pass it as firm.
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        const PriceStudy rough = six_priced({}, {seed, 3000}, {"bodies.large.worth=34.5"});
        CHECK(troop_called(rough, "brute").overall_firmness() != Firmness::firm);
    }
    CHECK(firmness_of({20, 18, 22}, {20.5, 7, 34}, 2, 1) == Firmness::undecided);
}

} // namespace
} // namespace muster
