#include "tests/core/flintloque/fight.hpp"

namespace muster::flintloque {
namespace {

constexpr Choice back_off(March march) { return Choice::move(march, {5, 50}); }

RULE("a figure may move and then fire, once each") {
    start();
    walk(red, Choice::move(March::quick, {52, 50}));
    CHECK_FALSE(allows(back_off(March::slow)));
    play(shoot, {90});
    CHECK(asks(0, Decision::activate));
}

RULE("a figure that fires first moves no faster than it declared") {
    start();
    activate(red);
    Choice shot = shoot;
    SUBCASE("a Slow March") {
        shot.march = March::slow;
        play(shot, {90});
        CHECK_FALSE(allows(back_off(March::quick)));
        play(back_off(March::slow));
        CHECK(x(red) == cm(40));
    }
    SUBCASE("standing still") { play(shot, {90}); }
    CHECK(asks(0, Decision::activate));
}

RULE("a figure with hits that wins its contest acts freely") {
    profile(red).discipline = 2;
    change_hits(battle, red, 1);
    start();
    activate(red, {4, 5}); // 4 + 2 against 5
    CHECK(battle.activation.contest == Contest::won);
    CHECK(battle.activation.actions_left == 2);
    CHECK(allows(back_off(March::double_march)));
}

RULE("a plain hits contest leaves Discipline out") {
    test::adopt(rules, {"hits_contest", "plain"});
    profile(red).discipline = 2;
    change_hits(battle, red, 1);
    start();
    activate(red, {4, 5});
    CHECK(battle.activation.contest == Contest::lost);
}

RULE("a tied contest allows a move or a shot at -10%, not both") {
    change_hits(battle, red, 1);
    start();
    activate(red, {5, 5});
    SUBCASE("the shot") {
        Choice shot = shoot;
        shot.march = March::slow;
        play(shot, {41});
        CHECK(last<ShotFired>().shot.accuracy() == 40);
    }
    SUBCASE("the move, with no melee after it") {
        play(Choice::close(March::double_march, blue));
        CHECK(battle.engaged.has(red));
    }
    CHECK(asks(0, Decision::activate));
}

RULE("a lost contest allows a Slow March and no attack") {
    change_hits(battle, red, 1);
    start();
    activate(red, {4, 5});
    CHECK_FALSE(allows(shoot));
    CHECK_FALSE(allows(back_off(March::quick)));
    CHECK(allows(back_off(March::slow)));
}

RULE("in contact, a tied contest allows a fight and a lost one does not") {
    put(blue, {52.5F, 50});
    change_hits(battle, red, 1);
    start();
    SUBCASE("tied") {
        activate(red, {5, 5});
        CHECK(allows(Choice::fight(blue)));
    }
    SUBCASE("lost") {
        activate(red, {4, 5});
        CHECK(asks(0, Decision::activate));
    }
}

RULE("morale comes before the hits contest, and the limits of both apply") {
    give_tokens(red, 1);
    change_hits(battle, red, 1);
    start();
    activate(red, {7, 1, 9});
    CHECK_FALSE(allows(shoot));
    play(Choice::move(March::slow, {55, 50}));
    CHECK(x(red) == cm(50));
}

RULE("a figure may fight an unactivated enemy in contact, but not leave him") {
    put(blue, {52.5F, 50});
    start();
    activate(red);
    CHECK(allows(Choice::fight(blue)));
    CHECK_FALSE(allows(back_off(March::slow)));
}

RULE("a figure in contact with activated enemies fights or leaves at a Slow March") {
    put(blue, {52.5F, 50});
    start();
    battle.activated.add(blue);
    activate(red);
    CHECK_FALSE(allows(back_off(March::quick)));
    SUBCASE("leaves") {
        play(back_off(March::slow));
        CHECK(x(red) == cm(40));
        CHECK(battle.engaged.empty());
    }
    SUBCASE("fights") { play(Choice::fight(blue), {4, 5}); }
    CHECK(asks(0, Decision::activate));
}

RULE("four enemies in contact pin a figure, even one that would flee") {
    put(blue, {52.5F, 50});
    enlist(34, {50, 52.5F});
    enlist(35, {50, 47.5F});
    start();
    battle.activated |= units_of(1);
    SUBCASE("three do not") {
        activate(red);
        CHECK(allows(back_off(March::slow)));
    }
    SUBCASE("no move") {
        enlist(36, {47.5F, 50});
        activate(red);
        CHECK_FALSE(allows(back_off(March::slow)));
    }
    SUBCASE("no flight") {
        enlist(36, {47.5F, 50});
        give_tokens(red, 1);
        activate(red, {3});
        CHECK(battle.at(red) == Point{50, 50});
    }
}

} // namespace
} // namespace muster::flintloque
