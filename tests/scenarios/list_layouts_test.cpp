#include "tests/support/program.hpp"
#include "tests/support/workbooks.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

// A list as people lay it out gives the same result as a clean one.
namespace muster::test {
namespace {

std::string list_case(const std::string& name) {
    return bytes_of(source_path("tests/fixtures/sheets/lists/" + name));
}

/// Saves each text under a new name, and gives the arguments that check it.
class ListFiles {
public:
    explicit ListFiles(const std::string& catalogue = "catalogue.toml")
        : catalogue_(source_path("examples/" + catalogue)) {}

    Names file(const std::string& text, const std::string& extension = ".csv") {
        return typed(scratch_.write(std::to_string(++files_) + extension, text));
    }
    Names sheet(const std::string& text) { return file(workbook_of({{"Army", text}}), ".xlsx"); }
    Names typed(const std::string& list) const { return {list, "--catalogue", catalogue_}; }

    /// As a CSV file and as a workbook's sheet.
    void check_same(const std::string& text, const std::string& clean_list) {
        INFO(text);
        const std::string expected = meaning_of(typed(clean_list));
        CHECK(meaning_of(file(text)) == expected);
        if (text.find('|') == std::string::npos) CHECK(meaning_of(sheet(text)) == expected);
    }

private:
    Scratch scratch_;
    std::string catalogue_;
    int files_ = 0;
};

const std::string picket = "8 orc-line, 2 orc-rifles";

TEST_CASE("a list may have the usual headings, totals, sections and dashes") {
    ListFiles lists;
    CHECK(json_of(Names{"check"} + lists.typed(picket))["files"][0]["points"] == 338);
    for (const char* name : {"usual-headings.csv", "totals.csv", "sections.csv", "dashes.csv"})
        lists.check_same(list_case(name), picket);
    for (const char* text :
         {"Name,Quantity,Cost\nOrc Line,8,31 pts\nOrc Rifles,2,45 pts",
          "Type,Nr\nOrc Line,8\nOrc Rifles,2",
          ("Qty,Unit\nInfantry\n8,Orc Line\nSkirmishers\n2,Orc Rifles*\n* One to a "
           "company\n10,Total"),
          "Unit,Orc Line,Orc Rifles\nQty,8,2", "Unit,Qty,,Unit,Qty\nOrc Line,8,,Orc Rifles,2",
          "Line\nUnit,Qty\nOrc Line,8\n\nLight\nQty,Unit,Weapon\n2,Orc Rifles,Rifle and Sword",
          "| Unit | Qty |\n|---|--:|\n| Orc Line | 8 |\n| Orc Rifles | 2 |",
          "troop|count\norc-line|8\norc-rifles|2",
          ("Unit,Qty,Total\nOrc Line,8,248\nSubtotal,8,248\nOrc Rifles,2,90\nSubtotal,2,90\nGrand "
           "total,10,338"),
          "Unit,Qty,Total\nOrc Line,8,248\nOrc Rifles,2,90\n,,0\n,10,338",
          "No.,Unit,Pts\n8x,Orc Line,31\nx2,Orc Rifles,45\n,,338",
          "Unit,Qty\nOrc Line,8\nOrc Rifles,2\nTotal,338\nRemaining,62"})
        lists.check_same(text, picket);
    lists.check_same(
        "#,Unit,Qty\n1,Orc Line (veteran),2\n2,Orc Line*,1\n3,Orc Line,2\n* The leader",
        "2 orc-line+veteran, 1 orc-line+leader, 2 orc-line");
    lists.check_same("Unit,Qty\nOrc Line (*),6\nOrc Rifles,-",
                     "1 orc-line+leader, 5 orc-line, 0 orc-rifles");
}

TEST_CASE("what a list skips is named in a note, and is no line of it") {
    ListFiles lists;
    const Names sections = lists.file("My army\n" + list_case("sections.csv"));
    const std::string notes = remarks_of(sections, "notes");
    for (const char* note :
         {":1: skipped 'My army'", ":3: skipped 'LINE'", ":6: skipped 'SKIRMISHERS'"})
        check_holds(notes, note);
    CHECK(meaning_of(sections + Names{"--set", "first.units.2.count=3"}) ==
          meaning_of(lists.typed("8 orc-line, 3 orc-rifles")));
    const std::string catalogue = source_path("examples/catalogue.toml");
    CHECK(json_of({"diff", catalogue, catalogue, sections[0], "9 elf-line", "--battles",
                   "2"})["lists"][0]["points_after"] == 338);
    const Names rest{"9 elf-line", "--battles", "20", "--format", "json"};
    const Run played = run(Names{"duel"} + sections + rest);
    check_holds(played.err, "note: 1.csv:3: skipped 'LINE'");
    CHECK(nlohmann::json::parse(played.out)["sides"][0]["lines"] ==
          nlohmann::json::parse(
              output_of(Names{"duel"} + lists.typed(picket) + rest))["sides"][0]["lines"]);
}

TEST_CASE("a row that may be a misspelt or missing troop is not taken for a heading") {
    ListFiles lists;
    for (const char* text :
         {"Unit,Qty\nOrc Line,8\nOrc Rifels,", "Unit,Qty\nOrc Line,8\nGoblin Archers,2",
          "Unit,Qty\nOrc Line,8\nOrc Rifles,\nGoblin Archers,",
          "Unit,Qty,Total\nOrc Line,8,248\nGoblin Archers,,20"})
        check_holds(refusal_of(Names{"check"} + lists.file(text)), "unknown troop");
    check_holds(
        refusal_of(Names{"check"} + lists.file("8 Orc Line\nGoblin Chief [20 pts]", ".txt")),
        ":2: unknown troop");
    check_holds(refusal_of(Names{"check"} + lists.file("8 Orc Line\nGoblin Chief: Sword", ".txt")),
                ":2: unknown troop");
    for (const std::string line : {"Orc Rifles - 2", "ORC MILITIA 2"})
        check_holds(refusal_of(Names{"check"} + lists.file("8 Orc Line\n" + line, ".txt")),
                    ":2: 2 may be a count, a price or the line's number");
    check_holds(refusal_of(Names{"check"} + lists.file("8 Orc Line\n- Lucky Charm", ".txt")),
                ":2: unknown part 'Lucky Charm'");
    check_holds(refusal_of(Names{"check"} + lists.file("8 Orc Line\n- 2x Pistol", ".txt")),
                "Give those a line of their own");
}

TEST_CASE("a stated total that disagrees is a warning") {
    ListFiles lists;
    const auto warnings = [&](const std::string& name, const std::string& from,
                              const std::string& to) {
        return remarks_of(
            lists.file(replaced(list_case(name), from, to), name.substr(name.find('.'))),
            "warnings");
    };
    check_holds(warnings("totals.csv", "338", "340"),
                ":4: the stated total is 340 points, but the list costs 338");
    check_holds(warnings("totals.csv", "248", "250"),
                ":2: the line's stated total is 250 points, but 8 orc-line cost 248");
    check_holds(warnings("totals.csv", "Total,10", "Total,11"),
                ":4: the stated total is 11, but the list has 10 units");
    check_holds(warnings("pasted.txt", "Picket [338", "Picket [1,338"),
                ":1: the stated total is 1338 points");
    check_holds(warnings("pasted.txt", "Total: [338", "Total: [339"),
                ":7: the stated total is 339 points");
    check_holds(warnings("pasted.txt", "90", "91"), ":5: the line's stated total is 91 points");
}

TEST_CASE("line totals belong under Total, and a named figure needs no count") {
    ListFiles lists;
    check_holds(refusal_of(Names{"check"} + lists.file(list_case("line-totals.csv"))),
                ":3: 90 may be the cost of one orc-rifles, or of all 2. Head the column Total");
    lists.check_same(replaced(list_case("line-totals.csv"), "Points", "Total"), picket);
    check_holds(refusal_of(Names{"check"} + lists.file(list_case("blank-counts.csv"))),
                ":4: this row has no count");
    lists.check_same("Troop,Count,Leader\nOrc Line,,yes\nOrc Line,5",
                     "1 orc-line+leader, 5 orc-line");
}

TEST_CASE("a list may be plain text, or pasted from a list builder") {
    ListFiles lists;
    const std::string expected = meaning_of(lists.typed(picket));
    for (const std::string& text : Names{
             list_case("plain.txt"), list_case("pasted.txt"), picket,
             "8 x Orc Line\n2\u00D7 Orc Rifles",
             ("Picket (338 points)\n\nTroops\n- Orc Line (8) - 248 pts\n- Orc Rifles x 2 (90 "
              "pts)\n\nTotal: 338 pts\nMade with a list builder"),
             ("1. Orc Line (8 models)\n2) **Orc Rifles** - 2 figures\nPoints: 338\nExported with: "
              "version 2"),
             ("Orc Line [248pts]\n. 8x Orc Line\nSecond Section [90pts]\n  2x Orc Rifles\n    "
              "Rifle\n  Selections: Sword\n338 points"),
             "8\tOrc Line\n2x Orc Rifles\n  \u2022 2x Rifle\n  \u2022 Sword"}) {
        INFO(text);
        CHECK(meaning_of(lists.file(text, ".txt")) == expected);
    }
    CHECK(json_of(Names{"check"} +
                  lists.file(list_case("pasted.txt"), ".txt"))["files"][0]["name"] == "Picket");
    CHECK(meaning_of(lists.file("Orc Line: Musket, Veteran, Leader\n5x Orc Line", ".txt")) ==
          meaning_of(lists.typed("1 orc-line+veteran+leader, 5 orc-line")));
    check_holds(refusal_of(Names{"check"} + lists.file("5x Orc Line: Lance", ".txt")),
                ":1: unknown part 'Lance'");

    CHECK(meaning_of({"5 rat-line, 1 rat-rifles+elf-bane", "--catalogue",
                      source_path("examples/supplement.toml")}) ==
          meaning_of(
              {lists.file("5x Warren Fusiliers\n1x Rat Rifles: Rifle, Swarm, Elf Bane", ".txt")[0],
               "--catalogue", source_path("examples/supplement.toml")}));
}

TEST_CASE("a Baroque army may be profiles, and plays without points") {
    ListFiles lists{"baroque-catalogue.toml"};
    const Names army = lists.file(list_case("book-army.csv"));
    const nlohmann::json checked = json_of(Names{"check"} + army)["files"][0];
    CHECK(checked["size"] == 7);
    CHECK(checked["priced"] == false);
    CHECK(json_of({"duel", "6 foot", army[0], "--battles", "2"})["run"]["catalogue"] ==
          "pike-and-shot");
    CHECK(checked["lines"][1]["name"] == "gallopers");
    CHECK(checked["lines"][1]["leader"] == true);
    CHECK(checked["lines"][0]["profile"].back()["value"] == "musket");

    const Names coded =
        lists.sheet("Nr,Type,M,VBU,I,VD,(*)\n1,GA,10,5,3,2,*\n4,Horse & Muskets,8cm,5,-,2");
    const Names named = lists.file("count,troop,depth,weapon,impetus,vd,musket_modifier,leader\n1,"
                                   "gallopers,4,,,,,yes\n4,swedish-horse,4,none,0,2,none");
    const auto result_of = [&](const Names& list) {
        const nlohmann::json side =
            json_of(Names{"duel"} + list + Names{"6 foot", "--battles", "10"})["sides"][0];
        return std::pair{side["wins"], side["casualties"]};
    };
    CHECK(result_of(coded) == result_of(named));

    const std::string played =
        clean(output_of(Names{"duel"} + army + Names{"6 foot", "--battles", "2"}));
    check_holds(
        played,
        "has profiles without points, so it is not known whether the lists are at equal points");
    for (const Names& study :
         {Names{"report", "6 foot"} + army, Names{"tune", "--against", "6 foot", "--from"} + army,
          Names{"sweep"} + army + Names{"6 foot", "--vary", "first.points=100,200"},
          Names{"check", "--set", "first.points_limit=200"} + army})
        check_holds(refusal_of(study),
                    "needs the list's points, and 'pike-and-muskets' is a profile with none");
    CHECK(json_of(
              Names{"check"} +
              lists.file(
                  "Nr,Unit,Type,M,VBU,VD,Pts\n5,Blue Regiment,T,6,4,1,16"))["files"][0]["points"] ==
          80);
    check_holds(refusal_of(Names{"check"} + lists.file("Nr,Type,VBU,VD\n5,Tercio,5,4")),
                ":2: units.1.move is missing");
}

} // namespace
} // namespace muster::test
