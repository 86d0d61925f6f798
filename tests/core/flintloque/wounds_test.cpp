#include "core/flintloque/wounds.hpp"
#include "tests/core/flintloque/fight.hpp"

namespace muster::flintloque {
namespace {

/// Red's section has six figures.
struct Aftermath : Fight {
    Aftermath() {
        for (const UnitId figure : {2, 3, 4, 5})
            enlist(figure, {10 * static_cast<float>(figure), 90});
    }
    void resolve() { resolve_wounds(battle, referee); }
};

Profile forlorn(Profile profile) {
    profile.shaken_by_losses_within = 15;
    return profile;
}

TEST_CASE_FIXTURE(Aftermath, "hits become wounds, with one Shaken token in that turn") {
    change_hits(battle, red, 3);
    resolve();
    resolve();
    CHECK(battle.figures[red].body.wounds == 3);
    CHECK(hits(red) == 0);
    CHECK(tokens(red) == 1);
    change_hits(battle, red, 1);
    resolve();
    CHECK(battle.lost(0) == UnitSet::only(red));
    CHECK(battle.shaken.empty());
}

RULE("a figure is heavily wounded once twice its wounds reach its Wounds") {
    profile(red).body.wounds = 5;
    battle.figures[red].body.wounds = 2;
    CHECK_FALSE(battle.is_heavily_wounded(red));
    battle.figures[red].body.wounds = 3;
    CHECK(battle.is_heavily_wounded(red));
}

TEST_CASE_FIXTURE(Aftermath, "the leader's loss and half strength each shake the section") {
    kill(red_leader);
    kill(2);
    CHECK(tokens(red) == 0);
    resolve();
    CHECK(tokens(red) == 1); // 4 of 6 are left
    remove(battle, 3, Cause::fled, referee);
    SUBCASE("once") {
        resolve();
        resolve();
        CHECK(tokens(red) == 2);
    }
    SUBCASE("or in every turn") {
        test::adopt(rules, {"break_shake", "every-turn"});
        resolve();
        resolve();
        CHECK(tokens(red) == 5);
    }
    CHECK(tokens(blue) == 0);
}

TEST_CASE_FIXTURE(Aftermath, "a Forlorn figure takes one token for any losses within 15 cm") {
    enlist(red, {50, 50}, forlorn(soldier()));
    SUBCASE("an enemy and a friend") {
        put(2, {45, 50});
        kill(blue);
        kill(2);
        resolve();
        resolve();
        CHECK(tokens(red) == 1);
    }
    SUBCASE("a loss further off") {
        put(blue, {67.6F, 50});
        kill(blue);
        resolve();
        CHECK(tokens(red) == 0);
    }
}

TEST_CASE("who sees a loss does not depend on the order of the lists") {
    for (const auto& [witness, victim] : {std::pair{red, blue}, std::pair{blue, red}}) {
        Fight fight;
        fight.enlist(witness, {100, 50}, forlorn(rider()));
        fight.put(victim, {118.5F, 50}); // 14.75 cm from the mount, and 16 from a base on foot
        fight.battle.figures[witness].mount.hits = 4;
        fight.battle.hit.add(witness);
        change_hits(fight.battle, victim, 4);
        resolve_wounds(fight.battle, fight.referee);
        CHECK(fight.tokens(witness) == 2); // unhorsed, and the loss
    }
}

} // namespace
} // namespace muster::flintloque
