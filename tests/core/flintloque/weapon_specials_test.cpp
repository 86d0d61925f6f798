#include "tests/core/flintloque/fight.hpp"

// `red` shoots `blue` at 15 cm with the musket in slot 0: 50% at Impact 5, against Steady 4.
namespace muster::flintloque {
namespace {

constexpr int musket_slot = 0;
constexpr int pistol_slot = 1;

/// The special, as one that its bearer has only from the weapon in that slot.
Special on_weapon(int slot, Special special) {
    special.of_attack = special.effects & (shot_effects | melee_effects);
    special.by_weapon = special.wielders[slot] = special.bearers;
    return special;
}

RULE("a sword's Impact counts in melee, and not in a shot") {
    setup.specials.add(on_weapon(melee_slot, test::special_of(red, Effect{"impact"}, 3)));
    SUBCASE("a shot") {
        volley({50, 6}); // 6 + 4 - 5 = 5
        CHECK(last<SteadyChecked>().total == 5);
        CHECK(stats.special_uses[0] == 0);
    }
    SUBCASE("a melee") {
        brawl({5, 4, 6}); // 5 + 1 against 4; 6 + 4 - (2 + 3) = 5
        CHECK(last<SteadyChecked>().impact == 5);
    }
}

RULE("a musket's Impact counts in its shot, and not in melee") {
    setup.specials.add(on_weapon(musket_slot, test::special_of(red, Effect{"impact"}, 3)));
    SUBCASE("a shot") {
        volley({50, 6});
        CHECK(last<SteadyChecked>().impact == 8);
    }
    SUBCASE("a melee") {
        brawl({5, 4, 4}); // 5 + 1 against 4; 4 + 4 - 2 = 6
        CHECK(last<SteadyChecked>().impact == 2);
    }
}

RULE("a defender has the special of the weapon that he fights with") {
    setup.specials.add(on_weapon(melee_slot, test::special_of(blue, Effect{"melee"}, 2)));
    brawl({5, 4}); // 5 + 1 against 4 + 2
    CHECK(last<MeleeFought>().total(1) == 6);
}

RULE("a shot with one weapon spends no use of another's special") {
    Special first_shot = on_weapon(pistol_slot, test::special_of(red, Effect{"accuracy"}, 20));
    first_shot.uses = 1;
    setup.specials.add(first_shot);
    profile(red).weapons.push_back(profile(red).weapons[musket_slot]);
    volley({51}); // 50 misses
    const auto pistol_shot = line_up_shot(battle, Choice::fire(red, pistol_slot, blue), {});
    CHECK(pistol_shot.value().accuracy() == 70);
}

RULE("only the weapon with a re-roll is rolled again") {
    SUBCASE("another weapon") {
        setup.specials.add(on_weapon(pistol_slot, test::special_of(red, Effect{"reroll_shot"}, 1)));
        volley({51});
        CHECK(last<ShotFired>().roll == 51);
    }
    SUBCASE("that weapon") {
        setup.specials.add(on_weapon(musket_slot, test::special_of(red, Effect{"reroll_shot"}, 1)));
        volley({51, 52});
        CHECK(last<ShotFired>().roll == 52);
    }
}

RULE("a weapon's changed rule of an attack is its own, and any other is the bearer's") {
    Special sights = test::rule_of(red, Effect{"accuracy"}, Rules::Whole{"aimed_fire_bonus"}, 35);
    sights.rule_changes[0].of_attack = true;
    sights.rule_changes.push_back(test::rule_of(red, Effect{"march_percent"},
                                                Rules::Real{"difficult_ground_cost"},
                                                std::bit_cast<RuleValue>(1.0F))
                                      .rule_changes[0]);
    setup.specials.add(on_weapon(pistol_slot, sights));
    profile(red).weapons.push_back(profile(red).weapons[musket_slot]);
    rules["aimed_fire_bonus"] = 10;
    const auto aimed = [&](int slot) {
        return line_up_shot(battle, Choice::fire(red, slot, blue), {FireMode::aimed})
            .value()
            .accuracy();
    };
    CHECK(aimed(musket_slot) == 60);
    CHECK(aimed(pistol_slot) == 85);
    CHECK(rules_for(battle, red)->real("difficult_ground_cost") == 1);
}

RULE("a weapon's Steady is its bearer's, whatever strikes him") {
    Special shield = test::special_of(blue, Effect{"steady"}, 2);
    shield.set(Effect{"melee"}, 1);
    setup.specials.add(on_weapon(melee_slot, shield));
    volley({50, 5}); // 5 + 4 + 2 - 5 = 6
    CHECK(last<SteadyChecked>().total == 6);
}

RULE("on either side, a figure's own rule prevails over an enemy's aura") {
    for (const UnitId figure : {red, blue}) {
        Special curse =
            test::rule_of(figure, Effect{"accuracy"}, Rules::Whole{"aimed_fire_bonus"}, 1);
        curse.aura = 20;
        curse.on_enemies = true;
        setup.specials.add(curse);
    }
    CHECK(rules_for(battle, red)["aimed_fire_bonus"] == 1);
    for (const UnitId figure : {red, blue})
        setup.specials.add(
            test::rule_of(figure, Effect{"accuracy"}, Rules::Whole{"aimed_fire_bonus"}, 35));
    CHECK(rules_for(battle, red)["aimed_fire_bonus"] == 35);
    CHECK(rules_for(battle, blue)["aimed_fire_bonus"] == 35);
}

} // namespace
} // namespace muster::flintloque
