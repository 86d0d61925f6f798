#include "core/baroque/firing.hpp"
#include "core/baroque/turn.hpp"
#include "core/baroque/units.hpp"
#include "sim/systems/baroque/game.hpp"
#include "tests/support/position.hpp"

// This position, this order: under each of balanced's sets of weights.
namespace muster::baroque {
namespace {

constexpr UnitId own_unit = first_unit(0);
constexpr UnitId enemy_unit = first_unit(1);

/// Where the enemy's front is, from ours at (90, 40), which faces north.
struct Placing {
    Point offset;
    Point facing{0, -1};
};

/// The order for our troop, in the sixth turn. The other units of both armies are far to the rear.
Choice order_for(
    const std::string& ours, const std::string& theirs, Placing enemy, int set,
    const std::function<void(Battle&)>& arrange = [](Battle& /*battle*/) {}) {
    const std::string rest = ", 1 trotters+general, 3 musketeers, 2 trotters";
    test::Position<Game> position{test::inputs_of({"pike-and-shot",
                                                   {"1 " + ours + rest, "1 " + theirs + rest},
                                                   {"open-plain"},
                                                   {"balanced"}}),
                                  set};
    Battle& battle = position.battle;
    const auto put = [&](UnitId unit, Point front, Point facing) {
        const Base base = battle.base(unit);
        place(battle, unit,
              {front - facing * base.half_depth, facing, base.half_width, base.half_depth});
    };
    for (int rank = 1; rank <= 6; ++rank) {
        const float across = 13.0F * static_cast<float>(rank % 3);
        const float back = rank > 3 ? 7 : 0;
        put(own_unit + rank, {7 + across, 14 - back}, {0, 1});
        put(enemy_unit + rank, {173 - across, 76 + back}, {0, -1});
    }
    const Point front{90, 40};
    put(own_unit, front, {0, 1});
    put(enemy_unit, front + enemy.offset, enemy.facing);
    battle.turn = 5;
    position.begin();
    if (battle.decider == 1) {
        battle.active = battle.decider = battle.initiative = 0;
    }
    battle.waiting = UnitSet::only(own_unit);
    arrange(battle);
    return position.order();
}

bool goes_straight_ahead(const Choice& order) {
    return order.action == Action::advance && order.wheel == 0 && order.length > 0;
}

TEST_CASE("foot march straight at an enemy who is a little to one side") {
    test::for_each_set([](int set) {
        for (const float aside : {-4.0F, 4.0F})
            CHECK(goes_straight_ahead(order_for("foot", "foot", {{aside, 30}}, set)));
    });
}

TEST_CASE("a Tercio that a gun has disordered marches on") {
    test::for_each_set([](int set) {
        CHECK(goes_straight_ahead(order_for("tercio", "guns", {{0, 28}}, set, [](Battle& battle) {
            battle.disordered.add(own_unit);
        })));
    });
}

TEST_CASE("Highlanders under fire close, and then charge") {
    test::for_each_set([](int set) {
        CHECK(goes_straight_ahead(order_for("highlanders", "musketeers", {{0, 12}}, set)));
        CHECK(order_for("highlanders", "musketeers", {{0, 7}}, set).action == Action::charge);
    });
}

TEST_CASE("pikes charge pikes that have stood to fire") {
    test::for_each_set([](int set) {
        CHECK(order_for("pike-heavy-foot", "foot", {{0, 4}}, set).action == Action::charge);
    });
}

TEST_CASE("horse charge the flank of pikes, and not their front") {
    test::for_each_set([](int set) {
        CHECK(order_for("gallopers", "veteran-foot", {{0, 8}}, set).action != Action::charge);
        CHECK(order_for("gallopers", "veteran-foot", {{9, 13}, {1, 0}}, set).action ==
              Action::charge);
    });
}

TEST_CASE("horse ride down guns") {
    test::for_each_set([](int set) {
        CHECK(order_for("trotters", "guns", {{0, 7}}, set).action == Action::charge);
    });
}

TEST_CASE("guns with a target stand and fire") {
    test::for_each_set([](int set) {
        CHECK(order_for("guns", "foot", {{0, 25}}, set).action == Action::stand);
    });
}

bool goes_back(const Choice& order) {
    return order.action == Action::rear || order.action == Action::retreat;
}

TEST_CASE("horse that have given a Move of ground to muskets give no more") {
    test::for_each_set([](int set) {
        for (const char* horse : {"trotters", "gallopers", "reiters", "croats"}) {
            for (const int strength : {1, 3}) {
                CAPTURE(std::string{horse});
                CHECK(!goes_back(order_for(horse, "foot", {{0, 11}}, set, [&](Battle& battle) {
                    battle.units[own_unit].strength = strength;
                    battle.units[own_unit].ground_given = battle.move_of(own_unit);
                })));
            }
        }
    });
}

TEST_CASE("no horse back away for turn after turn on the ridge") {
    const Inputs inputs =
        test::inputs_of({"", {"swedish", "imperial"}, {"the-ridge"}, {"balanced"}});
    test::for_each_set([&](int set) {
        test::Position<Game> position{inputs, set};
        const Battle& battle = position.battle;
        PerUnit<float> backed{}; // since it last did anything else
        for (position.begin(); !battle.is_over();) {
            const Choice order = position.order();
            const UnitId unit = order.unit;
            if (goes_back(order)) {
                CHECK(backed[unit] < battle.move_of(unit));
                backed[unit] += order.checked.move().length;
            } else if (unit != nobody) {
                backed[unit] = 0;
            }
            position.play(order);
        }
    });
}

TEST_CASE("spent horse that nothing can reach do not back away") {
    test::for_each_set([](int set) {
        CHECK(!goes_back(order_for("trotters", "highlanders", {{0, 22}}, set,
                                   [](Battle& battle) { battle.units[own_unit].strength = 1; })));
    });
}

/// How far the unit's front is behind that of its zone.
float hanging_back(const Battle& battle, UnitId unit) {
    const Box& zone = battle.zone(side_of(unit));
    return zone.size().y / 2 -
           dot(battle.base(unit).front() - zone.centre(), battle.forward(side_of(unit)));
}

TEST_CASE("armies deploy well forward, and their guns open fire at once") {
    for (const Names& settings : {Names{}, Names{"commander.weights.hang_back=100"}}) {
        const Inputs inputs =
            test::inputs_of({"", {"swedish", "swedish"}, {"open-plain"}, {"balanced"}}, settings);
        test::for_each_set([&](int set) {
            test::Position<Game> position{inputs, set};
            Battle& battle = position.battle;
            position.begin();
            for (const UnitId unit : battle.standing(battle.decider)) {
                CHECK(hanging_back(battle, unit) < 8.4F); // a third of 25 U
                if (!battle.profile(unit).is(Type::artillery)) continue;
                battle.waiting = UnitSet::only(unit);
                CHECK(position.order().action == Action::stand);
                CHECK(line_up_shot(battle, unit));
            }
        });
    }
}

TEST_CASE("in an army of two lines, every gun stands at the front") {
    const std::string list = "1 trotters+general, 13 militia, 6 guns";
    const Inputs inputs =
        test::inputs_of({"pike-and-shot", {list, list}, {"open-plain"}, {"balanced"}},
                        {"commander.weights.spacing=0"});
    test::for_each_set([&](int set) {
        const test::Position<Game> position{inputs, set};
        for (const UnitId unit : position.battle.on_table) {
            if (position.battle.profile(unit).is(Type::artillery))
                CHECK(hanging_back(position.battle, unit) < 0.1F);
        }
    });
}

TEST_CASE("horse deploy on the wing that has no wood before it") {
    const std::string list = "1 trotters+general, 2 trotters, 3 foot";
    const Inputs inputs = test::inputs_of(
        {"pike-and-shot", {list, list}, {"open-plain"}, {"balanced"}},
        {"commander.weights.one_wing=1", "commander.adapts=false",
         "scenario.terrain=[{kind = 'wood', circle = {at = [20, 45], radius = 19}}]"});
    test::for_each_set([&](int set) {
        const test::Position<Game> position{inputs, set};
        for (const UnitId unit : position.battle.on_table) {
            if (position.battle.profile(unit).is_mounted())
                CHECK(position.battle.base(unit).centre.x > 90);
        }
    });
}

} // namespace
} // namespace muster::baroque
