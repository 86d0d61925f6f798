#include "scenarios/reader/schema/list_faults.hpp"
#include "sim/lists/random_matchups.hpp"
#include "sim/studies/duel.hpp"
#include "tests/support/program.hpp"

#include <doctest/doctest.h>

// What every rule system must do. A new one is tested here as soon as `systems()` has it.
namespace muster::test {
namespace {

const std::atomic<bool> never{false};

template <typename Check> void for_each_system(Check check) {
    for (const System* system : systems()) {
        INFO("in ", system->name());
        check(*system);
    }
}

Names shipped(FileKind kind, const System& system) { return shipped_names(kind, system.name()); }

/// The first and the last of the system's lists.
Names two_lists(const System& system) {
    const Names lists = shipped(FileKind::list, system);
    return {lists.front(), lists.back()};
}

Tally tally_of(const Matchup& matchup, PairRange pairs, int threads = 2) {
    return Runner{{threads}}.play({matchup, 1, pairs, Detail::full});
}

template <typename Items, typename Member> int total(const Items& items, Member member) {
    int sum = 0;
    for (const auto& item : items) sum += std::invoke(member, item);
    return sum;
}

void check_books(const Matchup& matchup, const Outcome& outcome) {
    CHECK(outcome.turns >= 1);
    CHECK(outcome.turns <= matchup.scenario->turns);
    CHECK(outcome.ending < std::ssize(matchup.system->vocabulary().endings));
    for (const Side side : both_sides) {
        const SideOutcome& own = outcome.sides[side];
        const SideOutcome& enemy = outcome.sides[other(side)];
        const Army& army = *matchup.armies[side];
        CHECK(total(own.lines, &LineOutcome::lost) == own.casualties);
        CHECK(total(own.losses_by_cause, std::identity{}) == own.casualties);
        const Seat& seat = matchup.scenario->seats[side ^ outcome.first_seat];
        CHECK(total(enemy.lines, &LineOutcome::kills) <= own.casualties + seat.free_count());
        CHECK(total(enemy.lines, &LineOutcome::dealt) <= total(own.lines, &LineOutcome::suffered));
        int points = 0;
        for (int at = 0; const Line& line : army.lines) {
            CHECK(own.lines[at].lost <= line.count);
            points += own.lines[at++].lost * line.unit.points;
        }
        CHECK(own.points_lost >= points); // a leader may cost more than the rest of his line
        CHECK(own.points_lost <= army.points);
    }
}

TEST_CASE("shipped lists are legal, about equal in points, and labelled as house values") {
    for_each_system([](const System& system) {
        const Inputs inputs = inputs_of({.lists = shipped(FileKind::list, system)});
        check_holds(inputs.catalogue->source, "House values");
        CHECK(inputs.catalogue->warnings == Names{});
        const auto [cheapest, dearest] = std::ranges::minmax(inputs.armies, {}, &Army::points);
        CHECK(100 * cheapest->points >= 95 * dearest->points);
        for (const auto& army : inputs.armies) {
            CAPTURE(army->name);
            CHECK(inputs.legal_sizes(0).allows(army->size));
            CHECK(total(army->lines, &Line::leader) == 1);
            CHECK(army->warnings == Names{});
            // Scripts change their counts, so they obey a faction without being held to it.
            CHECK((army->faction == nullptr && !army->points_limit));
            CHECK(std::ranges::any_of(inputs.catalogue->factions, [&](const Faction& faction) {
                return faults_in(*inputs.catalogue, *army, faction, "").empty();
            }));
        }
    });
}

TEST_CASE("every shipped list plays in every shipped scenario, and the books balance") {
    for_each_system([](const System& system) {
        const Inputs inputs = inputs_of({.lists = shipped(FileKind::list, system),
                                         .scenarios = shipped(FileKind::scenario, system)});
        const int lists = inputs.list_count();
        for (int scenario = 0; scenario < std::ssize(inputs.scenarios); ++scenario) {
            CHECK(inputs.scenarios[scenario]->warnings == Names{});
            for (int list = 0; list < lists; ++list) {
                const Matchup matchup = inputs.matchup(list, (list + scenario) % lists, scenario);
                INFO(matchup.armies[0]->name, " in ", matchup.scenario->name);
                const auto match = system.prepare(matchup);
                Outcome outcome;
                for (Count battle = 0; battle < 6; ++battle) {
                    REQUIRE(match->play({1, battle}, outcome, never));
                    check_books(matchup, outcome);
                }
            }
        }
    });
}

TEST_CASE("a list costs the sum of its lines, in any order and when typed again") {
    for_each_system([](const System& system) {
        const Inputs inputs = inputs_of({.catalogue = system.default_catalogue()});
        Generator generator{1};
        for (int round = 0; round < 100; ++round) {
            std::vector<Line> lines;
            int expected = 0;
            for (int left = generator.between(1, 6); left > 0; --left) {
                const UnitType& troop = generator.pick(inputs.catalogue->troops);
                lines.push_back({troop, generator.between(1, 5)});
                expected += lines.back().count * troop.points;
            }
            const auto army = inputs.catalogue->make_army(lines);
            CAPTURE(army->name);
            CHECK(army->points == expected);
            CHECK(total(army->lines, &Line::points) == expected);
            generator.shuffle(lines);
            const auto again = army_of(inputs, typed_text(*inputs.catalogue->make_army(lines)));
            CHECK(again->points == expected);
            CHECK(std::ranges::find(again->lines, true, &Line::leader)->unit.name ==
                  std::ranges::find(army->lines, true, &Line::leader)->unit.name);
        }
    });
}

TEST_CASE("a list that is drawn for pricing plays as the same list does when it is typed") {
    for_each_system([](const System& system) {
        const Inputs inputs = inputs_of({.catalogue = system.default_catalogue()});
        const RandomMatchups random{inputs, 200};
        Generator generator{1};
        std::map<std::uint64_t, std::string> texts;
        for (int round = 0; round < 40; ++round) {
            const Matchup drawn = random.draw(generator, 0).value();
            PerSide<std::shared_ptr<const Army>> typed;
            for (const Side side : both_sides) {
                const Army& army = *drawn.armies[side];
                CAPTURE(army.name);
                typed[side] = army_of(inputs, army.name);
                CHECK(typed[side]->points == army.points);
                CHECK(inputs.legal_sizes(side).allows(army.size));
                // A checkpoint knows a list by its hash alone.
                CHECK(texts.emplace(army.hash, army.name).first->second == army.name);
            }
            CHECK(Runner{{}}.play({drawn, 1, {0, 1}, Detail::full}) ==
                  Runner{{}}.play({inputs.matchup(typed[0], typed[1]), 1, {0, 1}, Detail::full}));
        }
    });
}

TEST_CASE("lines that make no legal army give none") {
    for_each_system([](const System& system) {
        const Inputs inputs = inputs_of({.catalogue = system.default_catalogue()});
        const Catalogue& catalogue = *inputs.catalogue;
        const UnitType& troop = catalogue.troops.front();
        const UnitType leader = inputs.unit_named(troop.troop + "+leader");
        CHECK(catalogue.make_army({{leader, 1}, {troop, max_side_size - 1}}) != nullptr);
        CHECK(catalogue.make_army({{leader, 1}, {troop, max_side_size}}) == nullptr);
        CHECK(catalogue.make_army({{leader, 2}}) == nullptr);
        CHECK(catalogue.make_army({{troop, 0}}) == nullptr);
    });
}

TEST_CASE("a mirror match is even by seat and by side, under every commander") {
    for_each_system([](const System& system) {
        const std::string list = two_lists(system)[0];
        for (const std::string& commander : shipped(FileKind::commander, system)) {
            CAPTURE(commander);
            const Inputs inputs = inputs_of({.lists = {list}, .commanders = {commander}});
            // Looking ahead is too slow for a sample, and takes its ideas from `balanced`.
            if (inputs.commanders[0]->method == Method::lookahead) continue;
            const Matchup mirror = inputs.matchup(0, 0);
            const Tally tally = tally_of(mirror, {0, 400});
            const Sums first_seat = tally.sums([](Result result, int battle) {
                return battle == 0 ? static_cast<int>(result) : 2 - static_cast<int>(result);
            });
            constexpr double z = 3.9; // chance fails one such check in 10,000
            CHECK(share_of(first_seat, 4, z).holds(0.5));
            CHECK(score_of(tally, z).holds(0.5));
        }
    });
}

TEST_CASE("the default commander scores at least 90% against chance") {
    for_each_system([](const System& system) {
        const Inputs inputs =
            inputs_of({.lists = two_lists(system), .commanders = {"balanced", "random"}});
        CHECK(score_of(tally_of(inputs.matchup(0, 0), {0, 150})).value >= 0.9);
    });
}

TEST_CASE("looking ahead plays a battle to its end, the same way twice") {
    for_each_system([](const System& system) {
        const Inputs inputs =
            inputs_of({.lists = two_lists(system), .commanders = {"lookahead", "rush"}},
                      {"first.commander.rollouts=4", "scenario.turns=3"});
        const Tally tally = tally_of(inputs.matchup(0, 1), {0, 1});
        CHECK(tally.battles() == 2);
        CHECK(tally == tally_of(inputs.matchup(0, 1), {0, 1}));
    });
}

TEST_CASE("a tally is the same at any thread count, in parts, and beside other match-ups") {
    for_each_system([](const System& system) {
        const Inputs inputs = inputs_of({.lists = two_lists(system)});
        const Job job{inputs.matchup(0, 1), 1, {0, 30}, Detail::full};
        const Tally whole = tally_of(job.matchup, job.pairs, 1);
        CHECK(whole.battles() == 60);
        CHECK(tally_of(job.matchup, job.pairs, 7) == whole);

        Tally parts = tally_of(job.matchup, {11, 30});
        parts.merge(tally_of(job.matchup, {0, 11}));
        CHECK(parts == whole);

        const Job another{inputs.matchup(1, 1), 1, {0, 5}, Detail::full};
        const std::vector<Tally> batch = Runner{{2}}.play(std::vector{job, another, job});
        CHECK(batch.front() == whole);
        CHECK(batch.back() == whole);
        CHECK(Runner{{2}}.play({job.matchup, 2, job.pairs}).signature() != whole.signature());
    });
}

TEST_CASE("a battle replayed alone is the battle that the batch played") {
    for_each_system([](const System& system) {
        const Matchup matchup = inputs_of({.lists = two_lists(system)}).matchup(0, 1);
        const auto alone = [&](Count battle) {
            return system.prepare(matchup)->replay({1, battle}, never).outcome.value();
        };
        Tally replayed;
        for (Count pair = 0; pair < 5; ++pair) {
            replayed.add(pair, {alone(2 * pair), alone(2 * pair + 1)}, Detail::full,
                         {matchup.armies[0]->size, matchup.armies[1]->size});
        }
        CHECK(replayed == tally_of(matchup, {0, 5}));
    });
}

TEST_CASE("a change that changes nothing leaves every battle as it was") {
    for_each_system([](const System& system) {
        const Inputs inputs = inputs_of({.lists = two_lists(system)});
        std::vector<Setting> settings{Setting::parse("first.name=Renamed")};
        for (const KeyInfo& key : inputs.catalogue->rules) {
            settings.push_back(Setting::parse("rules." + key.key + "=" + key.value));
        }
        CHECK(tally_of(inputs.with(settings).matchup(0, 1), {0, 10}) ==
              tally_of(inputs.matchup(0, 1), {0, 10}));
    });
}

TEST_CASE("a battle gives up when it is told to stop") {
    for_each_system([](const System& system) {
        const auto match = system.prepare(inputs_of({.lists = two_lists(system)}).matchup(0, 1));
        const std::atomic<bool> stop{true};
        Outcome outcome;
        CHECK_FALSE(match->play({}, outcome, stop));
        CHECK_FALSE(match->replay({}, stop).outcome.has_value());
    });
}

/// A scenario whose two halves are parted by ground that nothing can cross or see through.
constexpr std::string_view walled_off = R"(
turns = 30
table = { width = 180, depth = 120 }
[[terrain]]
kind = "cliff"
polygon = [[-10, 55], [190, 55], [190, 65], [-10, 65]]
)";

TEST_CASE("sides that cannot reach each other finish, under every commander") {
    const Scratch scratch;
    scratch.write("walled.toml", walled_off);
    for_each_system([&](const System& system) {
        scratch.write("cliffs.toml",
                      "extends = '" + system.default_catalogue() +
                          "'\nterrain.cliff = { movement = 'blocking', sight = 'blocking' }");
        for (const std::string commander : {"balanced", "rush", "hold", "random"}) {
            CAPTURE(commander);
            const Inputs inputs =
                inputs_of({"cliffs.toml", two_lists(system), {"walled.toml"}, {commander}});
            const Tally tally = tally_of(inputs.matchup(0, 1), {0, 2});
            CHECK(tally.battles() == 4);
            CHECK(tally.sums(Amount::no_attack).sum == 4);
        }
    });
}

TEST_CASE("the project that init writes is valid, has no warnings, and plays") {
    for_each_system([](const System& system) {
        const Scratch scratch;
        output_of({"init", ".", "--system", system.name()});
        check_holds(output_of({"duel", "red.toml", "blue.csv", "--scenario", "scenario.toml",
                               "--battles", "4"}),
                    "4 battles");
        const std::string checked =
            output_of({"check", "catalogue.toml", "red.toml", "blue.csv", "scenario.toml"});
        CHECK(checked.find("Warning") == std::string::npos);

        CHECK(output_of({"check", "troops.csv"}) == output_of({"check", "catalogue.toml"}));

        // Every rule is there as a comment, and taking them all into use changes none.
        std::string text = bytes_of("catalogue.toml");
        const Inputs written = inputs_of({"catalogue.toml"});
        for (const KeyInfo& key : written.catalogue->rules) {
            const std::size_t at = text.find("\n# " + key.key + " = ");
            REQUIRE_MESSAGE(at != std::string::npos, key.key);
            text.erase(at + 1, 2);
        }
        const Inputs uncommented = inputs_of({scratch.write("catalogue.toml", text)});
        for (const KeyInfo& key : uncommented.catalogue->rules) CHECK(key.value == key.standard);
    });
}

} // namespace
} // namespace muster::test
