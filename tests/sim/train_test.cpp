#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace muster::test {
namespace {

nlohmann::json losses_under(const std::string& commander,
                            const Names& lists = {"orc-redcoats", "dwarf-column"}) {
    return json_of(
        Names{"duel"} + lists +
        Names{"--battles", "16", "--commander", commander})["sides"][0]["points_lost"]["counts"];
}

TEST_CASE("training repairs a commander who leads a list badly") {
    const Scratch folder;
    folder.write(
        "shy.toml",
        "adapts = false\n[weights]\nmelee = 0.3\ncontact = 0.01\ncaution = 0.4\ncontest = 0\n");
    const Names lists{"5 ogre-pioneers", "10 orc-line"};
    const nlohmann::json result =
        json_of(Names{"train"} + lists +
                Names{"--battles", "3360", "--commander", "shy.toml,rush", "--write", "bold.toml"});
    CHECK(result["run"]["battles"] == 3360);
    CHECK(result["training_battles"] == 2400);
    CHECK(result["advice"] == "change");
    check_holds(result["learned"]["summary"], "They do best by ");
    CHECK(result["gain"]["low"].get<double>() > 0);
    const double score = json_of(
        Names{"duel"} + lists +
        Names{"--battles", "400", "--commander", "bold.toml,rush"})["sides"][0]["score"]["value"];
    CHECK(score > result["before"]["high"].get<double>());
}

TEST_CASE("training a catalogue writes the same commander at any number of threads") {
    for (const char* catalogue : {"valon", "pike-and-shot"}) {
        const Scratch folder;
        const auto trained = [&](const char* threads, const char* seed) {
            std::filesystem::remove("trained.toml");
            output_of({"train", "--catalogue", catalogue, "--battles", "64", "--threads", threads,
                       "--seed", seed, "--write", "trained.toml"});
            const std::string text = bytes_of("trained.toml");
            return text.substr(text.find("[[trained]]"));
        };
        const std::string sets = trained("1", "1");
        CHECK(trained("3", "1") == sets);
        CHECK(trained("1", "2") != sets);
        CHECK(run({"check", "trained.toml"}).code == 0);
    }
}

TEST_CASE("training on random stats plays other battles than on the catalogue's own") {
    const Scratch folder;
    const Names words{"train", "--battles", "40", "--sets", "1", "--write"};
    CHECK(json_of(words + Names{"own.toml"})["sets"] == 1);
    check_holds(output_of(words + Names{"random.toml", "--random-stats"}),
                "random variations of valon");
    CHECK(losses_under("own.toml") != losses_under("random.toml"));
}

TEST_CASE("training of tactics writes the same library at any number of threads") {
    const Scratch folder;
    const std::string sets = "features = ['constant']\n[[trained]]\ncaution = [0.5]\n";
    folder.write("plain.toml", sets);
    const auto trained = [](const char* threads) {
        output_of({"train", "--tactics", "--commander", "plain.toml", "--battles", "80",
                   "--threads", threads, "--write", "tactics.toml"});
        return bytes_of("tactics.toml");
    };
    const std::string text = trained("1");
    CHECK(trained("3") == text);

    check_holds(text, "[[tactics]]\nof = \"side\"\nwhen_range = [");
    CHECK(losses_under("tactics.toml") != losses_under("plain.toml"));
}

TEST_CASE("a side blends the tactics whose situations are nearest to its own") {
    TacticTable table{{{1, {0, 1, 40}}}, std::vector<Coefficients>(3)};
    table.changes[0][0] = 2;
    table.changes[1][0] = -1;
    // Halfway between two, each has half, less the 0.03 that every share gives up.
    CHECK(table.blend(std::array{9.0F, 0.5F})[0] == doctest::Approx(0.47 * 2 - 0.47));
    // At the first, the squared distances plus 0.1 are 0.1 and 1.1, and count as their fourth
    // powers.
    CHECK(table.blend(std::array{9.0F, 0.0F})[0] == doctest::Approx(2 * (14641.0 / 14642 - 0.03)));
}

TEST_CASE("a commander's tactics apply to the units whose situations they suit") {
    const Scratch folder;
    const auto file = [&](const std::string& tactics) {
        return losses_under(
            folder.write("file.toml", "features = ['constant']\n[[trained]]\n" + tactics));
    };
    const std::string by_mount = "[[tactics]]\nof = 'unit'\nwhen_mounted = [0, 1]\n";
    // Nobody in these lists rides.
    CHECK(file(by_mount + "caution = [0, 2]\n") == file(""));
    CHECK(file(by_mount + "caution = [2, 0]\n") != file(""));
}

TEST_CASE("train refuses what it would ignore") {
    const Scratch folder;
    const Names two{"train", "orc-redcoats", "elf-voltigeurs"};
    check_holds(refusal_of({"train", "orc-redcoats"}), "two lists, or none");
    check_holds(refusal_of(two + Names{"--commander", "rush"}), "cannot be trained");
    check_holds(refusal_of(two + Names{"--random-stats"}), "--random-stats");
    check_holds(refusal_of(two + Names{"--sets", "1"}), "--sets");
    check_holds(refusal_of(two + Names{"--tactics"}), "--tactics");
    check_holds(refusal_of({"train", "--practice", "16"}), "--practice");
    check_holds(refusal_of({"train", "--tactics", "--sets", "1"}), "--sets");
    check_holds(refusal_of({"train", "--sets", "3"}), "--sets");
    const std::string mine = "extends = 'bold'\n";
    folder.write("mine.toml", mine);
    check_holds(refusal_of(two + Names{"--commander", "mine.toml", "--write", "mine.toml"}),
                "mine.toml");
    CHECK(bytes_of("mine.toml") == mine);
}

TEST_CASE("a trained weight is the commander's own, times e to the sum over the features") {
    const Scratch folder;
    const auto file = [&](const std::string& text) {
        return losses_under(folder.write("file.toml", text));
    };
    const nlohmann::json plain = file("adapts = false\n");
    CHECK(plain != losses_under("balanced"));
    CHECK(file("features = ['constant']\n[[trained]]\ncaution = [0]\n") == plain);
    CHECK(file("features = ['constant']\n[[trained]]\ncaution = [2]\n") != plain);
    // Nobody in these lists rides, and a weight of 0 stays so.
    CHECK(file("features = ['mounted']\n[[trained]]\ncaution = [2]\n") == plain);
    CHECK(file("features = ['constant']\n[weights]\ncaution = 0\n[[trained]]\ncaution = [2]\n") ==
          file("adapts = false\n[weights]\ncaution = 0\n"));
}

TEST_CASE("a commander's own weights apply on top of the shipped training") {
    const Scratch folder;
    CHECK(losses_under(folder.write("same.toml", "extends = 'balanced'\n")) ==
          losses_under("balanced"));
    const std::string timid = "extends = 'balanced'\n[weights]\ncaution = 0.5\n";
    CHECK(losses_under(folder.write("timid.toml", timid)) !=
          losses_under(folder.write("fixed.toml", "adapts = false\n" + timid)));
}

TEST_CASE("faults in trained sets are named with their lines") {
    const Scratch folder;
    const auto refusal = [&](const std::string& text) {
        return refusal_of(duel({"--commander", folder.write("bad.toml", text)}));
    };
    check_holds(refusal("features = ['constant']\n[[trained]]\ncaution = [1, 2]\n"), "bad.toml:3");
    check_holds(refusal("features = ['constant']\n[[trained]]\ncation = [1]\n"),
                "Did you mean 'caution'?");
    check_holds(refusal("features = ['constnat']\n[[trained]]\n"), "Did you mean 'constant'?");
    check_holds(refusal("features = ['lead', 'lead']\n[[trained]]\n"), "'lead' twice");
    check_holds(refusal("features = ['lead']\n[[trained]]\n[[trained]]\n"),
                "one set of weights, or 4");
    check_holds(refusal("features = ['lead']\n[[trained]]\ncaution = [99]\n"), "bad.toml:3");
    check_holds(refusal("[[trained]]\ncaution = [1]\n"), "features");
    check_holds(refusal("features = ['lead']\n"), "which this file lacks");
    const std::string of_unit = "[[tactics]]\nof = 'unit'\nwhen_range = [0, 1]\n";
    check_holds(refusal(of_unit + "caution = [1]\n"), "bad.toml:4");
    check_holds(refusal(of_unit + "when_rnage = [0, 1]\n"), "Did you mean 'when_range'?");
    check_holds(refusal(of_unit + of_unit), "two tables of a unit");
    check_holds(refusal("[[tactics]]\ncaution = [1]\n"), "bad.toml:1");
}

TEST_CASE("list features explains every column of a trained file") {
    const Scratch folder;
    for (const std::string system : {"flintloque", "baroque"}) {
        const std::string shipped =
            bytes_of(source_path("scenarios/" + system + "/trained/balanced.toml"));
        const nlohmann::json features =
            json_of({"list", "features", "--system", system})["features"];
        Names names;
        for (const nlohmann::json& feature : features) names.push_back(feature["name"].dump());
        check_holds(shipped, "features = [" + joined(names, ", ") + "]");
    }
}

} // namespace
} // namespace muster::test
