#include "core/baroque/firing.hpp"
#include "core/baroque/melee.hpp"
#include "tests/core/baroque/field.hpp"
#include "tests/core/granting.hpp"

// Every unit has VBU 4. One hit makes the critical number 3, so a test's 1 is passed, and its 5
// loses
// 2. Any test disorders.
namespace muster::baroque {
namespace {

/// `red` fires 4 + 2 dice at `blue`, or charges him with as many against 4.
struct Bewitched : Granting<Field> {
    Bewitched() { oppose(armed(Type::irregular_foot), troop(Type::irregular_foot), 4); }

    void volley(Faces faces) {
        script.load(faces);
        fire(battle, *line_up_shot(battle, red), referee);
        script.load({});
    }
    /// Ends Red's go and Blue's, without firing.
    void end_turn(Faces faces) {
        setup.profiles[red].weapon = {};
        finish();
        finish(faces);
    }
    void charge(Faces faces = {}) { play(Choice::charge(red, blue), faces); }
    void add_troop(UnitId unit, Point front) {
        enlist(unit, troop(Type::irregular_foot), front, side_of(unit) == 0 ? north : south);
    }
    void set_strength(UnitId unit, int left) { battle.units[unit].strength = left; }
};

#define BEWITCHED(name) TEST_CASE_FIXTURE(Bewitched, name)

BEWITCHED("a volley's hits set off `hit` and `was-hit`, and a strike is dice of fire") {
    grant(red, {.on = On::hit, .to = To::opponent, .strike = 1});
    grant(blue, {.on = On::was_hit, .to = To::opponent, .strike = 2}, {.uses = 1});
    volley({5, 1, 1, 1, 1, 1});
    CHECK(all<TriggerFired>().empty());
    volley({6, 1, 1, 1, 1, 1, /* test */ 1, /* strike */ 4, /* strike */ 5, 5, /* test */ 5});
    CHECK(std::array{strength(blue), strength(red)} == std::array{4, 2});
}

BEWITCHED("two sixes are the best roll") {
    const int lucky = grant(red, {.on = On::best_roll, .gives = set_of(state(0, {}))});
    volley({6, 5, 5, 1, 1, 1, 1});
    CHECK(uses(lucky) == 0);
    battle.disordered = {};
    volley({6, 6, 1, 1, 1, 1, 1});
    CHECK(uses(lucky) == 1);
    battle.disordered = {};
    charge_and_fight({6, 6, 1, 1, 1, 1, /* his */ 1, 1, 1, 1, /* test */ 1});
    CHECK(uses(lucky) == 2);
}

BEWITCHED("a rout sets off `kill`, and `removed` on the enemies in its aura") {
    add_troop(red2, {113, 49}); // just over 5 U from `blue`
    set_strength(red, 3);
    set_strength(blue, 1);
    grant(red, {.on = On::kill, .heal = 2});
    grant(blue, {.on = On::removed, .to = To::enemies, .shake = true}, {.aura = 5});
    volley({6, 1, 1, 1, 1, 2});
    CHECK(has_routed(blue, Cause::fire));
    CHECK(strength(red) == 4);
    CHECK(battle.disordered.has(red));
    CHECK_FALSE(is_disordered(red2));
}

BEWITCHED("a general's unit has its `removed` as the general's") {
    grant(blue_general, {.on = On::removed, .to = To::opponent, .shake = true},
          {.when = set_of(Condition{"general"})});
    rout(battle, blue_general, {red, Cause::fire}, referee);
    CHECK(is_disordered(red));
}

BEWITCHED("a revived unit has 1 VBU, on its roll and while it has uses") {
    set_strength(blue, 2);
    grant(blue, {.on = On::removed, .roll = 4, .revive = true}, {.uses = 1});
    SUBCASE("a 3") { volley({6, 1, 1, 1, 1, 1, 5, 3}); }
    SUBCASE("a 4") {
        volley({6, 1, 1, 1, 1, 1, 5, 4});
        CHECK(strength(blue) == 1);
        CHECK(battle.routed.empty());
        volley({6, 1, 1, 1, 1, 1, 5});
    }
    CHECK(has_routed(blue, Cause::fire));
}

BEWITCHED("a charge sets off the charger's `contact` and its target's `contacted`") {
    grant(red, {.on = On::contact, .to = To::opponent, .roll = 5, .shake = true});
    grant(blue, {.on = On::contacted, .to = To::opponent, .test = -2});
    grant(blue, {.on = On::contact, .to = To::opponent, .strike = 1});
    charge({5, 5}); // the critical number is 4 + 1 for advancing - 2, so a 5 loses 2
    CHECK(is_disordered(blue));
    CHECK(strength(red) == 2);
}

BEWITCHED("a charger that a trigger routs fights no melee") {
    grant(blue, {.on = On::contacted, .to = To::opponent, .test = -4});
    charge({5});
    CHECK(has_routed(red, Cause::special));
    finish();
    CHECK(all<MeleeFought>().empty());
}

BEWITCHED("guns that are overrun have their `contacted`") {
    oppose(troop(Type::irregular_foot), troop(Type::artillery), 4);
    grant(blue, {.on = On::contacted, .to = To::opponent, .strike = 1},
          {.when = set_of(Condition{"fresh"}, Condition{"charged"})});
    charge({6, 6}); // 4 + 1 for advancing - 1 hit, so a 6 loses 2
    CHECK(has_routed(blue, Cause::overrun));
    CHECK(strength(red) == 2);
}

BEWITCHED("the loser of a melee does not retreat from a winner whom a trigger has routed") {
    grant(blue, {.on = On::was_hit, .to = To::opponent, .test = -4});
    charge_and_fight({6, 1, 1, 1, 1, 1, /* his */ 1, 1, 1, 1, /* his test */ 4, /* red's */ 5});
    CHECK(has_routed(red, Cause::special));
    CHECK(front(blue).y == cm(54));
}

BEWITCHED("`turn-end` heals the worst hurt friend in reach, and `turn-start` rallies an aura") {
    add_troop(red2, {117, 50});
    add_troop(red3, {80, 50});
    set_strength(red, 3);
    set_strength(red2, 2);
    set_strength(red3, 1);
    battle.disordered = set_of(red, red2, red3);
    grant(red, {.on = On::turn_end, .to = To::one_friend, .heal = 1}, {.within = 5});
    grant(red, {.on = On::turn_start, .to = To::friends, .roll = 3, .rally = true}, {.aura = 5});
    end_turn({3, 6, 6, 1, 1});
    CHECK(std::array{strength(red), strength(red2), strength(red3)} == std::array{3, 3, 1});
    CHECK(battle.disordered == UnitSet::only(red3));
}

BEWITCHED("a state that an action gives a friend lasts for its turns, and costs the volley") {
    add_troop(red2, {117, 50});
    const int inspired = state(0, adding("move", 3));
    const int sermon =
        grant(red, {.on = On::action, .to = To::one_friend, .gives = set_of(inspired), .lasts = 2},
              {.within = 10, .uses = 1});
    finish();
    REQUIRE(battle.decision == Decision::fire);
    for (const UnitId target : {red_general, blue, nobody})
        CHECK_FALSE(allows(Choice::use(sermon, target)));
    play(Choice::use(sermon, red2));
    CHECK(all<VolleyFired>().empty());
    finish({6, 6, 1, 1});
    CHECK(std::array{battle.move_of(red2), battle.move_of(red)} == std::array{8.0F, 5.0F});
    end_turn({6, 6, 1, 1});
    CHECK(battle.move_of(red2) == 5);
}

BEWITCHED("a unit with an action strikes the enemy that is chosen, or fires as usual") {
    add_troop(blue2, {130, 54});
    const int bolt =
        grant(red, {.on = On::action, .to = To::one_enemy, .strike = 1}, {.within = 30});
    finish();
    SUBCASE("the action") {
        play(Choice::use(bolt, blue2), {6, 5});
        CHECK(strength(blue2) == 2);
    }
    SUBCASE("out of sight") {
        table.add({house, strip(110, 112)});
        CHECK_FALSE(allows(Choice::use(bolt, blue2)));
        finish({6, 1, 1, 1, 1, 1, 5});
        CHECK(strength(blue) == 2);
    }
}

BEWITCHED("a state for good goes on striking, and its losses are the giver's") {
    const int burning = state(1, {.trigger = Trigger{.on = On::turn_end, .strike = 1}});
    grant(red, {.on = On::hit, .to = To::opponent, .gives = set_of(burning)});
    volley({6, 1, 1, 1, 1, 1, 1});
    end_turn({1, 6, 6, 1, 1});
    end_turn({1, 6, 6, 1, 1});
    end_turn({6, 4, 6, 6, 1, 1}); // disordered, its critical number is 2
    CHECK(stats.dealt[red] == 2);
}

BEWITCHED("strikes that answer each other stop at the second") {
    const int first = grant(blue, {.on = On::was_hit, .to = To::opponent, .strike = 1});
    const int second = grant(red, {.on = On::was_hit, .to = To::opponent, .strike = 1});
    volley({6, 1, 1, 1, 1, 1, 1, /* at red */ 6, 1, /* at blue */ 6, 1});
    CHECK(std::array{uses(first), uses(second)} == std::array{1, 1});
}

BEWITCHED("a volley's trigger is limited by conditions, targets, range, turns and its weapon") {
    const Trigger trigger{.on = On::hit, .gives = set_of(state(0, {}))};
    const Conditions melee = set_of(Condition{"in-melee"});
    const Special of_weapon{.by_weapon = UnitSet::only(red), .wielders = wielding(red, fire_slot)};
    const std::array met{grant(red, trigger, {.unless = melee}), grant(red, trigger, of_weapon),
                         grant(red, trigger, {.against = UnitSet::only(blue)}),
                         grant(red, trigger, {.within = 4}), grant(red, trigger, {.last_turn = 1})};
    const std::array unmet{grant(red, trigger, {.when = melee}),
                           grant(red, trigger, {.against = UnitSet::only(blue_general)}),
                           grant(red, trigger, {.within = 3.9F}),
                           grant(red, trigger, {.first_turn = 2})};
    volley({6, 1, 1, 1, 1, 1, 1});
    for (const int place : met) CHECK(uses(place) == 1);
    for (const int place : unmet) CHECK(uses(place) == 0);
    charge_and_fight({6, 1, 1, 1, 1, 1, /* his */ 6, 1, 1, /* tests */ 1, 1});
    CHECK(std::array{uses(met[0]), uses(met[1]), uses(unmet[0])} == std::array{1, 1, 1});
}

BEWITCHED("one use pays for a special's dice and for its trigger, in one volley") {
    grant(red, {.on = On::hit, .shake = true}, adding("fire_dice", 1, {.uses = 1}));
    volley({6, 1, 1, 1, 1, 1, 1, 1});
    CHECK(is_disordered(red));
}

BEWITCHED("`with` and `against_weapon` hold for a volley, and not for a melee") {
    grant(red, adding("fire_dice", 1, {.with = wielding(red, fire_slot)}));
    grant(red, adding("fire_dice", 2, {.with = wielding(red2, fire_slot)}));
    grant(blue, adding("cohesion", 2, {.against_weapon = wielding(red, fire_slot)}));
    volley({6, 1, 1, 1, 1, 1, 1, 1});
    CHECK(last<CohesionTest>().critical == 4 - 1 + 2);
    battle.disordered = {};
    charge_and_fight({6, 1, 1, 1, 1, 1, /* his */ 1, 1, 1, 1, /* test */ 1});
    CHECK(last<CohesionTest>().critical == 4 - 1);
}

BEWITCHED("a unit that ignores cover fires its full dice") {
    lay({.cover = Cover::light}, 53, 60);
    CHECK(line_up_shot(battle, red)->dice.total() == 5);
    grant(red, {.effects = set_of(Effect{"ignores"}), .ignores = modifiers_named("cover")});
    CHECK(line_up_shot(battle, red)->dice.total() == 6);
}

BEWITCHED("stakes deny a charger its Impetus, with what specials add, unless they have moved") {
    grant(red, adding("impetus", 1));
    grant(blue, {.effects = set_of(Effect{"denies"}),
                 .denies = modifiers_named("impetus"),
                 .unless = set_of(Condition{"moved"})});
    const auto dice_of_charge = [&] {
        return melee_dice(battle, red, {.charging = true}, blue).total();
    };
    CHECK(dice_of_charge() == 4);
    battle.moved.add(blue);
    CHECK(dice_of_charge() == 4 + 2 + 1);
}

BEWITCHED("an immune unit is spared a trigger, and an attacker's advantage") {
    add_troop(blue2, {115, 54});
    const SpecialSet ward = set_of(grant_immunity(blue));
    grant(red, adding("fire_dice", 2, {.warded_by = ward}));
    grant(red, {.on = On::turn_end, .to = To::enemies, .shake = true},
          {.warded_by = ward, .aura = 10});
    CHECK(line_up_shot(battle, red)->dice.total() == 6);
    end_turn({6, 6, 1, 1});
    CHECK(battle.disordered == UnitSet::only(blue2));
}

BEWITCHED("of a group, only the dearest that reaches the unit applies") {
    const int great = grant(red2, adding("move", 2, {.aura = 5}));
    grant(red, adding("move", 1, {.outranked_by = set_of(great)}));
    CHECK(battle.move_of(red) == 6);
    add_troop(red2, {117, 50});
    CHECK(battle.move_of(red) == 7);
}

} // namespace
} // namespace muster::baroque
