#include "scenarios/reader/schema/list_faults.hpp"
#include "scenarios/reader/schema/list_standing.hpp"
#include "sim/lists/list_draw.hpp"
#include "sim/lists/list_moves.hpp"
#include "sim/lists/random_matchups.hpp"
#include "sim/lists/troop_armies.hpp"
#include "sim/studies/tune.hpp"
#include "tests/support/program.hpp"
#include "tests/support/synthetic.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <set>

// The lists that studies make up, where a catalogue has factions.
namespace muster::test {
namespace {

const Names factional_catalogues{"examples/supplement.toml", "examples/baroque-supplement.toml"};

bool fits_a_faction(const Inputs& inputs, const Army& army) {
    return std::ranges::any_of(inputs.factions, [&](const Faction* faction) {
        return faults_in(*inputs.catalogue, army, *faction, "").empty();
    });
}

TEST_CASE("price draws legal lists, and keeps to the limits with the troops that it invents") {
    for (const std::string& file : factional_catalogues) {
        const Inputs inputs = inputs_of({source_path(file)});
        Generator generator{1};
        for (const int invented : {0, 200}) {
            const RandomMatchups random{inputs, invented};
            for (int draw = 0; draw < 150; ++draw) {
                const auto army = random.draw(generator, 0.05).value().armies[0];
                INFO(army->name);
                CHECK(inputs.legal_sizes(0).allows(army->size));
                const auto keeps_limits = [&](const Faction& faction) {
                    const auto may_join = [&](const Line& line) {
                        return has_troop(*inputs.catalogue, faction, line.unit);
                    };
                    return std::ranges::all_of(army->lines, may_join) &&
                           std::ranges::all_of(standings_in(*inputs.catalogue, *army, faction),
                                               &LimitStanding::met);
                };
                CHECK(std::ranges::any_of(inputs.catalogue->factions, keeps_limits));
                if (invented == 0) CHECK(fits_a_faction(inputs, *army));
            }
        }
    }
}

TEST_CASE("a list that a study makes up has no faults just when a user's would have none") {
    for (const std::string& file : factional_catalogues) {
        const Inputs inputs = inputs_of({source_path(file)});
        const ListSpace space = lists_of(inputs);
        Generator generator{1};
        ListMoves moves{space, {}, generator};
        std::array<int, 2> seen{};
        for (int walk = 0; walk < 60; ++walk) {
            const int faction = walk % static_cast<int>(space.factions().size());
            const int troop = generator.pick(space.factions()[faction].troops);
            List list = space.nearest({faction, {{troop, 8}}}, 8).value();
            for (int step = 0; step < 20; ++step, moves.change(list)) {
                const auto army = space.army(list);
                const bool legal =
                    army && inputs.legal_sizes(0).allows(army->size) &&
                    faults_in(*inputs.catalogue, *army, *inputs.factions[faction], "").empty();
                CHECK((space.faults(list) == 0) == legal);
                ++seen[legal ? 1 : 0];
            }
        }
        CHECK(std::min(seen[0], seen[1]) > 100);
    }
}

TEST_CASE("compare's lists are legal, with as much of each troop as may be") {
    for (const std::string& file : factional_catalogues) {
        const Inputs inputs = inputs_of({source_path(file)});
        for (TroopArmies& troop : TroopArmies::of(inputs, {})) {
            for (int size = 5; size <= 20; ++size) {
                if (const auto& army = troop.army(size))
                    CHECK_MESSAGE(fits_a_faction(inputs, *army), army->name);
            }
            if (troop.text() == "rat-rifles")
                CHECK(troop.army(12)->name == "3 rat-rifles, 9 rat-line");
        }
    }
    const Names words{
        "compare",   "rat-line", "rat-gunner", "--catalogue", source_path(factional_catalogues[0]),
        "--battles", "20"};
    CHECK(json_of(words)["mixed_lists"][0]["list"] == "1 rat-gunner, 9 rat-line");
    CHECK(json_of(words)["equivalents"][1]["sizes"][0]["finding"] == "limited");
    CHECK(json_of(words + Names{"--faction", "none"})["mixed_lists"].empty());
    check_holds(refusal_of(words + Names{"--faction", "plain"}),
                "no legal list of these factions has 'rat-line'");
}

TEST_CASE("compare finds a list for a troop that counts toward none of its faction's minimums") {
    const Inputs inputs = synthetic::inputs({}, {}, R"(
[bodies]
small = { points = 10, worth = 10 }
[troops]
red = { troop = "small", tags = "hot" }
blue = { troop = "small", tags = "cold" }
both = { troop = "small", tags = ["hot", "cold"] }
plain = { troop = "small" }
[factions.mix]
troops = ["red", "blue", "both", "plain"]
limits = { hot = { min_share = 50 }, cold = { min_share = 50 } }
)");
    TroopArmies plain = TroopArmies::of(inputs, {"plain"}).at(0);
    REQUIRE(plain.needs_others());
    CHECK(plain.army(10)->name.find("plain") != std::string::npos);
    CHECK(fits_a_faction(inputs, *plain.army(10)));
}

TEST_CASE("a change to a list is the same whichever of two like lines it is made in") {
    const Inputs inputs = synthetic::inputs({"0 soldier, 10 soldier"});
    const ListSpace space = lists_to_tune(inputs, {.only = {"soldier"}});
    List list = space.origin();
    list.add(0, 2);
    list = normalised(space, list);
    CHECK(list == List{0, {{1, 12}}});
    CHECK(space.faults(list) == 0);
    CHECK(steps_to(space, list) == Names{"add 2 soldier"});
}

TEST_CASE("every list that tune tries is legal, and it tries options and leaders") {
    for (const std::string& file : factional_catalogues) {
        const Inputs inputs = inputs_of({source_path(file)});
        const ListSpace space =
            lists_to_tune(inputs, {.points = file == factional_catalogues[0] ? 400 : 180});
        Generator generator{1};
        ListMoves moves{space, space.budget(), generator};
        std::set<int> added;
        for (List list : starting_lists(space)) {
            for (int step = 0; step < 60; ++step) {
                List next = list;
                moves.trim(next, moves.change(next));
                moves.top_up(next);
                moves.upgrade(next);
                if (space.faults(next, space.budget()) > 0) continue;
                const auto army = space.army(next);
                CHECK_MESSAGE(fits_a_faction(inputs, *army), typed_text(*army));
                CHECK(inputs.catalogue->read_army(document_of(space, next, true))->points ==
                      army->points);
                for (const Line& line : army->lines)
                    added.insert(line.unit.additions.begin(), line.unit.additions.end());
                list = next;
            }
        }
        for (const Faction& faction : inputs.catalogue->factions) {
            for (const int part : faction.options) {
                const PricedPart& option = inputs.catalogue->parts[part];
                CHECK_MESSAGE((option.baseline || added.contains(part)), option.item);
            }
        }
    }
}

constexpr std::string_view optional_gear = R"(
[bodies]
small = { points = 10, worth = 9 }
large = { points = 30, worth = 31 }
[gear]
club = { points = 4, worth = 9 }
shield = { points = 6, worth = 2 }
horn = { points = 7, worth = 20 }
[troops]
runt = { troop = "small", tags = "line" }
giant = { troop = "large" }
[factions.horde]
troops = ["runt", "giant"]
options = ["club", "shield", "horn"]
limits = { horn = { max = 2 }, club = { max_share = 50 }, giant = { min = 1 } }
)";

/// Each troop is tried with every count of each option, which adds the same to any unit.
double best_score(const Inputs& inputs, int points) {
    double best = 0;
    for (int giants = 1; giants <= points / 30; ++giants) {
        for (int runts = 0; 30 * giants + 10 * runts <= points; ++runts) {
            for (int horns = 0; horns <= std::min(2, giants + runts); ++horns) {
                const int left = points - 30 * giants - 10 * runts - 7 * horns;
                const int clubs = std::min(left / 4, (giants + runts) / 2);
                if (left < 0) continue;
                const int shields = std::min((left - 4 * clubs) / 6, giants + runts);
                const std::string list =
                    fmt::format("{} giant, {} runt, {} gear.horn, {} gear.club, {} gear.shield",
                                giants, runts, horns, clubs, shields);
                best = std::max(best, synthetic::true_score(
                                          inputs.matchup(army_of(inputs, list), inputs.armies[0])));
            }
        }
    }
    return best;
}

TEST_CASE("tune comes within 2 points of the true best, options included") {
    const Inputs inputs = synthetic::inputs({"7 giant"}, {}, optional_gear);
    const double best = best_score(inputs, 160);
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        Runner runner{{}};
        const Pick pick = study_tune(inputs, {160}, {seed}, runner).picks.front();
        CHECK(fits_a_faction(inputs, *pick.army));
        CHECK(synthetic::true_score(inputs.matchup(pick.army, inputs.armies[0])) > best - 0.02);
    }
}

TEST_CASE("tune takes tags and shares, and a faction") {
    const Scratch scratch;
    const Names tune{"tune",      "--against", source_path("examples/warren.toml"),
                     "--battles", "1000",      "--practice",
                     "0"};
    const nlohmann::json best = json_of(
        tune + Names{"--points", "300", "--faction", "warren", "--min", "hero=1", "--max",
                     "rat-line=25%", "--min", "rat-mob=40%", "--write", "best.toml"})["best"];
    std::map<std::string, int> counts;
    for (const auto& line : best["units"])
        counts[split(line["troop"].get<std::string>(), '+')[0]] += line["count"].get<int>();
    CHECK(counts["rat-assassin"] == 1);
    CHECK(4 * counts["rat-line"] <= best["size"]);
    CHECK(10 * counts["rat-mob"] >= 4 * best["size"].get<int>());
    CHECK(json_of({"check", "best.toml"})["files"][0]["faction"] == "warren");

    CHECK(json_of(tune + Names{"--points", "300", "--only", "rat-line",
                               "centaur-gunner"})["best"]["faction"]
              .is_null());
    CHECK(json_of(tune +
                  Names{"--points", "300", "--only", "rat-mob", "--no-options"})["best"]["units"]
              .size() == 1);
    check_holds(refusal_of(tune + Names{"--points", "300", "--faction", "warren", "--only",
                                        "centaur-line"}),
                "not a troop of The Warren");
    check_holds(refusal_of(tune + Names{"--points", "300", "--faction", "waren"}),
                "Did you mean 'warren'?");
}

TEST_CASE("a list that tune changes keeps to its own faction and points") {
    const Scratch scratch;
    output_of({"tune", "--from", source_path("examples/warren.toml"), "--against", "14 orc-line",
               "--battles", "2000", "--practice", "0", "--write", "even.toml"});
    const nlohmann::json list = json_of({"check", "even.toml"})["files"][0];
    CHECK(list["faction"] == "warren");
    CHECK(list["points_limit"] == 400);
}

TEST_CASE("tune changes a leader who breaks a limit, and says that the list had to change") {
    const auto tuned = [](const Names& words) {
        return Names{"tune", "--against",  "9 elf-line", "--battles",
                     "600",  "--practice", "0",          "--from"} +
               words;
    };
    const auto best = [&](const Names& words) {
        return json_of(tuned(words))["best"]["list"].get<std::string>();
    };
    CHECK(best({"1 orc-rifles, 8 orc-line", "--max", "rifle=0"}).find("rifles") ==
          std::string::npos);
    CHECK(best({"1 orc-line+heroic, 8 orc-line", "--max", "heroic=0"}).find("heroic") ==
          std::string::npos);
    check_holds(best({"1 orc-line+leader, 8 orc-line", "--min", "heroic=1"}), "+heroic");
    check_holds(clean(output_of(tuned({"10 orc-line", "--set", "first.points_limit=200"}))),
                "It must change, because the list costs 300 points");
}

TEST_CASE("limits that no list can meet are refused with those that conflict") {
    const Names catalogue{"--catalogue", source_path(factional_catalogues[0])};
    const Names conflict =
        catalogue + Names{"--set", "factions.warren.limits.rat-rifles={min_share=60}"};
    for (const Names& command :
         {Names{"price"}, Names{"compare"},
          Names{"tune", "--against", "8 rat-line", "--points", "400", "--faction", "warren"}}) {
        const std::string refusal = refusal_of(command + conflict);
        check_holds(
            refusal,
            "can be made for The Warren with at least 50% line and at least 60% rat-rifles");
    }
    check_holds(refusal_of(Names{"tune", "--against", "8 rat-line", "--points", "200", "--faction",
                                 "plain"} +
                           catalogue),
                "a cost of 200 points or less");
}

} // namespace
} // namespace muster::test
