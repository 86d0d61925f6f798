#include "tests/support/program.hpp"
#include "tests/support/workbooks.hpp"
#include "tests/support/zipped.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

// A workbook is a catalogue, and its sheets are tables and lists.
namespace muster::test {
namespace {

std::string saved_workbook(const std::string& name) {
    return source_path("tests/fixtures/workbooks/" + name);
}

/// What the saved games hold, worked out by hand.
constexpr const char* saved_game = R"(
source = "House values"
rules = { charge_bonus = 2, break_percent = 40 }
[races]
Orc = { points = 16, steady = 4, wounds = 4, accuracy = -5, march = { double = 24, quick = 18, slow = 12, half_step = 6 } }
"Élu" = { points = 3, steady = 3, wounds = 3, accuracy = 7, march = { double = 27, quick = 20.125, slow = 14, half_step = 7 } }
[weapons]
Musket = { points = 10, reload_steps = 1, range = [15, 30.48], accuracy = [65, 29], impact = [5, 5] }
"Long Sword" = { points = 2, melee = 2 }
[troops]
"Orc Line" = { race = "orc", weapons = ["musket", "long-sword"] }
"Élu Riders" = { race = "élu", weapons = ["long-sword"], mounted = true }
)";

std::string inline_row(const Names& texts) {
    std::string row = "<row>";
    for (const std::string& text : texts)
        row += "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
    return row + "</row>";
}

std::string sheet_xml(const std::string& rows) {
    return "<worksheet><sheetData>" + rows + "</sheetData></worksheet>";
}

std::string ods_of(const std::string& rows) {
    return zipped(
        {{"content.xml", "<d><office:body><office:spreadsheet><table:table table:name='Army'>" +
                             rows + "</table:table></office:spreadsheet></office:body></d>"}});
}

std::string ods_text(const std::string& text, const std::string& attributes = "") {
    return "<table:table-cell " + attributes + "><text:p>" + text + "</text:p></table:table-cell>";
}

TEST_CASE("a game saved by openpyxl or LibreOffice reads as its TOML does") {
    const Scratch scratch;
    scratch.write("game.toml", saved_game);
    for (const char* name :
         {"game-openpyxl.xlsx", "game-libreoffice.xlsx", "game-libreoffice.ods"}) {
        INFO(name);
        const std::string file = saved_workbook(name);
        CHECK(meaning_of({file}) == meaning_of({"game.toml"}));
        CHECK(meaning_of({file + "#red coats"}) ==
              meaning_of({"2 orc-line, 2 orc-line, 2 orc-line, 1 élu-riders", "--catalogue",
                          "game.toml"}));
        const nlohmann::json played =
            json_of({"duel", file + "#Red Coats", "5 orc-line", "--battles", "2"})["run"];
        CHECK(played["catalogue"] == "Les Élus");
        CHECK(played["lists"][0] == "Red Coats");
        CHECK(played["rules"]["break_percent"] == "40");
        const std::string notes = remarks_of({file}, "notes");
        check_holds(notes, "#Scratch: the catalogue skipped this sheet");
        CHECK(run({"roster", file + "#Red Coats"}).err.find("#Red Coats: the catalogue") ==
              std::string::npos);
        check_holds(notes, "#Races:B7: skipped 'Total, 19', a row of totals");
    }
}

TEST_CASE("an unsaved formula, an error or a date is refused at its sheet and cell") {
    for (const std::string name :
         {"faults-openpyxl.xlsx", "faults-libreoffice.xlsx", "faults-libreoffice.ods"}) {
        const std::string message = refusal_of({"check", saved_workbook(name)});
        const bool calculated = name.find("libreoffice") != std::string::npos;
        check_holds(message,
                    name + (calculated ? "#Races:C3: this cell holds the error '#DIV/0!'"
                                       : "#Races:B2: the formula '=8*2' has no saved value"));
        check_holds(message, "#Races:D4: this cell holds a date");
        check_holds(message, "#Races:B5: this cell holds a date or a time");
        check_holds(message, "#Races:B6: this cell holds the error '#REF!'");
    }
    const Scratch scratch;
    scratch.write("a.ods", ods_of("<table:table-row>" + ods_text("Troop") +
                                  "</table:table-row><table:table-row><table:table-cell "
                                  "table:formula='of:=A9'/></table:table-row>"));
    check_holds(refusal_of({"check", "a.ods"}),
                "a.ods#Army:A2: the formula '=A9' has no saved value");
}

TEST_CASE("any error in a workbook names its sheet and cell") {
    const Scratch scratch;
    scratch.write("a.xlsx", workbook_of({{"Game", "extends,valon\nsorce,mine"},
                                         {"Troops", "\nName,Race,Steady\nGuard,orx,many"},
                                         {"Mine", std::string(26, ',') + "Unit,Qty\n" +
                                                      std::string(26, ',') + "Orc Line,lots"}}));
    const std::string message = refusal_of({"check", "a.xlsx"});
    check_holds(message, "a.xlsx#Game:B2: unknown key 'sorce'. Did you mean 'source'?");
    check_holds(message, "a.xlsx#Troops:B3: unknown race 'orx'");
    check_holds(message, "a.xlsx#Troops:C3: troops.Guard.steady must be a whole number");
    check_holds(refusal_of({"check", "a.xlsx#Mine", "--catalogue", "valon"}),
                "a.xlsx#Mine:AB2: units.1.count");
    check_holds(refusal_of({"check", "a.xlsx#Mime"}), "unknown sheet 'Mime'. Did you mean 'Mine'?");
    check_holds(refusal_of({"duel", "a.xlsx", "orc-redcoats"}), "For a list, name its sheet too");
    scratch.write("b.xlsx", workbook_of({{"Weapons", "name\nx"}, {"Weapon", "name\ny"}}));
    check_holds(refusal_of({"check", "b.xlsx"}), "are both named for one table");
    scratch.write("c.xlsx", workbook_of({{"One", "a"}, {"Two", "b"}}));
    check_holds(refusal_of({"check", "c.xlsx"}), "no sheet is named for a catalogue's table");
    scratch.write("d.xlsx",
                  workbook_of({{"Game", "extends,valon"}, {"Wepons", "name,points\nx,1"}}));
    check_holds(refusal_of({"check", "d.xlsx"}), "Did you mean to call it 'Weapons'?");
}

TEST_CASE("a workbook works wherever a catalogue, a table, a list or a log of games does") {
    const Scratch scratch;
    scratch.write(
        "in/my#1.xlsx",
        workbook_of(
            {{"Game", "Key,Value\nextends,valon\nremove,\"troops.orc-militia, troops.elf-line\""},
             {"Races", "Race,Pts\nOrc,17"},
             {"Troops", "Troop,Pts\nOrc Line,none"},
             {"Elite", "Pts,Steady,Melee\n9,2,2"},
             {"Limits", "Faction,Unit,Max\nOrcs,Orc Rifles,1"},
             {"Red", "Faction,The Orcs\nPoints limit: 500\nUnit,Qty\nOrc Line,5"},
             {"Games", "First,Second,Winner\nRed,6 orc-line,Red"}}));
    const auto points_of = [](const Names& words) {
        return json_of(Names{"check"} + words)["files"][0]["points"];
    };
    CHECK(points_of({"in/my#1.xlsx#Red"}) == 5 * 35);
    CHECK(points_of({"5 orc-line+elite", "--catalogue", "in/my#1.xlsx"}) == 5 * 44);
    check_holds(refusal_of({"check", "5 elf-line", "--catalogue", "in/my#1.xlsx"}),
                "unknown troop");
    check_holds(
        refusal_of({"check", "in/my#1.xlsx#Red", "--set", "first.units.1.troop=orc-rifles"}),
        "at most 1 Orc Rifles (in/my#1.xlsx#Limits:B2)");
    check_holds(refusal_of({"check", "in/my#1.xlsx#Red", "--set", "first.units.1.count=15"}),
                "points_limit is 500");
    for (const char* text :
         {"extends = 'my#1.xlsx'",
          "extends = 'valon'\ntables.races = 'my#1.xlsx'\ntroops.orc-line.points = 'none'",
          "extends = 'valon'\ntables.races = 'my#1.xlsx#races'\ntroops.orc-line.points = 'none'"})
        CHECK(points_of({"5 orc-line", "--catalogue", scratch.write("in/own.toml", text)}) ==
              5 * 35);
    CHECK(points_of({scratch.write(
              "in/list.toml",
              "catalogue = 'my#1.xlsx'\nunits = [{ troop = 'orc-line', count = 5 }]")}) == 5 * 35);
    CHECK(json_of({"playtests", "in/my#1.xlsx#Games", "--battles", "2"})["games"] == 1);
    check_holds(refusal_of({"check", "in/my#1.xlsx#Red", "--output", "in/my#1.xlsx"}),
                "would replace");
    scratch.write("army.xlsx",
                  workbook_of({{"Sheet1", "8 Orc Line\nOrc Rifles x2"}, {"Sheet2", ""}}));
    CHECK(meaning_of({"army.xlsx"}) == meaning_of({"8 orc-line, 2 orc-rifles"}));
}

TEST_CASE("prefixes, cells without a reference, runs of text and repeated cells are read") {
    const Scratch scratch;
    ZipParts parts =
        xlsx_parts("Army", "<x:worksheet><x:sheetData>" + inline_row({"Troop", "Count"}) +
                               "<x:row r='7'><x:c "
                               "t='s'><x:v>0</x:v></x:c><x:c><x:v>6.0000000000000009</x:v></x:c></"
                               "x:row></x:sheetData></x:worksheet>");
    parts["xl/strings.xml"] = "<sst><si><r><t>Orc</t></r><r><t>_x000D_</t></r><r><t>Line</t></"
                              "r><rPh><t>guide</t></rPh></si></sst>";
    CHECK(meaning_of({scratch.write("a.xlsx", zipped(parts))}) == meaning_of({"6 orc-line"}));

    const std::string rest =
        "<table:table-cell table:number-columns-repeated='16000'/></table:table-row>";
    scratch.write(
        "a.ods",
        ods_of("<table:table-header-rows><table:table-row>" + ods_text("Troop") +
               ods_text("Count") + ods_text("Wounds") + rest +
               "</table:table-header-rows><table:table-row table:number-rows-repeated='3'>" +
               ods_text("Orc<text:s text:c='999999999'/><text:span>Line</text:span>") +
               ods_text("4", "table:number-columns-repeated='2'") + rest +
               "<table:table-row table:number-rows-repeated='1048570'>" + rest));
    CHECK(meaning_of({"a.ods"}) == meaning_of({"4 orc-line, 4 orc-line, 4 orc-line"}));
}

TEST_CASE("a merged cell counts in each of its rows, and a number's format may give its unit") {
    const Scratch scratch;
    const std::string expected = meaning_of({scratch.write(
        "a.csv",
        "troop,count,experience,march.quick\norc-line,3,veteran,16\nelf-line,3,veteran,15.24")});
    const Names header{"Unit", "Qty", "Exp", "Quick"};
    const std::string orcs = replaced(inline_row({"Orc Line", "3", "Veteran"}), "</row>",
                                      "<c s='0'><v>160</v></c></row>");
    const std::string elves =
        replaced(inline_row({"Elf Line"}), "</row>", "<c r='D3' s='1'><v>6</v></c></row>");
    ZipParts parts =
        xlsx_parts("Army", replaced(sheet_xml(inline_row(header) + orcs + elves), "</worksheet>",
                                    "<mergeCells><mergeCell ref='B2:B3'/><mergeCell "
                                    "ref='C2:C1048576'/></mergeCells></worksheet>"));
    parts["xl/styles.xml"] =
        R"(<s><numFmts><numFmt numFmtId='164' formatCode='0" mm"'/><numFmt numFmtId='165' formatCode='0.0\ "inches";\-0'/></numFmts>)"
        "<cellXfs><xf numFmtId='164'/><xf numFmtId='165'/></cellXfs></s>";
    CHECK(meaning_of({scratch.write("a.xlsx", zipped(parts))}) == expected);

    const auto row = [](const Names& cells) {
        return "<table:table-row>" + joined(cells, "") + "</table:table-row>";
    };
    const std::string spanning = "table:number-rows-spanned='2'";
    scratch.write(
        "a.ods",
        ods_of(row(transformed(header, [](const std::string& text) { return ods_text(text); })) +
               row({ods_text("Orc Line"), ods_text("3", spanning), ods_text("Veteran", spanning),
                    ods_text("160 mm", "office:value='160'")}) +
               row({ods_text("Elf Line"),
                    "<table:covered-table-cell table:number-columns-repeated='2'/>",
                    ods_text("6.0 inches", "office:value='6'")})));
    CHECK(meaning_of({"a.ods"}) == expected);
}

TEST_CASE("a workbook that expands hugely is refused") {
    const Scratch scratch;
    const auto refusal = [&](const std::string& bytes) {
        std::filesystem::remove("a.xlsx");
        return refusal_of({"check", scratch.write("a.xlsx", bytes)});
    };
    const std::string huge = zipped(xlsx_parts("Troops", std::string(9U << 20U, ' ')));
    check_holds(refusal(huge), "an input may hold 8 MiB at most, with its sheets unpacked");
    // The sheet's size stands in its own header, and again in the directory.
    const std::string size("\0\0\x90\0", 4);
    check_holds(refusal(replaced(huge, size, std::string("\x10\0\0\0", 4))),
                "an input may hold 8 MiB at most");
    check_holds(refusal(replaced(huge, size, std::string("\0\0\0\x70", 4))),
                "may unpack to 64 MiB at most");
    check_holds(refusal(zipped(xlsx_parts("Troops", std::string(1'000'001, '<')))),
                "1,000,000 XML tags");

    std::string cells;
    for (int row = 0; row < 50; ++row) cells += "<row><c t='s'><v>0</v></c></row>";
    ZipParts parts = xlsx_parts("Troops", sheet_xml(cells));
    parts["xl/strings.xml"] = "<sst><si><t>" + std::string(100'000, 'a') + "</t></si></sst>";
    check_holds(refusal(zipped(parts)), "4 MiB of text at most");
    const auto repeated_cell = [](const std::string& rows, const std::string& columns) {
        return ods_of("<table:table-row table:number-rows-repeated='" + rows + "'>" +
                      ods_text("a", "table:number-columns-repeated='" + columns + "'") +
                      "</table:table-row>");
    };
    check_holds(refusal(repeated_cell("2000000000", "1")), "20,000 rows");
    check_holds(refusal(repeated_cell("1", "2000000000")), "more than 256 columns");
}

TEST_CASE("an old, damaged or foreign workbook is refused, with the way to save it") {
    const Scratch scratch;
    const auto refusal = [&](const std::string& name, const std::string& bytes) {
        return refusal_of({"check", scratch.write(name, bytes)});
    };
    const std::string advice =
        "In your spreadsheet choose File, Save As, and save it as .xlsx or .ods";
    for (const char* name : {"a.xls", "a.xlsx", "a.csv"})
        check_holds(refusal(name, "\xD0\xCF\x11\xE0"),
                    "in the old .xls format, or has a password. " + advice);
    check_holds(refusal("b.xls", "<html>"), advice);
    check_holds(refusal("b.xlsx", zipped({{"word/document.xml", "<a/>"}})),
                "not an .xlsx or .ods workbook");
    check_holds(refusal("c.xlsx", bytes_of(saved_workbook("game-openpyxl.xlsx")).substr(0, 3000)),
                "is damaged");
    check_holds(refusal("d.xlsx", zipped(xlsx_parts("Troops", "<worksheet>"))), "is damaged");
    check_holds(refusal("e.xlsx", zipped(xlsx_parts(
                                      "Troops", sheet_xml("<row><c t='s'><v>3</v></c></row>")))),
                "a cell's text is missing");
    check_holds(refusal("f.xlsx",
                        zipped(xlsx_parts(
                            "Troops",
                            sheet_xml("<row><c r='B1'><v>1</v></c><c r='A1'><v>1</v></c></row>")))),
                "its cells are out of order");
}

} // namespace
} // namespace muster::test
