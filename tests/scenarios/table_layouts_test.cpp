#include "scenarios/reader/sheets/columns.hpp"
#include "tests/support/program.hpp"
#include "tests/support/workbooks.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

// A catalogue's table as people lay it out gives the same result as a clean one.
namespace muster::test {
namespace {

std::string table_case(const std::string& name) {
    return bytes_of(source_path("tests/fixtures/sheets/tables/" + name));
}

std::string sheet_case(const std::string& name) {
    return source_path("tests/fixtures/cases/sheets/" + name);
}

/// Saves catalogues that extend a shipped one, each under a new name.
class Catalogues {
public:
    explicit Catalogues(std::string parent = "valon") : parent_(std::move(parent)) {}

    std::string toml(const std::string& text) {
        return scratch_.write(next(".toml"), "extends = '" + parent_ + "'\n" + text);
    }
    std::string csv(const std::string& table, const std::string& text,
                    const std::string& more = "") {
        return toml("tables." + table + " = '" + scratch_.write(next(".csv"), text) + "'\n" + more);
    }
    std::string write(const std::string& bytes, const std::string& extension) {
        return scratch_.write(next(extension), bytes);
    }
    std::string workbook(const std::string& table, const std::string& text) {
        return scratch_.write(next(".xlsx"),
                              workbook_of({{"Game", "extends," + parent_}, {table, text}}));
    }

    /// As a CSV file and as a workbook's sheet.
    void check_same(const std::string& table, const std::string& text,
                    const std::string& clean_toml, bool as_workbook = true) {
        INFO(text);
        const std::string clean_file = toml(clean_toml);
        Names files{csv(table, text)};
        if (as_workbook && text.find('|') == std::string::npos)
            files.push_back(workbook(table, text));
        for (const std::string& file : files) {
            CHECK(output_of({"export", file, "--set", "name=same"}) ==
                  output_of({"export", clean_file, "--set", "name=same"}));
            CHECK(remarks_of({file}, "warnings").empty());
        }
    }

private:
    std::string next(const std::string& extension) { return std::to_string(++files_) + extension; }

    Scratch scratch_;
    std::string parent_;
    int files_ = 0;
};

const std::string horse_pistol = "weapons.'Horse pistol' = { points = 4, reload_steps = 1, range = "
                                 "[8, 16], accuracy = [55, 30], impact = [5, 3] }\n";
const std::string cudgel = "weapons.Cudgel = { points = 1, melee = 1 }\n";

TEST_CASE("a table may have the usual headings, units of length and dashes") {
    Catalogues catalogues;
    const std::string in_inches = replaced(horse_pistol, "[8, 16]", "[7.62, 15.24]");
    catalogues.check_same("weapons", table_case("usual-headings.csv"), horse_pistol);
    catalogues.check_same("weapons", table_case("units.csv"), horse_pistol);
    catalogues.check_same("weapons", table_case("inches.csv"), in_inches);
    const std::string header = "Weapon,Pts,Reload,Range,To hit,Impact\n";
    catalogues.check_same("weapons", header + "Horse pistol,4,1,3/6\",55/30,5/3", in_inches);
    catalogues.check_same(
        "weapons", replaced(header, "Range", "Range (in)") + "Horse pistol,4,1,3/6,55/30,5/3",
        in_inches);
    catalogues.check_same("weapons",
                          replaced(header + "Horse pistol,4,1,80mm/16cm,55/30,5/3", ",", " | "),
                          horse_pistol);
    catalogues.check_same(
        "weapons",
        "Weapon,Pts,Reload,Range,,Acc %,,Impact\n,,,1,2,1,2,1,2\nHorse pistol,4,1,8,16,55,30,5,3",
        horse_pistol);
    catalogues.check_same("weapons",
                          "Weapon,Pts,Reload,Range,,Acc,Impact\nWeapon,Pts,,Short,Long\nHorse "
                          "pistol,4,1,0-8,8-16 cm,55/30,5/3",
                          horse_pistol);
    catalogues.check_same("rules", "Charge bonus,2,too strong at 3\nRally die,4",
                          "rules = { charge_bonus = 2, rally_die = 4 }");
    catalogues.check_same("races", "Race,Melee,Quick March,Half Step\nOrc,\u2014,17cm,2\"",
                          "races.orc = { melee = 0, march = { quick = 17, half_step = 5.08 } }");
    catalogues.check_same("elite", "Stat,Value\nMelee,-\nQuick March,0 cm", "elite.melee = 0");
    catalogues.check_same("rules", "Heroic range,4 in", "rules.heroic_range = 10.16");
    check_holds(refusal_of({"check", catalogues.csv("races", "name,steady\norc,4cm")}),
                "must be a whole number");
}

TEST_CASE("a table may run sideways, or have blocks, headings, footnotes and totals") {
    Catalogues catalogues;
    catalogues.check_same("weapons", table_case("sideways.csv"), horse_pistol + cudgel);
    catalogues.check_same("weapons",
                          "Our arms\n" + replaced(replaced(table_case("sideways.csv"), "name", ""),
                                                  "range.1", "FIRING\nRange 1"),
                          horse_pistol + cudgel);
    catalogues.check_same("weapons", table_case("two-blocks.csv"), cudgel + horse_pistol);
    catalogues.check_same("weapons",
                          "Weapon,Pts,Melee,,Firearm,Pts,Reload,Range,Acc,Impact\nCudgel,1,1,,"
                          "Horse pistol,4,1,8/16,55/30,5/3",
                          cudgel + horse_pistol);
    catalogues.check_same("weapons", "Weapon,Pts\nCudgel,1\n\nWeapon,Melee\nCudgel,1", cudgel);
    catalogues.check_same("weapons",
                          "Weapon,Pts,Melee\nHand weapons\nCudgel*,1,1\nTotal,1,1\n* Officers only",
                          cudgel);
    catalogues.check_same("weapons", "name,points,melee\nCudgel,1,1\nSum,1", cudgel);
    catalogues.check_same(
        "weapons", "Weapon,Cudgel*,Notes\nPts,1,too cheap?\nMelee,1*\n* Officers only", cudgel);
    catalogues.check_same(
        "weapons", "| **Weapon** | Pts | Melee |\n|--|--|--|\n| **Cudgel** | 1 | 1 |", cudgel);
    const std::string notes =
        remarks_of({catalogues.csv("weapons", table_case("two-blocks.csv"))}, "notes");
    for (const char* note : {":1: skipped 'Hand weapons'", ":5: skipped 'Firearms'",
                             ":8: skipped '* Officers only', a footnote"})
        check_holds(notes, note);
    check_holds(refusal_of({"check", catalogues.csv("weapons",
                                                    "Weapon,Pts\nCudgel,1\nWeapon,Pts\nCudgel,2")}),
                ":4: 'Cudgel' is given twice");
}

TEST_CASE("troops may have commas between names, printed names and section headings") {
    Catalogues catalogues;
    catalogues.check_same("troops",
                          "name,race,weapon,specials\nINFANTRY\nguard,orc,\"Musket, Sword & "
                          "Pistol\",\"Poacher's Eye, Bonesetter\"",
                          "troops.guard = { race = 'orc', weapons = ['musket', 'sword', 'pistol'], "
                          "specials = ['poachers-eye', 'bonesetter'] }");
    const std::string whole =
        catalogues.csv("troops", "name,race,weapons\nguard,orc,\"sword, pistol\"",
                       "weapons.'sword, pistol'.points = 100");
    CHECK(json_of({"check", "5 guard", "--catalogue", whole})["files"][0]["points"] == 5 * 113);
    catalogues.check_same("troops", "name,tags\norc-line,\"a, b\"",
                          "troops.orc-line.tags = ['a', 'b']");
    catalogues.check_same(
        "troops", "name,race,weapons,tags\nguard,orc,\"musket\nsword\",\"a\nb\"",
        "troops.guard = { race = 'orc', weapons = ['musket', 'sword'], tags = ['a', 'b'] }", false);
    CHECK(json_of({"check", sheet_case("newline.xlsx#Red")})["files"][0]["points"] == 349);
}

TEST_CASE("Baroque's tables may have the book's headings") {
    Catalogues catalogues{"pike-and-shot"};
    catalogues.check_same(
        "troops",
        "Unit,Type,M,VBU,I,VD,Pts,Weapons,MM\nFOOT SOLDIERS\nGuard,P&M,5U,6,2,3,30,Musket,-1",
        "troops.Guard = { type = 'pike-and-muskets', move = 5, vbu = 6, impetus = 2, vd = 3, "
        "points = 30, weapon = 'musket', musket_modifier = -1 }");
    catalogues.check_same("weapons", "name,range.1,dice.1\nSmall arms\nsling,5,-1",
                          "weapons.sling = { range = [5], dice = [-1] }");
}

TEST_CASE("a row with only a name is a part if something uses it, and otherwise a heading") {
    Catalogues catalogues;
    const std::string rows = table_case("heading-rows.csv");
    catalogues.check_same("weapons", rows, cudgel);
    catalogues.check_same("weapons", replaced(rows, "points", "Pts"), cudgel);
    check_holds(remarks_of({catalogues.csv("weapons", rows)}, "notes"),
                ":2: skipped 'Hand weapons'");

    const std::string fists = "name,points\nfists,\nmusket,";
    const std::string used = catalogues.csv("weapons", fists, "troops.elf-line.weapons = 'fists'");
    CHECK(json_of({"check", "5 elf-line", "--catalogue", used})["files"][0]["points"] == 5 * 11);
    const std::string file = catalogues.csv("weapons", fists);
    for (const Names& words :
         {Names{"check", "5 orc-line+fists", "--catalogue", file},
          Names{"duel", "5 orc-line+fists", "5 elf-line", "--catalogue", file, "--battles", "2"},
          Names{"diff", file, file, "5 orc-line+fists", "5 elf-line", "--battles", "2"}})
        CHECK(run(words).code == 0);
    const std::string with_road = catalogues.write(
        "turns = 2\n[[terrain]]\nkind = 'road'\ncircle = { at = [90, 40], radius = 5 }", ".toml");
    CHECK(run({"check", with_road, catalogues.csv("terrain", "name,cover\nroad,")}).code == 0);
    check_holds(refusal_of({"check", catalogues.csv("weapons", "name,points\nbow;5")}),
                ":2: 'bow;5' seems to hold a value");
    check_holds(refusal_of({"check", catalogues.csv("rules", "rally_die,4\ncharge_bonus = 9")}),
                ":2: 'charge_bonus = 9' seems to hold a value");
}

TEST_CASE("a weapon with fewer bands than it inherits, or a name a slip away from an old one, is "
          "refused") {
    Catalogues catalogues;
    for (const std::string& text :
         {table_case("short-musket.csv"), bytes_of(sheet_case("two-bands.csv"))})
        check_holds(
            refusal_of({"check", catalogues.csv("weapons", text)}),
            "write none under range.3, range.4, accuracy.3, accuracy.4, impact.3 and impact.4");
    catalogues.check_same("weapons", "name,range.1\nmusket,20", "weapons.musket.range.1 = 20");
    catalogues.check_same(
        "weapons", "name,range.3,accuracy.3,impact.3\ncarbine,-,-,-",
        "weapons.carbine = { range = [12, 24], accuracy = [60, 45], impact = [5, 4] }");

    const std::string message = refusal_of(
        {"check", catalogues.csv("races", table_case("plural-races.csv") +
                                              "Goblim,4,2,2\nOgre (1),30,6,6\nTroll,30,6,6\n")});
    for (const char* part :
         {":2: 'Orcs' would be a new entry that nothing uses; did you mean 'orc'?",
          "did you mean 'elf'?", "did you mean 'goblin'?", "did you mean 'ogre'?"})
        check_holds(message, part);
    CHECK(message.find("Troll") == std::string::npos);
    for (const std::string& file :
         {sheet_case("races-plural.xlsx"), catalogues.csv("races", "Race,Pts\nOrk,20"),
          catalogues.csv("races", "Race,Pts\nThe Orcs,20")})
        check_holds(refusal_of({"check", file}), "did you mean 'orc'?");
    check_holds(refusal_of({"check", catalogues.csv("specials", "name,points\nPoacher's Eye,3")}),
                "did you mean 'poachers-eye'?");
    catalogues.check_same("races", "name,title,points,wounds\nOrcs,Great Orcs,20,5",
                          "races.Orcs = { title = 'Great Orcs', points = 20, wounds = 5 }");
}

TEST_CASE("names and titles that look like headings or totals stay as they are") {
    Catalogues catalogues;
    for (const std::string points : {"points", "Pts"}) {
        catalogues.check_same("weapons", "name,title,notes," + points + "\nTotal cost,Range,,1",
                              "weapons.'Total cost' = { title = 'Range', points = 1 }");
        catalogues.check_same(
            "weapons", "name," + points + ",title,tags\nAxe*,1,-\nWeapon,,Type,Range",
            "weapons.'Axe*' = { points = 1 }\nweapons.Weapon = { title = 'Type', tags = 'range' }");
    }
}

TEST_CASE("a unit of length counts wherever the sheet states it") {
    Catalogues catalogues;
    const auto bow = [](const std::string& ranges) {
        return "weapons.bow = { points = 5, reload_steps = 1, range = [" + ranges +
               "], accuracy = [60, 40], impact = [4, 3] }";
    };
    const std::string titled = bytes_of(sheet_case("inches-in-title.csv"));
    const std::string table = titled.substr(titled.find('\n') + 1);
    for (const std::string& text :
         {titled, "Weapons (inches)\n" + table, table + "All distances are in inches\n",
          "# ranges in inches\n" + table, replaced(table, "range.2", "Range 2 in inches"),
          replaced(table, "range.1", "Range 1 [in]")})
        catalogues.check_same("weapons", text, bow("15.24, 30.48"));
    catalogues.check_same("weapons", bytes_of(sheet_case("inches-in-one-heading.csv")),
                          bow("15.24, 45.72"));
    catalogues.check_same("weapons", replaced(table, ",6,", ",3in,"), bow("7.62, 12"));
    check_holds(output_of({"check", sheet_case("inch-format.xlsx#Red")}),
                "15 cm 65%/6, 30 cm 50%/5");
    catalogues.check_same("weapons", "For 28mm figures, in cm\n" + table, bow("6, 12"));
    catalogues.check_same("elite", "Quick March (in),1\nDouble March (in),2",
                          "elite.march = { quick = 2.54, double = 5.08 }");
    catalogues.check_same("rules", "Lengths in inches\nHeroic range,4\nRally die,4",
                          "rules = { heroic_range = 10.16, rally_die = 4 }");

    const std::string with_blast =
        replaced(replaced(titled, "impact.2", "impact.2,blast"), "4,3", "4,3,2");
    for (const std::string& text :
         {with_blast, "Converted from inches\n" + table, "Ranges in feet\n" + table,
          replaced(table, ",6,", ",6in,"), replaced(table, ",12,", ",12in,"),
          replaced(replaced(table, "impact.2", "impact.2,notes"), "4,3", "4,3,ranges in inches")})
        check_holds(refusal_of({"check", catalogues.csv("weapons", text)}), "has no unit, and");
    check_holds(
        refusal_of({"check", catalogues.write(
                                 workbook_of({{"Game", "All distances in inches\nextends,valon"},
                                              {"Weapons", table}}),
                                 ".xlsx")}),
        "#Weapons:D2: '6' has no unit, and may not be in cm");
    check_holds(refusal_of({"check",
                            catalogues.write(workbook_of({{"Game", "extends,valon"},
                                                          {"Read me", "Ranges are in inches"},
                                                          {"Weapons", "Weapon,Range 1\nPistol,6"}}),
                                             ".xlsx")}),
                "#Weapons:B2: '6' has no unit");
}

TEST_CASE("a designer's own column is named in a note, unless it could be played") {
    Catalogues catalogues;
    const std::string own = bytes_of(sheet_case("own-column.csv"));
    const std::string levy = "troops.Levy = { points = 20, race = 'orc', weapons = ['musket'] }";
    catalogues.check_same("troops", own, levy);
    catalogues.check_same("troops", replaced(replaced(own, "Allegiance", "Page"), "Crown", "12"),
                          levy);
    check_holds(remarks_of({catalogues.csv("troops", own)}, "notes"),
                ":1: skipped 'Allegiance', a column");
    check_holds(remarks_of({sheet_case("game-extra-column.xlsx")}, "notes"),
                "#Game:D1: skipped 'Remarks'");
    for (const auto& [heading, cell] : {std::pair{"Experiance", "Crown"},
                                        {"Toughness", "5"},
                                        {"Hero", "yes"},
                                        {"Sidearm", "Pistol"},
                                        {"VBU", "high"}})
        check_holds(
            refusal_of(
                {"check", catalogues.csv("troops", replaced(replaced(own, "Allegiance", heading),
                                                            "Crown", cell))}),
            std::string(" '") + heading + "'");
}

TEST_CASE("a sheet with a table's headings is read as that table, or refused") {
    Catalogues catalogues;
    const std::string house = sheet_case("house-rules.xlsx");
    const nlohmann::json played = json_of({"duel", house + "#Red", "5 elf-line", "--battles", "2"});
    CHECK(played["run"]["rules"]["charge_bonus"] == "9");
    CHECK(
        output_of({"export", house, "--set", "name=same"}) ==
        output_of({"export", catalogues.toml("weapons.musket.points = 99\nrules.charge_bonus = 9"),
                   "--set", "name=same"}));
    CHECK(json_of({"check", sheet_case("units.xlsx#Red")})["files"][0]["lines"][0]["points"] >=
          8 * 99);
    for (const auto& [name, text] : {std::pair{"Old weapons", "Name,Points\nmusket,9"},
                                     {"Sheet2", "Unit,Points\norc-line,9"},
                                     {"Tweaks", "charge_bonus,9"}}) {
        check_holds(refusal_of({"check", catalogues.workbook(name, text)}),
                    "this sheet looks like a table");
        CHECK(run({"check", catalogues.workbook(std::string("Notes on ") + name, text)}).code == 0);
    }
    for (const char* list :
         {"Unit,Qty,Points\norc-line,5,31", "Troop,Weapons\norc-line,rifle", "8x Orc Line"})
        check_holds(remarks_of({catalogues.workbook("Units", list)}, "notes"),
                    "the catalogue skipped this sheet");
}

TEST_CASE("every table's columns come from the schema, each with a note") {
    for (const TableInfo& table : catalogue_tables()) {
        INFO(table.key);
        CHECK(known_columns(table.key).size() > 3);
        for (const ColumnInfo& column : known_columns(table.key)) {
            INFO(column.key);
            CHECK((is_among(table.key, {"game", "rules"}) || !column.note.empty()));
        }
    }
    CHECK(column_info("range.2", "weapons")->form == KeyForm::series);
    CHECK(column_info("range.2", "weapons")->length);
    CHECK(column_info("specials", "weapons")->form == KeyForm::several);
    CHECK(column_info("mount", list_table)->form == KeyForm::name);
    CHECK(column_info("vbu", "weapons") == nullptr);
}

TEST_CASE("the manual lists every alias, under its key") {
    const Names lines = split(bytes_of(source_path("docs/spreadsheets.md")), '\n');
    const auto check_listed = [&](const std::string& key, const Names& aliases) {
        const auto row = std::ranges::find_if(
            lines, [&](const std::string& line) { return line.starts_with("| `" + key + "`"); });
        for (const std::string& alias : aliases)
            check_holds(row == lines.end() ? "" : *row, "`" + alias + "`");
    };
    for (const auto& [key, aliases] : column_aliases()) check_listed(key, aliases);
    check_listed("troop", key_aliases(list_table));
    for (const TableInfo& table : catalogue_tables()) {
        check_listed("name", table.name_aliases);
        for (const std::string& alias : table.sheet_aliases)
            check_holds(joined(lines, " "), "`" + alias + "`");
    }
}

} // namespace
} // namespace muster::test
