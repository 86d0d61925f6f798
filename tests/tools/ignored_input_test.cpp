#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

// Input is used, refused or warned of, and a result names what may mislead its reader.
namespace muster::test {
namespace {

/// What a command that must succeed prints on both streams, as one line.
std::string all_said_by(const Names& words) {
    const Run result = run(words);
    REQUIRE_MESSAGE(result.code == 0, result.err);
    return clean(result.err + result.out);
}

std::string warnings_for(const Names& files) {
    std::string all;
    const nlohmann::json result = json_of(Names{"check"} + files);
    for (const auto& file : result["files"]) {
        for (const auto& warning : file["warnings"]) all += warning.get<std::string>() + "\n";
    }
    return all;
}

TEST_CASE("a setting that could have no effect is refused") {
    for (const std::string key :
         {"extends", "format", "first.extends", "scenario.extends", "commander.extends"})
        check_holds(refusal_of({"matrix", "orc-redcoats", "elf-cavalry", "--vary", key + "=valon"}),
                    "cannot be set or varied");
    check_holds(refusal_of(duel({"--set", "races.orc.notes=tough"})), "notes are never read");
}

TEST_CASE("a percentage is not taken for a plain number in silence") {
    check_holds(refusal_of({"tune", "--against", "orc-redcoats", "--points", "25%"}),
                "'25%' is a percentage");
    check_holds(refusal_of(duel({"--battles", "50%"})), "'50%' is a percentage");
    check_holds(warnings_for({"valon", "--set", "races.orc.points=80%"}), "'80%' is read as 80");
    CHECK(warnings_for(
              {"valon", "--set", "races.orc.accuracy=5%", "--set", "rules.break_percent=40%"})
              .empty());
    CHECK(run(duel({"--precision", "20%", "--band", "40%,60%", "--practice", "0"})).code == 0);
}

TEST_CASE("a key or a part that cannot have its effect gets a warning") {
    const Scratch scratch;
    const auto catalogue = [&](const std::string& base, const std::string& text) {
        return warnings_for({scratch.write("own.toml", "extends = '" + base + "'\n" + text)});
    };
    check_holds(catalogue("valon", "races.dwarf.charges = true"),
                "own.toml:2: races.dwarf: charges needs a mount");
    check_holds(catalogue("valon", "weapons.rifle.blast = 4"),
                "own.toml:2: weapons.rifle: blast makes it a grenade");
    check_holds(catalogue("valon", "weapons.sword.blast = 4"), "never fires");
    check_holds(catalogue("valon", "types.regular.fades_after_turn = 3"),
                "fades_after_turn has no effect");
    check_holds(catalogue("valon", "races.orc.initiative_group = 'x'"), "without initiative");
    check_holds(catalogue("pike-and-shot", "troops.guns.impetus = 2"), "artillery never charges");
    check_holds(catalogue("pike-and-shot", "troops.foot.weapon = 'none'"), "has no weapon");

    check_holds(warnings_for({"1 orc-line+cowardly, 4 orc-line"}), "fast reload cannot help");
    check_holds(warnings_for({"5 orc-line+musket"}), "buys a second one");
    check_holds(warnings_for({"5 orc-rifles+bayonet"}), "+bayonet has no effect");
    check_holds(warnings_for({"5 orc-line+veteran+raw"}), "veteran has no effect, because +raw");
    check_holds(catalogue("valon", "rules.declared_charge_bonus = 9"),
                "unless cavalry_bonus is 'both'");
    check_holds(warnings_for({"5 orc-line+cavalry"}), "needs a mount");
    CHECK(warnings_for({"1 orc-rifles+cowardly, 4 orc-line+pistol+sword, 1 elf-hussars"}).empty());

    check_holds(warnings_for({"rush", "--set", "commander.weights.caution=1"}),
                "ignore the weights");
    check_holds(warnings_for({"bold", "--set", "commander.rollouts=9"}), "rollouts has no effect");
}

TEST_CASE("no shipped file gets a warning") {
    CHECK(warnings_for(shipped_names(FileKind::catalogue)).empty());
    CHECK(warnings_for(shipped_names(FileKind::list)).empty());
}

TEST_CASE("warnings cover a request's troops, variants and system too") {
    check_holds(all_said_by({"compare", "orc-line", "orc-line+musket", "--battles", "2"}),
                "buys a second one");
    check_holds(all_said_by({"sweep", "orc-redcoats", "dwarf-column", "--battles", "2", "--vary",
                             "races.dwarf.charges=true"}),
                "needs a mount");
    check_holds(
        all_said_by({"price", "--battles", "2", "--system", "baroque", "--catalogue", "valon"}),
        "'baroque' is not used");
}

TEST_CASE("a result says when lists are at unequal points, or a variant moves their cost") {
    check_holds(all_said_by({"duel", "20 ogre-pioneers", "orc-redcoats", "--battles", "2"}),
                "not at equal points");
    CHECK(all_said_by(duel({"--battles", "2"})).find("equal points") == std::string::npos);
    for (const std::string command : {"sweep", "matrix"}) {
        check_holds(all_said_by({command, "10 orc-line", "10 elf-line", "--battles", "2", "--vary",
                                 "troops.orc-line.points=40"}),
                    "the cost of 10 orc-line from 300 to 400 points");
    }
}

TEST_CASE("a study's data holds its warnings") {
    const nlohmann::json warnings =
        json_of({"duel", "20 orc-line+musket", "orc-redcoats", "--battles", "2"})["warnings"];
    REQUIRE(warnings.size() >= 2);
    check_holds(warnings[0], "buys a second one");
    check_holds(warnings[1], "not at equal points");
}

TEST_CASE("a commander that names no system is checked in the one that it suits") {
    const Scratch scratch;
    const auto system_of = [&](const std::string& weights, const Names& others) {
        scratch.write("own.toml", "extends = 'balanced'\n[weights]\n" + weights);
        return json_of(Names{"check", "own.toml"} + others)["files"][0]["system"];
    };
    CHECK(system_of("leader_caution = 20", {}) == "flintloque");
    CHECK(system_of("wing_gap = 2", {}) == "baroque");
    CHECK(system_of("", {}) == "flintloque");
    CHECK(system_of("", {"pike-and-shot"}) == "baroque");
}

TEST_CASE("a name that is near no other gets the choices, and no guess") {
    for (const std::string key : {"weapons.musket.swarm", "weapons.musket.size"}) {
        check_holds(refusal_of({"check", "valon", "--set", key + "=1"}),
                    "Choose from points, melee, blast");
    }
    check_holds(refusal_of({"check", "valon", "--set", "races.orc.swarm=1"}),
                "Choose from points, steady");
    check_holds(refusal_of({"check", "valon", "--set", "races.orc.staedy=1"}),
                "Did you mean 'steady'?");
}

TEST_CASE("compare names what keeps it from an answer") {
    const Names rooted{"--set",     "races.orc.march={double=0,quick=0,slow=0,half_step=0}",
                       "--set",     "scenario.turns=1",
                       "--set",     "troops.orc-line.weapons=sword",
                       "--battles", "20"};
    check_holds(all_said_by(Names{"compare", "orc-line", "orc-line"} + rooted),
                "is undecided, because the two sides never meet");
    check_holds(all_said_by({"compare", "orc-line", "elf-line", "--battles", "2", "--set",
                             "troops.orc-line.points=1", "--set", "troops.elf-line.points=40"}),
                "one elf-line costs 40 points, which is more than the 32 orc-line");
    check_holds(all_said_by({"compare", "foot", "trotters", "--system", "baroque", "--commander",
                             "rush", "--battles", "12"}),
                "runs out of frontage");
}

TEST_CASE("equal lines of a list do equally well, wherever they stand in it") {
    const std::vector<Names> games{
        {"1 orc-line+leader, 3 orc-line, 3 orc-line, 3 orc-line", "10 elf-line"},
        {"1 foot+general, 2 foot, 2 foot, 2 foot", "7 foot", "--catalogue", "pike-and-shot"}};
    for (const Names& game : games) {
        const nlohmann::json lines =
            json_of(Names{"duel", "--battles", "1000", "--commander", "balanced"} +
                    game)["sides"][0]["lines"];
        for (const char* figure : {"dealt", "suffered"}) {
            CHECK(lines[1][figure]["high"] > lines[3][figure]["low"]);
            CHECK(lines[3][figure]["high"] > lines[1][figure]["low"]);
        }
    }
}

TEST_CASE("the odds of a melee follow the cavalry_bonus ruling") {
    const Names melee{"odds", "melee", "--attacker", "elf-hussars", "--defender", "orc-line"};
    const auto bonus = [&](const std::string& ruling, const std::string& flag) {
        return json_of(melee +
                       Names{"--set", "rules.cavalry_bonus=" + ruling, flag})["attacker_bonus"];
    };
    // A sword gives 2, and being mounted 1.
    CHECK(bonus("move", "--moved") == 3 + 3);
    CHECK(bonus("both", "--charge") == 3 + 3 + 2);
    check_holds(refusal_of(melee + Names{"--moved"}), "moving changes nothing");
}

} // namespace
} // namespace muster::test
