#include "scenarios/reader/schema/baroque/catalogue.hpp"
#include "tests/support/program.hpp"

#include <doctest/doctest.h>

namespace muster::baroque {
namespace {

using namespace test;

Inputs example(const std::string& list, const Names& settings = {}) {
    return inputs_of({source_path("examples/baroque-catalogue.toml"), {list}}, settings);
}

Profile first_profile(const std::string& list, const Names& settings = {}) {
    return unit_of(example(list, settings).armies[0]->lines[0]).profile;
}

TEST_CASE("the Baroque examples load, and cost the sum of their lines") {
    const Inputs inputs = inputs_of({.lists = {source_path("examples/baroque-army.toml")}});
    const Army& army = *inputs.armies[0];
    CHECK(army.points == 24 + 2 * 27 + 4 * (22 + 3) + 16 + 12);
    CHECK(army.size == 9);
    CHECK(army.lines[0].leader);
    CHECK(army.lines[2].unit.troop == "foot+regimental-gun");
    CHECK(inputs.catalogue->items_of(army.lines[2].unit) == Names{"troops.foot", "regimental_gun"});
    CHECK(inputs.catalogue->parts.size() == 14);
}

TEST_CASE("muskets to a pike give the Musket Modifier, rounded down to its bands") {
    for (const auto& [ratio, modifier] : {std::pair{"0.5", -3},
                                          {"0.99", -3},
                                          {"1", -2},
                                          {"1.5", -2},
                                          {"2", -1},
                                          {"3", 0},
                                          {"9", 0}}) {
        CHECK(first_profile("5 foot", {std::string("troops.foot.muskets_per_pike=") + ratio})
                  .musket_modifier == modifier);
    }
    CHECK(first_profile("5 swedish-horse").musket_modifier == -3);
}

TEST_CASE("a troop that lacks its Musket Modifier gets a warning") {
    CHECK(example("5 foot").catalogue->warnings.empty());
    CHECK(example("5 foot", {"troops.foot.muskets_per_pike=none"}).catalogue->warnings.size() == 1);
}

TEST_CASE("a Baroque line may state its final stats and points") {
    const Names settings{"first.units.1.vbu=7", "first.units.1.points=40",
                         "first.units.1.musket_modifier=0"};
    const Profile profile = first_profile("5 foot+regimental-gun", settings);
    CHECK(profile.vbu == 7);
    CHECK(profile.points == 40);
    CHECK(profile.musket_modifier == 0);
    CHECK(example("5 foot+regimental-gun", settings).armies[0]->lines[0].unit.adjustment == 15);
}

TEST_CASE("the general is named as general or leader, or else joins the dearest unit") {
    CHECK(example("4 tercio, 1 foot+general").armies[0]->lines[1].leader);
    CHECK(example("4 tercio, 1 foot+leader").armies[0]->lines[1].leader);
    const Inputs inputs = example("4 foot, 1 tercio");
    CHECK(inputs.armies[0]->lines[1].leader);
    check_holds(inputs.armies[0]->notes.at(0), "tercio");
}

TEST_CASE("bad Baroque input is refused with its cause") {
    const auto refusal = [](const std::string& list, const std::string& setting) {
        return refusal_of({"duel", list, "imperial", "--set", setting});
    };
    const std::string harmless = "rules.pistol_dice=2";
    check_holds(refusal("5 fot", harmless), "Did you mean 'foot'");
    check_holds(refusal("5 foot+regimental-gnu", harmless), "Did you mean 'regimental-gun'");
    check_holds(refusal("5 tercio+regimental-gun", harmless), "only for pike-and-muskets");
    check_holds(refusal("4 foot", harmless), "5 to 20");
    check_holds(refusal("5 foot", "troops.foot.musket_modifier=-1"), "not both");
    check_holds(refusal("5 foot", "troops.guns.muskets_per_pike=1"), "is only for");
    check_holds(refusal("5 foot", "troops.foot.type=pikes"), "'pikes'");
    check_holds(refusal("5 foot", "troops.foot.vbu=0"), "from 1 to 20");
    check_holds(refusal("5 foot", "weapons.musket.dice.4=1"), "for each band");
    check_holds(refusal("5 foot", "terrain.wood.movement=bogging"), "'bogging'");
    check_holds(refusal("orc-redcoats", harmless), "cannot be mixed");
}

} // namespace
} // namespace muster::baroque
