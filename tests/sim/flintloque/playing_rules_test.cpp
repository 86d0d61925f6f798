#include "core/flintloque/victory.hpp"
#include "sim/systems/common/errands.hpp"
#include "tests/sim/flintloque/skirmish.hpp"

// The default commander plays triggers, fieldcraft and goals, under each of his sets of weights.
namespace muster::flintloque {
namespace {

constexpr UnitId star = first_unit(0);

/// The first list is `troop`, and then ghouls who stand far behind it. The enemy are five orcs.
Inputs graveyard(const std::string& troop, const Names& settings = {}) {
    return test::inputs_of({test::source_path("examples/graveyard.toml"),
                            {"1 " + troop + ", 1 ghoul-line+leader, 3 ghoul-line", "5 orc-line"},
                            {"open-field"}},
                           settings);
}

/// The star stands so far south of the enemy's rank, in turn 2.
void face_enemy(Battle& battle, float gap) {
    draw_up(battle, 0, 2);
    draw_up(battle, 1, 80);
    place(battle, star, {91.5F, 80 - gap - 2 * battle.radius(star)});
    battle.turn = 1;
}

bool has_order(const std::vector<Choice>& orders, Action action,
               std::optional<UnitId> figure = {}) {
    return std::ranges::any_of(orders, [&](const Choice& order) {
        return order.action == action && order.figure == figure.value_or(order.figure);
    });
}

TEST_CASE("a wizard casts when that beats his pistol, and fires when it does not") {
    test::for_each_set([](int set) {
        for (const bool strong : {true, false}) {
            CAPTURE(strong);
            const Names weak{"specials.witch-fire.roll=10", "specials.witch-fire.strike=1",
                             "specials.grave-mist.roll=10"};
            Skirmish position{graveyard("witch", strong ? Names{} : weak), set};
            face_enemy(position.battle, 9);
            const std::vector<Choice> orders = orders_of_turn(position, 0);
            CHECK(has_order(orders, Action::use) == strong);
            CHECK(has_order(orders, Action::fire, star) != strong);
        }
    });
}

TEST_CASE("a bomb runs at a crowd, past an enemy who is nearer") {
    test::for_each_set([](int set) {
        Skirmish position{graveyard("ghoul-sapper", {"troops.ghoul-sapper.type=light"}), set};
        Battle& battle = position.battle;
        face_enemy(battle, 30);
        const Point start = battle.at(star);
        const Point crowd = start + Point{26, 15};
        const UnitId alone = first_unit(1);
        place(battle, alone, start + Point{-20, 15});
        for (Point spoke{1.9F, 0}; const UnitId orc : battle.standing(1).without(alone)) {
            place(battle, orc, crowd + spoke);
            spoke = left_of(spoke);
        }
        orders_of_turn(position, 0);
        CHECK(distance(battle.at(star), crowd) < distance(start, crowd) - 15);
    });
}

TEST_CASE("a flyer crosses a building that a walker must go round") {
    test::for_each_set([](int set) {
        for (const bool flying : {true, false}) {
            CAPTURE(flying);
            Skirmish position{
                graveyard(
                    "bats",
                    {R"(scenario.terrain=[{kind="building",polygon=[[40,30],[143,30],[143,45],[40,45]]}])",
                     R"(scenario.seats=[{goals=[{do="exit",who="bats",edge="north",wins=true}]},{}])",
                     flying ? "races.bat.flies=true" : "races.bat.flies=false"}),
                set};
            face_enemy(position.battle, 51);
            orders_of_turn(position, 0);
            CHECK((position.battle.at(star).y > 45) == flying);
        }
    });
}

TEST_CASE("an infiltrator deploys as far forward as he may") {
    test::for_each_set([](int set) {
        const Skirmish position{graveyard("ghoul-lurkers"), set};
        CHECK(position.battle.at(star).y ==
              doctest::Approx(position.battle.zone(0).high.y + 25).epsilon(0.05));
        for (const UnitId ghoul : position.battle.friends_of(star))
            CHECK(position.battle.zone(0).contains(position.battle.at(ghoul)));
    });
}

TEST_CASE("a hidden figure holds a poor shot that he would otherwise take, and takes a good one") {
    test::for_each_set([](int set) {
        const auto fires_at = [&](float gap, bool hidden) {
            const Names rooted{
                "troops.ghoul-lurkers.weapons=rifle", "troops.ghoul-lurkers.march_percent=-100",
                hidden ? "troops.ghoul-lurkers.hidden=5" : "troops.ghoul-lurkers.hidden=none"};
            Skirmish position{graveyard("ghoul-lurkers", rooted), set};
            face_enemy(position.battle, gap);
            return has_order(orders_of_turn(position, 0), Action::fire, star);
        };
        CHECK(fires_at(68, false));
        CHECK_FALSE(fires_at(68, true));
        CHECK(fires_at(14, true));
    });
}

Inputs convoy() {
    return test::inputs_of({test::source_path("examples/catalogue.toml"),
                            {"8 orc-line", "8 elf-line"},
                            {test::source_path("examples/convoy.toml")}});
}

TEST_CASE("wagons head for the exit, with their escort between them and the enemy") {
    test::for_each_set([](int set) {
        Skirmish position{convoy(), set};
        Battle& battle = position.battle;
        const UnitSet wagons = *battle.goals(0)[0].who & units_of(0);
        battle.reserves = {};
        for (float x = 100; const UnitId elf : battle.standing(1)) place(battle, elf, {x += 4, 88});
        const Battle before = battle;
        orders_of_turn(position, 0);
        for (const UnitId wagon : wagons) {
            CHECK(battle.at(wagon).x > before.at(wagon).x + 10);
            const auto [enemy, gap] = battle.bases.nearest(battle.standing(1), battle.at(wagon));
            CHECK(battle.bases.within(battle.standing(0) - wagons, battle.at(enemy), gap).size() >=
                  3);
        }
    });
}

TEST_CASE("a figure takes an objective that his side is to carry off, and runs for home") {
    test::for_each_set([](int set) {
        Skirmish position{convoy(), set};
        Battle& battle = position.battle;
        for (float y = 2; const UnitId orc : battle.standing(0)) place(battle, orc, {5, y += 9});
        const UnitId carrier = battle.standing(1).without(battle.leader_of(1)).first();
        place(battle, carrier, {80, 57});
        position.begin();
        while (!battle.is_over() && battle.turn <= 4) {
            const Choice order = position.order();
            position.play(battle.decider == 1 || !is_legal(battle, {}) ? order : Choice{});
        }
        CHECK(battle.exited_by[static_cast<int>(Edge::north)] == UnitSet::only(carrier));
        CHECK(battle.goals_met[1].has(1));
    });
}

TEST_CASE("a side that is behind on points attacks, and one that is ahead does not") {
    test::for_each_set([](int set) {
        const auto advance_when = [&](Side ahead) {
            const std::string goals = R"(goals=[{do="kill",count=3,points=5}])";
            Skirmish position{
                test::inputs_of({"valon", {"6 orc-rifles", "6 orc-rifles"}, {"open-field"}},
                                {"scenario.seats=[{" + goals + "},{" + goals + "}]"}),
                set};
            Battle& battle = position.battle;
            draw_up(battle, 0, 8);
            draw_up(battle, 1, 68);
            battle.turn = battle.mission().turns - 3;
            battle.score[ahead] = 2;
            orders_of_turn(position, 0);
            float gained = 0;
            for (const UnitId figure : battle.standing(0)) gained += (battle.at(figure).y - 8) / 6;
            return gained;
        };
        CHECK(advance_when(1) > 8);
        CHECK(advance_when(0) < 2);
    });
}

} // namespace
} // namespace muster::flintloque
