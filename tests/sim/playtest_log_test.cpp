#include "sim/inputs/playtest_log.hpp"
#include "tests/support/program.hpp"
#include "tests/support/property.hpp"
#include "tests/support/workbooks.hpp"
#include "tests/support/zipped.hpp"

#include <nlohmann/json.hpp>

// Logs of games, as clubs and tournaments keep them.
namespace muster::test {
namespace {

PlaytestLog log_in(const std::string& file) {
    return read_playtests(file, {}, std::make_shared<Documents>());
}

/// ORCS and ELVES stand for two shipped lists.
std::string saved_log(const Scratch& scratch, const std::string& text) {
    std::filesystem::remove("log.csv");
    return scratch.write(
        "log.csv", replaced(replaced(text, "ORCS", "orc-redcoats"), "ELVES", "elf-voltigeurs"));
}

/// A letter for each game: the initial of the list that won, or = for a draw.
std::string winners_in(const std::string& file) {
    const PlaytestLog log = log_in(file);
    std::string winners;
    for (const PlayedGame& game : log.games)
        winners +=
            game.winner == neither_side ? '=' : log.inputs.armies[game.lists[game.winner]]->name[0];
    return winners;
}

std::string log_notes(const std::string& file) {
    return run({"playtests", file, "--battles", "2"}).err;
}

int first_list_size(const std::string& file) { return log_in(file).inputs.armies[0]->size; }

TEST_CASE("a tournament's scores give a win, a draw and a loss") {
    CHECK(winners_in(source_path("tests/fixtures/cases/playtests/scores.csv")) == "O=E");
}

TEST_CASE("a log's columns may have any of their usual names") {
    const Scratch scratch;
    for (const std::string header :
         {"Player 1,Army 1,Score 1,Player 2,Army 2,Score 2",
          "Player A,List A,VP A,Player B,List B,VP B", "P1,P1 Army,P1 TP,P2,P2 Army,P2 TP",
          "Player1,Faction1,Score1,Player2,Faction2,Score2",
          "Player 1,Army,Score,Player 2,Army,Score", "Player,Army,Score,Player,Army,Score",
          "Player,Army,Score,Opponent,Opponent's army,Opp. score",
          "Home,Home list,Home score,Away,Away list,Away score",
          "First player,First,First score,Second player,Second,Second score",
          ("Player 1 name,Player 1 army,Player 1 victory points,Player 2 name,Player 2 army,Player "
           "2 victory points")}) {
        INFO(header);
        const std::string text =
            header + ",Winner\nAnn,ORCS,9,Bob,ELVES,11,\nAnn,ORCS,,Bob,ELVES,,ann\n";
        CHECK(winners_in(saved_log(scratch, text)) == "EO");
        CHECK(winners_in(saved_log(scratch, replaced(text, ",", ";"))) == "EO");
    }
    CHECK(winners_in(saved_log(scratch,
                               "Player 2,Army,Player 1,Army,Result\nBob,ELVES,Ann,ORCS,W")) == "O");
    CHECK(winners_in(saved_log(scratch, "Army,Opponent,W/L/D\nORCS,ELVES,L")) == "E");
    CHECK(winners_in(saved_log(scratch, "List A,List B,Result B\nORCS,ELVES,W\nORCS,ELVES,3-17")) ==
          "EO");
    const PlaytestLog log =
        log_in(saved_log(scratch, "Faction 1,List 1,List 2,Winner,Mission,Casualties 1,Lost "
                                  "2,Turns\nOrcs,ORCS,ELVES,2,open-field,3,-,4"));
    CHECK(log.games[0].winner == 1);
    CHECK(log.games[0].lost == PerSide<std::optional<int>>{3, std::nullopt});
    CHECK(log.games[0].turns == 4);
    CHECK(log.inputs.scenarios[0]->name == "open-field");
}

TEST_CASE("a result may be a word, a name or both scores") {
    const Scratch scratch;
    const auto winners = [&](const Names& results) {
        std::string text = "Player 1;Army 1;Player 2;Army 2;Result\n";
        for (const std::string& result : results) text += "Ann;ORCS;Bob;ELVES;" + result + "\n";
        return winners_in(saved_log(scratch, text));
    };
    CHECK(winners({"17-3", "17 : 3", "10,5\u20139,5", "W", "Won", "Minor victory", "Ann wins",
                   "Player 1"}) == "OOOOOOOO");
    CHECK(winners({"3 to 17", "-2-0", "1.100-1,300", "L", "loss", "BOB", "Elf Voltigeurs", "P2"}) ==
          "EEEEEEEE");
    CHECK(winners({"10-10", "\u00BD-\u00BD", "1/2-1/2", "tie", "D", "Drawn"}) == "======");
    CHECK(winners_in(saved_log(scratch, "Army 1,Army 2,Score,Winner\nORCS,ELVES,10-10,ELVES")) ==
          "E");
    CHECK(winners_in(saved_log(scratch,
                               "Player 1,Army 1,Player 2,Army 2,Winner\nB,ORCS,A,ELVES,A")) == "E");
}

TEST_CASE("byes, headings and columns that cannot matter are passed over, and named") {
    const Scratch scratch;
    const std::string header = "Table,Player 1,Army 1,Points 1,Player 2,Army 2,Points 2,Result\n";
    const std::string file = saved_log(
        scratch, header + "1,Ann,ORCS,300,Bob,ELVES,350,W\n2,Cy,ORCS,300,BYE,,,20-0\n" + header +
                     "1,Ann,ORCS,300,,(bye),,\n2,Bob,ELVES,350,Cy,ORCS,300,no show\n3,,,,,,,\n");
    CHECK(winners_in(file) == "O");
    const std::string notes = log_notes(file);
    for (const char* note :
         {":1: skipped 'Table', a column", ":1: skipped 'Points 2', a column", ":3: skipped 'BYE'",
          ":5: skipped '(bye)'", ":6: skipped 'no show'", ":7: skipped '3'"})
        check_holds(notes, note);
    CHECK(winners_in(saved_log(
              scratch, "Army 1,Army 2,Result\nRound 1,,\nORCS,ELVES,L\nTotal,,0-1")) == "E");
}

TEST_CASE("an unknown column is passed over only if it cannot matter") {
    const Scratch scratch;
    scratch.write("hill.toml", "extends = 'open-field'");
    scratch.write("mine.toml", "units = [{ troop = 'orc-line', count = 5 }]");
    const auto with = [&](const std::string& heading, const std::string& cell) {
        return saved_log(scratch, "First,Second,Winner,Notes," + heading +
                                      "\nORCS,ELVES,second,,\nORCS,ELVES,first,close," + cell);
    };
    using Columns = std::vector<std::pair<std::string, std::string>>;
    for (const auto& [heading, cell] : Columns{{"Games", "9"},
                                               {"Count", "9"},
                                               {"Number", "2"},
                                               {"No. of games", "9"},
                                               {"Times", "x3"},
                                               {"Played", "3 games"},
                                               {"Weight", "0.5"},
                                               {"Game 1", "17"}})
        check_holds(refusal_of({"playtests", with(heading, cell)}),
                    "is unknown, and '" + cell + "' may be a count of games");
    for (const std::string cell : {"held-position", "Held Position", "hill", "hill.toml"}) {
        check_holds(refusal_of({"playtests", with("Table", cell)}),
                    "log.csv:3: the column 'Table' is unknown, but '" + cell +
                        "' names a scenario");
    }
    for (const std::string cell : {"elf-cavalry", "mine", "mine.toml", "3 orc-line"})
        check_holds(refusal_of({"playtests", with("Allies", cell)}), cell + "' names a list");
    for (const auto& [heading, cell] : Columns{{"Table", "9"},
                                               {"Game no.", "9"},
                                               {"#", "2"},
                                               {"Match ID", "77"},
                                               {"Year", "2026"},
                                               {"Player 1 Elo", "1500"},
                                               {"Map", "the old farm"},
                                               {"Venue", "2 High Street"},
                                               {"Notes", "9"},
                                               {"Notes", "held-position"}}) {
        const std::string file = with(heading, cell);
        INFO(file);
        CHECK(winners_in(file) == "EO");
    }
}

TEST_CASE("a column that is passed over may hold dates and errors, but a result may not") {
    const Scratch scratch;
    const auto saved = [&](const std::string& name, const std::string& result) {
        const auto texts = [](const Names& cells) {
            std::string xml;
            for (const std::string& cell : cells) xml += "<c t='str'><v>" + cell + "</v></c>";
            return xml;
        };
        return scratch.write(
            name,
            zipped(xlsx_parts(
                "Games", "<worksheet><sheetData><row>" +
                             texts({"Timestamp", "Elo", "Army 1", "Army 2", "Result"}) +
                             "</row><row><c t='d'><v>2026-03-17</v></c><c t='e'><v>#N/A</v></c>" +
                             texts({"orc-redcoats", "elf-voltigeurs"}) + result +
                             "</row></sheetData></worksheet>")));
    };
    CHECK(winners_in(saved("a.xlsx", "<c t='str'><v>17-3</v></c>")) == "O");
    check_holds(refusal_of({"playtests", saved("b.xlsx", "<c t='d'><v>2026-03-17</v></c>")}),
                "b.xlsx#Games:E2: this cell holds a date");
}

TEST_CASE("a log that could be read in two ways is refused at its place") {
    const Scratch scratch;
    const std::string named = "Round,Player 1,Army 1,Player 2,Army 2,Result\n";
    const std::string scored = "Army 1,Army 2,Score 1,Score 2,Winner\n";
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {named + "1,D,ORCS,E,ELVES,D", ":2: 'D' may be a name or a draw"},
             {named + "1,Ann,ORCS,Ann,ELVES,Ann", ":2: 'Ann' fits both"},
             {named + "1,Ann,ORCS,Bob,ELVES,1", ":2: the winner '1' is neither"},
             {named + "1,Ann,ORCS,Bob,ELVES,3-2-1", ":2: the winner '3-2-1' is neither"},
             {named + "1,Ann,ORCS,Bye,ELVES,W", ":2: 'Bye' has a list"},
             {named + "1,Ann,ORCS,,,W", ":2: this game has no second list"},
             {named + "1,Ann,ORCS,Bob,ELVES,W\n1,Bob,ELVES,Ann,ORCS,L",
              ":3: this looks like the game in row 2"},
             {scored + "ORCS,ELVES,3,17,first",
              ":2: 'first' is a win for the first side, but '3 to 17'"},
             {scored + "ORCS,ELVES,11,9,draw", ":2: 'draw' is a draw, but '11 to 9'"},
             {scored + "ORCS,ELVES,3,17,\nORCS,ELVES,3,,", ":3: this game has only one score"},
             {scored + "ORCS,ELVES,700,1.300,", ":2: '700 to 1.300' may have thousands"},
             {scored + "ORCS,ELVES,3,lots,", ":2: the score 'lots' must be a number"},
             {"Army 1,Army 2,VP 1,VP 2,TP 1,TP 2\nORCS,ELVES,3,5,2,0",
              ":2: '3 to 5' is a win for the second"},
             {"Army 1,Army 2,Points 1,Points 2\nORCS,ELVES,300,310",
              ":1: the column 'Points 1' may hold"},
             {"Army 1,Army 2,Score 1\nORCS,ELVES,3", ":1: the column 'Score 1' has no scores"},
             {"Army 1,List 1,Army 2,Result\nORCS,ELVES,ELVES,W",
              ":1: the column 'List 1' means the same"},
             {"Army 1,Army 2,Result,Senario\nORCS,ELVES,W,encounter", "Did you mean 'Scenario'?"},
             {"List A,List B,Player A,Player B,Winner\nORCS,ELVES,B,A,A", ":2: 'A' fits both"},
             {"Us,Them,Score\nORCS,ELVES,3-1", ":1: no header row names the lists"}})
        check_holds(refusal_of({"playtests", saved_log(scratch, text)}), cause);
}

TEST_CASE("a log has the same winners in any order of columns and any form of result") {
    const Scratch scratch;
    check_property(
        [&] {
            const int first = *rc::gen::inRange(0, 3);
            const int second = *rc::gen::inRange(0, 3);
            const int outcome = 1 + (first > second ? 1 : 0) - (first < second ? 1 : 0);
            const std::string own = std::to_string(first);
            const std::string other = std::to_string(second);
            const std::vector<Names> forms{{"Result", own + "-" + other},
                                           {"Score 2,Score 1", other + "," + own},
                                           {"Outcome", Names{"L", "D", "W"}[outcome]},
                                           {"Won by", Names{"Bob", "tie", "Ann"}[outcome]}};
            std::vector<Names> columns{{"Player 1", "Ann"}, {"Army 1", "ORCS"},
                                       {"Player 2", "Bob"}, {"Army 2", "ELVES"},
                                       {"Round", "2"},      *rc::gen::elementOf(forms)};
            for (std::size_t at = 1; at < columns.size(); ++at)
                std::swap(columns[at], columns[*rc::gen::inRange<std::size_t>(0, at + 1)]);
            const auto row = [&](int at) {
                return joined(transformed(columns, [&](const Names& column) { return column[at]; }),
                              ",") +
                       "\n";
            };
            RC_ASSERT(winners_in(saved_log(scratch, row(0) + row(1))) ==
                      (Names{"E", "=", "O"}[outcome]));
        },
        30);
}

TEST_CASE("a workbook's own sheet is played, and not the shipped list of its name") {
    const std::string file = source_path("tests/fixtures/cases/playtests/own-lists.xlsx#Games");
    CHECK(first_list_size(file) == 6);
    CHECK(json_of({"playtests", file, "--battles", "40"})["matchups"][0]["predicted"]["value"] <
          0.15);
    check_holds(log_notes(file), "For the shipped list, write shipped:orc-redcoats");
}

TEST_CASE("a file beside the log comes before a shipped one, by its name or its title") {
    const Scratch scratch;
    const auto log = [&](const std::string& games) {
        std::filesystem::remove("club/log.csv");
        return scratch.write("club/log.csv", "First,Second,Winner,Scenario\n" + games);
    };
    const std::string game = "Orc Redcoats,elf-voltigeurs,first,encounter\n";
    const int shipped = first_list_size(log(game));
    REQUIRE(shipped > 6);
    scratch.write("club/orc-redcoats.toml", "extends = 'valon'");
    CHECK(first_list_size(log(game)) == shipped);
    scratch.write("club/mine.toml",
                  "name = 'Orc Redcoats'\nunits = [{ troop = 'orc-line', count = 5 }]");
    CHECK(first_list_size(log(game)) == 5);
    check_holds(refusal_of({"playtests", log(game + "mine.toml,elf-voltigeurs,first")}),
                "log.csv:2: 'Orc Redcoats' may be the shipped list, or your own");
    CHECK(first_list_size(log("shipped:orc-redcoats,mine,first")) == shipped);
    scratch.write("club/orc_redcoats.csv", "Troop,Count\norc-line,6");
    CHECK(first_list_size(log(game)) == 6);
    scratch.write("club/encounter.toml", "extends = 'open-field'\nturns = 3");
    CHECK(log_in(log(game)).inputs.scenarios[0]->turns == 3);
    scratch.write("club/Orc Redcoats.txt", "4 orc-line");
    check_holds(refusal_of({"playtests", log(game)}),
                "may be 'club/Orc Redcoats.txt' or 'club/orc_redcoats.csv'");
    scratch.write("club/elf-voltigeurs.toml", "units = [");
    check_holds(refusal_of({"playtests", log("mine,elf-voltigeurs,first")}),
                "elf-voltigeurs.toml:1");
}

TEST_CASE("a log in a workbook uses its sheets under any spelling, and its catalogue") {
    const Scratch scratch;
    scratch.write(
        "a.xlsx",
        workbook_of(
            {{"Games", "First,Second,Winner\n300 Orcs,5 elf-line,first\n300-ORCS,5 elf-line,first"},
             {"300 Orcs", "Troop,Count\norc-line,4"}}));
    CHECK(first_list_size("a.xlsx") == 4);
    CHECK(log_in("a.xlsx").inputs.armies.size() == 2);
    scratch.write("b.xlsx",
                  workbook_of({{"Games", "First,Second,Winner\n5 orc-line,elf-voltigeurs,first"},
                               {"Game", "Key,Value\nextends,valon"},
                               {"Troops", "Name,Points\norc-line,100"}}));
    CHECK(log_in("b.xlsx").inputs.armies[0]->points == 500);
    CHECK(log_notes("b.xlsx").find("skipped") == std::string::npos);
}

} // namespace
} // namespace muster::test
