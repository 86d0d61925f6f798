#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

namespace muster::test {
namespace {

int cost_with(const char* catalogue, const char* troop, const Names& settings) {
    return inputs_of({source_path(std::string("examples/") + catalogue)}, settings)
        .unit_named(troop)
        .points;
}

} // namespace

TEST_CASE("a surcharge is paid by a unit that has both parts, and by no other") {
    const auto extra = [](const char* catalogue, const char* troop, const Names& settings) {
        return cost_with(catalogue, troop, settings) - cost_with(catalogue, troop, {});
    };
    for (const char* setting : {"surcharges.elf+rifle=6", "surcharges.rifle+elf.points=6"}) {
        CHECK(extra("catalogue.toml", "elf+rifle", {setting}) == 6);
        CHECK(extra("catalogue.toml", "elf-line+rifle", {setting}) == 6);
        CHECK(extra("catalogue.toml", "elf-line", {setting}) == 0);
        CHECK(extra("catalogue.toml", "orc-rifles", {setting}) == 0);
    }
    CHECK(extra("supplement.toml", "rat-line", {"surcharges.swarm+musket=2"}) == 2);
    CHECK(extra("baroque-supplement.toml", "foot+stubborn", {"surcharges.foot+stubborn=3"}) == 3);
    CHECK(extra("baroque-supplement.toml", "tercio+stubborn", {"surcharges.foot+stubborn=3"}) == 0);
    CHECK(extra("baroque-supplement.toml", "brigade", {"surcharges.brigade+salvo=-2"}) == -2);
}

TEST_CASE("a troop's stated price includes the surcharges on its own parts") {
    const Names settings{"troops.elf-line.points=40", "surcharges.elf+musket=5",
                         "surcharges.elf+veteran=3", "experience.veteran.points=8"};
    CHECK(cost_with("catalogue.toml", "elf-line", settings) == 40);
    CHECK(cost_with("catalogue.toml", "elf-line+veteran", settings) == 40 + 8 + 3);
}

TEST_CASE("a surcharge that nothing could pay is refused, unless it is shipped") {
    const Scratch scratch;
    for (const auto& [entry, cause] : {std::pair{"'orc+elf' = 1", "no unit can have both"},
                                       {"'orc+riffle' = 1", "Did you mean 'rifle'"},
                                       {"orc = 1", "two parts"},
                                       {"'orc+rifle' = 1.5", "whole"},
                                       {"'orc+pistol' = 1\n'pistol+orc' = 2", "the same parts"}}) {
        const std::string message = refusal_of(
            {"check",
             scratch.write("mine.toml", std::string("extends = 'valon'\n[surcharges]\n") + entry)});
        check_holds(message, "mine.toml:");
        check_holds(message, cause);
    }
    scratch.write("mine.toml",
                  "extends = 'valon'\nremove = ['races.ogre', 'troops.ogre-pioneers']");
    CHECK(run({"check", "mine.toml"}).code == 0);
}

TEST_CASE("a figure that has two prices is warned of, in a list and in a catalogue") {
    const Scratch scratch;
    scratch.copy_examples();
    scratch.write(
        "mine.toml",
        "extends = 'catalogue.toml'\ntroops.orc-line.points = 41\n"
        "troops.light-orcs = { race = 'orc', type = 'light', weapons = ['musket', 'bayonet'] }");
    const std::string warning = inputs_of({"mine.toml"}).catalogue->warnings.at(0);
    const int from_parts = cost_with("catalogue.toml", "orc-line+light", {});
    check_holds(warning, fmt::format("mine.toml:3: one figure has two prices: orc-line+light costs "
                                     "{}, and the same figure from parts {}",
                                     from_parts + 10, from_parts));
    const auto warnings_of = [](const char* list) {
        return inputs_of({"mine.toml", {list}}).armies[0]->warnings.size();
    };
    CHECK(warnings_of("5 orc-line+light") == 1);
    CHECK(warnings_of("5 orc-line, 1 orc-line+heroic, 2 elf-line+light") == 0);
}

} // namespace muster::test
