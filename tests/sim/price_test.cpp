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
                                  R"(twin = { troop = "large+club+shield", points = 60 }
brute = { troop = "large" }
guard = { troop = "middling+shield" }
sentry = { troop = "middling" })";
    const PriceStudy study = price_of({"bodies.small.points=14"}, {1, 30'000}, catalogue);
    CHECK(study.basis.battles <= 30'000);
    CHECK(study.troops[0].name == "twin");
    CHECK(study.parts[0].name == "bodies.small");
    CHECK(study.parts[0].suggested == 10);
    CHECK(named(study.troops, "runt").suggested == 10);
    CHECK(named(study.troops, "soldier").fitted.status == Status::held);
    for (const char* name : {"giant", "twin"}) {
        CHECK(named(study.troops, name).fitted.fair->value == doctest::Approx(40).epsilon(0.05));
    }
    CHECK(study.before->value > 0.1);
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

/// Every price is its worth, but for the charm, which does nothing.
constexpr std::string_view with_options = R"(
[rules]
steepness = 6
[bodies]
small = { points = 20, worth = 20 }
middling = { points = 25, worth = 25 }
large = { points = 30, worth = 30 }
huge = { points = 40, worth = 40 }
[gear]
shield = { points = 6, worth = 6 }
charm = { points = 3, worth = 0 }
[troops]
runt = { troop = "small" }
soldier = { troop = "middling" }
brute = { troop = "large" }
giant = { troop = "huge" }
[factions]
low = { troops = ["runt", "soldier"], options = ["shield", "charm"] }
high = { troops = ["brute", "giant"], options = ["shield"] }
)";

PriceStudy options_priced(const Names& settings, std::uint64_t seed = 1,
                          int best_of = usual_best_of) {
    Runner runner{{}};
    return study_price(synthetic::inputs({}, settings, with_options),
                       {.points = 400, .best_of = best_of}, {seed, 40'000}, runner);
}

TEST_CASE("other seeds and scrambled prices give the same prices, which then stay") {
    const Names scrambled{"troops.runt.points=26", "troops.soldier.points=17",
                          "troops.giant.points=52", "gear.shield.points=8"};
    const PriceStudy study = options_priced(scrambled, 2);
    const double scale = named(study.troops, "brute").fitted.fair->value / 30;
    for (const auto& [name, worth] : {std::pair{"runt", 20}, {"soldier", 25}, {"giant", 40}})
        CHECK(named(study.troops, name).fitted.fair->value / scale ==
              doctest::Approx(worth).epsilon(0.03));
    Names again = scrambled;
    for (const Setting& setting : study.settings) again.push_back(setting.text());
    CHECK(options_priced(again, 3).settings.empty());
}

TEST_CASE("a price is 0 only if taking it for free gains nothing") {
    CHECK(named(options_priced({}).parts, "gear.charm").fitted.fair->holds(0));
    CHECK(named(options_priced({"gear.charm.points=0"}).parts, "gear.charm").suggested == 0);
    const Price useful =
        named(options_priced({"gear.charm.points=0", "gear.charm.worth=1.4"}).parts, "gear.charm");
    CHECK(useful.mispriced);
    CHECK(useful.suggested >= 1);
}

TEST_CASE("an option that suits one troop is worth more to a player who chooses than at random") {
    // It adds a tenth: 2 to a runt, and 4 to a giant.
    const Names tenth{"gear.shield.worth=0", "gear.shield.factor=1.1", "gear.shield.points=3"};
    const PriceStudy at_random = options_priced(tenth, 1, 1);
    for (const Price& troop : at_random.troops)
        CHECK(troop.random->value == doctest::Approx(troop.fitted.fair->value));
    CHECK(named(at_random.parts, "gear.shield").fitted.fair->value ==
          doctest::Approx(2.7).epsilon(0.2));
    const PriceStudy chosen = options_priced(tenth);
    CHECK(chosen.best_of == usual_best_of);
    CHECK(named(chosen.troops, "giant").fitted.fair->value >
          named(chosen.troops, "giant").random->value);
}

TEST_CASE("with factions, only a surcharge that a legal list can pay is proposed") {
    const Names doubling{"gear.shield.worth=0", "gear.shield.factor=1.6", "gear.shield.points=15"};
    const PriceStudy study = options_priced(doubling);
    REQUIRE_FALSE(study.surcharges.empty());
    for (const Price& surcharge : study.surcharges) CHECK(surcharge.name.ends_with("+shield"));
    const Inputs priced = synthetic::inputs({}, doubling, with_options).with(study.settings);
    CHECK(1.0 * priced.unit_named("giant+shield").points / priced.unit_named("giant").points ==
          doctest::Approx(1.6).epsilon(0.06));
}

TEST_CASE("of an option and a surcharge that are only paid together, one keeps its price") {
    const PriceStudy study =
        options_priced({"factions.low.troops=runt", "factions.high.troops=soldier+brute+giant",
                        "surcharges.small+charm=1"});
    CHECK(named(study.surcharges, "surcharges.small+charm").fitted.status == Status::confounded);
    CHECK(named(study.parts, "gear.charm").fitted.fair->holds(-1));
}

TEST_CASE("a hero that every list must have is priced by what he adds") {
    // The rest of his faction is too cheap, and held, so its error could only fall on him.
    Runner runner{{}};
    const Inputs inputs =
        synthetic::inputs({},
                          {"factions.high.limits.giant.min=1", "factions.high.limits.giant.max=1",
                           "troops.brute.points=26"},
                          with_options);
    const PriceStudy study = study_price(
        inputs, {.hold = {"runt", "soldier", "brute"}, .points = 400}, {1, 60'000}, runner);
    CHECK(named(study.troops, "giant").fitted.fair->value == doctest::Approx(40).epsilon(0.12));
}

TEST_CASE("a trial bears out a price that evens its lists, and refutes one that does not") {
    const auto trial = [](double before, double after, bool raises) {
        return PriceTrial{
            {before, before - 0.02, before + 0.02}, {after, after - 0.02, after + 0.02}, raises};
    };
    CHECK(trial(0.60, 0.51, true).supports());
    CHECK(trial(0.40, 0.49, false).supports());
    // Lists that score 55% are not too dear, and 58% to 35% is no mend.
    for (const PriceTrial& wrong : {trial(0.55, 0.62, false), trial(0.58, 0.35, true)}) {
        CHECK(wrong.refutes());
        CHECK_FALSE(wrong.supports());
    }
    CHECK_FALSE(trial(0.51, 0.49, true).supports());
    CHECK_FALSE(trial(0.51, 0.49, true).refutes());
}

} // namespace
} // namespace muster
