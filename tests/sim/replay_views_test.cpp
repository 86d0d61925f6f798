#include "sim/studies/replay.hpp"
#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <map>
#include <regex>

namespace muster::test {
namespace {

/// Gives `check` each event, and a unit's look before and after it.
void for_each_change(
    const Names& lists,
    const std::function<void(const ReplayEvent&, const UnitView&, const UnitView&)>& check) {
    const Inputs inputs = inputs_of({.lists = lists});
    for (Count battle = 0; battle < 12; ++battle) {
        Runner runner{{}};
        const Replay replay = study_replay(inputs, {.practice = {0}}, battle, runner).replay;
        PerUnit<UnitView> shown;
        for (const ReplayUnit& unit : replay.units) shown[unit.start.id] = unit.start;
        for (const ReplayEvent& event : replay.events) {
            for (const UnitView& view : event.changes)
                check(event, std::exchange(shown[view.id], view), view);
        }
    }
}

bool is_about(const ReplayEvent& event, UnitId unit) {
    const auto names_it = [&](const Data& value) {
        const auto* id = std::get_if<std::int64_t>(&value.value);
        return id != nullptr && *id == unit;
    };
    return std::ranges::any_of(event.facts, [&](const auto& fact) {
        if (fact.key == "units")
            return std::ranges::any_of(std::get<DataList>(fact.data.value), names_it);
        return (fact.key == "unit" || fact.key == "target") && names_it(fact.data);
    });
}

/// What the events of each type say in a few battles, and every status that a unit has in them.
struct Narration {
    explicit Narration(const InputNames& names, const Names& settings = {}) {
        const Inputs inputs = inputs_of(names, settings);
        for (Count battle = 0; battle < 6; ++battle) {
            Runner runner{{}};
            const Replay replay = study_replay(inputs, {.practice = {0}}, battle, runner).replay;
            for (const ReplayUnit& unit : replay.units) statuses += unit.start.status + "\n";
            for (const ReplayEvent& event : replay.events) {
                told[event.type] += event.text + "\n";
                for (const UnitView& view : event.changes) statuses += view.status + "\n";
            }
        }
    }

    std::map<std::string, std::string> told;
    std::string statuses;
};

} // namespace

TEST_CASE("a unit's look changes at the event that tells of it") {
    for (const Names& lists :
         {Names{"orc-redcoats", "elf-cavalry"}, Names{"ogre-storming-party", "undead-legion"},
          Names{"swedish", "imperial"}}) {
        for_each_change(
            lists, [](const ReplayEvent& event, const UnitView& before, const UnitView& after) {
                // A rally steadies friends, a retreat pushes them, and a melee ends for both sides.
                const bool in_passing = is_among(event.type, {"rally", "move", "removed"}) &&
                                        before.strength == after.strength;
                CHECK_MESSAGE((is_about(event, after.id) || in_passing), event.text, " changes ",
                              unit_tag(after.id), ": ", after.status);
            });
    }
}

TEST_CASE("no figure or mount is shown with more harm than it can take") {
    const std::regex harm{R"((\d+) of (\d+) wounds?(, (\d+) hit)?)"};
    int mounts = 0;
    for_each_change(
        {"orc-redcoats", "elf-cavalry"},
        [&](const ReplayEvent& /*event*/, const UnitView& /*before*/, const UnitView& view) {
            mounts += view.status.find("mount: ") != std::string::npos ? 1 : 0;
            for (std::sregex_iterator at{view.status.begin(), view.status.end(), harm}, end;
                 at != end; ++at)
                CHECK(std::stoi((*at)[1]) + std::stoi("0" + (*at)[4].str()) <= std::stoi((*at)[2]));
        });
    CHECK(mounts > 0);
}

TEST_CASE("a replay tells of a scenario's rolls, states and goals, and ends with the score") {
    const Scratch scratch;
    const std::string chest = bytes_of(source_path("tests/fixtures/chest.toml"));
    for (const auto& [system, list] :
         {std::pair{"flintloque", "5 orc-line"}, {"baroque", "5 swedish-horse"}}) {
        INFO(system);
        scratch.write("chest.toml", test::replaced(chest, "flintloque", system));
        const std::string catalogue = system == std::string("baroque") ? "pike-and-shot" : "valon";
        Narration story{{catalogue, {list, list}, {"chest.toml"}}};
        check_holds(story.told["first_turn"], "The scenario gives the first turn to");
        check_holds(story.told["reserves_roll"], "need 2, and roll");
        check_holds(story.told["trigger"],
                    "starts the turn, which sets off Blessing. Needs 2, rolls");
        check_holds(story.told["state"], "has Blessed until the end of turn 2.");
        check_holds(story.told["state_ended"], "no longer have Blessed.");
        check_holds(story.told["objective_taken"], "picks up Chest.");
        check_holds(story.told["exit"], "gets away by the south edge.");
        check_holds(story.told["length"], "The battle ends on a 1 of 2.");
        for (const char* status : {"Blessed", "hidden", "carries Chest"})
            check_holds(story.statuses, status);

        const Names words{"replay",     list,         list, "--catalogue", catalogue, "--scenario",
                          "chest.toml", "--practice", "0"};
        const nlohmann::json replay = json_of(words);
        const int guarded = replay["turns"];
        CHECK(replay["victory_points"] == nlohmann::json{3, guarded});
        CHECK(replay["goals"][0][0]["met"] == true);
        CHECK(replay["goals"][0][1]["met"] == false);
        check_holds(clean(output_of(words)),
                    "A scored 3 victory points, and B " + std::to_string(guarded));
    }
}

TEST_CASE("a replay tells of triggers, flight, ammunition and cancelled modifiers") {
    Narration graveyard{
        {source_path("examples/graveyard.toml"),
         {"1 the-count, 4 ghoul-line, 3 ghoul-lurkers, 2 bats", "4 orc-line+fearless, 4 orc-line"}},
        {"weapons.darts.ammo=1", "specials.will-not-die.roll=2"}};
    check_holds(graveyard.told["trigger"], "has hit, which sets off Venom on B");
    check_holds(graveyard.told["trigger"], "falls, which sets off Will Not Die. Needs 2, rolls");
    check_holds(graveyard.told["revived"], "stays on the table, one wound from death.");
    check_holds(graveyard.told["move"], "Bats flies");
    check_holds(graveyard.told["shot"], "He has no more ammunition for it.");
    for (const char* status : {"Poisoned", "Darts: 1 shot left", "Darts: out of ammunition"})
        check_holds(graveyard.statuses, status);

    Narration stakes{{source_path("examples/baroque-rules.toml"),
                      {"6 gallopers", "6 musketeers+stakes+parting-volley"}},
                     {"weapons.musket.ammo=1"}};
    check_holds(stakes.told["trigger"], "is contacted, which sets off Parting Volley on");
    check_holds(stakes.told["strike"], "Gallopers rolls");
    check_holds(stakes.told["melee"], "no impetus because of Stakes");
    check_holds(stakes.told["volley"], "It has no more ammunition.");
}

} // namespace muster::test
