#include "core/baroque/ground.hpp"
#include "sim/systems/baroque/game.hpp"
#include "tests/support/allocations.hpp"
#include "tests/support/program.hpp"
#include "tests/support/random_specials.hpp"
#include "tests/support/random_triggers.hpp"
#include "tests/support/shared_audit.hpp"

#include <doctest/doctest.h>

// Whole battles, watched for anything that the rules should have made impossible.
namespace muster::baroque {
namespace {

using namespace test;

class Auditor final : public Observer {
public:
    Auditor(const Battle& deployed, RulesMet& met) : shared_(deployed, met) {
        enter(deployed, deployed.on_table);
    }

    void see(const Battle& battle, const Event& event) override {
        shared_.see(battle, event);
        check_presence(battle, event);
        if (const auto* revived = std::get_if<Revived>(&event)) strengths_[revived->unit] = 1;
        if (const auto* move = std::get_if<Moved>(&event)) check_move(battle, *move);
        if (const auto* test = std::get_if<CohesionTest>(&event)) lose(test->unit, test->losses);
        if (const auto* loss = std::get_if<LossesTaken>(&event)) lose(loss->unit, loss->losses);
        if (const auto* routed = std::get_if<Routed>(&event)) strengths_[routed->unit] = 0;
        if (const auto* volley = std::get_if<VolleyFired>(&event)) check_shot(battle, volley->shot);
        if (const auto* healed = std::get_if<Healed>(&event))
            strengths_[healed->unit] += healed->amount;
        if (const auto* arrived = std::get_if<ReservesArrived>(&event))
            enter(battle, arrived->units);
        if (std::holds_alternative<GoBegan>(event)) check_go(battle);
    }

    void check_end(const Battle& battle) const { shared_.check_end(battle); }

    Names faults;

private:
    void expect(bool sound, const char* fault) {
        if (!sound) faults.emplace_back(fault);
    }
    void enter(const Battle& battle, UnitSet units) {
        for (const UnitId unit : units) {
            strengths_[unit] = battle.profile(unit).full_strength();
            check_place(battle, unit);
        }
    }
    void lose(UnitId unit, int losses) {
        strengths_[unit] = std::max(strengths_[unit] - losses, 0);
    }

    void check_presence(const Battle& battle, const Event& event) {
        UnitSet named;
        if (const auto* test = std::get_if<CohesionTest>(&event)) named = set_of(test->unit);
        if (const auto* contact = std::get_if<Contacted>(&event))
            named = set_of(contact->unit, contact->target);
        if (const auto* volley = std::get_if<VolleyFired>(&event))
            named = set_of(volley->shot.unit, volley->shot.target);
        if (const auto* fought = std::get_if<MeleeFought>(&event))
            named = fought->melee[0].all() | fought->melee[1].all();
        expect((named - battle.on_table).empty(), "a unit that has gone fights or is tested");
        if (const auto* routed = std::get_if<Routed>(&event)) {
            expect(!routed_.has(routed->unit), "a unit routs twice");
            routed_.add(routed->unit);
        }
    }

    void check_place(const Battle& battle, UnitId unit) {
        Base core = battle.base(unit);
        core.half_width -= 0.01F;
        core.half_depth -= 0.01F;
        expect(fits(battle, core, battle.on_table.without(unit)), "a unit stands where it cannot");
    }

    void check_move(const Battle& battle, const Moved& move) {
        check_place(battle, move.unit);
        shared_.note_move(battle, move.unit);
        Profile profile = battle.profile(move.unit);
        for (const int place : battle.specials().reaching(move.unit))
            profile.move +=
                static_cast<float>(std::max(battle.specials()[place].amount(Effect{"move"}), 0));
        const float bonus = profile.is_mounted() ? 6 : 3;
        const std::array<float, 10> limits{profile.move,
                                           profile.move + bonus,
                                           profile.move / 2,
                                           profile.move,
                                           profile.move / 2,
                                           0,
                                           2 * profile.move,
                                           6,
                                           6,
                                           bonus};
        const float spent =
            move.length + 12 * radians_per_degree * static_cast<float>(std::abs(move.wheel));
        expect(spent <= limits[static_cast<int>(move.kind)] * battle.table->top_pace() + 0.01F,
               "a move is too long");
        const Point turned = move.from.wheeled(move.wheel).centre;
        expect(std::abs(distance(turned, battle.base(move.unit).centre) - move.length) < 0.01F,
               "a move is not as long as it was told");
        if (move.kind >= MoveKind::driven_back) return;
        expect(side_of(move.unit) == battle.active && !moved_.has(move.unit),
               "a move is out of turn");
        moved_.add(move.unit);
        const bool straight = move.kind == MoveKind::advance && move.wheel == 0;
        expect(!straight || move.length >= 0.05F, "an advance goes nowhere");
        advancing_.set(move.unit, straight || move.kind == MoveKind::charge);
    }

    void check_shot(const Battle& battle, const Shot& shot) {
        expect(!battle.engaged.has(shot.unit) && !battle.engaged.has(shot.target),
               "a shot is into or out of melee");
        expect(side_of(shot.unit) == battle.active && !fired_.has(shot.unit),
               "a shot is out of turn");
        fired_.add(shot.unit);
        shared_.note_shot(battle, shot.unit, fire_slot, battle.profile(shot.unit).weapon.ammo,
                          shot.target, shot.range);
    }

    void check_go(const Battle& battle) {
        moved_ = fired_ = {};
        advancing_ -= units_of(battle.active);
        expect((advancing_ & battle.on_table) == (battle.advanced & battle.on_table),
               "the units that are advancing are not those that went straight ahead or charged");
        for (const UnitId unit : battle.on_table | battle.routed) {
            const Unit& state = battle.units[unit];
            expect(state.strength == strengths_[unit], "VBU changed without a cause");
            expect((state.strength > 0) == battle.on_table.has(unit),
                   "a rout does not match the VBU");
            expect(state.strength <= battle.profile(unit).full_strength(),
                   "VBU rose above its start");
            expect(battle.engaged.has(unit) == state.contacts.any(), "a melee has no contact");
            for (const UnitId enemy : state.contacts) {
                expect(battle.units[enemy].contacts.has(unit), "a contact is one-sided");
                expect(clearance(state.base, battle.base(enemy)) < 0.11F,
                       "a contact is across a gap");
            }
        }
    }

    SharedAuditor<Battle> shared_;
    PerUnit<int> strengths_{};
    UnitSet routed_;
    UnitSet moved_;
    UnitSet fired_;
    UnitSet advancing_;
};

void audit(const Matchup& matchup, int battles, RulesMet& met) {
    const std::atomic<bool> never{false};
    Match match{matchup};
    for (int number = 0; number < battles; ++number) {
        INFO(matchup.armies[0]->name, " against ", matchup.armies[1]->name, ", ",
             matchup.commanders[0]->name, ", battle ", number);
        const std::int64_t allocated = allocations();
        Battle battle = match.deployed({1, number});
        Auditor auditor{battle, met};
        Outcome outcome;
        const bool finished = match.play_out(battle, {1, number}, outcome, never, &auditor);
        const bool allocates = allocations() != allocated;
        REQUIRE(finished);
        REQUIRE(joined(auditor.faults, "; ") == "");
        REQUIRE_FALSE(allocates);
        auditor.check_end(battle);
    }
}

RulesMet audit(const InputNames& request, int battles) {
    RulesMet met;
    audit(inputs_of(request).matchup(0, 1), battles, met);
    return met;
}

/// Two armies of eight units, with some of the specials s0, s1 and so on.
Matchup random_armies(const Inputs& inputs, int specials, Generator& generator) {
    const auto army = [&] {
        std::vector<Line> lines;
        while (lines.size() < 4) {
            const std::string& troop = generator.pick(inputs.catalogue->troops).troop;
            lines.push_back({inputs.unit_named(with_some_specials(troop, specials, generator)), 2});
        }
        return inputs.catalogue->make_army(lines);
    };
    const auto first = army();
    return inputs.matchup(first, army());
}

TEST_CASE("Baroque battles between the shipped lists keep to the rules") {
    const Names lists = shipped_names(FileKind::list, "baroque");
    const Names scenarios = shipped_names(FileKind::scenario, "baroque");
    for (std::size_t at = 0; at < lists.size(); ++at) {
        for (const std::string commander : {"balanced", "rush", "random"}) {
            audit({"",
                   {lists[at], lists[(at + 4) % lists.size()]},
                   {scenarios[at % scenarios.size()]},
                   {commander, "balanced"}},
                  12);
        }
    }
}

TEST_CASE("Baroque battles keep to the rules on crowded, tiny and blocked tables") {
    const Scratch scratch;
    scratch.write("town.toml", "extends = 'pike-and-shot'\nrules.max_units = 32\nterrain.town = { "
                               "movement = 'blocking', sight = 'blocking' }");
    const std::string horde =
        "8 gallopers, 6 tercio, 6 forlorn-hope, 6 highlanders, 3 guns, 3 croats";
    const std::string towns = "\n[random_terrain]\npieces = [6, 9]\nkinds = ['town', 'wood']";
    const Names scenarios{
        "turns = 20" + towns,
        "table = { width = 30, depth = 30 }",
        "table = { width = 70, depth = 120 }" + towns,
        "seats = [{deploy = {x = [0, 2], y = [0, 2]}}, {deploy = {x = [178, 180], y = [0, 2]}}]",
        "terrain = [{ kind = 'town', circle = { at = [90, 0], radius = 40 } }]",
        "terrain = [{ kind = 'town', circle = { at = [90, 45], radius = 400 } }]"};
    for (const std::string& scenario : scenarios) {
        CAPTURE(scenario);
        scratch.write("field.toml", "system = 'baroque'\nswap_seats = true\n" + scenario);
        for (const std::string commander : {"balanced", "rush", "random"}) {
            audit({"town.toml", {horde, horde}, {"field.toml"}, {commander, "rush"}}, 4);
        }
    }
}

TEST_CASE("Baroque battles keep to the rules with random specials and reserves") {
    constexpr int specials = 10;
    const Scratch scratch;
    scratch.write("late.toml",
                  "system = 'baroque'\nseats = [{reserves = {turn = 2, share = 40, deploy = {x = "
                  "[0, 10], y = [20, 70]}}}, {reserves = {turn = 3, share = 100}}]");
    const Names commanders{"balanced", "rush", "random"};
    Generator generator{3};
    RulesMet met;
    for (int round = 0; round < 30; ++round) {
        const Inputs inputs = with_random_specials({"pike-and-shot",
                                                    {},
                                                    {round % 2 == 0 ? "hedgerows" : "late.toml"},
                                                    {commanders[round % 3], "balanced"}},
                                                   specials, generator);
        audit(random_armies(inputs, specials, generator), 3, met);
    }
}

TEST_CASE("Baroque battles keep to the rules with triggers that feed each other, and goals") {
    constexpr int specials = 16;
    const Scratch scratch;
    scratch.write("town.toml", "extends = 'pike-and-shot'\nterrain.town = { movement = 'blocking', "
                               "sight = 'blocking' }");
    scratch.write("all.toml", scenario_of_all_goals("baroque", "town"));
    const Names commanders{"random", "balanced", "random", "rush"};
    Generator generator{4};
    RulesMet met;
    for (int round = 0; round < 40; ++round) {
        CAPTURE(round);
        const InputNames names{
            "town.toml", {}, {"all.toml"}, {commanders[round % 4], generator.pick(commanders)}};
        const Inputs inputs = with_random_triggers(names, specials, generator);
        for (int armies = 0; armies < 2; ++armies)
            audit(random_armies(inputs, specials, generator), 3, met);
    }
    met.check_all();
}

TEST_CASE("Baroque battles keep to the rules with stakes and war cries, at the bridge") {
    const Names lists{"2 foot+stakes, 2 musketeers+parting-volley, foot+chaplain, guns",
                      "3 gallopers+war-cry, 2 trotters, foot+chaplain"};
    for (const std::string commander : {"random", "balanced", "rush", "lookahead"}) {
        const RulesMet met = audit({source_path("examples/baroque-rules.toml"),
                                    lists,
                                    {source_path("examples/baroque-bridge.toml")},
                                    {"balanced", commander}},
                                   commander == "lookahead" ? 1 : 8);
        CHECK(met.goals > 0);
    }
}

TEST_CASE("the order of a Baroque list does not change its deployment") {
    const auto fronts_of = [](const std::string& list) {
        const Inputs inputs = inputs_of({"pike-and-shot", {list, "imperial"}});
        Match match{inputs.matchup(0, 1)};
        std::vector<Point> fronts;
        for (int number = 0; number < 4; ++number) {
            const Battle battle = match.deployed({1, number});
            for (const UnitId unit : battle.order[0]) fronts.push_back(battle.base(unit).front());
        }
        return fronts;
    };
    CHECK(fronts_of("2 gallopers, 3 foot, 1 tercio, 1 guns") ==
          fronts_of("1 guns, 3 foot, 2 gallopers, 1 tercio"));
}

TEST_CASE("a Baroque battle reads as it did") {
    check_snapshot("baroque-battle.txt", output_of({"replay", "swedish", "imperial", "--commander",
                                                    "balanced", "--battle", "0"}));
}

} // namespace
} // namespace muster::baroque
