#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

// Reading special rules and factions.
namespace muster::test {
namespace {

const Names supplement_check{"check", "--catalogue", source_path("examples/supplement.toml")};

int cost_of(const std::string& troop, const std::string& catalogue = "supplement") {
    return inputs_of({source_path("examples/" + catalogue + ".toml")}).unit_named(troop).points;
}

/// The words of a check of `valon` with more in it.
Names check_of(const Scratch& scratch, const std::string& more) {
    return {"check", scratch.write("game.toml", "extends = 'valon'\n" + more)};
}

TEST_CASE("the supplements load as they are, without warnings") {
    for (const char* name : {"supplement", "baroque-supplement", "warren", "relief"})
        CHECK(json_of({"check",
                       source_path(fmt::format("examples/{}.toml", name))})["files"][0]["warnings"]
                  .empty());
}

TEST_CASE("a special costs once by any number of routes, and what it includes is free") {
    CHECK(cost_of("rat-line") == 9 + 10 + 1 + 1);
    CHECK(cost_of("rat-line+swarm") == 21);
    CHECK(cost_of("rat-line+cuirass+specials.cuirass") == 24);
    CHECK(cost_of("rat-line+crack-shot+assassin") == 31);
    CHECK(cost_of("brigade", "baroque-supplement") == 26 + 3);
    CHECK(cost_of("brigade+salvo+stubborn", "baroque-supplement") == 26 + 3 + 4);
}

TEST_CASE("specials from a sheet are those of TOML") {
    const Scratch scratch;
    scratch.write("specials.csv",
                  "name,points,melee,reroll,when,turns.1,turns.2,rules.charge_bonus,includes\n"
                  "lance,2,1,,charging + mounted,2,5,4,\nfury,3,,melee + morale,,,,,lance\n");
    const nlohmann::json sheet =
        json_of(check_of(scratch, "tables.specials = 'specials.csv'"))["files"][0]["specials"];
    const nlohmann::json toml = json_of(check_of(scratch, R"([specials]
lance = { points = 2, melee = 1, when = ["charging", "mounted"], turns = [2, 5], rules = { charge_bonus = 4 } }
fury = { points = 3, reroll = ["melee", "morale"], includes = ["lance"] })"))["files"][0]
                                                                             ["specials"];
    CHECK(sheet == toml);
    CHECK(sheet.back()["wording"] ==
          "A second roll for a melee die that would lose and a second roll for a Morale Check that "
          "would cost the action. Includes Lance.");
}

TEST_CASE("a table may be partly in a sheet and partly in TOML, whose values win") {
    const Scratch scratch;
    scratch.write("specials.csv", "name,points,melee\nlance,2,1\n");
    const nlohmann::json specials = json_of(check_of(scratch, R"(tables.specials = 'specials.csv'
specials = { lance.points = 5, club = { melee = 2 } })"))["files"][0]["specials"];
    const nlohmann::json& lance = specials[specials.size() - 2];
    CHECK(lance["points"] == 5);
    CHECK(lance["wording"] == "+1 Melee.");
    CHECK(specials.back()["name"] == "club");
}

TEST_CASE("check warns of a share written as a fraction, and of a mounted that changes nothing") {
    const Scratch scratch;
    const auto warnings = [&](const std::string& text) {
        return json_of(check_of(scratch, text))["files"][0]["warnings"].dump();
    };
    check_holds(warnings("factions.orcs.limits.rifle.max_share = 0.25"), "For 25%, write 25");
    check_holds(warnings("troops.elf-hussars.mounted = false"), "has no effect");
}

TEST_CASE("check words each special, and prefers the designer's text") {
    std::map<std::string, nlohmann::json> specials;
    const nlohmann::json checked = json_of({"check", source_path("examples/supplement.toml")});
    for (const auto& special : checked["files"][0]["specials"]) specials[special["name"]] = special;
    CHECK(specials["skulker"]["text"] ==
          "-10 Accuracy to shots at the figure, in cover, but not after moving.");
    CHECK(specials["dread"]["text"] == "-1 to Morale Checks, for enemies within 10 cm.");
    CHECK(specials["standard"]["text"] == "Friends within 15 cm add 2 to Morale Checks.");
}

TEST_CASE("check warns of a special that can never apply") {
    const Scratch scratch;
    for (const auto& [keys, cause] : std::vector<std::pair<std::string, std::string>>{
             {"melee = 1, when = 'moved', unless = 'moved'", "under both when and unless"},
             {"accuracy = 5, when = 'in-melee'", "'in-melee' never holds"},
             {"accuracy = 5, when = ['aimed', 'moved']", "never hold together"},
             {"melee = 1, unless = 'in-melee'", "'in-melee' always holds"},
             {"morale = 1, against = 'elf'", "need an attack"},
             {"melee = 1, accuracy = 5, when = 'charging'", "never apply in full"},
             {"rules = { charge_bonus = 3 }", "is 3 already"},
             {"points = 3", "has no effect"}}) {
        check_holds(
            json_of(check_of(scratch, "specials.odd = { " + keys + " }"))["files"][0]["warnings"]
                .dump(),
            cause);
    }
    check_holds(
        json_of(supplement_check + Names{"5 rat-mob+crack-shot"})["files"][0]["warnings"].dump(),
        "has no use for");
    check_holds(json_of({"check", "1 foot+general, 4 foot+inspiring-general", "--catalogue",
                         "pike-and-shot"})["files"][0]["warnings"]
                    .dump(),
                "'general' never holds");
}

TEST_CASE("a bad special or faction is refused with its line and cause") {
    const Scratch scratch;
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"specials.a = { melee = 1, when = 'outnumberin' }", "Did you mean 'outnumbering'?"},
             {"specials.a = { fire_dice = 1 }", "unknown key 'fire_dice'"},
             {"specials.a = { reroll = 'cohesion' }", "Choose from shot"},
             {"specials.a = { rules = { break_percent = 10 } }", "cannot change for one figure"},
             {"specials.a = { melee = 1, against = 'elves' }", "unknown troop, part or tag"},
             {"specials.a = { melee = 1, affects = 'enemies' }", "needs an aura"},
             {"specials.a = { melee = 1, turns = [4, 2] }", "from 4 to 200"},
             {"specials = { a = { includes = 'b' }, b = { includes = 'a' } }", "in a circle"},
             {"specials.a = { includes = 'bonesetter', uses = 1 }", "no effect of its own"},
             {"races.orc.specials = 'nothing'", "unknown special"},
             {"races.orc.base = 11", "from 1 to 10"},
             {"weapons.musket.shots = 13", "from 1 to 12"},
             {"weapons.sword.crew = 2", "no range"},
             {"factions.a = { troops = 'orc-lin' }", "Did you mean 'orc-line'?"},
             {"factions.a = { troops = 'orc-line', options = 'vetran' }",
              "Did you mean 'veteran'?"},
             {"factions.a = { troops = 'orc-line', limits = { hero = { max = 1 } } }",
              "unknown troop, part or tag"},
             {"factions.a = { troops = 'orc-line', limits = { orc = { min = 3, max = 2 } } }",
              "no list can meet"},
             {"factions.a = { troops = 'orc-line', limits = { orc = { max = 4 } } }",
              "with at most 4 orc"}}) {
        const std::string refusal = refusal_of(check_of(scratch, "\n" + text));
        check_holds(refusal, cause);
        if (text.find("crew") == std::string::npos) check_holds(refusal, "game.toml:3:");
    }
}

TEST_CASE("the limits on specials and factions are stated") {
    const Scratch scratch;
    const auto repeated = [](int count, const std::string& pattern, const char* between) {
        Names all;
        for (int at = 0; at < count; ++at) all.push_back(fmt::format(fmt::runtime(pattern), at));
        return joined(all, between);
    };
    const std::string specials = repeated(30, "specials.s{} = {{ melee = 1 }}", "\n");
    const Names game = {"--catalogue", check_of(scratch, specials)[1]};
    CHECK(run(Names{"check", "5 orc-line+" + repeated(8, "s{}", "+")} + game).code == 0);
    check_holds(refusal_of(Names{"check", "5 orc-line+" + repeated(9, "s{}", "+")} + game),
                "has 9 specials, and the limit is 8");
    check_holds(refusal_of(Names{"check", repeated(25, "1 orc-line+s{}", ", ")} + game),
                "25 different specials, and the limit is 24");
    check_holds(
        refusal_of(check_of(scratch, repeated(501, "specials.s{} = {{ melee = 1 }}", "\n"))),
        "the limit is 500");
    check_holds(
        refusal_of(check_of(scratch, repeated(65, "factions.f{}.troops = 'orc-line'", "\n"))),
        "the limit is 64");
    check_holds(refusal_of(check_of(scratch, specials + "\n[factions.a]\ntroops = 'orc-line'\n" +
                                                 repeated(25, "limits.s{}.max = 1", "\n"))),
                "the limit is 24");
}

TEST_CASE("check names each broken limit, with its line and what would mend it") {
    const Scratch scratch;
    scratch.copy_examples();
    const std::string warren = bytes_of("warren.toml");
    const auto refusal = [&](const std::string& from, const std::string& to) {
        return refusal_of({"check", scratch.write("list.toml", replaced(warren, from, to))});
    };
    check_holds(refusal("\"rat-ensign\"", "\"rat-assassin\""),
                "list.toml:16: The Warren takes at most 1 hero");
    check_holds(refusal("\"rat-ensign\"", "\"rat-assassin\""), "Drop 1, such as rat-assassin");
    check_holds(refusal("\"rat-mob\"", "\"rat-rifles\""),
                "has 5 among its 15 figures. Swap 2 for other troops, or add 5");
    check_holds(refusal("\"rat-line\"", "\"rat-surgeon\""),
                "Swap 4 of the others for line, such as rat-line");
    check_holds(refusal("\"rat-ensign\"", "\"orc-line\""),
                "list.toml:16: orc-line is not a troop of The Warren");
    check_holds(refusal("dastardly", "heroic"), "list.toml:7: heroic is not an option");
    check_holds(refusal("400", "300"), "list.toml:5: the list costs 344 points");
}

TEST_CASE("a list that names no faction is free, unless the catalogue requires one") {
    const Names mixed = supplement_check + Names{"3 rat-assassin, 3 centaur-line"};
    const Names required{"--set", "factions_required=true"};
    CHECK(run(mixed).code == 0);
    check_holds(refusal_of(mixed + required), "fits none");
    CHECK(run(supplement_check + Names{"6 rat-line+elf-bane"} + required).code == 0);
}

TEST_CASE("a troop in no faction may join any") {
    const Scratch scratch;
    check_of(scratch, "troops.mercenary = { race = 'ogre' }");
    CHECK(run({"check", "5 elf-line, 1 mercenary", "--catalogue", "game.toml", "--set",
               "first.faction=elves"})
              .code == 0);
}

TEST_CASE(
    "a catalogue that extends a shipped one may remove what its factions and newer troops use") {
    const Scratch scratch;
    const nlohmann::json checked = json_of(
        check_of(scratch, "remove = ['races.dwarf', 'troops.dwarf-line', 'troops.dwarf-jaegers', "
                          "'troops.dwarf-grenadiers', 'reputations.heroic']"))["files"][0];
    CHECK(checked["troops"].dump().find("dwarf") == std::string::npos);
    CHECK(checked["factions"].size() == 6);
    check_holds(refusal_of(check_of(scratch, "troops.dwarf-master-gunner.race = 'dwraf'")),
                "unknown race");
}

} // namespace
} // namespace muster::test
