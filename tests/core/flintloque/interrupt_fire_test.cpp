#include "tests/core/flintloque/fight.hpp"

namespace muster::flintloque {
namespace {

constexpr Choice step = Choice::move(March::slow, {52, 50});
constexpr Choice snipe = Choice::fire(blue, 0, red);

/// Blue is a Guerrilla.
struct Ambush : Fight {
    Ambush() {
        guerrilla.interrupt_fire = true;
        guerrilla.fades_after_turn = 5;
        enlist(blue, {67.5F, 50}, guerrilla);
    }

    bool is_sprung_by(const Choice& move) {
        walk(red, move);
        return asks(1, Decision::interrupt_fire);
    }

    Profile guerrilla = soldier();
};

TEST_CASE_FIXTURE(Ambush, "a Guerrilla fires unaimed after a move and before the attack") {
    start();
    REQUIRE(is_sprung_by(step));
    CHECK_FALSE(allows(Choice::fire(blue, 0, red_leader)));
    SUBCASE("which is his activation") {
        play(snipe, {50, 8}); // 8 + 4 - 5 = 7
        CHECK(last<ShotFired>().shot.accuracy() == 50);
        CHECK(hits(red) == 1);
        CHECK(battle.activated.has(blue));
        CHECK(allows(Choice::fire(red, 0, blue)));
    }
    SUBCASE("and may leave nobody to attack") {
        play(snipe, {11, 10, 1}); // 1 + 4 - 10 = -5
        CHECK(asks(0, Decision::activate));
    }
    SUBCASE("or he holds his fire") {
        play(no);
        CHECK_FALSE(battle.activated.has(blue));
        CHECK(asks(0, Decision::act));
    }
}

TEST_CASE_FIXTURE(Ambush, "Interrupt Fire reaches column 4, as if standing still") {
    start();
    SUBCASE("40 cm") {
        put(blue, {94.5F, 50});
        CHECK(is_sprung_by(step));
    }
    SUBCASE("41 cm") {
        put(blue, {95.5F, 50});
        CHECK_FALSE(is_sprung_by(step));
    }
}

TEST_CASE_FIXTURE(Ambush, "only a loaded and undisturbed Guerrilla interrupts") {
    start();
    SUBCASE("unloaded") { set_reload_tokens(battle, blue, 0, 1); }
    SUBCASE("activated") { battle.activated.add(blue); }
    SUBCASE("hit") { change_hits(battle, blue, 1); }
    SUBCASE("Shaken") { give_tokens(blue, 1); }
    SUBCASE("in contact") { enlist(2, {70, 50}); }
    SUBCASE("an Aggressive leader") {
        setup.sections[1].leader = blue;
        setup.sections[1].reputation = Reputation::aggressive;
    }
    SUBCASE("with the rule off") {
        rules["interrupt_fire"] = false;
        enlist(blue, {67.5F, 50}, guerrilla);
    }
    CHECK_FALSE(is_sprung_by(step));
}

TEST_CASE_FIXTURE(Ambush, "a move into contact, or one that goes nowhere, draws no fire") {
    start();
    SUBCASE("contact") { CHECK_FALSE(is_sprung_by(Choice::close(March::quick, blue))); }
    SUBCASE("nowhere") { CHECK_FALSE(is_sprung_by(Choice::move(March::slow, {50, 50}))); }
}

TEST_CASE_FIXTURE(Ambush, "Interrupt Fire ends after turn 5") {
    SUBCASE("turn 5") { battle.turn = 4; }
    SUBCASE("turn 6") { battle.turn = 5; }
    start();
    CHECK(is_sprung_by(step) == (battle.turn == 5));
}

TEST_CASE_FIXTURE(Ambush, "flight draws Interrupt Fire") {
    give_tokens(red, 1);
    start();
    activate(red, {4});
    CHECK(asks(1, Decision::interrupt_fire));
}

} // namespace
} // namespace muster::flintloque
