#include "scenarios/reader/layout/columns.hpp"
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
    check_holds(remarks_of({catalogues.csv("weapons", "All ranges in inches\n" +
                                                          table_case("usual-headings.csv"))},
                           "warnings"),
                ":1: this speaks of inches");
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
    CHECK(json_of({"check", "5 guard", "--catalogue", whole})["files"][0]["points"] == 5 * 116);
    check_holds(remarks_of({catalogues.csv("troops", "name,tags\norc-line,\"a, b\"")}, "warnings"),
                "is read as one tag");
    CHECK(json_of({"check",
                   catalogues.workbook(
                       "troops", "name,tags\norc-line,\"a, b\"")})["files"][0]["troops"][0]["tags"]
              .size() == 2);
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

TEST_CASE("in a plain CSV a row with only a name stays a part, with a warning, and is not priced") {
    Catalogues catalogues;
    const std::string file = catalogues.csv("weapons", table_case("heading-rows.csv"));
    const std::string warnings = remarks_of({file}, "warnings");
    for (const char* part : {":2: 'Hand weapons' has only a name",
                             ":4: '* Officers only' has only a name", "put '# ' before it"})
        check_holds(warnings, part);
    CHECK(run({"check", "5 orc-militia+hand weapons", "--catalogue", file}).code == 0);
    const std::string prices =
        json_of({"price", "--catalogue", file, "--battles", "40"})["prices"].dump();
    check_holds(prices, "weapons.Cudgel");
    CHECK(prices.find("Hand weapons") == std::string::npos);

    const Inputs inputs = inputs_of({file});
    Generator generator{1, 1, Stream::table};
    std::string drawn;
    for (int draw = 0; draw < 200; ++draw)
        drawn += inputs.catalogue->draw_unit(generator).value_or(UnitType{}).troop;
    check_holds(drawn, "Cudgel");
    CHECK(drawn.find("only") == std::string::npos);
    CHECK(remarks_of({catalogues.csv("weapons", "name,points\nfists,\nmusket,",
                                     "troops.orc-line.weapons = 'fists'")},
                     "warnings")
              .empty());
}

TEST_CASE("a weapon that inherits columns, and a plural of an old name, keep their meaning and get "
          "a warning") {
    Catalogues catalogues;
    const std::string musket = catalogues.csv("weapons", table_case("short-musket.csv"));
    check_holds(remarks_of({musket}, "warnings"),
                "write none under range.3, range.4, accuracy.3, accuracy.4, impact.3 and impact.4");
    const Names shot{"odds",     "shot",    "--firer", "orc-line",   "--target",
                     "elf-line", "--range", "55",      "--catalogue"};
    CHECK(json_of(shot + Names{musket})["accuracy"] == 20 - 5);
    CHECK(remarks_of({catalogues.csv("weapons", "name,range.1\nmusket,20")}, "warnings").empty());
    catalogues.check_same(
        "weapons", "name,range.3,accuracy.3,impact.3\ncarbine,-,-,-",
        "weapons.carbine = { range = [12, 24], accuracy = [60, 45], impact = [5, 4] }");

    const std::string races = catalogues.csv(
        "races", table_case("plural-races.csv") + "Goblim,4,2,2\nOgre (1),30,6,6\nTroll,30,6,6\n");
    const std::string warnings = remarks_of({races}, "warnings");
    for (const char* part :
         {":2: 'Orcs' is new and unused; did you mean 'orc'?", "did you mean 'elf'?",
          "did you mean 'goblin'?", "did you mean 'ogre'?"})
        check_holds(warnings, part);
    CHECK(warnings.find("Troll") == std::string::npos);
    CHECK(json_of({"check", "5 orc-line", "--catalogue", races})["files"][0]["points"] == 5 * 31);
}

TEST_CASE(
    "in a plain CSV, names and titles that look like headings, dashes or totals stay as they are") {
    Catalogues catalogues;
    catalogues.check_same("weapons", "name,title,notes,points\nTotal cost,Range,,1",
                          "weapons.'Total cost' = { title = 'Range', points = 1 }", false);
    catalogues.check_same("weapons", "name,points,title,tags\nAxe*,1,-\nWeapon,,Type,Range",
                          "weapons.'Axe*' = { points = 1, title = '-' }\nweapons.Weapon = { title "
                          "= 'Type', tags = 'range' }",
                          false);
}

TEST_CASE("the manual lists every alias, under its key") {
    const Names lines = split(bytes_of(source_path("docs/spreadsheets.md")), '\n');
    const auto check_listed = [&](const std::string& key, const Names& aliases) {
        const auto row = std::ranges::find_if(
            lines, [&](const std::string& line) { return line.starts_with("| `" + key + "`"); });
        for (const std::string& alias : aliases)
            check_holds(row == lines.end() ? "" : *row, "`" + alias + "`");
    };
    for (const ColumnInfo& column : known_columns()) check_listed(column.key, column.aliases);
    check_listed("troop", key_aliases(list_table));
    for (const TableInfo& table : catalogue_tables()) {
        check_listed("name", table.name_aliases);
        for (const std::string& alias : table.sheet_aliases)
            check_holds(joined(lines, " "), "`" + alias + "`");
    }
}

} // namespace
} // namespace muster::test
