#include "scenarios/reader/schema/scenario_goals.hpp"
#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace muster::test {
namespace {

std::shared_ptr<const Scenario> scenario_from(const std::string& text,
                                              const std::string& catalogue = "valon") {
    const Scratch scratch;
    return inputs_of({catalogue, {}, {scratch.write("s.toml", text)}}).scenarios[0];
}

std::string scenario_refusal(const std::string& text, const std::string& catalogue = "valon") {
    const Scratch scratch;
    return refusal_of({"check", scratch.write("s.toml", "swap_seats = false\n" + text),
                       "--catalogue", catalogue});
}

/// The first seat has the goal, on the file's second line. Of two objectives, one is movable.
std::string with_goal(const std::string& goal) {
    return "seats = [{ goals = [{ " + goal +
           " }] }, {}]\nobjectives = [{ name = 'well', at = [9, 9] }, { name = 'old sack', at = "
           "[30, 30], movable = true }]";
}

TEST_CASE("the convoy has its length, zones, reserves, wagons, fog and goals") {
    const Inputs inputs = inputs_of(
        {source_path("examples/catalogue.toml"), {}, {source_path("examples/convoy.toml")}});
    const Scenario& convoy = *inputs.scenarios[0];
    CHECK(convoy.warnings == Names{});
    CHECK(convoy.length_text() == "9 to 12 turns");
    CHECK(convoy.first_seat == 1);
    CHECK(convoy.layout.zones[1].size() == 2);
    CHECK(convoy.layout.zones[1][1] == Box{{100, 79}, {170, 91}});
    CHECK(convoy.layout.reserves[1].zones == convoy.layout.zones[1]);
    CHECK(convoy.layout.reserves[1].roll == 5);
    CHECK(convoy.objective_names == Names{"Ford", "Pay Chest"});
    CHECK(convoy.layout.movable == IndexSet::only(1));
    CHECK(convoy.seats[0].free_count() == 2);
    CHECK(convoy.catalogue->specials[convoy.seats[1].specials.at(0)].name == "fog");
    CHECK(transformed(convoy.seats[0].goals, &SeatGoal::text) ==
          Names{"Take 2 Wagon figures off the east edge, to win.",
                "Take 1 Wagon figure off the east edge, for 4 victory points.",
                "Keep your leader alive at the end of the battle, for 1 victory point."});
    CHECK(transformed(convoy.seats[1].goals, &SeatGoal::text) ==
          Names{"Kill 1 enemy Wagon figure, for 3 victory points.",
                "Carry Pay Chest off the north edge, for 2 victory points.",
                "Hold Ford, for 1 victory point at the end of each turn."});
}

TEST_CASE("wins_by is read as goals, in either system") {
    const std::string text =
        "objectives = [{ at = [9, 9] }]\nseats = [{ wins_by = { hold = 1, kill_leader = true, exit "
        "= { edge = 'west', figures = 3 }, time_limit = true } }, {}]";
    const auto read = scenario_from(text, "pike-and-shot");
    CHECK(transformed(read->seats[0].goals, &SeatGoal::text) ==
          Names{"Hold 1 objective at the end of any turn, to win.",
                "Kill the enemy general, to win.", "Take 3 units off the west edge, to win.",
                "Keep 1 unit alive at the end of the battle, to win at the time limit."});
    CHECK(read->objective_names == Names{"Objective 1"});
    CHECK(read->catalogue == nullptr);
    CHECK(scenario_from(text)->seats[0].goals[2].goal ==
          Goal{.kind = Goal::Kind::exit, .count = 3, .edge = Edge::west, .wins = true});
}

TEST_CASE("a goal says which units and objectives it counts") {
    for (const auto& [goal, text] : std::vector<std::pair<std::string, std::string>>{
             {"do = 'hold', objective = 'WELL', who = 'elf', count = 3, points = 2",
              "Hold Well with 3 Elf figures at the end of the battle, for 2 victory points."},
             {"do = 'hold', count = 2, who = 'veteran', wins = true, points = 1",
              "Hold 2 objectives with any Veteran figure at the end of any turn, for 1 victory "
              "point and to win."},
             {"do = 'carry', objective = 'old-sack', who = 'leader', edge = 'South', points = 5",
              "Carry Old Sack off the south edge with your leader, for 5 victory points."},
             {"do = 'keep', who = 'any', count = 4, points = 1, each_turn = true",
              "Keep 4 figures alive, for 1 victory point at the end of each turn."}})
        CHECK(scenario_from(with_goal(goal))->seats[0].goals.at(0).text == text);
}

TEST_CASE("a goal that makes no sense is refused at its line") {
    for (const auto& [goal, cause] : std::vector<std::pair<std::string, std::string>>{
             {"points = 1", "goals.1.do is missing"},
             {"do = 'hodl', points = 1", "Did you mean 'hold'?"},
             {"do = 'hold', objective = 'wel', points = 1", "unknown objective 'wel'"},
             {"do = 'hold', count = 3, points = 1", "needs 3 objectives, but the scenario has 2"},
             {"do = 'hold', edge = 'east', points = 1", "only for a goal to exit or carry"},
             {"do = 'kill', objective = 'well', points = 1", "only for a goal to hold or carry"},
             {"do = 'exit', points = 1", "goals.1.edge is missing"},
             {"do = 'carry', objective = 'well', edge = 'east', wins = true", "cannot be carried"},
             {"do = 'carry', count = 2, edge = 'east', wins = true", "needs 2 movable objectives"},
             {"do = 'carry', objective = 'old sack', count = 2, edge = 'east', wins = true",
              "its count must be 1"},
             {"do = 'kill', who = 'leader', count = 2, wins = true", "a list has one leader"},
             {"do = 'kill', who = 'orc-lin', wins = true", "Did you mean 'orc-line'?"},
             {"do = 'hold', each_turn = true", "needs points"},
             {"do = 'hold', each_turn = true, points = 1, wins = true", "Keep one of"},
             {"do = 'hold', each_turn = true, points = 101", "from 0 to 100"},
             {"do = 'kill', points = 1001", "from 0 to 1000"}}) {
        const std::string message = scenario_refusal(with_goal(goal));
        check_holds(message, "s.toml:2: ");
        check_holds(message, cause);
    }
}

TEST_CASE("a goal that can never be met, or that decides nothing, is warned of") {
    const auto warning = [](const std::string& text) {
        return scenario_from(text)->warnings.at(0);
    };
    check_holds(warning(with_goal("do = 'kill'")), "decides no battle");
    check_holds(warning(with_goal("do = 'kill', count = 21, points = 1")),
                "needs 21 figures, and the seat 'north' has at most 20");
    check_holds(warning("troop.cart.race = 'orc'\nseats = [{ units = [{ troop = 'cart' }], goals = "
                        "[{ do = 'kill', who = 'cart', points = 1 }] }, {}]"),
                "needs 1 cart figure, and the seat 'north' has none");
    check_holds(warning("troop.orc-line.race = 'elf'"), "Lists keep that one");
    check_holds(warning("special.idle = {}"), "special.idle can never apply");
}

TEST_CASE("a scenario's other faults and limits are refused with their cause") {
    const auto repeated = [](int times, const std::string& item) {
        return "[" + joined(Names(times, item), ", ") + "]";
    };
    const std::string zone = "{ x = [0, 9], y = [0, 9] }";
    const std::string goal = "{ do = 'kill', points = 1 }";
    const std::string road = "[[terrain]]\nkind = 'road'\n";
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"turns = [9, 8]", "turns.2 must be a whole number from 9 to 200"},
             {"turns = []", "the fewest and the most"},
             {"first_turn = 'nort'", "Did you mean 'north'?"},
             {"seats = [{ deploy = [] }, {}]", "needs at least one zone"},
             {"seats = [{ deploy = " + repeated(7, zone) + " }, {}]", "the limit is 6"},
             {"seats = [{ deploy = [" + zone + ", { x = [0, 9], y = [80, 90] }] }, {}]", "overlap"},
             {"seats = [{ goals = " + repeated(9, goal) + " }, {}]", "the limit is 8"},
             {"seats = [{ wins_by.time_limit = true, goals = " + repeated(8, goal) + " }, {}]",
              "9 goals with those of wins_by"},
             {"objectives = " + repeated(17, "{ at = [1, 1] }"), "the limit is 16"},
             {"objectives = " + repeated(2, "{ name = 'a', at = [1, 1] }"), "two objectives"},
             {"seats = [{ reserves = { turn = 2, share = 9, roll = 11 } }, {}]", "from 1 to 10"},
             {"rules.max_figures = 30", "settled when a list is read"},
             {"rules.charge_bonsu = 2", "Did you mean 'charge_bonus'?"},
             {"specials = ['fgo']\nspecial.fog.accuracy = -9", "unknown special 'fgo'"},
             {"special.fog.acuracy = -9", "s.toml:2: unknown key 'acuracy' in special.fog"},
             {"troop.cart.race = 'troll'", "s.toml:2: unknown race 'troll'"},
             {"special.bonesetter.includes = ['pack-fighter']", "must include the same"},
             {"seats = [{ units = [{ troop = 'orc-line+leader' }] }, {}]", "never leads"},
             {"seats = [{ units = [{ troop = 'orc-line', reserve = true }] }, {}]", "in reserve"},
             {"seats = [{ units = [{ troop = 'orc-line', count = 28 }] }, {}]",
              "28 free units and a list of 5 are more than the limit of 32"},
             {"specials = ['a', 'b']\nspecial.a.rules.aimed_fire_bonus = "
              "1\nspecial.b.rules.aimed_fire_bonus = 2",
              "two specials that set aimed_fire_bonus"},
             {road + "line = [[0, 0], [9, 9]]", "unless the line has a width"},
             {road + "circle = { at = [9, 9], radius = 2 }\nwidth = 2", "only for a line"},
             {road + "line = [[0, 9], [50, 9], [0, 10]]\nwidth = 4", "bends too sharply"}})
        check_holds(scenario_refusal(text), cause);
    check_holds(scenario_refusal("rules.musket_modifier_two = 1", "pike-and-shot"), "is settled");
    check_holds(scenario_refusal("seats = [{ reserves = { turn = 2, share = 9, roll = 7 } }, {}]",
                                 "pike-and-shot"),
                "from 1 to 6");
}

TEST_CASE("a line with a width is the ground on both sides of it, with mitred bends") {
    const auto read = scenario_from(
        "[[terrain]]\nkind = 'road'\nline = [[10, 20], [50, 20], [50, 60]]\nwidth = 8");
    CHECK(read->layout.fixed[0].shape.corners() ==
          Corners{{10, 16}, {54, 16}, {54, 60}, {46, 60}, {46, 24}, {10, 24}});
}

TEST_CASE("every catalogue has a road and a hill, unless it defines its own") {
    const std::string text = "terrain = [{ kind = 'road', circle = { at = [9, 9], radius = 5 } }, "
                             "{ kind = 'hill', circle = { at = [9, 40], radius = 5 } }]";
    for (const std::string name : {"catalogue.toml", "baroque-catalogue.toml"}) {
        const auto read = scenario_from(text, source_path("examples/" + name));
        const Table& table = read->layout.fixed;
        CHECK(table[0].kind.move_percent == 150);
        CHECK(table[1].kind.high);
        CHECK(table[1].kind.sight == (name == "catalogue.toml" ? Sight::area : Sight::open));
        CHECK(read->terrain_names[table[0].kind.number] == "road");
    }
    const Scratch scratch;
    const InputNames names{"valon", {}, {scratch.write("s.toml", text)}};
    const Inputs own = inputs_of(names, {"terrain.road={move_percent=120, high=true}"});
    CHECK(own.scenarios[0]->layout.fixed[0].kind.move_percent == 120);
    CHECK(own.scenarios[0]->layout.fixed[0].kind.high);
    check_holds(refusal_of({"check", "valon", "--set", "terrain.wall.move_percent=50"}),
                "is for ground that a unit moves on");
}

TEST_CASE("a setting changes a random length and one of several zones") {
    const auto changed = [](const std::string& setting) {
        return inputs_of({"valon", {}, {source_path("examples/convoy.toml")}}, {setting})
            .scenarios[0];
    };
    CHECK(changed("scenario.turns=7")->length_text() == "7 turns");
    CHECK(changed("scenario.turns=[7,7]")->length_text() == "7 turns");
    CHECK(changed("scenario.turns=4+6")->length_text() == "4 to 6 turns");
    CHECK(changed("scenario.turns.2=14")->length_text() == "9 to 14 turns");
    CHECK(changed("scenario.seats.2.deploy.2.x=[90,99]")->layout.zones[1][1].low.x == 90);
    CHECK(changed("scenario.seats.1.units.1.count=20")->seats[0].size.most == 12);
}

TEST_CASE("check describes all that a scenario has") {
    const Names words{"check", source_path("examples/convoy.toml")};
    const std::string text = output_of(words);
    for (const char* part : {"of 9 to 12 turns", "'ambush' goes first", "79 to 91", "Pay Chest",
                             "on a roll of 5 or more", "'escort' has fog", "2 wagon",
                             "obscured_penalty", "for 4 victory points", "moves at 150%"})
        check_holds(text, part);
    const nlohmann::json file = json_of(words)["files"][0];
    CHECK(file["fewest_turns"] == 9);
    CHECK(file["turns"] == 12);
    CHECK(file["seats"][0]["units"][0]["count"] == 2);
    CHECK(file["seats"][1]["goals"][1]["do"] == "carry");
    CHECK(file["rules"][0]["value"] == "20");
    CHECK(file["rules"][0]["usual"] == "10");
}

} // namespace
} // namespace muster::test
