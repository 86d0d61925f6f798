#include "tests/support/program.hpp"
#include "tools/app/commands.hpp"
#include "tools/muster/progress.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <iomanip>
#include <sstream>

namespace muster::test {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

/// The words of a command line, as a shell would pass them.
Names words_of(const std::string& line) {
    std::istringstream text(line);
    Names words;
    for (std::string word; text >> std::quoted(word, '\'');) words.push_back(word);
    return words;
}

TEST_CASE("help") {
    std::string text = output_of({"--help"});
    for (const app::Command& command : app::commands()) {
        const std::string help = output_of({command.name, "--help"});
        CHECK(help == output_of({"help", command.name}));
        check_holds(help, "\n  muster " + command.name);
        text += "\n$ muster " + command.name + " --help\n" + help;
    }
    check_snapshot("help.txt", text);
    CHECK(refusal_of({}) == output_of({"--help"}));
}

TEST_CASE("slips on the command line") {
    const Scratch scratch;
    scratch.copy_examples();
    const std::string both = "duel orcs.toml elves.csv ";
    std::string text;
    for (const std::string& line : Names{"dual orcs.toml elves.csv",
                                         "--battles 5 duel",
                                         "serve my-gaem",
                                         "serve orcs.toml",
                                         "serve --port 70000",
                                         "duel orcs.toml",
                                         "duel 8 orc-line 8 elf-line",
                                         "duel orc-redcoat elf-voltigeurs",
                                         "duel orks.toml elves.csv",
                                         "duel orcs.toml orc-redcoats",
                                         "duel orcs.toml scenario.toml",
                                         "duel orcs.toml '8 elf-lime'",
                                         "duel orcs.toml '8 elf-line+vetran'",
                                         "duel orcs.toml '2.5 elf-line'",
                                         "duel orcs.toml '3 elf-line'",
                                         both + "--batles 5",
                                         both + "--battles",
                                         both + "--battles -5",
                                         both + "--battles 2.5",
                                         both + "--battles 10 --battles 20",
                                         both + "--battles 10 --precision 2",
                                         both + "--precision 0",
                                         both + "--threads 0",
                                         both + "--seed nan",
                                         both + "--band 55,45",
                                         both + "--band 0.45,0.55",
                                         both + "--format jsn",
                                         both + "--scenario encunter",
                                         both + "--commander balnced",
                                         both + "--commander rush,hold,rush",
                                         both + "--set races.orc.steady",
                                         both + "--set races.ork.steady=5",
                                         both + "--set races.orc.stedy=5",
                                         both + "--set races.orc.steady=high",
                                         both + "--set rules.charge_bonsu=2",
                                         both + "--set weapons.musket.range.0=20",
                                         both + "--set scenario.turns=201",
                                         both + "--set first.units.9.count=2",
                                         both + "--output orcs.toml",
                                         both + "--output missing/result.txt",
                                         "replay orcs.toml elves.csv --battle -1",
                                         "duel '8 foot' '8 tercio'",
                                         "list rule",
                                         "list bold --format json",
                                         "init ."}) {
        text += "$ muster " + line + "\n" + refusal_of(words_of(line));
    }
    check_snapshot("errors.txt", text);
}

TEST_CASE("a duel prints the same bytes at 1, 2 and 7 threads, when it stops early too") {
    for (const Names& flags : {Names{"--precision", "3.5", "--commander", "rush"},
                               Names{"--battles", "50", "--scenario", "encounter,break-out"}}) {
        const auto at = [&](const char* threads) {
            return output_of(duel(flags + Names{"--format", "json", "--threads", threads}));
        };
        const std::string alone = at("1");
        CHECK(at("2") == alone);
        CHECK(at("7") == alone);
    }
}

TEST_CASE("--battles is rounded up to even, and the seed changes the battles") {
    CHECK(json_of(duel({"--battles", "7"}))["run"]["battles"] == 8);
    CHECK(json_of(duel({"--battles", "20", "--seed", "2"}))["sides"] !=
          json_of(duel({"--battles", "20"}))["sides"]);
}

TEST_CASE("the replay commands that a duel prints play the battles that it names") {
    const Names flags{"--seed", "7", "--commander", "rush", "--set", "rules.charge_bonus=5"};
    const Names lists{"7 orc-line", "6 orc-line"};
    const Names asked = Names{"duel"} + lists + flags + Names{"--battles", "100"};
    const nlohmann::json result = json_of(asked);
    std::string text = clean(output_of(asked));
    std::erase(text, '\\');
    const auto replay = [&](const std::string& label) {
        const std::size_t start = text.find("replay", text.find(label));
        const std::size_t end = std::min(text.find(" # ", start), text.find(" Basis", start));
        return json_of(words_of(text.substr(start, end - start)));
    };
    const int favourite = result["sides"][0]["wins"] >= result["sides"][1]["wins"] ? 0 : 1;
    CHECK(replay("# a typical")["battle"] == result["examples"]["typical"]);
    CHECK(replay("# a rout")["run"]["hash"] == result["run"]["hash"]);
    CHECK(replay("# a rout")["winner"] == favourite);
    CHECK(replay("# an upset")["winner"] == 1 - favourite);
}

TEST_CASE("--fail-if-unbalanced exits with 3 only when a side is favoured") {
    const Names flags{"--battles", "60", "--commander", "rush", "--fail-if-unbalanced"};
    CHECK(run(Names{"duel", "20 orc-line", "5 orc-line"} + flags).code == 3);
    CHECK(run(Names{"duel", "8 orc-line", "8 orc-line"} + flags).code == 0);
    CHECK(run({"duel", "20 orc-line", "5 orc-line", "--battles", "60"}).code == 0);
}

TEST_CASE("a run interrupted before its first battle still gives a whole result") {
    const Run cut = run(duel({"--format", "json"}), true);
    CHECK(cut.code == 130);
    CHECK(nlohmann::json::parse(cut.out)["run"]["complete"] == false);
    CHECK(nlohmann::json::parse(cut.out)["verdict"] == "undecided");
    check_holds(run(duel({}), true).out, "incomplete");
    CHECK(run({"replay", "orc-redcoats", "orc-redcoats"}, true).code == 130);
}

TEST_CASE("--output takes its format from the extension, and never replaces an input") {
    const Scratch scratch;
    scratch.copy_examples();
    const Names check{"check", "variant.toml"};
    CHECK(output_of(check + Names{"--output", "result.json"}).empty());
    CHECK(bytes_of("result.json") == output_of(check + Names{"--format", "json"}));

    const std::string before = bytes_of("races.csv");
    fs::create_symlink("races.csv", "link.csv");
    for (const std::string name : {"races.csv", "./races.csv", "link.csv"}) {
        check_holds(refusal_of(check + Names{"--output", name}), "would replace");
    }
    CHECK(bytes_of("races.csv") == before);
}

TEST_CASE("an output path is checked before the battles start") {
    const Scratch scratch;
    fs::create_directory("folder.txt");
    for (const std::string path : {"no/such.txt", "folder.txt"}) {
        check_holds(refusal_of(duel({"--battles", "10000000000", "--output", path})),
                    "cannot write");
    }
    CHECK(scratch.names() == Names{"folder.txt"});
}

TEST_CASE("init overwrites nothing, and writes nothing if it would have to") {
    const Scratch scratch;
    scratch.write("scenario.toml", "mine");
    check_holds(refusal_of({"init", "."}), "overwrites nothing");
    CHECK(bytes_of("scenario.toml") == "mine");
    CHECK(scratch.names() == Names{"scenario.toml"});
}

TEST_CASE("a shipped file that list prints is the same input as its name") {
    const Scratch scratch;
    scratch.write("copy.toml", output_of({"list", "orc-redcoats"}));
    CHECK(json_of({"check", "copy.toml"})["files"][0]["hash"] ==
          json_of({"check", "orc-redcoats"})["files"][0]["hash"]);
}

TEST_CASE("--system chooses the shipped files of that system") {
    CHECK(json_of({"price", "--system", "baroque", "--battles", "2"})["anchor"] == "foot");
    const nlohmann::json items = json_of({"list", "lists", "--system", "baroque"})["items"];
    CHECK(items.size() == 9);
    for (const nlohmann::json& item : items) CHECK(item["system"] == "baroque");
}

TEST_CASE("bench's signature follows the battles, not the threads") {
    const auto bench = [](const char* battles, const char* threads) {
        return json_of({"bench", "--battles", battles, "--threads", threads});
    };
    const nlohmann::json result = bench("4", "2");
    CHECK(result["signature"] == bench("4", "1")["signature"]);
    CHECK(result["signature"] != bench("2", "1")["signature"]);
    CHECK(result["cases"][0]["name"] == "flintloque");
    CHECK(result["cases"][0]["threads"] == 1);
    CHECK(result["cases"][0]["activations_per_second"] > result["cases"][0]["battles_per_second"]);
}

TEST_CASE("progress is a bar on a terminal, and a short run shows none") {
    std::ostringstream err;
    const std::atomic<bool> never{false};
    const cli::Console console{err, err, true, never};
    const auto start = cli::Progress::Clock::now();
    cli::Progress progress{console};
    progress.update({10, 1000}, start + 100ms);
    CHECK(err.str().empty());
    progress.update({500, 1000}, start + 20s);
    check_holds(err.str(), "[###############               ]  50%  500 battles, about 20 s left");
    progress.clear();
    CHECK(err.str().ends_with("\r\x1B[K"));
}

TEST_CASE("a resumed run's progress counts the saved battles, and its time only the new ones") {
    std::ostringstream err;
    const std::atomic<bool> never{false};
    const cli::Console console{err, err, false, never};
    cli::Progress progress{console};
    progress.update({700, 1000, 600}, cli::Progress::Clock::now() + std::chrono::seconds{600});
    CHECK(err.str() == " 70%  700 battles, about 30 min left\n");
}

} // namespace
} // namespace muster::test
