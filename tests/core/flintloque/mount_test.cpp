#include "core/flintloque/activation.hpp"
#include "core/flintloque/ground.hpp"
#include "core/flintloque/wounds.hpp"
#include "tests/core/flintloque/fight.hpp"

namespace muster::flintloque {
namespace {

constexpr Choice charge{.action = Action::activate, .charge = true, .figure = red};

/// Blue rides, 13.75 cm from Red.
struct Quarry : Fight {
    Quarry() { enlist(blue, {67.5F, 50}, rider()); }

    void shoot(Phase phase, bool at_rider, Faces faces) {
        start(phase);
        if (phase == Phase::manoeuvre) activate(red);
        Choice shot = Choice::fire(red, 0, blue);
        shot.at_rider = at_rider;
        play(shot, faces);
    }
    Injuries& mount() { return battle.figures[blue].mount; }
};

/// Red rides, and moved in the turn before.
struct Charger : Fight {
    Charger() {
        enlist(red, {49, 50}, rider());
        start();
        walk(red, Choice::move(March::slow, {50, 50}));
        end_turn({9, 1});
        play(yes);
    }
};

TEST_CASE_FIXTURE(Quarry, "an unaimed shot strikes the mount, and an aimed one chooses") {
    SUBCASE("unaimed") {
        shoot(Phase::manoeuvre, true, {10, 6}); // 6 + 6 - 5 = 7
        CHECK(mount().hits == 1);
    }
    SUBCASE("aimed at the mount") {
        shoot(Phase::aimed_fire, false, {10, 6});
        CHECK(mount().hits == 1);
    }
    SUBCASE("aimed at the rider") {
        shoot(Phase::aimed_fire, true, {10, 6}); // 6 + 4 - 5 = 5
        CHECK(hits(blue) == 2);
        CHECK(mount().hits == 0);
    }
}

TEST_CASE_FIXTURE(Quarry, "melee strikes the rider, who adds one for his mount") {
    start();
    walk(red, Choice::close(March::quick, blue));
    play(Choice::fight(blue), {8, 5, 5}); // 8 + 1 against 5 + 1; then 5 + 4 - 3 = 6
    CHECK(last<SteadyChecked>().total == 6);
    CHECK(hits(blue) == 2);
}

TEST_CASE_FIXTURE(Quarry, "a mount's hits call for the contest, and bar aiming and reloading") {
    shoot(Phase::manoeuvre, false, {10, 6});
    CHECK_FALSE(battle.undisturbed(1).has(blue));
    play(no);
    activate(blue, {2, 3});
    CHECK(battle.activation.contest == Contest::lost);
}

TEST_CASE_FIXTURE(Quarry, "a mount's heavy wounds shift the march, and shake nobody") {
    CHECK(march_allowances(battle, blue) == MarchRates{40, 30, 20, 10});
    shoot(Phase::manoeuvre, false, {10, 4}); // 5
    resolve_wounds(battle, referee);
    CHECK(march_allowances(battle, blue) == MarchRates{30, 20, 10, 10});
    CHECK(tokens(blue) == 0);
}

TEST_CASE_FIXTURE(Quarry, "a fallen mount leaves its rider on foot and Shaken, and is no loss") {
    SUBCASE("in Wound Resolution") {
        shoot(Phase::manoeuvre, false, {11, 6, 4}); // 4 + 6 - 10 = 0
        CHECK(battle.mounted.has(blue));
        resolve_wounds(battle, referee);
    }
    SUBCASE("at once on Out of Action") { shoot(Phase::manoeuvre, false, {11, 6, 3}); }
    CHECK(battle.radius(blue) == cm(1.25));
    CHECK(march_allowances(battle, blue) == MarchRates{24, 16, 10, 5});
    CHECK(tokens(blue) == 1);
    CHECK(battle.lost(1).empty());
}

TEST_CASE_FIXTURE(Charger, "a charge must end in melee, with +3 in place of +1") {
    play(charge);
    CHECK_FALSE(allows(Choice::fire(red, 0, blue)));
    play(Choice::close(March::double_march, blue));
    CHECK_FALSE(allows(no));
    play(Choice::fight(blue), {2, 6});
    CHECK(last<MeleeFought>().total(0) == 6); // 2 + 3 + 1 mounted
    CHECK(tokens(red) == 0);
}

TEST_CASE_FIXTURE(Charger, "a rider who closes without a charge has the plain +1") {
    walk(red, Choice::close(March::double_march, blue));
    play(Choice::fight(blue), {4, 6});
    CHECK(last<MeleeFought>().total(0) == 6);
}

TEST_CASE_FIXTURE(Charger, "the cavalry_bonus ruling says what moving and charging add") {
    put(blue, {80, 50});
    // The rider rolls 1 and has +1 for being mounted. His opponent's 10 wins, and his check passes.
    const auto total = [&](Rules::Ruling ruling, const Choice& order) {
        const Battle before = battle;
        test::adopt(setup.rules, ruling);
        play(order);
        if (!battle.engaged.has(red)) play(Choice::close(March::double_march, blue));
        play(Choice::fight(blue), {1, 10, 10});
        battle = before;
        return last<MeleeFought>().total(0);
    };
    const Choice ride = Choice::activate(red);
    CHECK(total({"cavalry_bonus", "charge"}, ride) == 2 + 1);
    CHECK(total({"cavalry_bonus", "charge"}, charge) == 2 + 3);
    CHECK(total({"cavalry_bonus", "move"}, ride) == 2 + 3);
    CHECK(total({"cavalry_bonus", "move"}, charge) == 2 + 3);
    CHECK(total({"cavalry_bonus", "both"}, ride) == 2 + 3);
    CHECK(total({"cavalry_bonus", "both"}, charge) == 2 + 3 + 2);

    SUBCASE("a rider who is not Cavalry") { profile(red).charges = false; }
    SUBCASE("a rider who is in contact already") { put(blue, {53.75F, 50}); }
    CHECK(total({"cavalry_bonus", "both"}, ride) == 2 + 1);
}

TEST_CASE_FIXTURE(Charger, "a charge that does not arrive gives a Shaken token") {
    SUBCASE("too far") {
        put(blue, {94, 50});
        play(charge);
        play(Choice::close(March::double_march, blue));
    }
    SUBCASE("held back by the checks, which come after it is declared") {
        change_hits(battle, red, 1);
        put(blue, {80, 50});
        play(charge, {1, 9});
        play(Choice::close(March::slow, blue));
    }
    CHECK(tokens(red) == 1);
}

TEST_CASE_FIXTURE(Charger, "only free, mounted Cavalry that moved in the turn before may charge") {
    REQUIRE(can_charge(battle, red));
    SUBCASE("it stood still") { end_turn({9, 1}); }
    SUBCASE("no Cavalry") { profile(red).charges = false; }
    SUBCASE("on foot") { unhorse(battle, red, referee); }
    SUBCASE("in contact") { put(blue, {53.75F, 50}); }
    CHECK_FALSE(can_charge(battle, red));
}

RULE("nobody charges in the first turn") {
    enlist(red, {50, 50}, rider());
    start();
    CHECK_FALSE(allows(charge));
}

TEST_CASE_FIXTURE(Quarry, "a mount checks at one less under a Shaken rider") {
    give_tokens(blue, 1);
    start();
    activate(red);
    play(Choice::fire(red, 0, blue), {10, 6}); // 6 + 6 - 5 - 1 = 6
    CHECK(mount().hits == 2);
}

RULE("a rider who loses his mount is out of contact") {
    enlist(blue, {53.75F, 50}, rider());
    REQUIRE(battle.engaged.has(blue));
    unhorse(battle, blue, referee);
    CHECK(battle.engaged.empty());
}

TEST_CASE_FIXTURE(Charger, "after a tied contest a charger arrives without a melee or a token") {
    change_hits(battle, red, 1);
    Choice order = Choice::activate(red);
    order.charge = true;
    play(order, {5, 5});
    play(Choice::close(March::double_march, blue));
    CHECK(battle.engaged.has(red));
    CHECK(tokens(red) == 0);
    CHECK(asks(0, Decision::activate));
}

} // namespace
} // namespace muster::flintloque
