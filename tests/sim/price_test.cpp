#include "sim/studies/price.hpp"
#include "tests/support/synthetic.hpp"

#include <doctest/doctest.h>

#include <map>

namespace muster {
namespace {

using Status = FittedValue::Status;

PriceStudy price_of(const Names& settings, const Sampling& sampling,
                    std::string_view catalogue = synthetic::fair_catalogue) {
    Runner runner{{}};
    return study_price(synthetic::inputs({}, settings, catalogue), {"soldier"}, sampling, runner);
}

const Price& named(const std::vector<Price>& prices, const std::string& name) {
    const auto found = std::ranges::find(prices, name, &Price::name);
    REQUIRE(found != prices.end());
    return *found;
}

TEST_CASE("price undoes a planted error, prices a twin alike, and evens unseen lists") {
    const std::string catalogue = std::string(synthetic::fair_catalogue) +
                                  R"(twin = { troop = "large+club+shield", points = 60 })";
    const PriceStudy study = price_of({"bodies.small.points=14"}, {1, 30'000}, catalogue);
    CHECK(study.basis.battles == 30'000);
    CHECK(study.troops[0].name == "twin");
    CHECK(study.parts[0].name == "bodies.small");
    CHECK(study.parts[0].suggested == 10);
    CHECK(named(study.troops, "runt").suggested == 10);
    CHECK(named(study.troops, "soldier").fitted.status == Status::held);
    for (const char* name : {"giant", "twin"}) {
        CHECK(named(study.troops, name).fitted.fair->value == doctest::Approx(40).epsilon(0.05));
    }
    CHECK(study.before->low > 0.1);
    CHECK(study.after->value < 0.07);
    CHECK(study.counters.empty());
}

TEST_CASE("the intervals of prices hold the true worths") {
    const std::map<std::string, double> truths{{"bodies.small", 10}, {"bodies.large", 30},
                                               {"gear.club", 4},     {"gear.shield", 6},
                                               {"runt", 10},         {"giant", 40}};
    int given = 0; // so few battles sometimes give no price
    int held = 0;
    for (std::uint64_t seed = 1; seed <= 25; ++seed) {
        const PriceStudy study = price_of({"gear.shield.points=2"}, {seed, 4000});
        for (const auto& [name, truth] : truths) {
            const bool part = name.find('.') != std::string::npos;
            const auto& fair = named(part ? study.parts : study.troops, name).fitted.fair;
            given += fair.has_value();
            held += fair && fair->holds(truth);
        }
    }
    CHECK(given >= 120);
    CHECK(held >= 0.9 * given);
    CHECK(held < given);
}

TEST_CASE("what battles cannot price keeps its price, and gets no number") {
    const auto check_unpriced = [](const Price& price, Status status) {
        CHECK(price.fitted.status == status);
        CHECK_FALSE(price.fitted.fair);
        CHECK(price.suggested == price.current);
    };
    SUBCASE("every battle is drawn") {
        check_unpriced(named(price_of({"rules.draws=1"}, {1, 4000}).troops, "giant"),
                       Status::confounded);
    }
    SUBCASE("worth does not tell") {
        check_unpriced(named(price_of({"rules.steepness=0"}, {1, 30'000}).parts, "gear.club"),
                       Status::confounded);
    }
    SUBCASE("no legal unit has the part") {
        check_unpriced(
            named(
                price_of({"gear.shield.points=-500", "troops.giant.troop=large"}, {1, 4000}).parts,
                "gear.shield"),
            Status::unseen);
    }
    SUBCASE("there are too few battles") {
        const PriceStudy study = price_of({}, {1, 2});
        check_unpriced(named(study.troops, "giant"), Status::unseen);
        CHECK_FALSE(study.after);
    }
}

TEST_CASE("two items that always go together are priced together, and never apart") {
    const ValueModel model{{{{0}}, {{1, 2}}}, {false, false, false}, {{0}}};
    Generator generator{3};
    std::vector<Observation> observations;
    for (int drawn = 0; drawn < 2000; ++drawn) {
        const int singles = generator.between(14, 26);
        const int doubles = generator.between(7, 13);
        const double odds = std::pow(singles / (2.0 * doubles), 4);
        const Count half_points = generator.fraction() < odds / (1 + odds) ? 4 : 0;
        observations.push_back(
            {{std::vector<UnitCount>{{0, singles}}, {{1, doubles}}}, {1, half_points}});
    }
    const ValueFit fit{model, observations, {10, 5, 5}};
    CHECK(fit.value_of({{1, 2}}).fair->value == doctest::Approx(20).epsilon(0.05));
    CHECK(fit.value_of({{1}}).status == Status::confounded);
}

} // namespace
} // namespace muster
