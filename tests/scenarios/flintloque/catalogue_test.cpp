#include "scenarios/reader/schema/flintloque/catalogue.hpp"
#include "tests/support/program.hpp"

#include <doctest/doctest.h>

// Every value here is worked by hand from examples/catalogue.toml.
namespace muster::test {
namespace {

using flintloque::MarchRates;
using flintloque::Profile;

std::string example(const std::string& name) { return source_path("examples/" + name); }

Inputs with_example(const std::string& list, const Names& settings = {}) {
    return inputs_of({example("catalogue.toml"), {list}}, settings);
}

Profile profile_of(const Inputs& inputs, int line = 0) {
    return flintloque::unit_of(inputs.armies[0]->lines[line]).profile();
}

std::string refusal_of_list(const std::string& list) {
    return refusal_of({"check", list, "--catalogue", example("catalogue.toml")});
}

TEST_CASE("the example lists cost what their parts do") {
    const Inputs inputs = inputs_of({.lists = {example("orcs.toml"), example("elves.csv")}});
    // (20 + 8 + 3 + 2) + 7 * (20 + 10 + 1) + 2 * (20 + 4 + 4 + 6 + 10 + 1)
    CHECK(inputs.armies[0]->points == 33 + 217 + 90);
    CHECK(inputs.armies[0]->size == 10);
    // (20 + 8 + 3 + 2 + 8) + 8 * (20 + 10 + 1) + 2 * (20 + 2 + 3 + 2 + 12)
    CHECK(inputs.armies[1]->points == 41 + 248 + 78);
    CHECK(inputs.armies[1]->lines[0].unit.name == "Capitaine Éloi");
    CHECK(inputs.armies[1]->lines[0].leader);
    CHECK(inputs.catalogue->name == "Example");
}

TEST_CASE("the example scenario has its seats, terrain and objective") {
    const Inputs inputs = inputs_of({example("catalogue.toml"), {}, {example("scenario.toml")}});
    const auto& scenario = dynamic_cast<const flintloque::Scenario&>(*inputs.scenarios[0]);
    CHECK(scenario.layout.fixed.all().size() == 3);
    CHECK(scenario.layout.fixed.is_blocked({{67, 45}, 1}));
    CHECK(scenario.layout.random.most == 4);
    CHECK(scenario.layout.objectives[0].centre == Point{91.5F, 45.5F});
    CHECK(scenario.seats[0].size.fewest == 4);
    CHECK(scenario.size_for(0).fewest == 5); // it takes the other seat too
    const auto kills_leader = [](const SeatGoal& own) { return own.goal.leader && own.goal.wins; };
    CHECK(std::ranges::any_of(scenario.seats[0].goals, kills_leader));
    CHECK(std::ranges::none_of(scenario.seats[1].goals, kills_leader));
}

TEST_CASE("the example variant changes its parent key by key") {
    const Inputs inputs = inputs_of({example("variant.toml"), {"1 elf-line+rifle, 1 orc-rifles"}});
    CHECK(profile_of(inputs, 0).points == 24 + 10 + 1 + 14);
    CHECK(profile_of(inputs, 0).body.steady == 4);
    CHECK(profile_of(inputs, 1).points == 20 + 3 + 9 + 14 + 2);
    CHECK(profile_of(inputs, 1).accuracy == -5 + 5 + 10);  // the veteran's, inherited
    CHECK(profile_of(inputs, 1).weapons[0].reach() == 80); // blank cells, inherited
    CHECK(inputs.unit_named("goblin+carbine").points == 15 + 7);
    CHECK_THROWS_AS(inputs.unit_named("dwarf-grenadiers"), InputError);
    CHECK(inputs.catalogue->source ==
          "Club tables; over: House values, not the publisher's tables");
}

TEST_CASE("stats are the sums of race, experience, type and Elite") {
    const Profile made = profile_of(inputs_of({.lists = {example("orcs.toml")}}), 2);
    CHECK(made.body.steady == 4 + 1 + 1);
    CHECK(made.body.wounds == 4);
    CHECK(made.body.march == MarchRates{24, 18, 12, 6});
    CHECK(made.march_percent == -20);
    CHECK(made.melee == 1 + 1 + 1 + 1);
    CHECK(made.weapon_melee == 1);
    CHECK(made.accuracy == -5 + 5);
    CHECK(made.discipline == 1 + 1);
    CHECK(made.leader_range == 0); // only Regulars have one
}

TEST_CASE("a part added to a troop replaces the one of its table, and a weapon is added") {
    CHECK(profile_of(with_example("1 orc-rifles+raw")).points == 20 + 3 - 4 + 12 + 2);
    CHECK(profile_of(with_example("1 orc-line+elf")).accuracy == 10);
    CHECK(profile_of(with_example("1 orc-line+pistol")).weapons.size() == 2);
    CHECK(profile_of(with_example("1 orc-line+sword")).weapon_melee == 2);
    CHECK(profile_of(with_example("1 ORC_LINE + Elite")).points == 31 + 6);
    CHECK(profile_of(with_example("1 elf-hussars")).mount.march == MarchRates{40, 30, 20, 10});
}

TEST_CASE("a stated stat or cost stands in for the sum, and none clears a part") {
    const Inputs inputs =
        with_example("1 elf-hussars", {"first.units.1.steady=7", "first.units.1.mount=none"});
    CHECK(profile_of(inputs).body.steady == 7);
    CHECK_FALSE(profile_of(inputs).has_mount());
    CHECK(profile_of(inputs).points == 39 - 12);
    CHECK(with_example("2 orc-line+veteran", {"troops.orc-line.points=50"}).armies[0]->points ==
          2 * (50 + 8));
}

TEST_CASE("the dearest figure leads if none is named, and ties go by name") {
    const auto leader_of = [](const std::string& list) {
        const Inputs inputs = with_example(list);
        return std::ranges::find(inputs.armies[0]->lines, true, &Line::leader)->unit.name;
    };
    CHECK(leader_of("4 orc-line, 2 orc-rifles") == "orc-rifles");
    CHECK(leader_of("4 orc-line, 4 elf-line") == "elf-line");
    CHECK(leader_of("1 orc-militia+cowardly, 4 orc-rifles") == "orc-militia+cowardly");
    const Inputs paid = with_example("5 orc-line", {"reputations.professional.points=4"});
    CHECK(paid.armies[0]->points == 5 * 31 + 4);
    CHECK(paid.armies[0]->notes.size() == 1);
}

TEST_CASE("an illegal list is refused, with the rule that it breaks") {
    check_holds(refusal_of_list("4 orc-line"), "has 4 figures, and a legal one has 5 to 20");
    check_holds(refusal_of_list("21 orc-line"), "has 21 figures");
    check_holds(refusal_of_list("20 orc-line, 13 elf-line"), "the limit is 32 a side");
    check_holds(refusal_of_list("5 orc-line+forlorn+elite"), "cannot be Elite");
    check_holds(refusal_of_list("5 orc-line+horse"), "not of a type that rides");
    check_holds(refusal_of_list("5 orc-line+heroic"), "give him a line of his own");
    check_holds(refusal_of_list("orc-line+heroic, elf-line+cowardly"), "this is a second");
    check_holds(refusal_of_list("5 orc-line+sword+pistol+rifle"), "more than 4 weapons");
    check_holds(refusal_of_list("5 musket+sword"), "needs a troop or a race");
    check_holds(refusal_of_list("0 orc-line"), "no units");
    check_holds(refusal_of({"check", example("orcs.toml"), "--set", "races.orc.points=-11"}),
                "no figure may cost under 1");
}

TEST_CASE("--set reaches a catalogue, a list, a scenario and a place in a list") {
    const Inputs inputs =
        with_example("1 orc-line, 4 elf-line",
                     {"Races.Orc.Steady=5", "weapons.musket.range.1=20", "rules.charge-bonus=2",
                      "scenario.turns=8", "first.units.2.count=9"});
    CHECK(profile_of(inputs).body.steady == 5);
    CHECK(profile_of(inputs).weapons[0].columns[0].range == 20);
    CHECK(profile_of(inputs).weapons[0].columns[1].range == 30);
    CHECK(dynamic_cast<const flintloque::Catalogue&>(*inputs.catalogue)
              .game_rules()["charge_bonus"] == 2);
    CHECK(inputs.scenarios[0]->turns == 8);
    CHECK(inputs.armies[0]->size == 10);
    CHECK(inputs.hash() != with_example("1 orc-line, 4 elf-line").hash());
}

TEST_CASE("check warns of likely slips, and says where each value came from") {
    const auto checked = [](const std::string& file, const std::string& setting) {
        return clean(output_of(
            {"check", example(file), "--catalogue", example("catalogue.toml"), "--set", setting}));
    };
    check_holds(checked("catalogue.toml", "races.orc.march.quick=30"),
                "march.quick (30) is longer than march.double (24)");
    check_holds(checked("catalogue.toml", "weapons.musket.range.2=10"), "ranges are out of order");
    check_holds(checked("scenario.toml", "scenario.seats.1.deploy={x=[0,5], y=[0,5]}"),
                "too small or blocked");
    check_holds(
        checked("scenario.toml", "scenario.terrain.1.polygon=[[0,0],[183,0],[183,11],[0,11]]"),
        "too small or blocked");
    check_holds(
        checked("scenario.toml", "scenario.terrain.1.polygon=[[60,38],[74,53],[74,38],[60,53]]"),
        "crosses itself");
    check_holds(checked("orcs.toml", "races.orc.steady=5"),
                "steady 7 orc +5, grenadier +1, elite +1");
}

} // namespace
} // namespace muster::test
