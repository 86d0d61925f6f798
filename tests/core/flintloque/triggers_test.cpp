#include "core/flintloque/triggers.hpp"
#include "core/flintloque/wounds.hpp"
#include "tests/core/flintloque/fight.hpp"
#include "tests/core/granting.hpp"

// In `volley`, a 20 hits, and the Steady total is then the die less 1: a 10 does nothing, an 8
// gives one hit and a 1 gives four. Against a strike of 4 the total is the die: 7 gives one hit,
// and 5 two.
namespace muster::flintloque {
namespace {

struct Haunted : Granting<Fight> {
    int wounds(UnitId figure) const { return battle.hurt(figure); }
    bool stands(UnitId figure) const { return battle.on_table.has(figure); }
    void wound(UnitId figure, int count) { battle.restore(figure, -count); }
    /// Gives him four hits from a shot, which Wound Resolution makes fatal.
    void doom(UnitId figure, UnitId by) {
        credit(battle, figure, 4, source_of_hit(battle, by, Cause::fire, 0), stats);
        change_hits(battle, figure, 4);
    }
    void settle(Faces faces = {}) {
        script.load(faces);
        resolve_wounds(battle, referee);
        script.load({});
    }
    void close_in(Faces faces = {}) {
        start();
        activate(red);
        play(Choice::close(March::quick, blue), faces);
    }
    void cast(int action, UnitId target, Faces faces = {}) {
        start();
        activate(red);
        play(Choice::use(action, target), faces);
    }
};

#define HAUNTED(name) TEST_CASE_FIXTURE(Haunted, name)

HAUNTED("`hit` and `was-hit` need an attack that gives hits") {
    grant(red, {.on = On::hit, .to = To::opponent, .shake = true});
    grant(blue, {.on = On::was_hit, .to = To::opponent, .strike = 4});
    volley({90});
    volley({20, 10});
    CHECK(tokens(blue) + hits(red) == 0);
    volley({20, 8, 5});
    CHECK(std::array{hits(blue), tokens(blue), hits(red)} == std::array{1, 1, 2});
}

HAUNTED("the winner of a melee has `hit`, though he is the defender") {
    grant(blue, {.on = On::hit, .to = To::opponent, .strike = 4});
    brawl({1, 6, 7, 5}); // 1 + 1 against 6; 7 + 4 - 4 gives one hit, and the strike two
    CHECK(hits(red) == 3);
}

HAUNTED("`best-roll` is 01-10 in a shot, and a 10 in melee") {
    const int lucky = grant(red, {.on = On::best_roll, .to = To::opponent, .shake = true});
    volley({12, 10});
    CHECK(tokens(blue) == 0);
    volley({10, 10});
    CHECK(tokens(blue) == 1);
    rules["shaken_melee_penalty"] = rules["initiating_bonus"] = 0;
    brawl({9, 9});
    CHECK(uses(lucky) == 1);
    brawl({10, 10});
    CHECK(tokens(blue) == 2);
}

HAUNTED("`kill` and `removed` fire when the wounds are taken") {
    enlist(34, {70, 60});
    wound(red, 3);
    grant(red, {.on = On::kill, .heal = 2});
    grant(blue, {.on = On::removed, .to = To::opponent, .shake = true});
    volley({20, 1});
    CHECK(wounds(red) == 3);
    settle();
    CHECK(std::array{wounds(red), tokens(red)} == std::array{1, 1});
}

HAUNTED("a killer who has gone has no `kill`, but one who falls with his victim has") {
    const int howl =
        grant(red, {.on = On::kill, .to = To::enemies, .shake = true}, {.aura = far_away});
    doom(blue, red);
    bool together = false;
    SUBCASE("gone") { kill(red); }
    SUBCASE("together") {
        doom(red, blue);
        together = true;
    }
    settle();
    CHECK(uses(howl) == int{together});
}

HAUNTED("a figure that explodes strikes the enemies in its aura, who are wounded at once") {
    enlist(2, {60, 50});    // 5 cm off
    enlist(3, {75.1F, 50}); // 5.1 cm
    enlist(34, {67.5F, 53});
    grant(blue, {.on = On::removed, .to = To::enemies, .strike = 4}, {.aura = 5});
    doom(blue, red);
    settle({5});
    CHECK(std::array{wounds(2), wounds(3), wounds(34), tokens(2)} == std::array{2, 0, 0, 1});
    CHECK(battle.hit.empty());
}

HAUNTED("`revive` leaves him one wound from death, on its roll and while it has uses") {
    grant(blue, {.on = On::removed, .roll = 7, .revive = true}, {.uses = 1});
    const int feast = grant(red, {.on = On::kill, .shake = true});
    doom(blue, red);
    SUBCASE("a 6") { settle({6}); }
    SUBCASE("a 7") {
        settle({7});
        CHECK(wounds(blue) == 3);
        CHECK(uses(feast) == 0);
        volley({20, 1}); // he is Shaken, so this is Out of Action
    }
    CHECK_FALSE(stands(blue));
    CHECK(uses(feast) == 1);
}

HAUNTED("`revive` undoes Out of Action, and the hits that were waiting, but not a rout") {
    grant(blue, {.on = On::removed, .revive = true});
    volley({20, 8});
    volley({22, 6, 1}); // a critical hit: 1 + 4 - 10
    CHECK(std::array{wounds(blue), hits(blue)} == std::array{3, 0});
    CHECK(battle.hit.empty());
    remove(battle, blue, Cause::routed, referee);
    CHECK_FALSE(stands(blue));
}

HAUNTED("the fallen have the aura of one who falls with them, wherever he is in the list") {
    enlist(34, {70, 60});
    enlist(35, {75, 60});
    grant(34, {.on = On::removed, .roll = 7, .revive = true}, {.aura = 20});
    for (const UnitId figure : {blue, 34, 35}) doom(figure, red);
    settle({7, 1, 7});
    CHECK(std::array{stands(blue), stands(34), stands(35)} == std::array{true, false, true});
}

HAUNTED("`contact` is the mover's and `contacted` his enemy's") {
    grant(red, {.on = On::contact, .to = To::opponent, .shake = true});
    grant(red, {.on = On::contacted, .shake = true});
    grant(blue, {.on = On::contacted, .to = To::opponent, .strike = 4});
    grant(blue, {.on = On::contact, .to = To::opponent, .shake = true});
    close_in({7});
    CHECK(std::array{tokens(blue), tokens(red), hits(red)} == std::array{1, 0, 1});
}

HAUNTED("a move into two enemies fires a trigger on the opponent twice, and any other once") {
    enlist(34, {65, 52.51F});
    const int each = grant(red, {.on = On::contact, .to = To::opponent, .shake = true});
    const int once = grant(red, {.on = On::contact, .shake = true});
    put(blue, {65, 47.49F});
    put(red, {65, 50});
    trigger_contacts(battle, red, battle.enemies_touching(red), referee);
    CHECK(std::array{uses(each), uses(once)} == std::array{2, 1});
}

HAUNTED("a mover whom a trigger removes does no more") {
    grant(blue, {.on = On::contacted, .to = To::opponent, .strike = 6});
    close_in({1});
    CHECK_FALSE(stands(red));
    CHECK(battle.engaged.empty());
    CHECK(battle.decision == Decision::activate);
}

HAUNTED("`test` is a Morale Check with its modifier, which is obeyed at once") {
    grant(red, {.on = On::contact, .to = To::opponent, .test = -2});
    SUBCASE("2 - 2 routs him") {
        close_in({2});
        CHECK(stats.removed_by[blue] == Cause::routed);
        CHECK_FALSE(allows(Choice::fight(blue)));
    }
    SUBCASE("6 - 2 puts him to flight") {
        close_in({6});
        CHECK(x(blue) == cm(67.5 + 24));
        CHECK(battle.activated.has(blue));
        CHECK_FALSE(allows(Choice::fight(blue)));
    }
    SUBCASE("7 - 2 costs him his activation") {
        close_in({7});
        CHECK(battle.activated.has(blue));
        CHECK(allows(Choice::fight(blue)));
    }
    SUBCASE("8 - 2 forbids him to advance") {
        close_in({8});
        play(no);
        play(no);
        activate(blue);
        CHECK(battle.activation.morale == Morale::no_advance);
    }
}

HAUNTED("only a test that his own side causes takes away Shaken tokens") {
    give_tokens(red, 1);
    give_tokens(blue, 1);
    grant(red, {.on = On::hit, .test = 0});
    grant(red, {.on = On::hit, .to = To::opponent, .test = 0});
    volley({20, 8, 10, 10});
    CHECK(std::array{tokens(red), tokens(blue)} == std::array{0, 1});
}

HAUNTED("a volley stops when a trigger removes its firer, or puts its target to flight") {
    profile(red).weapons[0].shots = 3;
    SUBCASE("the firer") {
        grant(blue, {.on = On::was_hit, .to = To::opponent, .strike = 6});
        volley({20, 8, 1});
    }
    SUBCASE("the target") {
        grant(red, {.on = On::hit, .to = To::opponent, .test = 0});
        volley({20, 8, 3});
    }
    CHECK(hits(blue) == 1);
}

HAUNTED("`turn-start` rallies the friends in its aura, on its roll") {
    enlist(2, {62.5F, 50});
    enlist(3, {37.4F, 50});
    for (const UnitId figure : {red, 2, 3}) give_tokens(figure, 2);
    grant(red, {.on = On::turn_start, .to = To::friends, .roll = 6, .rally = true}, {.aura = 10});
    const auto begin = [&](Faces faces) {
        script.load(faces);
        begin_turn(battle, referee);
    };
    begin({5, 10, 1});
    CHECK(tokens(2) == 2);
    begin({6, 10, 1});
    CHECK(std::array{tokens(red), tokens(2), tokens(3)} == std::array{0, 0, 2});
    begin({10, 1}); // with nobody to rally it is not rolled for
}

HAUNTED("triggers that fire together give help before harm, whichever side has which") {
    for (const UnitId figure : {red, blue}) {
        give_tokens(figure, 3);
        grant(figure, {.on = On::turn_start, .to = To::one_enemy, .shake = true}, {.within = 20});
        grant(figure, {.on = On::turn_start, .rally = true});
    }
    script.load({2, 10, 1}); // nobody has had the initiative, so a coin says that Blue is first
    begin_turn(battle, referee);
    CHECK(std::array{tokens(red), tokens(blue)} == std::array{1, 1});
    CHECK(last<TriggerFired>().unit == red);
}

HAUNTED("`turn-end` heals the worst hurt friend within its reach") {
    enlist(2, {55, 50});
    enlist(3, {50, 58});
    wound(2, 1);
    wound(3, 2);
    wound(red_leader, 3);
    grant(red, {.on = On::turn_end, .to = To::one_friend, .heal = 3}, {.within = 10});
    start();
    end_turn({10, 1});
    CHECK(std::array{wounds(2), wounds(3), wounds(red_leader)} == std::array{1, 0, 3});
}

HAUNTED("a state lasts for its turns, or for good") {
    const int poisoned = state(1, {.trigger = Trigger{.on = On::turn_end, .strike = 1}});
    const int marked = state(1, adding("accuracy_against", 15));
    grant(red, {.on = On::hit, .to = To::opponent, .gives = set_of(poisoned), .lasts = 2});
    grant(red, {.on = On::hit, .to = To::opponent, .gives = set_of(marked)});
    start();
    volley({20, 8});
    change_hits(battle, blue, -1);
    end_turn({10, 10, 1});
    end_turn({10, 10, 1});
    end_turn({10, 1});
    CHECK(uses(poisoned) == 2);
    volley({90});
    CHECK(last<ShotFired>().shot.accuracy() == 65);
}

HAUNTED("a death by poison is the poisoner's kill") {
    const int poisoned = state(1, {.trigger = Trigger{.on = On::turn_end, .strike = 4}});
    grant(red, {.on = On::hit, .to = To::opponent, .gives = set_of(poisoned), .lasts = 1});
    const int feast = grant(red, {.on = On::kill, .shake = true});
    start();
    volley({20, 8});
    end_turn({4, 10, 1}); // 4 + 4 - 4, less 1 as he is Shaken, gives three more
    CHECK(stats.removed_by[blue] == Cause::special);
    CHECK(stats.wound_sources[blue][3].by == red);
    CHECK(uses(feast) == 1);
}

HAUNTED("a Dastardly leader cannot pass on hits that have become wounds") {
    setup.sections[0].reputation = Reputation::dastardly;
    put(red, {13, 10});
    grant(red_leader, {.on = On::turn_end, .strike = 4});
    start();
    end_turn({7, 10, 1});
    play(yes);
    activate(red);
    CHECK(asks(0, Decision::act));
}

HAUNTED("an action takes the place of the attack, on the enemy that is chosen") {
    enlist(34, {82.5F, 50});
    const int bolt =
        grant(red, {.on = On::action, .to = To::one_enemy, .roll = 5, .strike = 4}, {.within = 30});
    SUBCASE("a 4") { cast(bolt, 34, {4}); }
    SUBCASE("a 5") {
        cast(bolt, 34, {5, 5});
        CHECK(hits(34) == 2);
    }
    CHECK(hits(blue) == 0);
    CHECK_FALSE(allows(shoot));
    CHECK_FALSE(allows(Choice::use(bolt, blue)));
    CHECK(allows(Choice::move(March::quick, {40, 50})));
}

HAUNTED("an action needs its target within reach and in sight, and an attack to give up") {
    enlist(34, {82.6F, 50});
    const int bolt =
        grant(red, {.on = On::action, .to = To::one_enemy, .strike = 4}, {.within = 30});
    start();
    activate(red);
    CHECK(allows(Choice::use(bolt, blue)));
    for (const UnitId target : {34, red, nobody}) CHECK_FALSE(allows(Choice::use(bolt, target)));
    SUBCASE("a house") { lay({house, strip(55, 60)}); }
    SUBCASE("hiding") { grant_fieldcraft(blue, {.hidden = 14}); }
    SUBCASE("a shot") { play(shoot, {90}); }
    CHECK_FALSE(allows(Choice::use(bolt, blue)));
}

HAUNTED("an action that is not for a figure who has moved keeps him where he is") {
    const int chant =
        grant(red, {.on = On::action, .shake = true}, {.unless = set_of(Condition{"moved"})});
    cast(chant, nobody);
    CHECK(tokens(red) == 1);
    CHECK_FALSE(allows(Choice::move(March::quick, {40, 50})));
}

HAUNTED("what a trigger causes sets off triggers one level deep") {
    const int first = grant(blue, {.on = On::was_hit, .to = To::opponent, .strike = 4});
    const int second = grant(red, {.on = On::was_hit, .to = To::opponent, .strike = 4});
    const int blow = grant(blue, {.on = On::hit, .shake = true});
    volley({20, 8, 7, 7});
    CHECK(std::array{uses(first), uses(second), uses(blow)} == std::array{1, 1, 0});
    CHECK(std::array{hits(blue), hits(red)} == std::array{2, 1});
}

HAUNTED("a chain of explosions ends at the second, though the wounds come later") {
    enlist(2, {62, 50});
    enlist(34, {56, 50});
    const Trigger blast{.on = On::removed, .to = To::enemies, .strike = 4};
    for (const UnitId figure : {blue, 2, 34}) grant(figure, blast, {.aura = 4});
    doom(blue, red);
    settle({1, 1});
    CHECK(std::array{stands(2), stands(34), stands(red)} == std::array{false, false, true});
}

HAUNTED("conditions, targets, range, turns and uses each limit a trigger") {
    const Trigger trigger{.on = On::hit, .shake = true};
    const Conditions aimed = set_of(Condition{"aimed"});
    battle.turn = 2;
    const std::array met{grant(red, trigger, {.unless = aimed}),
                         grant(red, trigger, {.against = UnitSet::only(blue)}),
                         grant(red, trigger, {.within = 15}),
                         grant(red, trigger, {.first_turn = 2, .last_turn = 2})};
    const std::array unmet{grant(red, trigger, {.when = aimed}),
                           grant(red, trigger, {.against = UnitSet::only(blue_leader)}),
                           grant(red, trigger, {.within = 14}),
                           grant(red, trigger, {.first_turn = 3}),
                           grant(red, trigger, {.last_turn = 1})};
    const int once = grant(red, trigger, {.uses = 1});
    volley({20, 8});
    volley({20, 8});
    for (const int place : met) CHECK(uses(place) == 2);
    for (const int place : unmet) CHECK(uses(place) == 0);
    CHECK(uses(once) == 1);
}

HAUNTED("`against` picks among the enemies in an aura, and a failed roll spends no use") {
    enlist(34, {60, 60});
    const int curse = grant(red, {.on = On::hit, .to = To::enemies, .roll = 6, .shake = true},
                            {.against = UnitSet::only(34), .uses = 1, .aura = 20});
    volley({20, 8, 5});
    volley({20, 8, 6});
    CHECK(std::array{tokens(34), tokens(blue), uses(curse)} == std::array{1, 0, 1});
}

HAUNTED("one use pays for a special's bonus and for its trigger, in one attack") {
    grant(red, {.on = On::hit, .to = To::opponent, .shake = true},
          adding("impact", 2, {.uses = 1}));
    volley({20, 10}); // 10 + 4 - 7 gives one hit
    volley({20, 9});  // 9 + 4 - 5 - 1 gives another
    CHECK(std::array{hits(blue), tokens(blue)} == std::array{2, 1});
}

HAUNTED("a weapon's trigger fires only in attacks with that weapon") {
    const auto on_weapon = [&](On event, int slot) {
        return grant(red, {.on = event, .to = To::friends, .shake = true},
                     {.aura = 1, .by_weapon = UnitSet::only(red), .wielders = wielding(red, slot)});
    };
    const std::array places{on_weapon(On::hit, 0), on_weapon(On::hit, melee_slot),
                            on_weapon(On::kill, 0), on_weapon(On::kill, melee_slot)};
    rules["shaken_melee_penalty"] = 0;
    const auto counts = [&] {
        return std::array{uses(places[0]), uses(places[1]), uses(places[2]), uses(places[3])};
    };
    volley({20, 8});
    CHECK(counts() == std::array{1, 0, 0, 0});
    brawl({9, 1, 1}); // 9 + 1 against 1 - 1; 1 + 4 - 10 is Out of Action
    CHECK(counts() == std::array{1, 1, 0, 1});
}

} // namespace
} // namespace muster::flintloque
