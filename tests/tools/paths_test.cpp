#include "tests/support/process.hpp"
#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>
#include <sys/stat.h>

// Paths stay byte for byte, and names may have dots in them.
namespace muster::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* dotted_troops = R"(extends = "valon"
[troops]
rifles = { race = "orc", weapons = ["rifle"] }
"rifles.95th" = { race = "orc", weapons = ["rifle"], steady = 7 }
"a=b" = { race = "orc" }
)";

TEST_CASE("a path is never tidied, wherever it is written") {
    for (const std::string folder :
         {"two  spaces", "no\u00A0break", "e\u0301", "a\u037Eb", " edge "}) {
        CAPTURE(folder);
        const Scratch scratch;
        fs::create_directory(folder);
        scratch.write(folder + "/races.csv", "name,steady\norc,9\n");
        scratch.write("tabled.toml",
                      "extends = 'valon'\ntables.races = '" + folder + "/races.csv'");
        const std::string base = scratch.write(folder + "/base.toml", "extends = '../tabled.toml'");
        const std::string field = scratch.write(folder + "/field.toml", "turns = 1");
        scratch.write("child.toml", "extends = '" + base + "'");
        scratch.write("list.toml",
                      "catalogue = '" + base + "'\nunits = [{troop = 'orc-line', count = 5}]");
        check_holds(output_of({"check", "child.toml"}), "orc +9");
        check_holds(output_of({"check", "list.toml"}), "orc +9");
        CHECK(json_of({"check", base})["files"][0]["file"] == base);

        const Names lists{"list.toml", "list.toml", "--battles", "2"};
        output_of(Names{"sweep"} + lists + Names{"--vary", "scenario=encounter," + field});
        output_of(Names{"duel"} + lists +
                  Names{"--scenario", "encounter," + field, "--set", "scenario=" + field});
        output_of({"price", "--catalogue", base, "--battles", "2", "--write", "priced.toml"});
        check_holds(output_of({"check", "priced.toml"}), "orc +9");
        output_of({"tune", "--from", "list.toml", "--against", "list.toml", "--battles", "2",
                   "--write", "tuned.toml"});
        check_holds(output_of({"check", "tuned.toml"}), "orc +9");
    }
}

TEST_CASE("a path with stray spaces still finds the file that has none") {
    const Scratch scratch;
    scratch.write("my base.toml", "extends = ' valon '\nraces.orc.steady = 9");
    check_holds(output_of({"check", scratch.write("child.toml", "extends = 'my  base.toml '")}),
                "orc +9");
}

TEST_CASE("a printed command gives the shell the very same path") {
    for (const std::string name :
         {"x\u037Eecho\u00A0HI\u037E.toml", "it's  e\u0301.toml", "a\nb\x1B\u200B\xFF.toml"}) {
        const Scratch scratch;
        scratch.write(name, "name = 'odd'\nunits = [{troop = 'orc-line', count = 5}]");
        const std::string page = output_of({"duel", name, "5 elf-line", "--battles", "2"});
        CHECK(page.find('\x1B') == std::string::npos);
        const std::size_t start = page.find("muster replay");
        REQUIRE(start != std::string::npos);
        scratch.write("pasted.sh", "muster() { printf '%s' \"$2\"; }\n" +
                                       page.substr(start, page.find('\n', start) - start));
        CHECK(Process{"", "", "bash pasted.sh"}.exit_code() == 0);
        CHECK(bytes_of("out.txt") == name);
    }
}

TEST_CASE("a name with a dot in it can be set, with or without quotes, and priced") {
    const Scratch scratch;
    scratch.write("dotted.toml", dotted_troops);
    const auto cost = [](const std::string& troop, const std::string& setting) {
        return json_of({"check", "5 " + troop, "--catalogue", "dotted.toml", "--set",
                        setting})["files"][0]["points"]
                   .get<int>() /
               5;
    };
    for (const std::string key :
         {"troops.\"rifles.95th\"", "troops.'rifles.95th'", "troops.rifles.95th"}) {
        CHECK(cost("rifles.95th", key + ".points=70") == 70);
        CHECK(cost("rifles", key + ".points=70") == 36);
    }
    CHECK(cost("rifles", "troops.rifles.points=70") == 70);
    CHECK(cost("a=b", "troops.\"a=b\".points=70") == 70);
    output_of({"price", "--catalogue", "dotted.toml", "--battles", "6000", "--set",
               "scenario.turns=4", "--commander", "rush", "--set", "troops.rifles.95th.points=90",
               "--write", "priced.toml"});
    CHECK(json_of({"check", "5 rifles.95th", "--catalogue", "priced.toml"})["files"][0]["points"] <
          5 * 90);
}

TEST_CASE("an output goes through a link, even one that leads to no file yet") {
    const Scratch scratch;
    fs::create_symlink("target.txt", "link.txt");
    output_of({"check", "bold", "--output", "link.txt"});
    CHECK(fs::is_symlink("link.txt"));
    check_holds(bytes_of("target.txt"), "commander");
}

TEST_CASE("an output to an open descriptor adds to what is there") {
    const Scratch scratch;
    scratch.write("log", "earlier\n");
    fs::create_symlink("/dev/fd/3", "link");
    for (const std::string path : {"/dev/fd/3", "link"})
        CHECK(Process{"exec 3>>log", "list bold --output " + path}.exit_code() == 0);
    const std::string once = output_of({"list", "bold"});
    CHECK(bytes_of("log") == "earlier\n" + once + once);
}

TEST_CASE("an input may be a pipe, but no file is written that would have to name one") {
    const Scratch scratch;
    REQUIRE(mkfifo("pipe", 0600) == 0);
    scratch.write("list.toml", output_of({"list", "orc-redcoats"}));
    CHECK(Process{"cat list.toml >pipe &", "check pipe"}.exit_code() == 0);
    check_holds(bytes_of("out.txt"), "A legal list of 15 figures");
    CHECK(Process{"echo 'extends = \"valon\"' >pipe &", "price --catalogue pipe --write new.toml"}
              .exit_code() == 2);
    check_holds(bytes_of("err.txt"), "not an ordinary file");
}

} // namespace
} // namespace muster::test
