#include "core/flintloque/firing.hpp"
#include "core/flintloque/melee.hpp"
#include "core/flintloque/morale.hpp"
#include "tests/core/flintloque/fight.hpp"

namespace muster::flintloque {
namespace {

/// Each roll is a miss or a tie, so that it can be made again.
struct Conditional : Fight {
    void give_when(UnitId bearer, Effect effect, int amount, Condition condition) {
        Special special = test::special_of(bearer, effect, amount);
        special.when = set_of(condition);
        setup.specials.add(special);
    }
    int accuracy(const Stance& stance = {}) {
        volley({100}, stance);
        return last<ShotFired>().shot.accuracy();
    }
    /// What specials add to `red`, who attacks, and to `blue`.
    std::array<int, 2> melee_specials(MeleeStart start = {}) {
        const auto plain = [&](UnitId figure, int at) {
            return (own_melee_modifiers(battle, figure, rules) +
                    contact_modifiers(battle, red, blue, start)[at])
                .total();
        };
        put(blue, battle.at(red) + Point{battle.radius(red) + battle.radius(blue), 0});
        const int lead = plain(red, 0) - plain(blue, 1);
        script.load({std::max(1 - lead, 1), std::max(1 + lead, 1)});
        fight(battle, red, blue, start, referee);
        const auto& [attack, defence] = last<MeleeFought>().modifiers;
        return {attack.from_specials, defence.from_specials};
    }
};

#define CONDITION(name) TEST_CASE_FIXTURE(Conditional, name)

CONDITION("'moved' holds after a move in this turn, or with one declared") {
    give_when(red, Effect{"accuracy"}, 5, Condition{"moved"});
    CHECK(accuracy() == 50);
    CHECK(accuracy({.march = March::slow}) == 55);
    battle.moved.add(red);
    CHECK(accuracy() == 55);
}

CONDITION("'aimed' holds in Aimed Fire, for the firer and for the target") {
    give_when(red, Effect{"accuracy"}, 5, Condition{"aimed"});
    give_when(blue, Effect{"accuracy_against"}, -1, Condition{"aimed"});
    CHECK(accuracy() == 50);
    CHECK(accuracy({.mode = FireMode::aimed}) == 50 + 20 + 5 - 1);
}

CONDITION("'in-cover' holds for a target whom cover shelters, and a firer who touches some") {
    give_when(blue, Effect{"accuracy_against"}, -5, Condition{"in-cover"});
    give_when(red, Effect{"accuracy"}, 1, Condition{"in-cover"});
    CHECK(accuracy() == 50);
    lay({{.going = Going::linear, .cover = Cover::light},
         Shape::line({{68.75F, 40}, {68.75F, 60}})});
    CHECK(accuracy() == 50); // the wall is behind him
    lay({{.cover = Cover::light}, Shape::circle({{67.5F, 50}, 2})});
    CHECK(accuracy() == 50 - 20 - 5);
    lay({{.going = Going::linear, .cover = Cover::light},
         Shape::line({{51.25F, 40}, {51.25F, 60}})});
    CHECK(accuracy() == 50 - 20 - 5 + 1);
}

CONDITION("'shot-at' and 'in-melee' tell a shot's Steady Check from a melee's") {
    give_when(blue, Effect{"steady"}, 1, Condition{"shot-at"});
    give_when(blue, Effect{"steady"}, 2, Condition{"in-melee"});
    volley({50, 10});
    CHECK(last<SteadyChecked>().total == 10 + 4 + 1 - 5);
    brawl({10, 1, 10});
    CHECK(last<SteadyChecked>().total == 10 + 4 + 2 - 10);
}

CONDITION("'shot-at' goes on holding for the rest of the turn") {
    give_when(blue, Effect{"discipline"}, 1, Condition{"shot-at"});
    CHECK(discipline_modifiers(battle, blue, false).total() == 0);
    accuracy();
    CHECK(discipline_modifiers(battle, blue, false).total() == 1);
    start();
    CHECK(discipline_modifiers(battle, blue, false).total() == 0);
}

CONDITION("'initiating' and 'charging' hold only for the attacker") {
    for (const UnitId figure : {red, blue}) {
        give_when(figure, Effect{"melee"}, 1, Condition{"initiating"});
        give_when(figure, Effect{"melee"}, 2, Condition{"charging"});
    }
    CHECK(melee_specials() == std::array{1, 0});
    CHECK(melee_specials({.charging = true}) == std::array{3, 0});
}

CONDITION("'outnumbering' and 'outnumbered' need a second figure in contact") {
    for (const UnitId figure : {red, blue}) {
        give_when(figure, Effect{"melee"}, 1, Condition{"outnumbering"});
        give_when(figure, Effect{"melee"}, 2, Condition{"outnumbered"});
    }
    CHECK(melee_specials() == std::array{0, 0});
    enlist(2, {55, 50});
    CHECK(melee_specials() == std::array{1, 2});
}

CONDITION("'mounted', 'wounded' and 'shaken' are read off the figure") {
    give_when(red, Effect{"melee"}, 1, Condition{"mounted"});
    give_when(red, Effect{"melee"}, 2, Condition{"wounded"});
    give_when(red, Effect{"melee"}, 4, Condition{"shaken"});
    change_hits(battle, red, 1); // no wound yet
    CHECK(melee_specials()[0] == 0);
    enlist(red, {40, 50}, rider());
    CHECK(melee_specials()[0] == 1);
    battle.figures[red].body.wounds = 1;
    CHECK(melee_specials()[0] == 3);
    give_tokens(red, 1);
    CHECK(melee_specials()[0] == 7);
}

CONDITION("'near-leader' holds within 15 cm of him, and 'leader' for him alone") {
    give_when(red, Effect{"accuracy"}, 1, Condition{"near-leader"});
    give_when(red, Effect{"accuracy"}, 2, Condition{"leader"});
    put(red_leader, {32.4F, 50});
    CHECK(accuracy() == 50);
    put(red_leader, {32.5F, 50});
    CHECK(accuracy() == 51);
    setup.sections[0].leader = red;
    CHECK(accuracy() == 53);
}

CONDITION("a special needs all of 'when' and none of 'unless'") {
    Special special = test::special_of(red, Effect{"accuracy"}, 5);
    special.when = set_of(Condition{"wounded"}, Condition{"shaken"});
    special.unless = set_of(Condition{"moved"}, Condition{"mounted"});
    setup.specials.add(special);
    give_tokens(red, 1);
    CHECK(accuracy() == 50);
    battle.figures[red].body.wounds = 1;
    CHECK(accuracy() == 55);
    CHECK(accuracy({.march = March::slow}) == 50);
}

CONDITION("'against', 'within' and 'turns' include their ends") {
    Special special = test::special_of(red, Effect{"accuracy"}, 5);
    special.against = UnitSet::only(blue);
    special.within = 15;
    special.first_turn = 2;
    special.last_turn = 3;
    SUBCASE("another target") {
        special.against = UnitSet::only(blue_leader);
        setup.specials.add(special);
        battle.turn = 2;
        CHECK(accuracy() == 50);
    }
    SUBCASE("the target") {
        setup.specials.add(special);
        for (battle.turn = 1; battle.turn <= 4; ++battle.turn)
            CHECK(accuracy() == (battle.turn == 2 || battle.turn == 3 ? 55 : 50));
        battle.turn = 2;
        put(blue, {67.6F, 50});
        CHECK(accuracy() == 50);
    }
}

CONDITION("'uses' are spent one to an attack, whatever effects the special has") {
    Special special = test::special_of(red, Effect{"accuracy"}, 5);
    special.set(Effect{"impact"}, 1);
    special.uses = 2;
    setup.specials.add(special);
    CHECK(accuracy() == 55);
    volley({54, 10});
    CHECK(last<SteadyChecked>().impact == 6);
    CHECK(accuracy() == 50);
    CHECK(stats.special_uses[0] == 2);
}

CONDITION("an aura reaches friends and its bearer, does not stack, and ends with him") {
    Special standard = test::special_of(2, Effect{"accuracy"}, 5);
    standard.aura = 10;
    standard.bearers.add(3);
    setup.specials.add(standard);
    enlist(2, {37.4F, 50});
    enlist(3, {50, 37.4F});
    CHECK(accuracy() == 50);
    CHECK(special_bonus(battle, 2, Effect{"accuracy"}) == 5);
    put(2, {37.5F, 50});
    put(3, {50, 37.5F});
    CHECK(accuracy() == 55);
    kill(2);
    kill(3);
    CHECK(accuracy() == 50);
}

CONDITION("an aura on enemies spares friends, and its uses are its bearer's") {
    Special dread = test::special_of(blue, Effect{"accuracy"}, -5);
    dread.aura = 15;
    dread.on_enemies = true;
    dread.uses = 1;
    setup.specials.add(dread);
    CHECK(special_bonus(battle, blue, Effect{"accuracy"}) == 0);
    CHECK(accuracy() == 45);
    CHECK(accuracy() == 50);
    CHECK(stats.special_uses[blue_leader] == 1);
}

CONDITION(
    "in an aura 'leader' is asked of the bearer, and the rest of the figure that it reaches") {
    Special special = test::special_of(2, Effect{"accuracy"}, 5);
    special.aura = 10;
    special.when = set_of(Condition{"leader"}, Condition{"shaken"});
    setup.specials.add(special);
    enlist(2, {45, 50});
    give_tokens(red, 1);
    CHECK(accuracy() == 50);
    setup.sections[0].leader = 2;
    CHECK(accuracy() == 55);
}

} // namespace
} // namespace muster::flintloque
