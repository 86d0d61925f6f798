#include "sim/studies/replay.hpp"
#include "tests/support/program.hpp"

#include <doctest/doctest.h>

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

} // namespace muster::test
