#include "core/flintloque/turn.hpp"
#include "sim/battles/runner.hpp"
#include "sim/systems/flintloque/game.hpp"
#include "tests/support/allocations.hpp"
#include "tests/support/program.hpp"
#include "tests/support/random_specials.hpp"
#include "tests/support/random_triggers.hpp"
#include "tests/support/shared_audit.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

namespace muster::flintloque {
namespace {

using namespace muster::test;

constexpr float slack = 0.01F;

/// Checks the whole state at every event, against accounts that it keeps for itself.
class Auditor final : public Observer {
public:
    Auditor(const Battle& deployed, RulesMet& met) : shared_(deployed, met) {
        for (const UnitId figure : deployed.on_table) places_[figure] = deployed.at(figure);
        check_state(deployed);
    }

    void see(const Battle& battle, const Event& event) override {
        std::visit([&](const auto& each) { note(battle, each); }, event);
        shared_.see(battle, event);
        // A figure that flees off the table may pass through a base at the edge. The next event
        // must then remove it.
        const auto* move = std::get_if<Moved>(&event);
        if (move == nullptr || !move->fleeing) check_state(battle);
    }

    /// Every figure is in exactly one place: on the table, removed or away.
    void check_end(const Battle& battle) const {
        expect_rule((battle.lost(0) | battle.lost(1)) == removed_,
                    "the losses are those announced");
        expect_rule(battle.exited == exited_, "the escapes are those announced");
        shared_.check_end(battle);
        for (const UnitId figure : battle.on_table) {
            expect_rule(battle.at(figure) == places_[figure], "no figure moves unannounced");
        }
    }

    int shots = 0;
    int moves = 0;

private:
    static int most_added(const Battle& battle, UnitId figure, Effect effect) {
        int most = 0;
        for (const int place : battle.specials().reaching(figure))
            most += std::max(battle.specials()[place].amount(effect), 0);
        return most;
    }

    template <typename Kind> void note(const Battle& /*battle*/, const Kind& /*event*/) {}

    void note(const Battle& battle, const Moved& move) {
        ++moves;
        shared_.note_move(battle, move.figure);
        const Profile& profile = battle.profile(move.figure);
        const bool rides = battle.rides(move.figure);
        const float rate =
            (rides ? profile.mount : profile.body).march[static_cast<int>(move.march)];
        const float share =
            static_cast<float>(100 + std::max(profile.march_percent, 0) +
                               most_added(battle, move.figure, Effect{"march_percent"})) /
            100;
        float length = 0;
        for (int leg = 1; leg < move.route.size(); ++leg) {
            length += distance(move.route[leg - 1], move.route[leg]);
        }
        expect_rule(length <= move.allowance * battle.table->top_pace() + slack,
                    "no move is longer than its allowance");
        expect_rule(move.allowance <= rate * share + slack,
                    "no allowance is longer than its march");
        shift(move.figure, move.route[0], move.route.back());
    }

    void note(const Battle& battle, const PushedBack& push) {
        expect_rule(distance(push.from, push.to) <=
                        battle.rules().real("push_back_distance") + slack,
                    "no Push Back is too long");
        shift(push.figure, push.from, push.to);
    }

    void note(const Battle& battle, const ShotFired& fired) {
        ++shots;
        const Shot& shot = fired.shot;
        const Weapon& weapon = battle.profile(shot.firer).weapons[shot.weapon];
        expect_rule(side_of(shot.firer) != side_of(shot.target), "nobody fires at a friend");
        expect_rule(!(removed_ | exited_).has(shot.firer), "only figures on the table fire");
        expect_rule(!(removed_ | exited_).has(shot.target),
                    "only figures on the table are fired at");
        expect_rule(battle.gap(shot.firer, shot.target) <= weapon.reach() + slack,
                    "no shot is too long");
        expect_rule(weapon.is_gun() == (battle.phase == Phase::artillery_fire),
                    "guns fire as artillery, and nothing else does");
        int& left = shots_left_[shot.firer];
        bool& empty = empty_[shot.firer][shot.weapon];
        expect_rule(!empty || left > 0, "no weapon fires unloaded");
        if (left == 0)
            shared_.note_shot(battle, shot.firer, shot.weapon, weapon.ammo, shot.target,
                              shot.range);
        left = (left > 0 ? left : weapon.shots) - 1;
        const SpecialSet own = shot.modifiers.specials & battle.specials().reaching(shot.firer);
        empty = weapon.reload_steps + battle.specials().total(own, Effect{"reload_steps"}) > 0 ||
                weapon.is_grenade();
    }

    void note(const Battle& battle, const Activated& event) {
        shots_left_ = {};
        expect_rule(battle.on_table.has(event.figure), "only figures on the table are activated");
        check_markers(battle);
    }

    static void note(const Battle& battle, const TurnBegan& /*event*/) {
        expect_rule(battle.hit.empty(), "no hit outlasts its turn");
        check_markers(battle);
    }

    static void note(const Battle& battle, const SteadyChecked& check) {
        expect_rule(battle.on_table.has(check.figure), "only figures on the table are struck");
    }

    static void note(const Battle& battle, const MoraleChecked& check) {
        expect_rule(battle.on_table.has(check.figure),
                    "only figures on the table check their morale");
    }

    static void note(const Battle& battle, const GunServed& event) {
        expect_rule((event.crew & (battle.hit | battle.shaken | battle.engaged)).empty(),
                    "a crew is undisturbed");
        expect_rule(battle.near(event.crew, event.gunner, 5) == event.crew, "a crew is at its gun");
    }

    static void note(const Battle& battle, const Healed& event) {
        expect_rule(event.amount > 0 && battle.hurt(event.unit) >= 0,
                    "only wounds that a figure has are healed");
        expect_rule(battle.on_table.has(event.unit), "the fallen are not healed");
        expect_rule(battle.on_table.has(event.by) || battle.specials()[event.special].trigger,
                    "the fallen heal only by a trigger");
    }

    void note(const Battle& battle, const ReservesArrived& event) {
        for (const UnitId figure : event.units) places_[figure] = battle.at(figure);
        expect_rule((event.units & battle.engaged).empty(), "reserves do not arrive in contact");
    }

    void note(const Battle& /*battle*/, const Reloaded& event) {
        bool& empty = empty_[event.figure][event.weapon];
        expect_rule(empty, "only an empty weapon is reloaded");
        empty = event.steps_left > 0;
    }

    static void note(const Battle& battle, const MeleeFought& melee) {
        expect_rule(battle.gap(melee.attacker, melee.defender) <= contact_gap + slack,
                    "a melee needs contact");
        expect_rule(battle.on_table.has(melee.attacker) && battle.on_table.has(melee.defender),
                    "only figures on the table fight");
    }

    void note(const Battle& /*battle*/, const Removed& event) { take_off(event.figure, removed_); }
    void note(const Battle& /*battle*/, const Exited& event) { take_off(event.unit, exited_); }

    void take_off(UnitId figure, UnitSet& where) {
        expect_rule(!(removed_ | exited_).has(figure), "no figure leaves the table twice");
        where.add(figure);
    }

    void shift(UnitId figure, Point from, Point to) {
        expect_rule(from == places_[figure], "a move starts where the last one ended");
        places_[figure] = to;
    }

    /// Between activations, the battle's sets agree with its figures.
    static void check_markers(const Battle& battle) {
        expect_rule(((battle.hit | battle.shaken | battle.engaged) - battle.on_table).empty(),
                    "the fallen have no markers");
        for (const UnitId figure : battle.on_table) {
            const Figure& own = battle.figures[figure];
            expect_rule(own.body.hits >= 0 && own.body.wounds >= 0 &&
                            own.body.wounds < battle.profile(figure).body.wounds,
                        "a figure on the table is alive");
            expect_rule(battle.hit.has(figure) == (own.body.hits + own.mount.hits > 0),
                        "the figures that are hit are those with markers");
            expect_rule(battle.shaken.has(figure) == (own.shaken_tokens > 0),
                        "the figures that are Shaken are those with tokens");
        }
    }

    void check_state(const Battle& battle) const {
        expect_rule(!(battle.on_table & (removed_ | exited_)).any(), "no figure comes back");
        for (const Side side : both_sides) {
            const int held = battle.sides[side].command_points;
            expect_rule(held >= 0 && held <= battle.rules()["command_points"],
                        "Command Points are in range");
        }
        for (const UnitId figure : battle.on_table) {
            const Point at = battle.at(figure);
            const float radius = battle.radius(figure);
            expect_rule(battle.table->area().shrunk(radius - slack).contains(at),
                        "bases are on the table");
            expect_rule(!battle.table->is_blocked({at, radius / 4}), "nobody stands in a building");
            expect_rule(
                !battle.bases.within(battle.on_table.without(figure), at, radius - slack).any(),
                "no bases overlap");
            expect_rule(battle.figures[figure].body.wounds <= battle.profile(figure).body.wounds,
                        "nobody takes more wounds than he has");
        }
    }

    SharedAuditor<Battle> shared_;
    PerUnit<Point> places_{};
    PerUnit<std::array<bool, max_weapons>> empty_{};
    PerUnit<int> shots_left_{};
    UnitSet removed_;
    UnitSet exited_;
};

struct Seen {
    int shots = 0;
    int moves = 0;
    int specials = 0;
    std::array<int, counters.size()> uses{};
    RulesMet rules;
};

void audit(const Matchup& matchup, BattleId id, Seen& seen) {
    INFO(fmt::format("battle {} of seed {}: '{}' against '{}', {} against {}, in {}", id.number,
                     id.seed, matchup.armies[0]->name, matchup.armies[1]->name,
                     matchup.commanders[0]->name, matchup.commanders[1]->name,
                     matchup.scenario->name));
    Match match{matchup};
    const std::int64_t allocated = allocations();
    Battle battle = match.deployed(id);
    Auditor auditor{battle, seen.rules};
    Outcome outcome;
    const bool finished = match.play_out(battle, id, outcome, false, &auditor);
    expect_rule(allocations() == allocated, "a battle allocates nothing");
    REQUIRE(finished);
    auditor.check_end(battle);
    seen.shots += auditor.shots;
    seen.moves += auditor.moves;
    for (const Side side : both_sides) {
        const int size = battle.force(side).size();
        const int away = ((battle.exited | battle.reserves) & units_of(side)).size();
        if (size == matchup.armies[side]->size) // the scenario has added none
            CHECK(battle.standing(side).size() + away + outcome.sides[side].casualties == size);
        for (const int uses : outcome.sides[side].special_uses) seen.specials += uses;
        for (int at = 0; at < std::ssize(counters); ++at)
            seen.uses[at] += outcome.sides[side].ability_uses[at];
    }
}

std::shared_ptr<const Army> random_section(const Inputs& inputs, Generator& generator,
                                           int specials = 0) {
    const Names reputations{"professional", "heroic", "aggressive", "cowardly", "dastardly"};
    const std::vector<UnitType>& troops = inputs.catalogue->troops;
    const auto any_troop = [&] {
        const std::string& troop = generator.pick(troops).troop;
        return specials > 0 ? with_some_specials(troop, specials, generator) : troop;
    };
    const std::string leader = any_troop();
    std::vector<Line> lines{{inputs.unit_named(leader + "+" + generator.pick(reputations))}};
    for (int left = generator.between(2, 4); left > 0; --left) {
        const int count = generator.between(2, 4);
        lines.push_back({inputs.unit_named(any_troop()), count});
    }
    return inputs.catalogue->make_army(lines);
}

TEST_CASE("no commander, section or scenario breaks a rule of the table") {
    const Names commanders{"random", "random", "balanced", "bold", "cautious", "rush", "hold"};
    const Inputs base = inputs_of({"valon", {}, shipped_names(FileKind::scenario, "flintloque")});
    Generator generator{1};
    Seen seen;
    for (std::uint64_t seed = 0; seed < commanders.size(); ++seed) {
        const Inputs inputs = base.with({Setting::parse("first.commander=random"),
                                         Setting::parse("second.commander=" + commanders[seed])});
        for (int number = 0; number < 60; ++number) {
            const auto first = random_section(inputs, generator);
            const auto second = random_section(inputs, generator);
            const int scenario = generator.below(static_cast<int>(inputs.scenarios.size()));
            Matchup matchup = inputs.matchup(first, second, scenario);
            if (number % 3 == 0) matchup.commanders[0] = matchup.commanders[1];
            audit(matchup, {seed, number}, seen);
        }
    }
    CHECK(seen.shots > 1000);
    CHECK(seen.moves > 1000);
    for (int ability = 0; ability < std::ssize(counters); ++ability) {
        CHECK_MESSAGE(seen.uses[ability] > 0, base.vocabulary().abilities[ability].key);
    }
}

TEST_CASE("random specials, odd bases, guns and reserves break no rule of the table") {
    constexpr int specials = 12;
    const Names commanders{"random", "balanced", "rush", "hold"};
    Generator generator{2};
    Seen seen;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        const InputNames names{"valon",
                               {},
                               {seed % 2 == 0 ? "encounter" : source_path("examples/relief.toml")},
                               {commanders[seed / 2 % 4], generator.pick(commanders)}};
        const Inputs inputs = with_random_specials(names, specials, generator)
                                  .with({Setting::parse("races.ogre.base=7"),
                                         Setting::parse("races.goblin.mounted=true"),
                                         Setting::parse("weapons.blunderbuss.shots=3"),
                                         Setting::parse("weapons.rifle.crew=2")});
        for (int number = 0; number < 6; ++number) {
            const auto first = random_section(inputs, generator, specials);
            audit(inputs.matchup(first, random_section(inputs, generator, specials)),
                  {seed, number}, seen);
        }
    }
    CHECK(seen.specials > 2000);
    CHECK(seen.uses[Ability{"artillery_fire"}.index] > 20);
}

TEST_CASE("triggers that feed each other, fieldcraft and goals break no rule of the table") {
    constexpr int specials = 16;
    const Scratch scratch;
    scratch.write("all.toml", scenario_of_all_goals("flintloque", "building"));
    const Names commanders{"random", "balanced", "random", "rush"};
    Generator generator{4};
    Seen seen;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        const InputNames names{
            "valon", {}, {"all.toml"}, {commanders[seed % 4], generator.pick(commanders)}};
        const Inputs inputs = with_random_triggers(names, specials, generator)
                                  .with({Setting::parse("weapons.blunderbuss.shots=3")});
        for (int number = 0; number < 6; ++number) {
            const auto first = random_section(inputs, generator, specials);
            audit(inputs.matchup(first, random_section(inputs, generator, specials)),
                  {seed, number}, seen);
        }
    }
    seen.rules.check_all();
}

TEST_CASE("the Graveyard and the convoy break no rule of the table") {
    const Names lists{"the-count, witch, 2 ghoul-line, 2 ghoul-lurkers, ghoul-sapper, 2 bats",
                      "3 orc-line+fearless, 3 orc-rifles+marksman, 3 orc-militia+fireproof"};
    Seen seen;
    for (const std::string commander : {"random", "balanced", "rush", "lookahead"}) {
        const Inputs inputs = inputs_of({source_path("examples/graveyard.toml"),
                                         lists,
                                         {source_path("examples/convoy.toml")},
                                         {commander, "balanced"}});
        for (int number = 0; number < (commander == "lookahead" ? 1 : 12); ++number)
            audit(inputs.matchup(number % 2, 1 - number % 2), {1, number}, seen);
    }
    CHECK(seen.rules.states > 0);
    CHECK(seen.rules.flights > 0);
    CHECK(seen.rules.goals > 0);
}

TEST_CASE("32 a side among 64 pieces of terrain break no rule of the table") {
    for (const std::string commander : {"random", "balanced", "rush"}) {
        const Inputs inputs =
            inputs_of({source_path("examples/catalogue.toml"),
                       {"24 orc-line, 8 elf-hussars", "24 dwarf-grenadiers, 8 elf-hussars"},
                       {},
                       {commander}},
                      {"rules.max_figures=32", "scenario.random_terrain.pieces=[64, 64]",
                       "scenario.random_terrain.size=[3, 8]"});
        Seen seen;
        for (int number = 0; number < 2; ++number) audit(inputs.matchup(0, 1), {1, number}, seen);
        CHECK(seen.moves > 100);
    }
}

TEST_CASE("unarmed figures that cannot move finish in a draw, under every commander") {
    for (const std::string commander : {"random", "balanced", "rush", "hold"}) {
        const Inputs inputs =
            inputs_of({source_path("examples/catalogue.toml"), {"5 races.orc"}, {}, {commander}},
                      {"races.orc.march_percent=-100", "scenario.turns=200"});
        const Tally tally = Runner{{}}.play({inputs.matchup(0, 0), 1, {0, 1}, Detail::full});
        CHECK(tally.battles_with(Result::draw) == 2);
        CHECK(tally.sums(Amount::turns).sum == 400);
    }
}

TEST_CASE("sides that decline whatever they may, finish") {
    Match match{inputs_of({.lists = {"orc-redcoats"}}).matchup(0, 0)};
    Battle battle = match.deployed({});
    Dice dice{Generator{1}};
    BattleStats stats{};
    const Referee referee{dice, stats};
    begin_turn(battle, referee);
    for (int step = 0; step < 1000 && !battle.is_over(); ++step) apply(battle, {}, referee);
    CHECK(battle.is_over());
    CHECK(battle.winner == neither_side);
}

} // namespace
} // namespace muster::flintloque
