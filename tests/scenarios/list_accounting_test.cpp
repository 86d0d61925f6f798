#include "tests/support/program.hpp"
#include "tests/support/workbooks.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

// Whatever may be a unit, a count or a price ends up in the list, or the list is refused.
namespace muster::test {
namespace {

std::string case_file(const std::string& name) {
    return source_path("tests/fixtures/cases/" + name);
}

Names checking(const std::string& file, const std::string& catalogue = "") {
    return {"check", file, "--catalogue", catalogue.empty() ? case_file("prices.toml") : catalogue};
}

/// "263: 1 orc-line+veteran 'Grubb', 7 orc-line". A star marks the leader.
std::string lines_read(const std::string& file, const std::string& catalogue = "") {
    const nlohmann::json list = json_of(checking(file, catalogue))["files"][0];
    Names lines;
    for (const nlohmann::json& line : list["lines"]) {
        const std::string name = line["name"];
        const std::string troop = line["troop"];
        lines.push_back(fmt::format("{} {}{}{}{}", line["count"].get<int>(), troop,
                                    troop.starts_with(name) ? "" : " '" + name + "'",
                                    line["leader"] ? "*" : "",
                                    line["reserve"] ? " in reserve" : ""));
    }
    return fmt::format("{}: {}", list["points"].get<int>(), joined(lines, ", "));
}

using Readings = std::vector<std::pair<std::string, std::string>>;

void check_read(const std::string& file, const Readings& readings) {
    const Scratch scratch;
    for (int number = 0; const auto& [text, lines] : readings) {
        INFO(text);
        CHECK(lines_read(scratch.write(std::to_string(++number) + file, text)) == lines);
    }
}

void check_refused(const std::string& file, const Readings& readings) {
    const Scratch scratch;
    for (int number = 0; const auto& [text, cause] : readings) {
        INFO(text);
        check_holds(refusal_of(checking(scratch.write(std::to_string(++number) + file, text))),
                    file + cause);
    }
}

const std::string ford_guard = "344: 8 orc-line, 2 orc-rifles*";

TEST_CASE("lists that were misread are read as they were written") {
    for (const auto& [name, lines] : Readings{
             {"officer-merged.txt", "263: 1 orc-line+veteran 'Grubb'*, 7 orc-line"},
             {"two-pistols.txt", "287: 8 orc-line, 1 orc-line+pistol+pistol*"},
             {"heading-as-option.txt", "338: 8 orc-line, 2 orc-grenadiers*"},
             {"italic-line.txt", ford_guard},
             {"reserves-heading.txt", ford_guard + " in reserve"},
             {"bracket-counts.txt",
              "561: 8 orc-line, 2 orc-rifles*, 3 orc-militia, 2 orc-grenadiers, 2 orc-dragoons"},
             {"bracket-pipes.txt", ford_guard},
             {"general.txt", "279: 1 orc-line+professional*, 8 orc-line"},
             {"line-totals.csv", ford_guard}}) {
        INFO(name);
        CHECK(lines_read(case_file("lists/" + name)) == lines);
    }
    const std::string figures = lines_read(case_file("lists/named-figures.txt"));
    for (const char* figure :
         {"1 elf+veteran+guerrilla+rifle+sword 'Ash'",
          "1 elf+average+guerrilla+pistol+pistol 'Cole'", "1 orc+average+regular+musket 'Elm'"})
        check_holds(figures, figure);
    CHECK(lines_read(case_file("lists/impetus-codes.csv"), "pike-and-shot") ==
          "0: 1 spahis+general*, 1 spahis, 4 pike-and-muskets");
    CHECK(lines_read(case_file("lists/two-stars.csv"), "pike-and-shot") ==
          "0: 1 gallopers+general*, 1 gallopers, 1 trotters, 4 pike-and-muskets");
    CHECK(json_of({"check",
                   case_file("sheets/faction-beside-title.xlsx#Red")})["files"][0]["faction"] ==
          "orcs");
}

TEST_CASE("the book's lists count under Nr, and the general goes with one unit") {
    const Scratch scratch;
    CHECK(
        lines_read(scratch.write(
                       "a.csv",
                       "Nr,Type,M,VBU,I,VD\n1,GA,10,6,3,3\n2,TR*,8,5,2,2\n4,PM,5,4,1,2\nVDT 15/8"),
                   "pike-and-shot") ==
        "0: 1 gallopers, 1 trotters+general*, 1 trotters, 4 pike-and-muskets");
    CHECK(lines_read(scratch.write("a.txt", "4 Foot\n2 Trotters (general)"), "pike-and-shot")
              .ends_with(": 4 foot, 1 trotters+general*, 1 trotters"));
}

TEST_CASE("lists that have two meanings are refused, with the place and what to write") {
    for (const auto& [name, cause] : Readings{
             {"one-pistol.txt",
              ":1: 1 of the line's 8 units have 'pistol'. Give those a line of their own"},
             {"capitals-slip.txt", ":2: unknown troop 'ORC RIFELS'. Did you mean 'orc-rifles'?"},
             {"named-officer.txt", ":2: unknown troop 'Lieutenant Grubb'"},
             {"row-numbers.csv",
              ":1: 'No.' may hold counts, or only number the rows. Head it Count"},
             {"blank-counts.csv",
              ":3: this row has no count, and a blank may be 0 or 1. Write its count"},
             {"csv-limit-row.csv", ":2: the list costs 248 points, and its points_limit is 200"}})
        check_holds(refusal_of(checking(case_file("lists/" + name))), name + cause);
}

TEST_CASE("a line's words are all read: counts, names, parts and their numbers") {
    check_read(
        ".txt",
        {{"Eight Orc Line and two Orc Rifles", ford_guard},
         {"Infantry: 8x Orc Line\nSkirmishers: 2x Orc Rifles", ford_guard},
         {"Orc Line: 8\nOrc Rifles\u00D72", ford_guard},
         {"Army: The Orcs\n8xOrc Line\nLight\n2x Orc Rifles\nExported with App Version: 1.2 (45)",
          ford_guard},
         {"Captain Grubb's Raiders\n[list]\n[*][b]8 Orc Line[/b] @ 31\n[*]2 Orc Rifles # "
          "new\n[/list]",
          ford_guard},
         {"8 Orc Line (25 pts each)", "200: 8 orc-line*"},
         {"8 Orc Line\nUpgrades:\n- Pistol", "280: 8 orc-line+pistol*"},
         {"_8x Orc Line_\n`2x Orc Rifles`", ford_guard},
         {"8x Orc Line @ 31 pts each\nOrc Rifles - 2\nTotal: 344 pts", ford_guard},
         {"8x Orc Line\nReserves: 2x Orc Rifles", ford_guard + " in reserve"},
         {"Leader:\n1x Orc Line\nTroops:\n5x Orc Militia",
          "126: 1 orc-line+professional*, 5 orc-militia"},
         {"Grubb (Orc Line), brace of pistols\n5x Orc Line",
          "194: 1 orc-line+pistol+pistol 'Grubb'*, 5 orc-line"},
         {"5x Veteran Orc Line: 2x pistol each", "270: 5 orc-line+veteran+pistol+pistol*"},
         {"5x Orc Line with pistols", "175: 5 orc-line+pistol*"},
         {"8x Orc Line\n  1x Orc Line: veteran, leader\n  7x Orc Line",
          "263: 1 orc-line+veteran+professional*, 7 orc-line"}});
}

TEST_CASE("a line that may be a unit, or may change one, is never skipped") {
    const std::string men = "8x Orc Line\n";
    check_refused(
        ".txt",
        {{men + "Goblin Archers\n2x Orc Rifles", ":2: unknown troop"},
         {men + "GOBLIN ARCHERS\n2x Orc Rifles", ":2: unknown troop"},
         {men + "Grubb", ":2: unknown troop"},
         {"Section x2:\n  4x Orc Line",
          ":1: 'Section x2:' may take the units under it several times"},
         {men + "2 Trolls:\n2x Orc Rifles", ":2: '2 Trolls:' may take"},
         {men + "Cavalry (2):\nOrc Dragoons",
          ":2: 'Cavalry (2):' does not count the units under it"},
         {men + "Option A:\n2x Orc Rifles", ":2: 'Option A:' may mean"},
         {"Red army:\n" + men + "Blue army:\n" + men, ":3: 'Blue army:' may begin a second list"},
         {"All figures are veterans\n" + men, ":1: 'All figures are veterans' may give veteran"},
         {"**Orc Line**\n" + men, ":1: this line in bold may be a heading"},
         {"Ash, Elf\nBirch, Elf, Musket", ":1: unknown troop"},
         {"++ Red [248 pts] ++\n" + men + "++ Blue [248 pts] ++\n" + men,
          ":3: 'Blue [248 pts]' may begin a second list"},
         {"Lieutenant Grubb\n" + men, ":1: unknown troop"},
         {"Goblin Chief [20 pts]\n" + men, ":1: unknown troop"},
         {men + "5 Elf Rifles", ":2: unknown troop"},
         {men + "Lieutenant Grubb, 8x Orc Line", ":2: unknown part"},
         {men + "== 2x Orc Rifles ==", ":2: '2x Orc Rifles' may be a heading or a unit"},
         {men + "~~2x Orc Rifles~~", ":2: this line is struck through"},
         {men + "Not taken:\n2x Orc Rifles", ":2: 'Not taken:' may mean"},
         {men + "Veterans:\n2x Orc Line", ":2: 'Veterans:' may give veteran"},
         {men + "Elite\n2x Orc Grenadiers",
          ":2: 'Elite' may be a heading, or belong to the unit above"},
         {men + "8 Rifles", ":2: '8 Rifles' may be further units"},
         {men + "  1x Orc Line: leader", ":1: the lines under this one may be part of it"},
         {"Orc Line: veteran\n- 7x Orc Line", ":1: the lines under this one"},
         {"Orc Line [31 pts]\n- 7x Orc Line", ":1: this line may be a figure"},
         {"8x Orc Line*\n* veterans", ":2: this footnote may change the list"},
         {"Reserves:\n2x Orc Rifles\n\n" + men, ":1: it is not clear which units are in reserve"},
         {"8x Orc Line: veteran, raw", ":1: one unit cannot have both"},
         {"8x Orc Line: no bayonet", ":1: unknown part 'no'"},
         {men + "Orc Line: pistols", ":2: 'pistols' may be one or several"}});
}

TEST_CASE(
    "a number that may be a count, a price or a row's number is refused unless a total proves it") {
    check_refused(".txt",
                  {{"8x Orc Line\nOrc Militia [19]", ":2: 19 may be a count, a price"},
                   {"8x Orc Line\nOrc Rifles - 2", ":2: 2 may be a count, a price"},
                   {"Orc Line (1)\nOrc Line (2)", ":2: 2 may be a count"},
                   {"8x Orc Line [200]", ":1: 200 is neither this line's count nor its cost"},
                   {"8x Orc Line x2", ":1: this line has two counts"},
                   {"8. Orc Line\n2. Orc Rifles", ":1: 8 may be a count or the line's number"},
                   {"1 Orc Line\n2 Orc Line\n3 Orc Line\n5 Orc Rifles", ":1: 1 may be a count"},
                   {"8x Orc Line\nOrc Rifles [96 pts]", ":2: this line has no count"}});
    check_refused(
        ".csv",
        {{"Qty,Unit,Points\n8,Orc Line,248\n2,Orc Rifles,96",
          ":2: 248 may be the cost of one orc-line, or of all 8"},
         {"Nr,Unit\n1,Orc Line\n2,Orc Line\n3,Orc Line", ":1: 'Nr' may hold counts"},
         {"#,Unit\n2,Orc Line\n1,Orc Line\n3,Orc Line", ":1: '#' may hold counts"},
         {"Unit,Anzahl\nOrc Line,8", ":2: unknown column 'Anzahl'"},
         {"Unit,Size\nOrc Line,eight", ":2: unknown column 'Size'"},
         {"Unit,Qty,With\nOrc Line,8,their own Orc Colour Sergeant", ":2: unknown column 'With'"},
         {"Army,Unit,Qty\nRed,Orc Line,8\nBlue,Elf Line,8", ":3: unknown column 'Army'"},
         {"Unit,Pts\nOrc Line,248", ":2: 248 is the cost of 8 orc-line"},
         {"Name,Unit,Qty\nScouts,Orc Rifles,\nLads,Orc Line,7", ":2: this row has no count"},
         {"Einheit,Kosten\nOrc Line,12", ":1: unknown troop"},
         {"Owned,Unit\n8,Orc Line", ":2: unknown column 'Owned'"},
         {"Unit,Qty,Take\nOrc Line,8,no", ":2: unknown column 'Take'"},
         {"Unit,Qty,Kit\nOrc Line,8,Pistol", ":2: unknown column 'Kit'"},
         {"Unit,Qty,Role\nOrc Line,8,Reserve", ":2: unknown column 'Role'"},
         {"2x Orc Rifles\nUnit,Qty\nOrc Line,8",
          ":1: '2x Orc Rifles' may be a heading or a unit"}});
    check_read(
        ".csv",
        {{"Unit,Qty\nOrc Line,8\nOrc Rifles,\nTotal,9", "296: 8 orc-line, 1 orc-rifles*"},
         {"Unit,Qty,Total\nOrc Line,8,248\nOrc Rifles,,0", "248: 8 orc-line*, 0 orc-rifles"},
         {"Orc Line,8\nOrc Rifles,2", ford_guard},
         {"Unit,Qty,Options\nOrc Line,5\nOrc Line,1,2x Pistol",
          "194: 5 orc-line, 1 orc-line+pistol+pistol*"},
         {"Unit,Qty\nOrc Line,8\nWritten for the club campaign", "248: 8 orc-line*"},
         {"Qty,Unit,Points each\n8,Orc Line,248", "1984: 8 orc-line*"},
         {"Qty,Unit,Points\n8,Orc Line,40", "320: 8 orc-line*"},
         {"Qty,Unit,Role,Page\n8,Orc Line,Core,12\nReserves\n2,Orc Rifles,Elite,14",
          ford_guard + " in reserve"},
         {"#,Unit\n1,Orc Line\n2,Orc Line\n3,Orc Line\n4,Orc Line\n5,Orc Line\n6,Orc Rifles",
          "203: 1 orc-line, 1 orc-line, 1 orc-line, 1 orc-line, 1 orc-line, 1 orc-rifles*"}});
}

TEST_CASE("a total that disagrees is a warning only if nothing else was in doubt") {
    const Scratch scratch;
    const std::string list = "8x Orc Line\nSKIRMISHERS\n2x Orc Rifles\nTotal: 380 pts";
    check_holds(json_of(checking(scratch.write("a.txt", list)))["files"][0]["warnings"].dump(),
                "a.txt:4: the stated total is 380 points, but the list costs 344");
    check_refused(".txt",
                  {{replaced(list, "SKIRMISHERS", "OLD NOSEY"), ":2: unknown troop 'OLD NOSEY'"},
                   {replaced(list, "2x Orc Rifles", "Orc Rifles [2]"), ":3: 2 may be a count"}});
    check_read(".txt",
               {{replaced(replaced(list, "SKIRMISHERS", "OLD NOSEY"), "380", "344"), ford_guard}});
    // What a total has proved stays so, though a study then changes a price.
    CHECK(json_of(checking(case_file("lists/line-totals.csv")) +
                  Names{"--set", "troops.orc-rifles.points=50"})["files"][0]["points"] == 348);
}

TEST_CASE("a list's own keys are read wherever a sheet has them") {
    const Scratch scratch;
    const std::string table = "Unit,Qty\nOrc Line,8\n";
    for (int number = 0;
         const std::string& text :
         {"Faction,orcs\nPoints limit,300\n" + table,
          "Red army,,Faction:,The Orcs,,Budget,300 pts\n" + table,
          "Faction,Points limit\norcs,300\n" + table, table + "Faction: orcs\nLimit,300"}) {
        INFO(text);
        const nlohmann::json list =
            json_of(checking(scratch.write(std::to_string(++number) + ".csv", text)))["files"][0];
        CHECK(list["faction"] == "orcs");
        CHECK(list["points_limit"] == 300);
    }
}

} // namespace
} // namespace muster::test
