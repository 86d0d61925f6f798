#include "tests/support/program.hpp"
#include "tests/support/workbooks.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace muster::test {
namespace {

/// Rows count from the header, which is 0.
std::string cell_under(const CellGrid& sheet, std::size_t row, const std::string& heading) {
    const std::vector<GridCell>& headings = sheet.rows.at(0).cells;
    const auto column = std::ranges::find(headings, heading, &GridCell::text);
    REQUIRE_MESSAGE(column != headings.end(), heading, " is not among ", sheet.rows[0].text());
    return sheet.rows.at(row)[column - headings.begin()].text;
}

void check_number(const std::string& cell, const nlohmann::json& value) {
    CHECK(std::stod(cell) == doctest::Approx(value.get<double>()).epsilon(1e-12));
}

TEST_CASE("a study's workbook has a wide sheet for each table, with the JSON's numbers") {
    const Scratch scratch;
    const Names matrix{"matrix", "orc-redcoats", "elf-cavalry", "dwarf-column", "--battles", "30"};
    output_of(matrix + Names{"--output", "matrix.xlsx"});
    const nlohmann::json result = json_of(matrix);
    const auto sheets = sheets_in("matrix.xlsx");
    REQUIRE(sheets.at("Matchups").rows.size() == 4);
    for (std::size_t at = 0; at < 3; ++at) {
        const nlohmann::json& matchup = result["matchups"][at];
        CHECK(cell_under(sheets.at("Matchups"), at + 1, "second") ==
              matchup["second"].get<std::string>());
        check_number(cell_under(sheets.at("Matchups"), at + 1, "score"), matchup["score"]["value"]);
        check_number(cell_under(sheets.at("Matchups"), at + 1, "score.high"),
                     matchup["score"]["high"]);
        check_number(cell_under(sheets.at("Standings"), at + 1, "rating.low"),
                     result["ratings"][at]["low"]);
    }
    CHECK(cell_under(sheets.at("Scores"), 3, "score of") == "Dwarf Column");
    check_number(cell_under(sheets.at("Scores"), 3, "against Orc Redcoats"),
                 result["scores"][2][0]["value"]);

    const Names short_duel = duel({"--battles", "30"});
    output_of(short_duel + Names{"--output", "duel.xlsx"});
    const nlohmann::json side = json_of(short_duel)["sides"][0];
    const auto tables = sheets_in("duel.xlsx");
    CHECK(cell_under(tables.at("Sides lines"), 2, "in sides") == "Orc Redcoats");
    check_number(cell_under(tables.at("Sides lines"), 2, "kills"),
                 side["lines"][1]["kills"]["value"]);
    CHECK(cell_under(tables.at("Sides casualties histogram"), 9, "amount") == "8");
    check_number(cell_under(tables.at("Sides casualties histogram"), 9, "value"),
                 side["casualties"]["histogram"][8]);
}

TEST_CASE("in a results workbook numbers are numbers, and users' text is never a formula") {
    const Scratch scratch;
    const Names words = duel(
        {"--battles", "2", "--set", "first.name==1+1", "--set", "second.name=007", "--output"});
    output_of(words + Names{"a.xlsx"});
    const auto sheets = sheets_in("a.xlsx");
    CHECK(cell_under(sheets.at("Sides"), 1, "name") == "=1+1");
    CHECK(cell_under(sheets.at("Sides"), 2, "name") == "007");
    for (std::size_t number = 1; number <= sheets.size(); ++number)
        CHECK(part_of("a.xlsx", "xl/worksheets/sheet" + std::to_string(number) + ".xml")
                  .find("<f>") == std::string::npos);
    check_holds(part_of("a.xlsx", "xl/worksheets/sheet2.xml"), R"(<c r="B2"><v>398</v></c>)");
    output_of(words + Names{"b.xlsx", "--threads", "1"});
    CHECK(bytes_of("a.xlsx") == bytes_of("b.xlsx"));
    check_holds(refusal_of(duel({"--format", "xlsx"})), "needs --output");
    check_holds(refusal_of({"list", "valon", "--output", "c.xlsx"}), "use export");
}

} // namespace
} // namespace muster::test
