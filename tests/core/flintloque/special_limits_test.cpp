#include "core/flintloque/morale.hpp"
#include "tests/core/flintloque/fight.hpp"
#include "tests/core/granting.hpp"

// The keys by which a special depends on a weapon, or cancels a modifier or another special. `red`
// shoots `blue` at 50% and Impact 5, against Steady 4.
namespace muster::flintloque {
namespace {

struct Limited : Granting<Fight> {
    int accuracy() const { return line_up_shot(battle, shoot, {})->accuracy(); }
    int morale(UnitId figure) const { return morale_modifiers(battle, figure, false).total(); }
};

#define LIMITED(name) TEST_CASE_FIXTURE(Limited, name)

LIMITED("`with` and `against_weapon` ask which weapon the attack is made with") {
    grant(red, adding("impact", 1, {.with = wielding(red, 0)}));
    grant(red, adding("impact", 2, {.with = wielding(red, melee_slot)}));
    grant(blue, adding("steady", 4, {.against_weapon = wielding(red, 0)}));
    grant(blue, adding("steady", 8, {.against_weapon = wielding(red, melee_slot)}));
    volley({20, 10});
    CHECK(last<SteadyChecked>().total == 10 + 4 + 4 - (5 + 1));
    brawl({5, 4, 10});
    CHECK(last<SteadyChecked>().total == 10 + 4 + 8 - (2 + 2));
}

LIMITED("`ignores` takes a modifier out of his own rolls") {
    lay({wood, strip(66, 70)});
    const Special marksman{
        .effects = set_of(Effect{"ignores"}), .ignores = modifiers_named("light_cover"), .uses = 1};
    grant(blue, marksman);
    CHECK(accuracy() == 30);
    grant(red, marksman);
    volley({90});
    CHECK(last<ShotFired>().shot.accuracy() == 50);
    volley({90});
    CHECK(last<ShotFired>().shot.accuracy() == 30);
}

LIMITED("`denies` takes a modifier out of his opponent's rolls, and not his own") {
    profile(red).melee = profile(blue).melee = 2;
    const int parry =
        grant(blue, {.effects = set_of(Effect{"denies"}), .denies = modifiers_named("skill")});
    brawl({5, 4});
    CHECK(last<MeleeFought>().total(0) == 5 + 1);
    CHECK(last<MeleeFought>().total(1) == 4 + 2);
    CHECK(uses(parry) == 1);
}

LIMITED("`immune` stops a trigger, which is then not rolled for") {
    const int fearless = grant_immunity(blue);
    const int terror = grant(red, {.on = On::hit, .to = To::opponent, .roll = 2, .shake = true},
                             {.warded_by = set_of(fearless)});
    volley({20, 8});
    CHECK(std::array{tokens(blue), uses(terror), uses(fearless)} == std::array{0, 0, 1});
}

LIMITED("`immune` stops a state, an enemy's aura and an attacker's advantage") {
    const SpecialSet ward = set_of(grant_immunity(blue));
    const int weak = state(1, adding("morale", -1, {.warded_by = ward, .helps = false}));
    grant(red, {.on = On::hit, .to = To::opponent, .gives = set_of(weak)});
    grant(red, adding("morale", -2,
                      {.warded_by = ward, .helps = false, .aura = far_away, .on_enemies = true}));
    grant(red, adding("accuracy", 20, {.warded_by = ward}));
    grant(blue, adding("morale", 4, {.warded_by = ward})); // his own advantage stays
    CHECK(accuracy() == 50);
    volley({20, 8});
    CHECK(battle.given[weak].empty());
    CHECK(std::array{morale(blue), morale(blue_leader)} == std::array{4, -2});
}

LIMITED("of a `group`, only the dearest that reaches him applies") {
    const int great = grant(red_leader, adding("morale", 2, {.aura = 15}));
    grant(red, adding("morale", 1, {.outranked_by = set_of(great), .aura = 15}));
    CHECK(morale(red) == 1);
    put(red_leader, {40, 50});
    CHECK(morale(red) == 2);
}

LIMITED("a figure in the auras of two triggers of a `group` has only the dearer") {
    enlist(2, {40, 50});
    enlist(34, {40, 60});
    const Trigger wail{.on = On::turn_start, .to = To::enemies, .shake = true};
    const int great = grant(2, wail, {.aura = 10});
    grant(red, wail, {.outranked_by = set_of(great), .aura = 20});
    start();
    CHECK(std::array{tokens(34), tokens(blue)} == std::array{1, 1});
}

LIMITED("a `group` holds for triggers and for healing") {
    const int great = grant(red, {.on = On::hit, .to = To::opponent, .shake = true});
    grant(red, {.on = On::hit, .to = To::opponent, .strike = 4}, {.outranked_by = set_of(great)});
    volley({20, 8});
    CHECK(tokens(blue) == 1);
    const int surgeon = grant(red, adding("heal", 2));
    grant(red, adding("heal", 1, {.outranked_by = set_of(surgeon)}));
    battle.restore(red, -3);
    heal_units(battle, Effect{"heal"}, referee);
    CHECK(battle.hurt(red) == 1);
}

} // namespace
} // namespace muster::flintloque
