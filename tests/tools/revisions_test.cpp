// `diff`, `playtests`, refilled lists and held prices, as a user meets them.

#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace muster::test {
namespace {

nlohmann::json entry_with(const nlohmann::json& items, const char* key, const std::string& value) {
    for (const nlohmann::json& item : items) {
        if (item[key] == value) return item;
    }
    FAIL("there is no ", value, " in ", items.dump());
    return {};
}

} // namespace

TEST_CASE("diff tells the change that moved a match-up from those that did not") {
    const Scratch scratch;
    scratch.copy_examples();
    scratch.write("new.toml",
                  "extends = 'catalogue.toml'\nremove = ['troops.dwarf-grenadiers']\n"
                  "races.elf.steady = 9\nraces.orc.points = 30\nraces.dwarf.steady = 1\n"
                  "races.orc.steady = 4\nrules.charge_bonus = 1");
    const nlohmann::json diff =
        json_of({"diff", "catalogue.toml", "new.toml", "6 orc-line", "6 elf-line",
                 "6 dwarf-grenadiers", "--battles", "200", "--commander", "balanced"});
    CHECK(diff["changes"].size() == 5);
    const nlohmann::json steady = entry_with(diff["changes"], "key", "races.elf.steady");
    CHECK(steady["old"] == 3);
    CHECK(steady["new"] == 9);
    CHECK(steady["effect"]["high"] < -0.2);
    for (const char* key : {"races.orc.points", "races.dwarf.steady", "rules.charge_bonus"})
        CHECK(entry_with(diff["changes"], "key", key)["effect"]["high"] == 0);
    CHECK(entry_with(diff["changes"], "key", "rules.charge_bonus")["old"].is_number());
    REQUIRE(diff["matchups"].size() == 1);
    CHECK(diff["matchups"][0]["causes"] == nlohmann::json{"races.elf.steady"});
    CHECK(diff["lists"][0]["points_after"] > diff["lists"][0]["points_before"]);
    CHECK(diff["lists"][2]["points_after"].is_null());
    CHECK(diff["lists"][2]["legal_after"] == false);
    check_holds(refusal_of({"diff", "valon", "pike-and-shot"}), "cannot be mixed");
}

TEST_CASE("a list that is refilled after a change of prices gains nothing that became dearer") {
    const Inputs before = inputs_of({"pike-and-shot", {"2 gallopers, 4 foot"}},
                                    {"troops.gallopers.points=10", "troops.foot.points=30"});
    const Inputs after = before.with({Setting::parse("troops.gallopers.points=11")});
    const auto counts = [&](const Army* earlier) {
        return transformed(
            refilled(*after.catalogue, *after.armies[0], 140, 20, {}, earlier)->lines,
            &Line::count);
    };
    // 142 is over 140. Without a unit of foot it is 112, which leaves room for two gallopers.
    CHECK(counts(nullptr) == std::vector{4, 3});
    CHECK(counts(before.armies[0].get()) == std::vector{2, 3});
}

TEST_CASE("a list may have any name, in its file or in a setting") {
    const Scratch scratch;
    for (const std::string name : {"[WIP] Orcs", "none", "{draft}", "1812"}) {
        scratch.write("list.toml",
                      "name = '" + name + "'\nunits = [{ troop = 'orc-line', count = 8 }]");
        CHECK(inputs_of({"valon", {"list.toml"}}).armies[0]->name == name);
        CHECK(inputs_of({"valon", {"8 orc-line"}}, {"first.name=" + name}).armies[0]->name == name);
    }
}

TEST_CASE("a list is refilled in its own proportions, and keeps its leader") {
    const auto refilled_to = [](const char* points) {
        const Inputs inputs =
            inputs_of({source_path("examples/catalogue.toml"),
                       {"1 orc-line+heroic, 6 orc-line, 3 orc-militia"}},
                      {"troops.orc-line.points=30", "troops.orc-militia.points=20",
                       "reputations.heroic.points=10", std::string("first.points=") + points});
        return transformed(inputs.armies[0]->lines, &Line::count);
    };
    CHECK(refilled_to("280") == std::vector{1, 6, 3});
    CHECK(refilled_to("200") == std::vector{1, 4, 2});
    CHECK(refilled_to("520") == std::vector{1, 12, 6});
    CHECK(refilled_to("5000") == std::vector{1, 13, 6}); // 20 figures are the most
    CHECK_THROWS_WITH_AS(refilled_to("39"), doctest::Contains("alone costs 40"), InputError);
    check_holds(refusal_of(duel({"--set", "second.points=lots"})), "points");
    check_holds(refusal_of({"sweep", "8 orc-line", "8 orc-line", "--vary", "first.points=40,300"}),
                "40 points buy 1 figure");
}

TEST_CASE("a sweep of points finds that a mirror is even at one to one") {
    const Names words{
        "sweep",     "8 orc-line", "8 orc-line", "--vary", "second.points=160..400:80",
        "--battles", "200",        "--practice", "32"};
    const nlohmann::json ratio = json_of(words)["crossings"][0]["ratio"];
    CHECK(ratio["low"] < 1);
    CHECK(ratio["high"] > 1);
    CHECK(ratio["high"] < 1.2);
    check_holds(output_of(words), " to 1 (");
}

TEST_CASE("playtests reads a club's sheet, and finds games that are too short") {
    const Scratch scratch;
    scratch.copy_examples();
    const nlohmann::json example =
        json_of({"playtests", "playtests.csv", "--battles", "100", "--practice", "32"});
    CHECK(example["games"] == 3);
    CHECK(example["verdict"] == "undecided");
    CHECK(example["matchups"][0]["observed"]["value"] == 1); // the second game names its winner
    std::string sheet = "First,Second,Winner,Turns\n";
    for (int game = 0; game < 6; ++game)
        sheet += "swedish,imperial,first,2\nSwedish,IMPERIAL,second,2\n";
    const nlohmann::json club =
        json_of({"playtests", scratch.write("club.csv", sheet), "--battles", "40"});
    CHECK(club["verdict"] == "disagrees");
    CHECK(club["matchups"].size() == 1);
    CHECK(club["checks"][0]["differs"] == false);
    CHECK(club["checks"][1]["measure"] == "turns");
    CHECK(club["checks"][1]["differs"] == true);
}

TEST_CASE("one game gives no impossible gap in score") {
    const Scratch scratch;
    const std::string sheet =
        scratch.write("club.csv", "First,Second,Winner\norc-redcoats,elf-voltigeurs,first");
    const nlohmann::json overall =
        json_of({"playtests", sheet, "--battles", "40"})["checks"][0]["overall"];
    const double predicted = overall["predicted"];
    CHECK(overall["gap"]["low"] >= -predicted);
    CHECK(overall["gap"]["high"] <= 1 - predicted);
}

TEST_CASE("a fault in a playtest is refused at its row") {
    const Scratch scratch;
    for (const auto& [row, cause] :
         {std::pair{"orc-redcoats,elf-cavalry,ogres,", "is neither list"},
          {"orc-redcoats,orc-redcoats,orc-redcoats,", "both lists"},
          {"orc-redcoats,elf-cavalry,first,31", "first_lost"},
          {"orc-redcoats,elf-cavalry,,", "winner"},
          {"orc-redcoats,,first,", "second"},
          {"orc-redcoats,9 elf-lion,first,", "unknown troop"},
          {"orc-redcoats,elf-cavlry,first,", "Did you mean"},
          {"orc-redcoats,gone.toml,first,", "gone.toml"}}) {
        const std::string message = refusal_of(
            {"playtests",
             scratch.write("club.csv", std::string("First,Second,Winner,First lost\n") + row)});
        check_holds(message, "club.csv:2");
        check_holds(message, cause);
    }
}

TEST_CASE("inherited prices are those that the catalogue does not state again") {
    const Scratch scratch;
    scratch.copy_examples();
    scratch.write("more.toml",
                  "extends = 'catalogue.toml'\nraces.elf.points = 9\nraces.orc.steady = 3\n"
                  "troops.elf-rifles = { race = 'elf', weapons = ['rifle'] }");
    const nlohmann::json held = json_of(
        {"price", "--catalogue", "more.toml", "--hold", "inherited", "--battles", "20"})["held"];
    for (const char* item : {"races.orc", "weapons.rifle", "troops.elf-line"})
        CHECK(std::ranges::count(held, nlohmann::json(item)) == 1);
    for (const char* item : {"races.elf", "troops.elf-rifles"})
        CHECK(std::ranges::count(held, nlohmann::json(item)) == 0);
    for (const char* command : {"price", "balance", "report"}) {
        check_holds(refusal_of({command, "--hold", "inherited"}), "takes no price from another");
        check_holds(refusal_of({command, "--hold", "orc-lime"}), "Did you mean 'orc-line'");
    }
}

TEST_CASE("balance and price say when no price may move, or when the points cannot be spent") {
    const std::string supplement = source_path("examples/supplement.toml");
    const auto with_all_held = [&](const char* command) {
        return output_of({command, "--catalogue", supplement, "--battles", "100", "--hold",
                          "warren", "plain", "allies"});
    };
    check_holds(with_all_held("balance"), "so none can change");
    check_holds(with_all_held("price"), "price is held");
    const auto warnings_at = [&](const char* points) {
        return json_of({"balance", "--catalogue", supplement, "--faction", "allies", "--points",
                        points, "--battles", "100"})["warnings"]
            .dump();
    };
    check_holds(warnings_at("5000"), "reach their largest size");
    CHECK(warnings_at("400").find("largest size") == std::string::npos);
    check_holds(refusal_of({"balance", "orc-redcoats"}), "takes only flags");
}

} // namespace muster::test
