#include "sim/battles/runner.hpp"
#include "sim/lists/random_matchups.hpp"
#include "sim/studies/price.hpp"
#include "sim/systems/baroque/game.hpp"
#include "sim/systems/flintloque/game.hpp"
#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace muster::test {
namespace {

/// In three turns nobody gets near the enemy, or leaves the objective on which he deployed.
constexpr const char* far_apart = R"(
turns = 3
table = { width = 200, depth = 1000 }
objectives = [{ name = "home", at = [100, 10], radius = 300 }]
[[seats]]
name = "near"
goals = [
  { do = "hold", objective = "home", points = 2, each_turn = true },
  { do = "keep", count = 6, points = 10 },
]
[[seats]]
name = "far"
goals = [{ do = "kill", points = 5 }, { do = "keep", who = "leader", points = 7 }]
)";

Inputs played_in(const std::string& scenario, const Names& lists, const Names& settings = {},
                 const std::string& catalogue = "valon") {
    const Scratch scratch;
    return inputs_of({catalogue, lists, {scratch.write("s.toml", scenario)}, {"rush"}}, settings);
}

std::vector<double> goal_rates(const nlohmann::json& seat) {
    return transformed(seat["goals"], [](const nlohmann::json& goal) {
        return goal["met"]["value"].get<double>();
    });
}

TEST_CASE("a duel gives each goal's rate and the mean victory points, by seat and by list") {
    const Scratch scratch;
    scratch.write("s.toml", far_apart);
    for (const auto& [catalogue, troop] :
         {std::pair<std::string, std::string>{"valon", "orc-line"}, {"pike-and-shot", "foot"}}) {
        const Names words{"duel",   "6 " + troop,  "5 " + troop, "--scenario",
                          "s.toml", "--catalogue", catalogue,    "--battles",
                          "8",      "--commander", "rush"};
        const nlohmann::json duel = json_of(words);
        // Six units score 3 * 2 + 10 in the seat 'near', and five score 3 * 2. 'far' scores 7.
        const nlohmann::json& first = duel["sides"][0]["by_seat"];
        const nlohmann::json& second = duel["sides"][1]["by_seat"];
        CHECK(first[0]["victory_points"]["value"] == 16);
        CHECK(second[0]["victory_points"]["value"] == 6);
        CHECK(second[1]["victory_points"]["value"] == 7);
        CHECK(goal_rates(first[0]) == std::vector<double>{1, 1});
        CHECK(goal_rates(second[0]) == std::vector<double>{1, 0});
        CHECK(goal_rates(duel["seats"][0]) == std::vector<double>{1, 0.5});
        CHECK(goal_rates(duel["seats"][1]) == std::vector<double>{0, 1});
        CHECK(duel["seats"][0]["victory_points"]["value"] == 11);
        CHECK(duel["sides"][0]["wins"] == 8);
        CHECK(duel["endings"]["more_points"] == 8);

        const std::string text = output_of(words);
        check_holds(text, "goals of the seat 'near'");
        check_holds(text, "victory points, on average");
        check_holds(text, "too few of the right");
        check_holds(output_of(words + Names{"--format", "csv"}), "seats,near,victory_points,11,");

        const nlohmann::json kept = json_of(words + Names{"--set", "scenario.swap_seats=false"});
        REQUIRE(kept["sides"][1]["by_seat"].size() == 1);
        CHECK(kept["sides"][1]["by_seat"][0]["name"] == "far");
        CHECK(kept["sides"][0]["by_seat"][0]["victory_points"]["value"] == 16);
    }
}

TEST_CASE("a report gives the goals of its scenario, whichever list has the seat") {
    const Scratch scratch;
    const Names words{"report",
                      "6 orc-line",
                      "5 orc-line",
                      "--battles",
                      "4",
                      "--scenario",
                      scratch.write("s.toml", far_apart),
                      "--commander",
                      "rush"};
    CHECK(goal_rates(json_of(words)["game"][0]["seats"][0]) == std::vector<double>{1, 0.5});
}

TEST_CASE("a tally's goals are the same when it is split, packed and merged") {
    const Matchup matchup =
        inputs_of({"", {"orc-redcoats", "elf-voltigeurs"}, {"crossroads"}, {"rush"}}).matchup(0, 1);
    const auto tally = [&](PairRange pairs) {
        return Runner{{}}.play({matchup, 1, pairs, Detail::full});
    };
    Tally merged = Tally::unpacked(tally({0, 3}).packed());
    merged.merge(tally({3, 10}));
    CHECK(merged == tally({0, 10}));
    CHECK(merged.of_goal(0, victory_points_at).sum > 0);
}

TEST_CASE("the convoy is set up with its own rule, its fog and two free wagons") {
    const Inputs inputs = inputs_of({"valon",
                                     {"6 orc-line+pack-fighter", "5 elf-line"},
                                     {source_path("examples/convoy.toml")}});
    const auto setup = flintloque::Game::setup_of(inputs.matchup(0, 1));
    const UnitSet wagons{0b1100'0000};
    CHECK(setup->rules["obscured_penalty"] == 20);
    CHECK(setup->sections[0].figures.size() == 8);
    CHECK(setup->sections[0].leader == 0);
    CHECK(setup->profiles[7].body.wounds == 8);
    CHECK(setup->profiles[7].points == 0);
    CHECK(setup->mission.fewest_turns == 9);
    CHECK(setup->mission.first_seat == 1);
    CHECK(setup->mission.goals[0][0].who == wagons);
    CHECK(setup->mission.goals[1][0].who == wagons);
    CHECK(setup->specials[0].name == "pack-fighter");
    CHECK(setup->specials[0].bearers.size() == 6);
    CHECK(setup->specials[1].name == "fog");
    CHECK(setup->specials[1].bearers == setup->sections[0].figures);
    CHECK(setup->specials[first_unit(1)].bearers == setup->sections[1].figures);
}

TEST_CASE("a goal finds a list's parts, although the scenario's troop moves their places") {
    const Inputs inputs = played_in(
        "troop.cart = { type = 'irregular-foot', move = 2, vbu = 2, vd = 1 }\n"
        "seats = [{ goals = [{ do = 'keep', who = 'regimental-gun', points = 1 }, { do = 'keep', "
        "who = 'old-soldiers', points = 1 }], units = [{ troop = 'cart' }] }, {}]",
        {"3 foot, 1 foot+regimental-gun, 1 foot+old-soldiers", "5 foot"}, {}, "pike-and-shot");
    const auto setup = baroque::Game::setup_of(inputs.matchup(0, 1));
    CHECK(setup->mission.goals[0][0].who == UnitSet::only(3));
    CHECK(setup->mission.goals[0][1].who == UnitSet::only(4));
    CHECK((setup->units & units_of(0)).size() == 6);
}

TEST_CASE("free units and a seat's specials stay with the seat, and are never held back") {
    const Inputs inputs = played_in(
        "seats = [{ units = [{ troop = 'elf-line', count = 3 }], specials = ['pack-fighter'], "
        "reserves = { turn = 2, share = 100 } }, {}]",
        {"6 orc-line", "5 orc-line"});
    flintloque::Match match{inputs.matchup(0, 1)};
    for (const Side side : both_sides) {
        const flintloque::Battle battle = match.deployed({1, side});
        const int own = inputs.armies[side]->size;
        CHECK(battle.reserves.size() == own);
        CHECK(battle.standing(side) == UnitSet{0b111ULL << (first_unit(side) + own)});
        CHECK(battle.standing(other(side)).size() == inputs.armies[other(side)]->size);
        CHECK(battle.specials().all() == SpecialSet::only(first_unit(side)));
    }
}

TEST_CASE("a free unit's loss is in none of its list's figures") {
    const Inputs inputs = played_in(
        "swap_seats = false\nturns = 20\ntroop.doll = { race = 'goblin', wounds = 1 }\n"
        "seats = [{ units = [{ troop = 'doll', count = 4 }], reserves = { turn = 20, share = 100 } "
        "}, { goals = [{ do = 'kill', who = 'doll', count = 2, wins = true }] }]",
        {"5 orc-line", "12 elf-hussars"});
    Outcome outcome;
    REQUIRE(inputs.sources.system->prepare(inputs.matchup(0, 1))->play({}, outcome, false));
    CHECK(inputs.vocabulary().endings[outcome.ending].key == "targets_killed");
    CHECK(outcome.sides[1].goals_met.has(0));
    CHECK(outcome.sides[0].casualties == 0);
    CHECK(outcome.sides[0].points_lost == 0);
    CHECK(outcome.sides[0].lines[0].suffered == 0);
}

TEST_CASE("two match-ups play alike only if their scenarios add the same in both seatings") {
    const std::string text = "special.mist.accuracy = -10\nseats = [{ units = [{ troop = "
                             "'elf-line' }] }, { specials = ['mist'], goals = [{ do = 'kill', "
                             "points = 1 }] }]";
    const auto plays_alike = [&](const std::string& setting) {
        const Names lists{"6 orc-line", "5 orc-line"};
        return played_in(text, lists)
            .matchup(0, 1)
            .plays_like(played_in(text, lists, {setting}).matchup(0, 1));
    };
    CHECK(plays_alike("troops.elf-line.points=99"));
    CHECK_FALSE(plays_alike("races.elf.steady=5"));
    CHECK_FALSE(plays_alike("scenario.special.mist.accuracy=-20"));
    CHECK_FALSE(plays_alike("scenario.rules.charge_bonus=1"));
    CHECK_FALSE(plays_alike("scenario.seats.2.goals.1.points=2"));
    CHECK_FALSE(plays_alike("scenario.turns=[9,10]"));
}

TEST_CASE("a list, and a search, must leave room for the scenario's units and specials") {
    const Scratch scratch;
    std::string specials;
    Names lines;
    for (int at = 0; at < 40; ++at) {
        const std::string name = "s" + std::to_string(at);
        specials += "specials." + name + " = { melee = 1, points = 1 }\n";
        if (at < 8) lines.push_back("1 orc-line+" + name);
    }
    scratch.write("many.toml", "extends = 'valon'\n" + specials);
    scratch.write("s.toml", R"(
specials = ["s20", "s21", "s22", "s23", "s24", "s25", "s26", "s27"]
[[seats]]
specials = ["s28", "s29", "s30", "s31", "s32", "s33", "s34", "s35"]
units = [{ troop = "orc-line+s36+s37+s38+s39", count = 22 }]
[[seats]]
)");
    const auto refusal = [](const std::string& list) {
        return refusal_of(
            {"duel", "5 elf-line", list, "--catalogue", "many.toml", "--scenario", "s.toml"});
    };
    check_holds(refusal(joined(lines, ", ")), "has 28 different specials, and the limit is 24");
    check_holds(refusal("11 orc-line"), "a legal one has 5 to 10");

    const Inputs inputs = inputs_of({"many.toml", {}, {"s.toml"}});
    const RandomMatchups random{inputs, 250};
    Generator generator{1};
    for (int round = 0; round < 40; ++round) {
        const Matchup drawn = random.draw(generator, 0).value();
        CHECK_NOTHROW(drawn.seated(0));
        CHECK_NOTHROW(drawn.seated(1));
    }
}

TEST_CASE("compare counts up to the room that a scenario's free units leave") {
    const Names words{"compare",
                      "ogre-pioneers",
                      "halfling-farmers",
                      "--battles",
                      "8",
                      "--commander",
                      "rush",
                      "--scenario",
                      source_path("examples/convoy.toml")};
    check_holds(output_of(words), "1 or 30");
    check_holds(refusal_of(words + Names{"--set", "scenario.seats.1.units.1.count=25"}),
                "free units leave room for 7");
}

TEST_CASE("the scenarios of victory points are not among a report's usual conditions") {
    Names scenarios;
    for (const Variant& condition : usual_conditions(inputs_of({"valon"}))) {
        if (condition[0].input == Setting::Input::scenario)
            scenarios.push_back(condition[0].written);
    }
    CHECK(scenarios == Names{"break-out", "dense-ground", "held-position", "open-field"});
}

} // namespace
} // namespace muster::test
