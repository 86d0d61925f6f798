#include "core/baroque/turn.hpp"
#include "core/baroque/units.hpp"
#include "sim/systems/baroque/game.hpp"
#include "tests/support/position.hpp"

// The default commander plays triggers, fieldcraft and goals, under each of his sets of weights.
namespace muster::baroque {
namespace {

using Engagement = test::Position<Game>;

constexpr UnitId star = first_unit(0);

/// The first list is `troop` and some foot, on a bare table.
Inputs field_army(const std::string& troop, const Names& settings = {}) {
    return test::inputs_of({test::source_path("examples/baroque-rules.toml"),
                            {"1 " + troop + ", 1 foot+general, 3 foot", "5 foot"},
                            {"open-plain"}},
                           settings);
}

void put_front(Battle& battle, UnitId unit, Point front) {
    const Base base = battle.base(unit);
    place(battle, unit, base.moved(front - base.front()));
}

/// The star's front is at (90, 30), with an enemy so far before it and all others in the corners.
void face_foot(Battle& battle, float gap) {
    for (int rank = 1; rank < 5; ++rank) {
        const auto back = static_cast<float>(6 * rank);
        put_front(battle, star + rank, {7, back});
        put_front(battle, first_unit(1) + rank, {173, 90 - back});
    }
    put_front(battle, star, {90, 30});
    put_front(battle, first_unit(1), {90, 30 + gap});
}

/// Plays some turns, in which the other side gives no orders. Returns the side's own.
std::vector<Choice> orders_in(Engagement& position, Side side, int turns = 1) {
    const int last = position.battle.turn + turns;
    std::vector<Choice> orders;
    position.begin();
    while (position.battle.turn <= last && !position.battle.is_over()) {
        if (position.battle.decider == side) orders.push_back(position.order());
        position.play(position.battle.decider == side ? orders.back() : Choice{});
    }
    return orders;
}

TEST_CASE("a Baroque unit uses an action when that beats its volley, and not otherwise") {
    test::for_each_set([](int set) {
        for (const int dice : {12, 1}) {
            CAPTURE(dice);
            const std::string spell =
                R"(specials.spell={on="action",to="enemy",within=30,strike=)" +
                std::to_string(dice) + "}";
            Engagement position{field_army("musketeers+spell", {spell, "troops.musketeers.move=0"}),
                                set};
            face_foot(position.battle, 4);

            const std::vector<Choice> orders = orders_in(position, 0);
            CHECK((std::ranges::count(orders, Action::use, &Choice::action) == 1) == (dice == 12));
            CHECK((position.battle.units[star].volleys == 1) == (dice == 1));
        }
    });
}

TEST_CASE("a hidden Baroque unit holds a poor volley, and fires a good one") {
    test::for_each_set([](int set) {
        const auto fires_at = [&](float gap) {
            Engagement position{
                field_army("musketeers",
                           {"troops.musketeers.hidden=10", "troops.musketeers.move=0",
                            "troops.musketeers.vbu=3", "troops.foot.musket_modifier=1",
                            "troops.foot.muskets_per_pike=none", "scenario.first_turn=south"}),
                set};
            face_foot(position.battle, gap);
            orders_in(position, 0);
            return position.battle.units[star].volleys == 1;
        };
        CHECK_FALSE(fires_at(28));
        CHECK(fires_at(4));
    });
}

TEST_CASE("a Baroque flyer crosses a building") {
    test::for_each_set([](int set) {
        Engagement position{
            field_army(
                "gallopers",
                {"troops.gallopers.flies=true", "troops.gallopers.move=14",
                 R"(terrain.house={movement="blocking"})",
                 R"(scenario.terrain=[{kind="house",polygon=[[40,31],[140,31],[140,35],[40,35]]}])"}),
            set};
        face_foot(position.battle, 55);
        orders_in(position, 0, 2);
        CHECK(position.battle.at(star).y > 35);
    });
}

TEST_CASE("a Baroque infiltrator deploys before its zone") {
    test::for_each_set([](int set) {
        const Engagement position{field_army("dragoons", {"troops.dragoons.infiltrates=15"}), set};
        CHECK(position.battle.at(star).y > position.battle.zone(0).high.y);
    });
}

TEST_CASE("baggage that can neither move nor fire deploys behind the line") {
    test::for_each_set([](int set) {
        const Engagement position{
            test::inputs_of({"pike-and-shot", {"6 foot", "6 foot"}, {"baggage-train"}}), set};
        const Battle& battle = position.battle;
        UnitSet baggage;
        for (const UnitId unit : battle.standing(1))
            baggage.set(unit, battle.profile(unit).move == 0);
        REQUIRE(baggage.size() == 3);
        for (const UnitId cart : baggage) {
            for (const UnitId foot : battle.standing(1) - baggage)
                CHECK(battle.at(cart).y > battle.at(foot).y);
        }
    });
}

TEST_CASE("a Baroque unit fetches an objective, and carries it home") {
    test::for_each_set([](int set) {
        Engagement position{
            field_army("croats",
                       {R"(scenario.objectives=[{at=[90,38],radius=3,movable=true}])",
                        R"(scenario.seats=[{goals=[{do="carry",edge="south",wins=true}]},{}])"}),
            set};
        face_foot(position.battle, 55);
        orders_in(position, 0, 8);
        CHECK(position.battle.ending == Ending::carried_off);
        CHECK(position.battle.exited == UnitSet::only(star));
    });
}

TEST_CASE("a Baroque army that is behind on points attacks") {
    test::for_each_set([](int set) {
        const auto advance_when = [&](Side ahead) {
            const std::string goals = R"(goals=[{do="kill",count=2,points=5}])";
            Engagement position{
                test::inputs_of({"pike-and-shot", {"5 musketeers", "5 foot"}, {"open-plain"}},
                                {"scenario.seats=[{" + goals + "},{" + goals + "}]"}),
                set};
            Battle& battle = position.battle;
            battle.score[ahead] = 2;
            const Battle before = battle;
            orders_in(position, 0, 6);
            float gained = 0;
            for (const UnitId unit : before.standing(0))
                gained += (battle.at(unit).y - before.at(unit).y) / 5;
            return gained;
        };
        CHECK(advance_when(1) > advance_when(0) + 2);
    });
}

} // namespace
} // namespace muster::baroque
