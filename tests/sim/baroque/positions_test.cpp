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
    test::Position<Game> position{
        test::inputs_of(
            {"pike-and-shot", {"1 " + ours + rest, "1 " + theirs + rest}, {"open-plain"}}),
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

} // namespace
} // namespace muster::baroque
