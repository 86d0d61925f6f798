#include "core/baroque/deployment.hpp"
#include "core/baroque/victory.hpp"
#include "tests/core/baroque/field.hpp"

namespace muster::baroque {
namespace {

TEST_CASE_FIXTURE(
    Field,
    "the winner of 2D6 acts with his whole army, then the loser, and ties are rolled again") {
    enlist(red, troop(Type::muskets), {100, 50}, north);
    play({Action::stand, red});
    CHECK(battle.decider == 0);
    play({Action::stand, red_general});
    CHECK(battle.decider == 1);
    finish({3, 4, 5, 2, /**/ 3, 4, 6, 2});
    CHECK(battle.turn == 2);
    CHECK(battle.decider == 1);
}

TEST_CASE_FIXTURE(Field, "a living general adds 2 to the initiative") {
    battle.with_general.remove(red_general);
    finish();
    finish({4, 4, 3, 4}); // 8 against 7 + 2
    CHECK(battle.initiative == 1);
}

TEST_CASE("published: armies of VD 13, 16, 17 and 21 break at 7, 8, 9 and 11") {
    for (const auto& [total, point] : {std::pair{13, 7}, {16, 8}, {17, 9}, {21, 11}})
        CHECK(break_point(total, Rules{}) == point);
}

struct Losing : Field {
    /// Each side has 20 VD besides the unit that it loses.
    void lose(UnitId unit, int vd) {
        Profile profile = troop(Type::muskets);
        profile.vd = vd;
        enlist(unit, profile, {100, 50}, north);
        rout(battle, unit, {nobody, Cause::fire}, referee);
    }
    void end_turn(Faces faces = {}) {
        finish();
        REQUIRE(!battle.is_over());
        finish(faces);
    }
};

TEST_CASE_FIXTURE(Losing, "an army breaks at the end of the turn, and if both do it is a draw") {
    SUBCASE("under half") {
        lose(red, 19);
        end_turn({6, 6, 1, 1});
        CHECK(!battle.is_over());
    }
    SUBCASE("half") {
        lose(red, 20);
        end_turn();
        CHECK(battle.winner == 1);
        CHECK(battle.ending == Ending::army_broke);
    }
    SUBCASE("both") {
        lose(red, 20);
        lose(blue, 30);
        end_turn();
        CHECK(battle.winner == neither_side);
        CHECK(battle.ending == Ending::both_broke);
    }
}

TEST_CASE_FIXTURE(Losing, "after 20 turns the smaller share of VD lost wins") {
    battle.turn = 20;
    lose(red, 5);
    lose(blue, 4);
    SUBCASE("5 of 25 against 4 of 24") {
        end_turn();
        CHECK(battle.winner == 1);
    }
    SUBCASE("5 of 45 against 4 of 24") {
        setup.profiles[red_general].vd = 40;
        end_turn();
        CHECK(battle.winner == 0);
    }
    SUBCASE("5 of 25 against 4 of 20") {
        setup.profiles[blue_general].vd = 16;
        end_turn();
        CHECK(battle.ending == Ending::level);
    }
    CHECK(battle.is_over());
}

TEST_CASE_FIXTURE(Field, "a unit deploys inside its zone, facing the enemy, and clear of others") {
    setup.layout.zones = {Box{{0, 0}, {200, 25}}, Box{{0, 75}, {200, 100}}};
    setup.profiles[red] = setup.profiles[red2] = troop(Type::muskets);
    battle.seats = {1, 0};
    deploy(battle, {{red, {100, 50}}, {red2, {100, 50}}});
    CHECK(front(red) == Point{100, 75});
    CHECK(battle.base(red).facing == south);
    CHECK(front(red2) == Point{100, 81});
}

TEST_CASE_FIXTURE(
    Field,
    "without room in its zone a unit stands in its own half, and without that it takes no part") {
    setup.layout.zones = {Box{{0, 0}, {200, 25}}, Box{{0, 75}, {200, 100}}};
    setup.profiles[red] = setup.profiles[red2] = troop(Type::muskets);
    lay(house, 0, 30);
    deploy(battle, {{red, {100, 25}}});
    CHECK(front(red) == Point{100, 34});
    lay(house, 30, 50);
    deploy(battle, {{red2, {100, 25}}});
    CHECK(!battle.on_table.has(red2));
}

} // namespace
} // namespace muster::baroque
