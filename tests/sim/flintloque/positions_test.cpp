#include "sim/systems/flintloque/commanders/goals.hpp"
#include "tests/sim/flintloque/skirmish.hpp"

// This position, this order: under each of balanced's sets of weights.
namespace muster::flintloque {
namespace {

Inputs lists_in(const char* scenario, const char* first, const char* second) {
    return test::inputs_of({"valon", {first, second}, {scenario}});
}

/// Without the scenario's random terrain.
Inputs on_bare_ground(const std::string& scenario, const char* first, const char* second) {
    return test::inputs_of({"valon", {first, second}, {scenario}},
                           {"scenario.random_terrain.pieces=[0,0]"});
}

std::string kill_the_general() {
    return test::source_path("tests/fixtures/cases/rules/kill-general.toml");
}

/// Puts the side in one file along an easting.
void draw_up_in_file(Battle& battle, Side side, float easting) {
    for (float y = 40; const UnitId figure : battle.standing(side)) {
        place(battle, figure, {easting, y});
        y += 4;
    }
}

TEST_CASE("a leader does not retire from an enemy who is across the table") {
    test::for_each_set([](int set) {
        Skirmish position{lists_in("open-field", "orc-redcoats", "elf-voltigeurs"), set};
        const UnitId leader = position.battle.section(0).leader;
        const float before = position.battle.at(leader).y;
        orders_of_turn(position, 0);
        CHECK(position.battle.at(leader).y >= before);
    });
}

TEST_CASE("figures count on less time once the enemy holds their objective") {
    Skirmish position{on_bare_ground("encounter", "6 orc-line", "6 orc-line"), 0};
    Battle& battle = position.battle;
    const Matchup matchup = on_bare_ground("encounter", "6 orc-line", "6 orc-line").matchup(0, 1);
    const Weights& weights = dynamic_cast<const BasicCommander<Game>&>(*matchup.commanders[0])
                                 .config(*battle.setup, 0)
                                 .weights.values;
    const UnitId figure = battle.standing(0).first();
    const Destination goal = goal_of(battle, figure);
    const auto spare = [&] { return goal_worth_of(battle, weights, figure, goal, 10).spare_cm; };
    const float while_empty = spare();
    REQUIRE(while_empty > 0);
    place(battle, battle.standing(1).first(), goal.area.centre);
    CHECK(spare() == doctest::Approx(while_empty * (1 - weights["contest"])));
    CHECK(spare() < while_empty);
}

TEST_CASE("hussars in front of a loaded line do not halt there") {
    test::for_each_set([](int set) {
        Skirmish position{lists_in("open-field", "6 elf-hussars", "8 orc-line"), set};
        Battle& battle = position.battle;
        draw_up(battle, 0, 30);
        draw_up(battle, 1, 55);
        battle.turn = 2;
        orders_of_turn(position, 0);
        const UnitId leader = battle.section(0).leader;
        for (const UnitId hussar : battle.standing(0).without(leader))
            CHECK(battle.at(hussar).y != 30);
    });
}

TEST_CASE("defenders stay behind their wall while the enemy is within a march of good range") {
    test::for_each_set([](int set) {
        Skirmish position{lists_in("held-position", "8 orc-line", "6 orc-line"), set};
        Battle& battle = position.battle;
        draw_up(battle, 0, 28);
        draw_up(battle, 1, 60);
        battle.turn = 1;
        orders_of_turn(position, 1);
        for (const UnitId defender : battle.standing(1)) CHECK(battle.at(defender).y >= 58);
    });
}

TEST_CASE("hussars who need only hold a wall do not ride out to halt before loaded muskets") {
    test::for_each_set([](int set) {
        Skirmish position{lists_in("held-position", "dwarf-column", "elf-cavalry"), set};
        Battle& battle = position.battle;
        orders_of_turn(position, 1);
        for (const UnitId hussar : battle.standing(1) & battle.mounted)
            CHECK(battle.at(hussar).y >= 58);
    });
}

TEST_CASE("attackers who would lose on time march on the objective, and do not stand to reload") {
    test::for_each_set([](int set) {
        Skirmish position{lists_in("held-position", "7 dwarf-line", "5 elf-guard"), set};
        Battle& battle = position.battle;
        draw_up(battle, 0, 10);
        draw_up(battle, 1, 60);
        for (const UnitId dwarf : battle.standing(0))
            set_reload_tokens(battle, dwarf, 0, dwarf % 2);
        battle.turn = 6;
        orders_of_turn(position, 0);
        for (const UnitId dwarf : battle.standing(0)) CHECK(battle.at(dwarf).y > 15);
    });
}

TEST_CASE("runners who are enough, and near the exit, do not turn back into a melee") {
    test::for_each_set([](int set) {
        Skirmish position{on_bare_ground("break-out", "6 orc-forlorn-hope", "5 undead-shamblers"),
                          set};
        Battle& battle = position.battle;
        draw_up_in_file(battle, 0, 130);
        draw_up_in_file(battle, 1, 118);
        for (const UnitId pursuer : battle.standing(1)) change_hits(battle, pursuer, 1);
        battle.turn = 3;
        orders_of_turn(position, 0);
        for (const UnitId runner : battle.standing(0)) CHECK(battle.at(runner).x > 140);
    });
}

TEST_CASE("runners who are too few to win by the exit stay on the table") {
    test::for_each_set([](int set) {
        Skirmish position{lists_in("break-out", "5 orc-line", "5 undead-line"), set};
        Battle& battle = position.battle;
        remove(battle, first_unit(0) + 4, Cause::fire, {position.dice, position.stats});
        draw_up_in_file(battle, 0, 178);
        draw_up_in_file(battle, 1, 120);
        orders_of_turn(position, 0);
        CHECK(battle.exited.empty());
    });
}

TEST_CASE(
    "a general whose death ends the game deploys behind his men, and retires from the enemy") {
    test::for_each_set([](int set) {
        Skirmish position{on_bare_ground(kill_the_general(), "elf-voltigeurs", "orc-redcoats"),
                          set};
        Battle& battle = position.battle;
        const UnitId general = battle.section(0).leader;
        for (const UnitId guard : battle.friends_of(general))
            CHECK(battle.at(guard).y < battle.at(general).y);
        place(battle, general, {91.5F, 55});
        orders_of_turn(position, 0);
        CHECK(battle.at(general).y > 65);
    });
}

TEST_CASE("those who win by killing a general shoot at him before his nearer guards") {
    test::for_each_set([](int set) {
        Skirmish position{on_bare_ground(kill_the_general(), "5 orc-line", "5 orc-line"), set};
        Battle& battle = position.battle;
        const UnitId general = battle.section(0).leader;
        draw_up(battle, 0, 38);
        draw_up(battle, 1, 10);
        place(battle, general, {91.5F, 42});
        const std::vector<Choice> orders = orders_of_turn(position, 1);
        const auto shot = std::ranges::find(orders, Action::fire, &Choice::action);
        REQUIRE(shot != orders.end());
        CHECK(shot->target == general);
    });
}

TEST_CASE("like figures who stand together far from the enemy share their plans") {
    test::for_each_set([](int set) {
        const auto plans_scored_at = [&](float enemy_northing) {
            Skirmish position{lists_in("open-field", "12 orc-line", "12 orc-line"), set};
            draw_up(position.battle, 0, 10);
            draw_up(position.battle, 1, enemy_northing);
            orders_of_turn(position, 0);
            return position.players[0]->effort();
        };
        CHECK(plans_scored_at(55) <= 8);
        CHECK(plans_scored_at(25) >= 12);
    });
}

TEST_CASE("a Guerrilla interrupts a loaded enemy who walks up to him") {
    test::for_each_set([](int set) {
        Skirmish position{lists_in("open-field", "6 orc-line", "6 goblin-guerrillas"), set};
        Battle& battle = position.battle;
        draw_up(battle, 0, 30);
        draw_up(battle, 1, 50);
        position.begin();
        while (battle.decision != Decision::activate || battle.decider != 0) position.play({});
        const UnitId walker = first_unit(0) + 2;
        position.play(Choice::activate(walker));
        position.play(Choice::move(March::slow, battle.at(walker) + Point{0, 8}));
        REQUIRE(battle.decision == Decision::interrupt_fire);
        CHECK(position.order().action == Action::fire);
    });
}

TEST_CASE("riflemen shoot at Ogres in range, and do not walk into them") {
    test::for_each_set([](int set) {
        Skirmish position{lists_in("open-field", "orc-greenjackets", "ogre-storming-party"), set};
        Battle& battle = position.battle;
        draw_up(battle, 0, 25);
        draw_up(battle, 1, 60);
        battle.turn = 1;
        const std::vector<Choice> orders = orders_of_turn(position, 0);
        CHECK(2 * std::ranges::count(orders, Action::fire, &Choice::action) >
              battle.standing(0).size());
        CHECK(battle.engaged.empty());
    });
}

} // namespace
} // namespace muster::flintloque
