#include "scenarios/reader/schema/list_faults.hpp"
#include "sim/inputs/stat_steps.hpp"
#include "sim/studies/balance.hpp"
#include "sim/studies/pricing.hpp"
#include "tests/support/synthetic.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

namespace muster {
namespace {

/// Every price is its worth.
constexpr std::string_view two_factions = R"(
[rules]
steepness = 6
[bodies]
small = { points = 15, worth = 15 }
middling = { points = 20, worth = 20 }
large = { points = 30, worth = 30 }
huge = { points = 40, worth = 40 }
[gear]
club = { points = 4, worth = 4 }
shield = { points = 10, worth = 10 }
[troops]
runt = { troop = "small" }
soldier = { troop = "middling+club" }
brute = { troop = "large" }
giant = { troop = "huge" }
[factions]
low = { troops = ["runt", "soldier"], options = ["shield"] }
high = { troops = ["brute", "giant"], options = ["shield"], limits = { giant = { max_share = 50 } } }
)";

BalanceStudy balance_of(const Inputs& inputs, const Names& hold = {}, std::uint64_t seed = 1) {
    Runner runner{{}};
    return study_balance(inputs, {.hold = hold, .points = 400}, {seed, 60'000}, runner);
}

Inputs game_with(const Names& settings) { return synthetic::inputs({}, settings, two_factions); }

/// The true score of a list against the troops' best lists.
double true_score_in(const MeasuredField& field, const MeasuredList& list) {
    double sum = 0;
    for (const MeasuredList& other : field.troops)
        sum += synthetic::true_score(field.inputs->matchup(list.army, other.army));
    return sum / static_cast<double>(field.troops.size());
}

TEST_CASE("balance leaves fair prices alone, and every list that it shows is legal") {
    const BalanceStudy study = balance_of(game_with({}));
    CHECK(study.changes.empty());
    CHECK(study.faults.empty());
    REQUIRE(study.after.troops.size() == 4);
    for (const MeasuredList& list : study.after.troops) {
        CHECK(list.army->points <= 400);
        CHECK(faults_in(*study.after.inputs->catalogue, *list.army, *list.faction, "unit").empty());
        int count = 0;
        for (const Line& line : list.army->lines)
            count += line.unit.base == list.troop ? line.count : 0;
        CHECK(3 * count >= list.army->size);
    }
}

TEST_CASE("balance names a troop or an option at 60% of its worth first, and reprices it" *
          doctest::test_suite("long")) {
    for (const auto& [item, planted, worth] :
         {std::tuple{"troops.soldier", 14, 24}, {"gear.shield", 6, 10}}) {
        CAPTURE(item);
        const Inputs inputs = game_with({fmt::format("{}.points={}", item, planted)});
        const BalanceStudy study = balance_of(inputs);
        REQUIRE(study.changes.size() == 1);
        CHECK(study.changes[0].item == item);
        CHECK(study.changes[0].current == planted);
        CHECK(std::abs(study.changes[0].suggested - worth) <= worth / 10);
        CHECK(true_score_in(study.after, study.after.exploit) < 0.55);
        for (const MeasuredList& list : study.after.troops)
            CHECK(std::abs(true_score_in(study.after, list) - 0.5) < 0.05);
        CHECK(balance_of(inputs.with(study.price.settings), {}, 2).changes.empty());
    }
}

TEST_CASE("balance and price suggest the same numbers") {
    const Inputs inputs =
        game_with({"troops.soldier.points=18", "troops.giant.points=49", "gear.shield.points=7"});
    const BalanceStudy study = balance_of(inputs);
    Runner runner{{}};
    const PriceStudy price = study_price(inputs, {.points = 400}, {1, 60'000}, runner);
    REQUIRE(price.troops.size() == study.price.troops.size());
    for (std::size_t at = 0; at < price.troops.size(); ++at) {
        CHECK(price.troops[at].fitted.fair->value == study.price.troops[at].fitted.fair->value);
        CHECK(price.troops[at].suggested == study.price.troops[at].suggested);
    }
    CHECK(study.changes.size() >= 3);
}

TEST_CASE("a change is not said to mend a list unless it is shown to move it") {
    Fix fix;
    fix.steps = {"a step"};
    fix.before = {0.58, 0.56, 0.60};
    fix.score = {0.53, 0.47, 0.59};
    CHECK_FALSE(fix.mends());
    fix.score = {0.53, 0.50, 0.56};
    CHECK(fix.mends());
}

TEST_CASE("practice is worth the points that would raise a list's score as far") {
    // At a steepness of 6, 50% to 60% is a factor of exp(log(1.5) / 6), or 7% of 400 points.
    const MeasuredList list{.score = {0.6, 0.58, 0.62},
                            .unpractised_score = Estimate{0.5, 0.49, 0.51}};
    CHECK(balance_of(game_with({})).practice_in_points(list)->value ==
          doctest::Approx(28).epsilon(0.1));
}

TEST_CASE("held prices stay, and the others move to meet them") {
    // The held faction gives 25% more for its points, so the other must cost 20% less.
    const Inputs inputs = game_with(
        {"bodies.small.worth=18.75", "bodies.middling.worth=26", "gear.shield.worth=12.5"});
    const BalanceStudy study = balance_of(inputs, {"low"});
    const Catalogue& after = *study.after.inputs->catalogue;
    CHECK(after.troops[0].points == 15);
    CHECK(after.troops[1].points == 24);
    CHECK(std::abs(after.troops[2].points - 24) <= 1);
    CHECK(std::abs(after.troops[3].points - 32) <= 2);

    Runner runner{{}};
    const PriceStudy price = study_price(inputs, {.hold = {"low"}}, {1, 30'000}, runner);
    const Inputs priced = inputs.with(price.settings);
    CHECK(priced.catalogue->troops[0].points == 15);
    CHECK(priced.catalogue->troops[1].points == 24);
    CHECK(std::abs(priced.catalogue->troops[2].points - 24) <= 1);
}

TEST_CASE("where held prices leave a troop too strong, balance says so and changes nothing of it") {
    const BalanceStudy study = balance_of(game_with({"bodies.huge.worth=47"}), {"low", "high"});
    CHECK(study.changes.empty());
    REQUIRE_FALSE(study.faults.empty());
    for (const LeftoverFault& fault : study.faults) {
        CHECK((fault.cause == LeftoverFault::Cause::held ||
               fault.kind == LeftoverFault::Kind::counter));
        CHECK_FALSE(fault.fix);
    }
}

TEST_CASE("for a troop that is too strong and is not held, balance names the limit that mends it") {
    const Inputs inputs = game_with({"bodies.huge.worth=47"});
    BalanceStudy study = balance_of(inputs, {"low", "high"});
    const ListSpace space = lists_to_price(*study.after.inputs);
    const BestLists lists{space, *study.price.lists, *study.after.inputs, 400, 1, 1};
    Runner runner{{}};
    find_rule_fixes(study.faults, study.after, lists, {}, {}, {1, 8000}, runner);
    const auto fault = std::ranges::find_if(
        study.faults, [](const LeftoverFault& each) { return each.score.value > 0.5 && each.fix; });
    REQUIRE(fault != study.faults.end());
    CHECK(fault->fix->settings.at(0).key.starts_with("factions.high.limits."));
    CHECK(fault->fix->score.value < fault->score.value - 0.02);
}

TEST_CASE("no step of a stat touches what a held troop is made of") {
    const Inputs inputs{gather({.catalogue = "valon"}, std::make_shared<Documents>())};
    const auto tables_of = [&](const char* troop, const Names& hold) {
        std::set<std::string> found;
        for (const StatStep& step :
             stat_steps(inputs, inputs.unit_named(troop), 1, held_prices(inputs, hold)))
            found.insert(step.setting.key.substr(0, step.setting.key.rfind('.')));
        return found;
    };
    CHECK(tables_of("orc-rifles", {}).contains("races.orc"));
    CHECK(tables_of("orc-rifles", {"orc-line"}) ==
          std::set<std::string>{"weapons.rifle", "weapons.sword"});
    CHECK(tables_of("orc-rifles", {"orcs"}).empty());
}

TEST_CASE("price proposes a surcharge for parts that multiply, and none for parts that add") {
    const auto price_with = [](const Names& settings) {
        Runner runner{{}};
        return study_price(synthetic::inputs({}, settings), {}, {1, 60'000}, runner);
    };
    CHECK(price_with({}).surcharges.empty());
    // The shield doubles a unit's worth, so it is worth 20 more to a large body than to a small.
    const Names doubling{"gear.shield.worth=0", "gear.shield.factor=2"};
    const PriceStudy study = price_with(doubling);
    const Inputs priced = synthetic::inputs({}, doubling).with(study.settings);
    CHECK(std::ranges::count(study.surcharges, "surcharges.large+shield", &Price::name) == 1);
    const double ratio =
        1.0 * priced.unit_named("large+shield").points / priced.unit_named("large").points;
    CHECK(ratio == doctest::Approx(2).epsilon(0.08));
}

TEST_CASE("the size of game stays when prices move a little, and follows another scale") {
    const auto points_with = [](const Names& settings) {
        InputNames names{.catalogue = "pike-and-shot"};
        names.settings =
            transformed(settings, [](const std::string& text) { return Setting::parse(text); });
        return usual_points(Inputs{gather(names, std::make_shared<Documents>())});
    };
    CHECK(points_with({}) == 200);
    // Eleven average troops now cost about 155.
    CHECK(points_with({"troops.tercio.points=20", "troops.old-tercio.points=20"}) == 200);
    // And now about 1,000.
    CHECK(points_with({"troops.tercio.points=850", "troops.old-tercio.points=900"}) == 1000);
}

TEST_CASE("balance refuses points that buy no legal list") {
    Runner runner{{}};
    CHECK_THROWS_WITH_AS(study_balance(game_with({}), {.points = 10}, {1, 100}, runner),
                         doctest::Contains("for 10 points"), InputError);
}

} // namespace
} // namespace muster
