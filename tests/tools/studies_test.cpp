#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace muster::test {
namespace {

using doctest::Approx;
using nlohmann::json;

Names example() { return {"--catalogue", source_path("examples/catalogue.toml")}; }

std::vector<Names> short_studies() {
    return {
        {"matrix", "5 orc-line", "5 elf-line", "6 orc-militia", "--battles", "20", "--vary",
         "scenario.turns=3"},
        {"compare", "orc-line", "elf-line+heroic", "--battles", "4", "--set", "scenario.turns=3"},
        {"sweep", "5 orc-line", "5 elf-line", "--vary", "first.units.1.count=5,6", "--battles",
         "20"},
        {"price", "--battles", "200"},
        {"tune", "--against", "5 elf-line", "--points", "170", "--battles", "300", "--practice",
         "32"},
        {"tune", "--against", "5 elf-line", "--from", "5 orc-line", "--battles", "300",
         "--practice", "32"}};
}

json shot(const Names& more) {
    return json_of(Names{"odds", "shot", "--firer", "orc-line", "--range", "20"} + more +
                   example());
}

TEST_CASE("every study prints the same bytes at any thread count") {
    for (const Names& study : short_studies()) {
        CAPTURE(study[0]);
        const Names words = study + example() + Names{"--format", "json", "--threads"};
        const std::string alone = output_of(words + Names{"1"});
        CHECK(output_of(words + Names{"2"}) == alone);
        CHECK(output_of(words + Names{"7"}) == alone);
    }
}

TEST_CASE("a study that is interrupted before any battle still reports, in numbers") {
    const std::atomic<bool> interrupted{true};
    for (const Names& study : short_studies()) {
        for (const char* format : {"text", "csv"}) {
            CAPTURE(study[0]);
            const Run cut = run(study + example() + Names{"--format", format}, interrupted);
            CHECK(cut.code == 130);
            check_holds(cut.out, "complete");
            for (const char* bad : {"nan", "inf"}) CHECK(cut.out.find(bad) == std::string::npos);
        }
    }
}

TEST_CASE("every study works for a second rule system") {
    const Names baroque{"--catalogue", source_path("examples/baroque-catalogue.toml"), "--battles"};
    CHECK(json_of(Names{"matrix", "swedish", "imperial", "ottoman", "--battles", "8"})["ratings"]
              .size() == 3);
    CHECK(
        json_of(Names{"compare", "foot", "reiters"} + baroque + Names{"4"})["equivalents"].size() ==
        2);
    CHECK(json_of(Names{"price"} + baroque + Names{"200"})["troops"].size() == 13);
    CHECK(json_of({"sweep", "swedish", "imperial", "--vary", "scenario.turns=2,3", "--battles",
                   "8"})["variants"]
              .size() == 2);
    CHECK(json_of({"tune", "--against", "swedish", "--points", "250", "--battles",
                   "200"})["best"]["points"] <= 250);
}

TEST_CASE("matrix fails a designer's check only when a match-up favours a side") {
    const Names check{"--battles", "60", "--fail-if-unbalanced"};
    CHECK(run(Names{"matrix", "5 orc-line", "12 orc-line"} + check).code == 3);
    CHECK(run(Names{"matrix", "5 orc-line", "5 orc-line"} + check).code == 0);
}

TEST_CASE("price writes a catalogue that extends its input, with what was set") {
    const Scratch scratch;
    scratch.copy_examples();
    std::filesystem::create_directory("out");
    const Names price{"price", "--catalogue", "catalogue.toml",    "--battles",
                      "3000",  "--set",       "races.elf.steady=5"};
    const json result = json_of(price + Names{"--write", "out/fair.toml"});
    check_holds(bytes_of("out/fair.toml"), R"(extends = "../catalogue.toml")");
    check_holds(bytes_of("out/fair.toml"), "steady = 5");
    int repriced = 0;
    for (const json& troop : result["troops"]) {
        const json list = json_of(
            {"check", "5 " + troop["name"].get<std::string>(), "--catalogue", "out/fair.toml"});
        CHECK(list["files"][0]["points"] == 5 * troop["suggested"].get<int>());
        repriced += troop["suggested"] != troop["current"];
    }
    CHECK(repriced > 0);
    check_holds(refusal_of(price + Names{"--write", "catalogue.toml"}), "would replace");
    CHECK(run(price + Names{"--write", "cut.toml"}, true).code == 130);
    CHECK_FALSE(std::filesystem::exists("cut.toml"));
}

TEST_CASE("tune writes a list that duel reads") {
    const Scratch scratch;
    scratch.copy_examples();
    for (const Names& goal :
         {Names{"--points", "200", "--catalogue", "catalogue.toml"}, Names{"--from", "orcs.toml"},
          Names{"--from", "elves.csv", "--catalogue", "catalogue.toml"}}) {
        const json best = json_of(Names{"tune", "--against", "6 elf-line", "--battles", "200",
                                        "--practice", "0", "--write", "best.toml"} +
                                  goal)["best"];
        const json side =
            json_of({"duel", "best.toml", "6 elf-line", "--battles", "2"})["sides"][0];
        CHECK(side["points"] == best["points"]);
        CHECK(side["size"] == best["size"]);
    }
}

TEST_CASE("the odds of a shot are those worked by hand") {
    // Accuracy 50 - 5 = 45 holds four doubles. Half of those misfire, and half double the Impact.
    // An elf checks at D10 + 3 - 5, or at D10 + 3 - 10 after a critical.
    const json odds = shot({"--target", "elf-line"});
    CHECK(odds["accuracy"] == 45);
    CHECK(odds["modifiers"]["accuracy"] == json{{"column", 50}, {"race", -5}});
    CHECK(odds["hit"].get<double>() == Approx(0.43));
    CHECK(odds["out_of_action"].get<double>() == Approx(0.41 * 0.1 + 0.02 * 0.6));
    double total = odds["out_of_action"];
    for (const double chance : odds["hits"]) total += chance;
    CHECK(total == Approx(1));
}

TEST_CASE("every pair of a shot's modifiers counts") {
    for (const auto& [cover, penalty] :
         std::map<std::string, int>{{"none", 0}, {"obscured", 10}, {"light", 20}, {"heavy", 30}}) {
        const Names words{"--target", "elf-line", "--cover", cover};
        CHECK(shot(words)["accuracy"] == 45 - penalty);
        CHECK(shot(words + Names{"--aimed"})["accuracy"] == 65 - penalty);
        CHECK(shot(words + Names{"--moved"})["accuracy"] == 45 - penalty);
    }
    CHECK(shot({"--target", "elf-hussars"})["struck"] == "mount");
    CHECK(shot({"--target", "elf-hussars", "--aimed"})["struck"] == "figure");
}

TEST_CASE("the odds of a melee are those worked by hand") {
    // The hussar has sword 2, mounted 1 and charge 3, and the orc race 1 and bayonet 1. Of 100
    // throws, the orc's die leads by 4 in six and by more in fifteen.
    const json odds = json_of(
        Names{"odds", "melee", "--attacker", "elf-hussars", "--defender", "orc-line", "--charge"} +
        example());
    CHECK(odds["attacker_wins"].get<double>() == Approx(0.79));
    CHECK(odds["tie"].get<double>() == Approx(0.06));
    CHECK(odds["defender_wins"].get<double>() == Approx(0.15));
}

TEST_CASE("odds refuses an attack that the rules forbid") {
    const Names fire =
        Names{"odds", "shot", "--firer", "orc-line", "--target", "elf-line"} + example();
    check_holds(refusal_of(fire + Names{"--range", "61"}), "reaches 60 cm");
    check_holds(refusal_of(fire + Names{"--range", "9", "--weapon", "muskat"}), "musket");
    check_holds(refusal_of(fire + Names{"--range", "9", "--aimed", "--moved"}),
                "cannot take Aimed Fire");
    check_holds(refusal_of(fire + Names{"--range", "9", "--charge"}), "does not apply");
    check_holds(refusal_of({"odds", "melee", "--attacker", "orc-line", "--defender", "elf-line",
                            "--charge"}),
                "cannot charge");
}

} // namespace
} // namespace muster::test
