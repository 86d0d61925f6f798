#include "core/flintloque/initiative.hpp"
#include "tests/core/flintloque/fight.hpp"

namespace muster::flintloque {
namespace {

RULE("initiative is a D10 plus the leader's Discipline") {
    profile(blue_leader).discipline = 3;
    script.load({7, 5}); // 7 against 5 + 3
    begin_turn(battle, referee);
    CHECK(battle.sides[1].initiative_total == 8);
    CHECK(asks(1, Decision::go_first));
}

RULE("a tie for initiative is rolled again") {
    script.load({4, 4, 6, 2});
    begin_turn(battle, referee);
    CHECK(battle.initiative == 0);
}

RULE("the side that lost the initiative adds one in the next turn") {
    start();
    end_turn({5, 5});
    CHECK(battle.sides[0].initiative_total == 5);
    CHECK(battle.sides[1].initiative_total == 6);
}

RULE("a troop modifier needs more than half of the surviving figures") {
    setup.sections[0].initiative_groups = {{-1, UnitSet::only(red), {}}};
    CHECK(initiative_modifiers(battle, 0)["troops"] == 0); // 1 of 2
    kill(red_leader);
    CHECK(initiative_modifiers(battle, 0)["troops"] == -1); // 1 of 1
}

RULE("a lost leader gives no Discipline to the initiative") {
    profile(red_leader).discipline = 3;
    kill(red_leader);
    CHECK(initiative_modifiers(battle, 0)["discipline"] == 0);
}

RULE("the loser may pay to roll his own die again, once") {
    give_command_points();
    script.load({6, 2});
    begin_turn(battle, referee);
    REQUIRE(asks(1, Decision::reroll_initiative));
    SUBCASE("and the final result says who lost") {
        play(yes, {7});
        CHECK(asks(1, Decision::go_first));
        play(yes);
        CHECK(battle.lost_last_initiative == 0);
    }
    SUBCASE("and may lose again") {
        play(yes, {5});
        CHECK(asks(0, Decision::go_first));
    }
    SUBCASE("and after a tie both roll") {
        play(yes, {6, 1, 2});
        CHECK(asks(1, Decision::go_first));
    }
    CHECK(battle.sides[1].command_points == 2);
}

} // namespace
} // namespace muster::flintloque
