#include "tests/support/program.hpp"
#include "tests/support/workbooks.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

// The points formula, a price list of one faction, and a report's saved changes.
namespace muster::test {
namespace {

constexpr std::string_view with_formula = R"(
extends = "pike-and-shot"
[fitted_formula]
base = { points = 10 }
vbu = { percent = 50, curve = -10, usual = 4, least = 3, most = 6 }
impetus = { percent = 0, curve = 0 }
move = { percent = 0, curve = 0 }
vd = { percent = 0, curve = 0 }
type-gallopers = { percent = 20 }
)";

TEST_CASE("a points formula multiplies its base by a factor for each stat and trait") {
    const Scratch scratch;
    const Inputs inputs =
        inputs_of({scratch.write("formula.toml", with_formula)}, {"troops.gallopers.vbu=6"});
    const PointsFormula& formula = *inputs.catalogue->formula;
    FormulaProfile profile = inputs.unit_named("gallopers").details->formula_profile();
    // Two steps of VBU: 10 * 1.5^2 * 0.9^4 * 1.2
    CHECK(formula.price(profile).value() == doctest::Approx(17.7147));
    profile["weapon_sling"] = 1;
    CHECK_FALSE(formula.price(profile));
    check_holds(output_of({"export", "formula.toml"}), "3:\u00D70.60, 4:\u00D71.00, 5:\u00D71.35");
    check_holds(
        remarks_of({scratch.write("slip.toml", replaced(std::string(with_formula), "type-gallopers",
                                                        "type-galopers"))},
                   "warnings"),
        "is no stat or trait");
    check_holds(refusal_of({"check", "formula.toml", "--set", "fitted_formula.base=none"}),
                "needs a base");
}

TEST_CASE("an exported workbook keeps the formula, and has a sheet to type a profile into") {
    const Scratch scratch;
    output_of({"export", scratch.write("formula.toml", with_formula), "--output", "game.xlsx"});
    CHECK(hash_of(inputs_of({"game.xlsx"}).catalogue->formula->table()) ==
          hash_of(inputs_of({"formula.toml"}).catalogue->formula->table()));
    const auto sheets = sheets_in("game.xlsx");
    CHECK(sheets.contains("Notes - Price a Troop"));
    const std::string last =
        part_of("game.xlsx", "xl/worksheets/sheet" + std::to_string(sheets.size()) + ".xml");
    check_holds(last, "ROUND(10*PRODUCT(C4:");
    check_holds(last, "1.5^((B4-(4))/1)*0.9^(((B4-(4))/1)^2)");
}

TEST_CASE("each shipped formula prices the troops of 10 points or more to within 8%") {
    for (const char* name : {"valon", "pike-and-shot"}) {
        const Inputs inputs = inputs_of({name});
        double squares = 0;
        int count = 0;
        for (const UnitType& troop : inputs.catalogue->troops) {
            if (troop.points < 10 || troop.crewed || !troop.specials.empty()) continue;
            squares += std::pow(
                inputs.catalogue->formula->price(troop.details->formula_profile()).value() /
                        troop.points -
                    1,
                2);
            ++count;
        }
        CHECK(std::sqrt(squares / count) < 0.08);
    }
}

TEST_CASE("price --stats finds that a VBU is worth much, and saves a formula that is read again" *
          doctest::test_suite("long")) {
    const Scratch scratch;
    const nlohmann::json result =
        json_of({"price", "--system", "baroque", "--stats", "--commander", "classic", "--best-of",
                 "1", "--battles", "24000", "--write", "fitted.toml"});
    const nlohmann::json& vbu = result["stats"].at(0);
    CHECK(vbu["key"] == "vbu");
    CHECK(vbu["step"] == 1);
    CHECK(vbu["percent"]["low"] > 25);
    CHECK(inputs_of({"fitted.toml"}).catalogue->formula->base ==
          doctest::Approx(result["formula"]["base"].get<double>()));
}

TEST_CASE("export --faction has only that faction in every format, and breaks no word") {
    const Scratch scratch;
    const Names words{"export", source_path("examples/supplement.toml"), "--faction", "warren"};
    const std::string text = output_of(words);
    for (const char* own : {"The Warren", "Warren Fusiliers", "Discipline", "Light Cannon",
                            "Crack Shot", "Options: Experienced"})
        check_holds(text, own);
    for (const char* other : {"Centaur", "Orc Line", "Volley Gun", "Dread", "Horse"})
        CHECK(text.find(other) == std::string::npos);
    const nlohmann::json file = json_of(words)["files"].at(0);
    CHECK(file["factions"].size() == 1);
    CHECK(file["troops"].size() == 7);
    output_of({"export", "pike-and-shot", "--faction", "ottomans", "--output", "ottomans.xlsx"});
    CHECK(inputs_of({"ottomans.xlsx"}).catalogue->troops.size() == 5);
    check_holds(refusal_of({"export", "--faction", "orks"}), "orcs");
}

TEST_CASE("report --write saves the prices and each changed list, and replaces no list of yours") {
    const Scratch scratch;
    scratch.write("big.toml", "name = 'Big'\nunits = [{ troop = 'foot', count = 12 }]");
    scratch.write("set-big.toml", "name = 'Mine'\nunits = [{ troop = 'foot', count = 9 }]");
    const nlohmann::json result =
        json_of({"report", "big.toml", "8 foot", "--catalogue", "pike-and-shot", "--commander",
                 "classic", "--battles", "200", "--write", "set.toml"});
    check_holds(result["findings"].at(0)["claim"], "Big simply costs more");
    check_holds(bytes_of("set-big.toml"), "Mine");
    const Inputs saved = inputs_of({.lists = {"set-big2.toml"}});
    CHECK(saved.armies[0]->name == "Big");
    CHECK(result["together"]["lists"].at(0)["list"] == typed_text(*saved.armies[0]));
    CHECK(result["together"]["lists"].at(0)["points"] == saved.armies[0]->points);
}

} // namespace
} // namespace muster::test
