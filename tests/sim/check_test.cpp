#include "sim/studies/check.hpp"
#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

// Which lists are called legal, and how often their catalogue is read.
namespace muster::test {
namespace {

struct CaptainsGame {
    CaptainsGame() {
        scratch.write("game.toml", R"(extends = 'valon'
[troops]
captain = { race = 'orc', weapons = ['pistol', 'sword'], tags = 'the-captain', specials = 'bonesetter', elite = true, points = 50 }
rider = { race = 'orc', type = 'cavalry', mount = 'boar', weapons = 'sword', tags = 'the-captain', points = 40 }
[factions.band]
troops = ['orc-line', 'captain', 'rider']
options = ['steel-breastplate', 'rifle', 'horse']
limits.the-captain.max = 1
)");
    }

    /// Writes a list that has these lines, and five orcs.
    std::string list_with(const std::string& lines,
                          const std::string& held_to = "faction = 'band'") const {
        return scratch.write(
            "list.toml",
            fmt::format(
                "catalogue = 'game.toml'\n{}\nunits = [{}, {{ troop = 'orc-line', count = 5 }}]",
                held_to, lines));
    }
    /// The reasons why it is only a trial.
    static std::string trial_of(const std::string& list) {
        const nlohmann::json file = json_of({"check", list})["files"][0];
        CHECK(file["legal"] == file["trial"].empty());
        return joined(file["trial"].get<Names>(), "\n");
    }

    Scratch scratch;
};

TEST_CASE_FIXTURE(CaptainsGame, "a line that departs from its troop makes a list a trial") {
    for (const auto& [keys, reason] : std::vector<std::pair<std::string, std::string>>{
             {"troop = 'captain', weapons = 'none'", "captain drops its Pistol and Sword"},
             {"troop = 'captain', weapons = ['rifle', 'sword']", "drops its Pistol"},
             {"troop = 'captain', tags = 'none'", "drops its tag the-captain"},
             {"troop = 'orc-line', tags = 'the-captain'", "adds the tag the-captain"},
             {"troop = 'captain', specials = 'none'", "drops its Bonesetter"},
             {"troop = 'captain', elite = false", "drops its Elite"},
             {"troop = 'rider', mount = 'none'", "drops its Boar"},
             {"troop = 'captain', points = 1", "a price of 1, where the catalogue gives 50"},
             {"troop = 'captain+rifle', points = 50", "a price of 50, where"},
             {"troop = 'orc-line', steady = 9", "states steady 9, where the catalogue gives 4"},
             {"troop = 'orc-line', march.quick = 19", "states march.quick 19"},
             {"troop = 'orc-line', base = 1", "changes its base"},
             {"troop = 'orc-line', mounted = true", "counts as mounted"}}) {
        check_holds(trial_of(list_with("{" + keys + "}")), reason);
    }
}

TEST_CASE_FIXTURE(CaptainsGame, "a line may restate its troop, and take its faction's options") {
    for (const std::string keys :
         {"troop = 'captain', points = 50, weapons = ['sword', 'pistol'], elite = true",
          "troop = 'captain', tags = 'the-captain', specials = 'bonesetter', name = 'Grubb'",
          "troop = 'orc-line', steady = 4, tags = 'left-wing'",
          "troop = 'captain+rifle+steel-breastplate'", "troop = 'rider+horse'",
          "troop = 'captain', points = 1, count = 0"})
        CHECK(trial_of(list_with("{" + keys + "}")) == "");
}

TEST_CASE_FIXTURE(
    CaptainsGame,
    "a list without a faction is a trial only if it changes a price that is limited") {
    const std::string cheap = "{ troop = 'captain', points = 1 }";
    CHECK(trial_of(list_with(cheap, "")) == "");
    CHECK(trial_of(list_with("{ troop = 'captain', weapons = 'sword' }", "points_limit = 900")) ==
          "");
    check_holds(trial_of(list_with(cheap, "points_limit = 900")), "a price of 1");
    check_holds(output_of({"check", list_with(cheap, ""), "--set", "factions_required=true"}),
                "A trial list");
}

TEST_CASE_FIXTURE(CaptainsGame, "a captain who drops his tag is still there twice") {
    const std::string list = list_with("{ troop = 'captain' }, { troop = 'rider', tags = 'none' }");
    check_holds(trial_of(list), "takes at most 1 the-captain (game.toml:8), and the list has 2");
    check_holds(clean(output_of({"check", list})),
                "It can be played, but it is not legal for band");
    check_holds(output_of({"check", list}), "list.toml:3: rider drops its tag");
    check_holds(output_of({"roster", list}), "trial");
    check_holds(output_of({"roster", list, "--format", "html"}),
                "This list is a trial, and not legal for band");
    CHECK(run({"duel", list, "6 elf-line", "--battles", "2"}).code == 0);
}

TEST_CASE_FIXTURE(CaptainsGame,
                  "diff finds a list no longer legal, if it states a price that has changed") {
    scratch.write("new.toml", "extends = 'game.toml'\ntroops.captain.points = 55");
    const nlohmann::json list =
        json_of({"diff", "game.toml", "new.toml",
                 list_with("{ troop = 'captain', points = 50 }")})["lists"][0];
    CHECK(list["legal_before"] == true);
    CHECK(list["legal_after"] == false);
}

TEST_CASE("a Baroque line that departs from its troop makes a list a trial") {
    const Scratch scratch;
    scratch.write("game.toml", R"(system = 'baroque'
extends = 'pike-and-shot'
factions.band.troops = ['foot', 'old-tercio']
troops.old-tercio.points = 40
specials.old-soldiers.points = 4
)");
    const auto trial_with = [&](const std::string& keys) {
        return CaptainsGame::trial_of(
            scratch.write("list.toml", "catalogue = 'game.toml'\nfaction = 'band'\n"
                                       "units = [{ troop = 'old-tercio', count = 5, " +
                                           keys + " }]"));
    };
    CHECK(trial_with("vbu = 5, weapon = 'Musket', muskets_per_pike = 1, points = 44") == "");
    for (const auto& [keys, reason] : std::vector<std::pair<std::string, std::string>>{
             {"vbu = 6", "states vbu 6, where the catalogue gives 5"},
             {"vd = 1", "states vd 1"},
             {"type = 'muskets'", "states type muskets"},
             {"weapon = 'none'", "drops its Musket"},
             {"options = 'cannon'", "states weapon cannon"},
             {"specials = 'none'", "drops its Old Soldiers"},
             {"points = 40", "a price of 40, where the catalogue gives 44"}})
        check_holds(trial_with(keys), reason);
}

/// Six lists of one catalogue, each in a folder of its own, and a loader that counts its reads.
struct ManyLists {
    ManyLists() {
        scratch.write("game.toml", "extends = 'valon'");
        for (int at = 0; at < 6; ++at) {
            std::filesystem::create_directory(std::to_string(at));
            lists.push_back(scratch.write(
                fmt::format("{}/list.toml", at),
                fmt::format(
                    "catalogue = '../game.toml'\nunits = [{{ troop = 'orc-line', count = {} }}]",
                    5 + at)));
        }
    }

    Scratch scratch;
    Names lists;
    int reads = 0;
    std::shared_ptr<Documents> documents = std::make_shared<Documents>(
        [this](const std::filesystem::path& path, const Place& /*named_at*/) {
            reads += path.filename() == "game.toml" ? 1 : 0;
        });
};

TEST_CASE_FIXTURE(ManyLists, "check reads and holds a catalogue once, for any number of files") {
    InputNames common;
    Names files = lists;
    SUBCASE("that name it") {}
    SUBCASE("with settings") {
        common.settings = {Setting::parse("first.points_limit=900"),
                           Setting::parse("races.orc.steady=5")};
    }
    SUBCASE("that are told it") { common.catalogue = "game.toml"; }
    SUBCASE("among which it is") { files.emplace_back("game.toml"); }
    SUBCASE("that take it from the others") {
        files = files + Names{"7 elf-line", "8 elf-line", "open-field", "bold"};
    }
    const std::vector<CheckedFile> checked = check_files(files, common, documents);
    CHECK(reads == 1);
    for (const CheckedFile& file : checked) CHECK(file.inputs == checked.front().inputs);
    for (int at = 0; at < std::ssize(lists); ++at) {
        CHECK(checked[at].army->size == 5 + at);
        CHECK(checked[at].army->points_limit.has_value() == !common.settings.empty());
    }
}

TEST_CASE_FIXTURE(ManyLists, "a catalogue with faults is read once too") {
    SUBCASE("in its form") { scratch.write("game.toml", "extends ="); }
    SUBCASE("in its values") {
        scratch.write("game.toml", "extends = 'valon'\nraces.orc.steady = 'x'");
    }
    CHECK_THROWS_AS(check_files(lists, {}, documents), InputError);
    CHECK(reads == 1);
}

TEST_CASE_FIXTURE(ManyLists, "one more read tells whether any number of sheets are its tables") {
    Names sheets;
    for (int at = 0; at < 6; ++at)
        sheets.push_back(scratch.write(fmt::format("{}.csv", at), "count,troop\n5,orc-line\n"));
    check_files(sheets, {"game.toml"}, documents);
    CHECK(reads == 2);
}

TEST_CASE_FIXTURE(ManyLists, "a study reads the catalogue of its lists once") {
    CHECK(gather({.lists = lists}, documents).lists.size() == lists.size());
    CHECK(reads == 1);
}

} // namespace
} // namespace muster::test
