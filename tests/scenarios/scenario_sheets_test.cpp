#include "reports/files/scenario_sheets.hpp"
#include "reports/files/toml_export.hpp"
#include "scenarios/reader/formats/csv.hpp"
#include "scenarios/reader/formats/toml.hpp"
#include "scenarios/reader/sheets/scenario_sheet.hpp"
#include "tests/support/program.hpp"
#include "tests/support/workbooks.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

// Scenarios as sheets of a workbook.
namespace muster::test {
namespace {

Node tree_of_toml(const std::string& text) {
    InputBudget budget;
    return parse_toml(text, Place::in("a.toml"), budget);
}

/// The sheet's values, as the TOML of one table.
std::string values_of_sheet(const std::string& csv) {
    InputBudget budget;
    const CellGrid grid = read_csv(csv, Place::in("a.xlsx").in_sheet("S"), ',');
    return toml_value(with_typed_cells(read_scenario_sheet(grid, budget)));
}

/// What `check` says against a workbook that has this one sheet, after its first row.
std::string refusal_of_scenario(const std::string& csv) {
    const Scratch scratch;
    return refusal_of(
        {"check", scratch.write("a.xlsx", workbook_of({{"S", "[Scenario]\n" + csv}}))});
}

Node through_a_sheet(const Node& tree) {
    const Node copy = Documents{}.parse(xlsx_bytes({scenario_sheet(tree)}), "a.xlsx");
    return tree_of_toml(toml_text(with_typed_cells(copy)));
}

constexpr const char* convoy_in_toml = R"(
name = "convoy"
turns = [9, 12]
swap_seats = false
first_turn = "ambush"
specials = ["fog", "mud"]
rules = { obscured_penalty = 20 }
special.fog = { accuracy = -30, turns = [1, 2] }
troop.wagon = { race = "orc", march = { double = 18, half_step = 6.5 } }
[[seats]]
name = "escort"
deploy = { x = [20, 55], y = [33, 58] }
units = [{ troop = "wagon", count = 2 }]
goals = [{ do = "exit", who = "wagon", edge = "east", wins = true }]
[[seats]]
name = "ambush"
specials = ["hardy", "quick"]
deploy = [{ x = [100, 170], y = [0, 12] }, { x = [100, 170], y = [79, 91] }]
reserves = { turn = 2, roll = 5, share = 30 }
goals = [{ do = "hold", objective = "ford", points = 1, each_turn = true }]
[[terrain]]
kind = "road"
line = [[0, 45], [183, 45]]
width = 8
[[objectives]]
name = "ford"
at = [45, 110]
movable = true
)";

TEST_CASE("a scenario's sheet has its keys, and then a table for each list") {
    const Node convoy = tree_of_toml(convoy_in_toml);
    const Scratch scratch;
    scratch.write("a.xlsx", xlsx_bytes({scenario_sheet(convoy)}));
    CHECK(joined(transformed(sheets_in("a.xlsx").at("Convoy").rows, &GridRow::text), "\n") ==
          R"([Scenario]
# Lengths are in cm, from the table's south-west corner.
Name, convoy
Turns, 9 to 12
Swap Seats, no
First Turn, ambush
Specials, fog, mud
Rules: Obscured Penalty, 20
[Specials]
Name, Accuracy, Turns
fog, -30, 1 to 2
[Troops]
Name, Race, March: Double, March: Half Step
wagon, orc, 18, 6.5
[Seats]
Name, Deploy: X, Deploy: Y, Specials, Reserves: Turn, Reserves: Roll, Reserves: Share
escort, 20 to 55, 33 to 58
ambush, hardy, quick, 2, 5, 30
[Units]
Seat, Troop, Count
escort, wagon, 2
[Goals]
Seat, Do, Who, Edge, Wins, Objective, Points, Each Turn
escort, exit, wagon, east, yes
ambush, hold, ford, 1, yes
[Deploy]
Seat, X, Y
ambush, 100 to 170, 0 to 12
ambush, 100 to 170, 79 to 91
[Terrain]
Kind, Line, Width
road, (0, 45), (183, 45), 8
[Objectives]
Name, At, Movable
ford, 45, 110, yes)");
    const Node copy = through_a_sheet(convoy);
    CHECK(first_difference(convoy, copy) == std::nullopt);
    CHECK(toml_value(copy.find("seats")->children[1]) ==
          R"({ name = "ambush", specials = ["hardy", "quick"], )"
          R"(reserves = { turn = 2, roll = 5, share = 30 }, )"
          R"(goals = [{ do = "hold", objective = "ford", points = 1, each_turn = true }], )"
          R"(deploy = [{ x = [100, 170], y = [0, 12] }, { x = [100, 170], y = [79, 91] }] })");
}

TEST_CASE("two scenarios differ at the first value that they do not share") {
    const auto after = [](std::string_view from, std::string_view to) {
        return first_difference(tree_of_toml(convoy_in_toml),
                                tree_of_toml(replaced(std::string(convoy_in_toml), from, to)))
            .value_or("nothing");
    };
    CHECK(after("[79, 91]", "[79, 90]") == "seats.2.deploy.2.y.2");
    CHECK(after("width = 8", "") == "terrain.1.width");
    CHECK(after("width = 8", "width = 8\nhigh = true") == "terrain.1.high");
    CHECK(after("\"mud\"", "\"mud\", \"rain\"") == "specials");
    CHECK(after("movable = true", "movable = 1") == "objectives.1.movable");
    CHECK(after("\"road\"", "[\"road\"]\nnotes = 'x'") == "nothing");
}

TEST_CASE("a value that plain words would change comes back from a scenario's sheet as it was") {
    for (const char* line :
         {"who = 'Guards, Foot'",
          "who = '12'",
          "who = 'yes'",
          "who = '-'",
          "who = '3 in'",
          "who = '[a]'",
          "who = '1 to 2'",
          "who = ''",
          "who = ['a+b']",
          "who = ['a, b', 'c']",
          "who = []",
          "turns = [4]",
          "line = [[1, 2]]",
          "at = [-1.234, -5]",
          "victory = {}",
          "description = '[draft] \"Hold\", 1 to 2'",
          "source = '1815'",
          "special.notes.melee = 1",
          "special.bare = {}",
          "seats = [{}, { size = [4, 8] }]",
          "at = [1e-7, 1]",
          "seats = [{ goals = [{ do = 'kill' }] }, { name = 'b, c', goals = [{ do = 'keep' }] }]",
          "terrain = [{ kind = 'wood', parts = [{ a = 1 }] }]"}) {
        INFO(line);
        const Node tree = tree_of_toml("name = 'a'\n" + std::string(line));
        CHECK(toml_value(through_a_sheet(tree)) == toml_value(tree));
    }
}

TEST_CASE("a scenario's cells may be spelt as people type them") {
    const auto value_of = [](const std::string& cells) {
        const std::string text = values_of_sheet("[Scenario]\nName,a\nK," + cells);
        return text.substr(18, text.size() - 20);
    };
    for (const char* span : {"20 to 55", "20-55", "20 – 55", "\"20, 55\"", "20;55", "20,55",
                             "\"(20,55)\"", "20/55", "20 + 55", "\"[20, 55]\"", "200 to 550 mm"})
        CHECK(value_of(span) == "[20, 55]");
    for (const char* line : {"\"(0, 4.5) (-3,9)\"", "\"0, 4.5; -3, 9\"", "\"0, 4.5\n-3, 9\"",
                             "\"(0, 4,5); (-3, 9)\"", R"("0, 4.5","-3, 9")"})
        CHECK(value_of(line) == "[[0, 4.5], [-3, 9]]");
    CHECK(value_of("10 to 20 in") == "[25.4, 50.8]");
    CHECK(value_of("\"wood\nlow wall\"") == R"(["wood", "low wall"])");
    CHECK(value_of("7,# or fewer") == "7");
    CHECK(
        values_of_sheet("My scenario\n\n,[ scenario ]\n,Key,Value,Notes\n,table.width (in):,10,a\n"
                        ",Notes,any\n[TROOP]\nTroop,Quick March,Pts,Notes 2\nCart,8,5 pts,b\n"
                        "[Goals]\nRoll,Seat\n5+,2") ==
        R"({ table = { width = 25.4 }, troop = { Cart = { march = { quick = 8 }, points = 5 } }, )"
        R"(seats = { 2 = { goals = [{ roll = 5 }] } }, name = "S" })");
}

TEST_CASE("a fault in a scenario's sheet is refused at its cell") {
    const std::string seats = "[Seats]\nName\na\nb\n";
    for (const auto& [csv, message] : std::vector<std::pair<std::string, std::string>>{
             {"Turns,soon", "a.xlsx#S:B2: turns must be"},
             {"Trns,5", "a.xlsx#S:B2: unknown key 'trns'. Did you mean 'turns'?"},
             {"Turns,5\nturns,6", "S:B3: 'turns' is given twice"},
             {"Turns 5", "S:A2: 'Turns 5' has no value in the next cell"},
             {"Key,Value,Notes\nTurns,5,8", "S:C3: '8' stands where no value is read"},
             {"Turns,\"[5,\"", "S:B2: this is not valid TOML"},
             {"[Objectives]\nAt\n\"5,6\"", "S:A4: objectives.1.at must be two numbers, with a"},
             {"[Objectives]\nAt\n5 to 6,7", "S:B4: '7' stands in a column that has no heading"},
             {"[Objectives],,[Terrain]", "S:C2: '[Terrain]' stands beside '[Objectives]'"},
             {"[Victory]\nCount,points", "S:A2: victory must be a table of keys"},
             {"Terrain,none\n[Terrain]\nKind", "S:A3: 'terrain' is given both here and at"},
             {"[Terrain]\nKind,Line\nwal,1 to 2; 3 to 4", "S:A4: unknown terrain kind 'wal'"},
             {"[Terrain]\nNo.,Kind\n3,wood", "S:A4: a column headed No. may only number"},
             {"[Troops]\nName,Race\na,orc\nA,elf", "S:A5: 'A' is given twice"},
             {"[Units]\nTroop\norc-line", "S:A2: units belong to a seat"},
             {seats + "[Goals]\nSeat,Do\nc,kill", "S:A8: unknown seat 'c'"},
             {seats + "[Goals]\nSeat,Do\n,kill", "S:B8: this row names no seat"},
             {"# All distances in inches", "S:A2: '# All distances in inches' speaks of a unit"},
             {"[Objectives]\nAt,Notes\n5 to 6,inches", "S:B4: 'inches' speaks of a unit"}}) {
        INFO(csv);
        check_holds(refusal_of_scenario(csv), message);
    }
    std::string rows;
    for (int row = 0; row < 2000; ++row) rows += "# a\n";
    check_holds(refusal_of_scenario(rows), "2,000 rows at most");
}

TEST_CASE("each shipped scenario plays the same battles from a workbook, and from TOML again") {
    for (const std::string& system : system_names()) {
        const Scratch scratch;
        const Names scenarios = shipped_names(FileKind::scenario, system);
        const Names lists = shipped_names(FileKind::list, system);
        output_of({"export", "--system", system, "--scenario", joined(scenarios, ","), "--output",
                   "game.xlsx"});
        CHECK(json_of({"check", "game.xlsx"})["files"].size() == 1 + scenarios.size());
        CHECK(remarks_of({"game.xlsx"}, "notes").empty());
        const auto battles_in = [&](const std::string& played) {
            return json_of({"duel", lists[0], lists[1], "--commander", "balanced", "--battles", "6",
                            "--scenario", played})["sides"];
        };
        for (const std::string& name : scenarios) {
            INFO(name);
            const Inputs inputs = inputs_of({"game.xlsx", {}, {"game.xlsx#" + name}});
            scratch.write("again.toml", scenario_file(inputs, 0));
            CHECK(first_difference(Documents{}.load({name}, FileKind::scenario, system),
                                   tree_of_toml(bytes_of("again.toml"))) == std::nullopt);
            const nlohmann::json shipped = battles_in(name);
            CHECK(battles_in("game.xlsx#" + name) == shipped);
            CHECK(battles_in("again.toml") == shipped);
        }
        output_of({"export", "game.xlsx", "--output", "again.xlsx"});
        CHECK(sheets_in("again.xlsx").size() == sheets_in("game.xlsx").size());
    }
}

TEST_CASE("an export keeps the scenarios of the workbook that its catalogue extends") {
    const Scratch scratch;
    scratch.copy_examples();
    const Names first{"export", "--scenario", "scenario.toml,relief.toml", "--output", "game.xlsx"};
    output_of(first);
    output_of(first);
    CHECK_FALSE(std::filesystem::exists("game.xlsx.bak"));
    scratch.write("priced.toml", "extends = 'game.xlsx'\nraces.orc.points = 30");
    output_of({"export", "priced.toml", "--set", "scenario.turns=7", "--output", "new.xlsx"});
    const Inputs inputs = inputs_of({"new.xlsx", {}, {"new.xlsx#The farm", "new.xlsx#relief"}});
    CHECK(inputs.scenarios[0]->turns == 7);
    CHECK(inputs.scenarios[1]->layout.reserves[0].share == 33);
    check_holds(refusal_of(duel({"--scenario", "new.xlsx"})),
                "has the scenarios 'The farm' and 'Relief'. Name one");
}

TEST_CASE("a scenario's sheet is given a name that a workbook and a request can hold") {
    for (const auto& [name, sheet] :
         std::map<std::string, std::string>{{"terrain", "Scenario Terrain"},
                                            {"Notes of war", "Scenario Notes of war"},
                                            {"Act 1: Ford, [east]?", "Act 1 Ford east"},
                                            {"éééééééééééééééééééé", "ééééééééééééééé"}})
        CHECK(scenario_sheet(tree_of_toml("name = '" + name + "'")).name == sheet);
}

TEST_CASE("a workbook's scenarios use its catalogue, and may extend one another") {
    const Scratch scratch;
    std::vector<std::pair<std::string, std::string>> sheets{
        {"Game", "extends,valon"},
        {"Terrain", "Name,Movement\nbog,difficult"},
        {"Marsh", "[Scenario]\nExtends,encounter\nRandom Terrain: Kinds,bog"},
        {"Dusk", "[Scenario]\nExtends,a.xlsx#Marsh\nTurns,4"},
        {"Notes - draft", "[Scenario]\nTurns,soon"},
        {"Games", "First,Second,Winner,Scenario\norc-redcoats,dwarf-column,first,Dusk"}};
    scratch.write("a.xlsx", workbook_of(sheets));
    CHECK(json_of({"check", "a.xlsx"})["files"].size() == 3);
    check_holds(output_of({"check", "a.xlsx#Dusk"}), "scenario of 4 turns");
    check_holds(output_of({"playtests", "a.xlsx#Games", "--battles", "2", "--format", "json"}),
                "Dusk");
    sheets.emplace_back("About", "All distances in inches");
    scratch.write("a.xlsx", workbook_of(sheets));
    check_holds(refusal_of({"check", "a.xlsx#Dusk"}), "may not be in cm, since a.xlsx#About:A1");
}

TEST_CASE("a workbook may have 64 scenarios") {
    const Scratch scratch;
    std::vector<std::pair<std::string, std::string>> sheets(64, {"S", "[Scenario]\nTurns,3"});
    CHECK(json_of({"check", scratch.write("a.xlsx", workbook_of(sheets))})["files"].size() == 64);
    sheets.push_back(sheets[0]);
    check_holds(refusal_of({"check", scratch.write("a.xlsx", workbook_of(sheets))}),
                "64 scenarios at most");
}

TEST_CASE("a designer's own sheets and columns about scenarios do not touch his catalogue") {
    const Scratch scratch;
    scratch.write("a.xlsx",
                  workbook_of({{"Game", "extends,valon"},
                               {"Scenario", "Scenario,The bridge\nLength,about ten turns"},
                               {"Scenarios", "Roll,Name,Group\n1,Ambush,Raids\n2,Siege,Wars"},
                               {"Races", "Name,Points,Group\norc,20,Greenskins"},
                               {"Specials", "Name,Points,Role\nbrave,1,For show"}}));
    CHECK(json_of({"check", "a.xlsx"})["files"].size() == 1);
    check_holds(remarks_of({"a.xlsx"}, "notes"), "a.xlsx#Scenarios: the catalogue skipped");
    check_holds(refusal_of(duel({"--scenario", "a.xlsx#Scenario"})),
                "starts with a cell that says [Scenario]");
    check_holds(refusal_of(duel({"--scenario", "a.xlsx"})), "this workbook has no scenario");
}

} // namespace
} // namespace muster::test
