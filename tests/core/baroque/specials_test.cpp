#include "core/baroque/cohesion.hpp"
#include "core/baroque/deployment.hpp"
#include "core/baroque/firing.hpp"
#include "core/baroque/melee.hpp"
#include "core/baroque/units.hpp"
#include "core/baroque/victory.hpp"
#include "tests/core/baroque/field.hpp"
#include "tests/support/specials.hpp"

namespace muster::baroque {
namespace {

/// Two units of VBU 4 and Impetus 2, 4 U apart. `red` fires 4 + 2 dice.
struct Gifted : Field {
    Gifted() { oppose(armed(Type::irregular_foot), troop(Type::irregular_foot), 4); }

    void give(UnitId unit, Effect effect, int amount, Conditions when = {}) {
        Special special = muster::test::special_of(unit, effect, amount);
        special.when = when;
        setup.specials.add(special);
    }
    int dice_of_shot() const { return line_up_shot(battle, red)->dice.total(); }
    /// Both sides roll nothing but ones.
    std::array<int, 2> dice_of_melee(int count) {
        play(Choice::charge(red, blue));
        Ones ones;
        Dice low{ones};
        apply(battle, {}, {low, stats, this});
        CHECK(ones.rolled == count);
        const auto rolls = last<MeleeFought>().rolls;
        return {rolls[0].dice.total(), rolls[1].dice.total()};
    }
    /// Ends Red's go and Blue's, with the dice of the next initiative.
    void end_turn() {
        setup.profiles[red].weapon = {};
        finish();
        finish({6, 6, 1, 1});
    }

    struct Ones : FaceSource {
        int face(int /*faces*/) override {
            ++rolled;
            return 1;
        }
        int rolled = 0;
    };
};

#define GIFTED(name) TEST_CASE_FIXTURE(Gifted, name)

GIFTED("specials add to the dice of fire, the firer's and the target's") {
    give(red, Effect{"fire_dice"}, 2);
    give(blue, Effect{"fire_dice_against"}, -5);
    finish({6, 1, 1, 1}); // 6 + 2 - 5 dice make one hit, and the test is passed
    CHECK(is_disordered(blue));
    CHECK(std::array{stats.special_uses[0], stats.special_uses[blue_general]} == std::array{1, 1});
}

GIFTED("specials add to melee dice and to Impetus") {
    give(red, Effect{"impetus"}, 1);
    give(blue, Effect{"melee_dice"}, 2);
    give(blue, Effect{"impetus"}, 5); // it does not charge
    CHECK(dice_of_melee(13) == std::array{4 + 2 + 1, 4 + 2});
}

GIFTED("a special's Impetus lets a unit charge that has none, or keeps one from charging") {
    SUBCASE("given") {
        setup.profiles[red].impetus = 0;
        CHECK_FALSE(allows(Choice::charge(red, blue)));
        give(red, Effect{"impetus"}, 1);
        CHECK(allows(Choice::charge(red, blue)));
    }
    SUBCASE("taken") {
        give(red, Effect{"impetus"}, -2);
        CHECK_FALSE(allows(Choice::charge(red, blue)));
    }
}

GIFTED("a special adds to the critical number") {
    give(blue, Effect{"cohesion"}, 1);
    finish({6, 6, 1, 1, 1, 1, 5}); // 4 - 2 + 1 = 3, so a 5 loses 2
    CHECK(strength(blue) == 2);
}

GIFTED("a failed cohesion test is rolled again, and the second roll stands") {
    give(blue, Effect{"reroll_cohesion"}, 1);
    SUBCASE("failed") {
        finish({6, 1, 1, 1, 1, 1, 4, 5});
        CHECK(strength(blue) == 2);
    }
    SUBCASE("passed") {
        finish({6, 1, 1, 1, 1, 1, 3});
        CHECK(stats.special_uses[blue_general] == 0);
    }
}

GIFTED("a special adds to a unit's Move, and one for charges to nothing else") {
    oppose(troop(Type::irregular_foot), troop(Type::irregular_foot), 11);
    give(red, Effect{"move"}, 2);
    give(red, Effect{"move"}, 4, set_of(Condition{"charging"}));
    SUBCASE("an advance") {
        play({Action::advance, red});
        CHECK(front(red).y == doctest::Approx(57));
    }
    SUBCASE("a charge, which needs no roll") {
        play(Choice::charge(red, blue));
        CHECK(battle.engaged.has(red));
    }
}

GIFTED("a special adds to the initiative once, however many have it") {
    Special special = muster::test::special_of(red, Effect{"initiative"}, 3);
    special.bearers.add(red_general);
    setup.specials.add(special);
    give(blue, Effect{"initiative"}, 5, set_of(Condition{"general"}));
    give(blue_general, Effect{"initiative"}, 1, set_of(Condition{"general"}));
    end_turn();
    const std::vector<InitiativeRolled> rolls = all<InitiativeRolled>();
    CHECK(std::array{rolls[2].total(), rolls[3].total()} == std::array{12 + 2 + 3, 2 + 2 + 1});
}

GIFTED("a special restores VBU at the end of a turn, to the worst hurt in reach") {
    Special special = muster::test::special_of(red, Effect{"heal"}, 2);
    special.aura = 5;
    setup.specials.add(special);
    enlist(red2, troop(Type::muskets), {117, 50}, north);
    enlist(red3, troop(Type::muskets), {82.9F, 50}, north);
    battle.units[red].strength = 3;
    battle.units[red2].strength = battle.units[red3].strength = 1;
    end_turn();
    CHECK(std::array{strength(red), strength(red2), strength(red3)} == std::array{3, 3, 1});
}

GIFTED("a unit whose losses are all restored is not Fresh again") {
    setup.specials.add(muster::test::special_of(red, Effect{"heal"}, 2));
    --battle.units[red].strength;
    end_turn();
    CHECK(battle.hurt(red) == 0);
    CHECK_FALSE(battle.is_fresh(red));
}

GIFTED("a special changes a Baroque rule for its bearer alone") {
    setup.specials.add(
        muster::test::rule_of(red, Effect{"fire_dice"}, Rules::Whole{"moved_fire_penalty"}, 0));
    play({Action::advance, red, 0, 1});
    finish({1, 1, 1, 1, 1, 1});
    CHECK(last<VolleyFired>().shot.dice.total() == 6);
    CHECK(rules_for(battle, blue)["moved_fire_penalty"] == 2);
}

GIFTED("'fresh', 'disordered', 'in-cover' and 'general' are read off the unit") {
    give(red, Effect{"fire_dice"}, 1, set_of(Condition{"fresh"}));
    give(red, Effect{"fire_dice"}, 2, set_of(Condition{"disordered"}));
    give(red, Effect{"fire_dice"}, 4, set_of(Condition{"in-cover"}));
    give(red, Effect{"fire_dice"}, 8, set_of(Condition{"general"}));
    CHECK(dice_of_shot() == 6 + 1);
    battle.units[red].strength = 3;
    CHECK(dice_of_shot() == 5);
    battle.disordered.add(red);
    CHECK(dice_of_shot() == 4 + 2);
    lay({.cover = Cover::light}, 40, 50);
    CHECK(dice_of_shot() == 4 + 6);
    battle.with_general.add(red);
    CHECK(dice_of_shot() == 4 + 14);
}

GIFTED("'moved' holds until the unit's next go") {
    oppose(troop(Type::irregular_foot), armed(Type::irregular_foot), 6);
    give(red, Effect{"fire_dice_against"}, -4, set_of(Condition{"moved"}));
    play({Action::advance, red, 0, 2});
    finish();
    finish({1, 1, 6, 6, 1, 1});
    CHECK(last<VolleyFired>().shot.dice.total() == 2);
    CHECK_FALSE(battle.moved.has(red));
}

GIFTED("'charging', 'charged', 'in-melee' and 'uphill' hold in a melee") {
    for (const UnitId unit : {red, blue}) {
        give(unit, Effect{"melee_dice"}, 1, set_of(Condition{"charging"}));
        give(unit, Effect{"melee_dice"}, 2, set_of(Condition{"charged"}));
        give(unit, Effect{"melee_dice"}, 4, set_of(Condition{"uphill"}, Condition{"in-melee"}));
    }
    give(red, Effect{"fire_dice"}, 1, set_of(Condition{"in-melee"}));
    CHECK(dice_of_shot() == 6);
    SUBCASE("on the level") { CHECK(dice_of_melee(13) == std::array{6 + 1, 4 + 2}); }
    SUBCASE("up a hill") {
        lay(hill, 54, 70);
        CHECK(dice_of_melee(17) == std::array{6 + 1, 4 + 2 + 4});
    }
    SUBCASE("both on it") {
        lay(hill, 30, 70);
        CHECK(dice_of_melee(13) == std::array{6 + 1, 4 + 2});
    }
}

GIFTED("'flanking' holds for a unit that struck a flank or the rear") {
    give(red, Effect{"melee_dice"}, 3, set_of(Condition{"flanking"}));
    SUBCASE("the front") { CHECK(dice_of_melee(10)[0] == 6); }
    SUBCASE("the rear") {
        enlist(blue, troop(Type::irregular_foot), {100, 58}, north);
        CHECK(dice_of_melee(11) == std::array{6 + 3, 4 - 1 - 1});
    }
}

GIFTED("'charged' still holds at the cohesion test") {
    give(blue, Effect{"cohesion"}, 2, set_of(Condition{"charged"}));
    charge_and_fight({6, 1, 1, 1, 1, 1, 1, 1, 1, 1, 5}); // 4 - 1 + 2 = 5 passes
    CHECK(strength(blue) == 4);
}

GIFTED("'within' and 'uses' limit a salvo") {
    Special salvo = muster::test::special_of(red, Effect{"fire_dice"}, 1);
    salvo.within = 4;
    salvo.uses = 1;
    setup.specials.add(salvo);
    CHECK(fire_dice(battle, red, {}, blue, 4.1F).total() == 6);
    finish({1, 1, 1, 1, 1, 1, 1});
    CHECK(dice_of_shot() == 6);
}

GIFTED("Baroque reserves count toward the break point, and arrive facing the field") {
    setup.layout.zones = {Box{{0, 0}, {200, 20}}, Box{{0, 80}, {200, 100}}};
    setup.layout.reserves[0] = {2, 25, Box{{0, 30}, {3, 70}}};
    setup.units.add(red2);
    setup.profiles[red2] = troop(Type::gallopers);
    battle.units[red2].strength = 4;
    battle.reserves.add(red2);
    deploy(battle, {{red2, {3, 50}}});
    CHECK(total_vd(battle, 0) == 24);
    CHECK_FALSE(battle.on_table.has(red2));
    end_turn();
    CHECK(battle.waiting.has(red2));
    CHECK(battle.base(red2).facing == east);
    CHECK(battle.base(red2).centre.x < 5);
}

GIFTED("an army concedes below the share of the ruling") {
    setup.rules["concede_below_percent"] = 51;
    rout(battle, blue, {red, Cause::fire}, referee);
    finish();
    finish();
    CHECK(battle.winner == 0);
    CHECK(battle.ending == Ending::conceded);
}

} // namespace
} // namespace muster::baroque
