#include "core/flintloque/initiative.hpp"
#include "core/flintloque/melee.hpp"
#include "tests/core/flintloque/fight.hpp"

namespace muster::flintloque {
namespace {

// A type's plain bonuses reach the rules as part of the profile's sums.

RULE("Militia take no Aimed Fire") {
    Profile militia = soldier();
    militia.aimed_fire = false;
    enlist(red, {50, 50}, militia);
    start(Phase::aimed_fire);
    CHECK(may_activate(battle, 0) == UnitSet::only(red_leader));
}

RULE("a Grenadier marches a fifth less") {
    profile(red).march_percent = -20;
    start();
    walk(red, Choice::move(March::quick, {5, 50}));
    CHECK(x(red) == cm(37.2));
}

RULE("Guerrillas and Elite count together for initiative, and Guerrillas fade after turn 5") {
    enlist(2, {20, 20});
    profile(red).melee = 3;
    profile(red).fading_melee = 1;
    profile(red).fades_after_turn = 5;
    add_built_in_specials(setup, 0);
    setup.sections[0].initiative_groups = {{1, UnitSet::only(2), UnitSet::only(red)}};
    battle.turn = 5;
    CHECK(initiative_modifiers(battle, 0)["troops"] == 1); // 2 of 3
    CHECK(melee_total(red, blue) == 3);
    battle.turn = 6;
    CHECK(initiative_modifiers(battle, 0)["troops"] == 0);
    CHECK(melee_total(red, blue) == 2);
}

RULE("Elite Light troops have both initiative modifiers") {
    const UnitSet all = battle.standing(0);
    setup.sections[0].initiative_groups = {{1, all, {}}, {1, all, {}}};
    script.load({4, 5}); // 4 + 2 against 5
    roll_initiative(battle, referee);
    CHECK(battle.sides[0].initiative_total == 6);
}

} // namespace
} // namespace muster::flintloque
