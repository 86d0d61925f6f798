#include "core/flintloque/melee.hpp"
#include "core/flintloque/morale.hpp"
#include "tests/core/flintloque/fight.hpp"

namespace muster::flintloque {
namespace {

/// `red` leads his section, with this reputation.
template <Reputation Kind> struct Led : Fight {
    Led() {
        setup.sections[0].leader = red;
        setup.sections[0].reputation = Kind;
        add_built_in_specials(setup, 0);
    }
};
using Heroic = Led<Reputation::heroic>;
using Aggressive = Led<Reputation::aggressive>;
using Cowardly = Led<Reputation::cowardly>;
using Dastardly = Led<Reputation::dastardly>;

TEST_CASE_FIXTURE(Heroic, "a Heroic leader adds two to morale within 15 cm") {
    const auto total_at = [&](float easting) {
        enlist(2, {easting, 50});
        give_tokens(2, 1 - tokens(2));
        script.load({3});
        morale_check(battle, 2, false, referee);
        return last<MoraleChecked>().total();
    };
    CHECK(total_at(32.5F) == 5);
    CHECK(total_at(32.4F) == 3);
    kill(red);
    CHECK(total_at(32.5F) == 3);
}

TEST_CASE_FIXTURE(Heroic, "on 9-10 a Heroic leader may go into melee in spite of his checks") {
    give_tokens(red, 1);
    start();
    activate(red, {1, 9}); // 1 + 2 would flee
    REQUIRE(asks(0, Decision::heroic_charge));
    SUBCASE("and then he cannot get out of it") {
        play(yes);
        CHECK_FALSE(allows(Choice::fire(red, 0, blue)));
        SUBCASE("by the right order") { play(Choice::close(March::double_march, blue)); }
        SUBCASE("by standing still") { play(no); }
        SUBCASE("by dawdling") { play(Choice::close(March::half_step, blue)); }
        SUBCASE("by a far target") { play(Choice::close(March::double_march, blue_leader)); }
        CHECK_FALSE(allows(no));
        CHECK(allows(Choice::fight(blue)));
    }
    SUBCASE("or he takes the result") {
        play(no);
        CHECK(x(red) == cm(26));
    }
}

TEST_CASE_FIXTURE(Heroic, "a Heroic charge sets aside even a rout") {
    give_tokens(red, 4);
    start();
    activate(red, {1, 9}); // 1 + 2 - 3 = 0
    play(yes);
    CHECK(battle.on_table.has(red));
}

TEST_CASE_FIXTURE(Heroic, "a Heroic charge needs a 9 and an enemy in reach") {
    change_hits(battle, red, 1);
    start();
    SUBCASE("an 8") { activate(red, {1, 5, 8}); }
    SUBCASE("out of reach") {
        put(blue, {76.6F, 50});
        activate(red, {1, 5});
    }
    CHECK(asks(0, Decision::act));
    CHECK(battle.activation.contest == Contest::lost);
}

TEST_CASE_FIXTURE(Heroic, "a Heroic leader's melee wins have one more Impact") {
    put(blue, {52.5F, 50});
    script.load({3, 6, 5}); // he defends: 6 against 3 + 1; then 5 + 4 - 3 = 6
    fight(battle, blue, red, {}, referee);
    CHECK(last<SteadyChecked>().impact == 3);
}

TEST_CASE_FIXTURE(Aggressive,
                  "an Aggressive leader adds one to his section's Melee while he lives") {
    CHECK(melee_total(red_leader, blue) == 1);
    CHECK(melee_total(blue, red_leader) == 0);
    kill(red);
    CHECK(melee_total(red_leader, blue) == 0);
}

TEST_CASE_FIXTURE(Aggressive, "an Aggressive leader who does not advance is moved a Half-Step") {
    start();
    CHECK_FALSE(allows(no));
    activate(red);
    CHECK_FALSE(allows(Choice::fire(red, 0, blue))); // standing still
    SUBCASE("if he stands") { play(no); }
    SUBCASE("if he retires") { play(Choice::move(March::quick, {5, 50})); }
    CHECK(x(red) == cm(55));
}

TEST_CASE_FIXTURE(Aggressive, "at the edge of an engagement range his advance is into contact") {
    put(blue, {55, 50});
    start();
    idle({red});
    CHECK(battle.engaged.has(red));
}

TEST_CASE_FIXTURE(Aggressive, "an Aggressive leader does not leave contact") {
    put(blue, {52.5F, 50});
    start();
    battle.activated.add(blue);
    walk(red, Choice::move(March::slow, {5, 50}));
    CHECK(x(red) == cm(50));
}

TEST_CASE_FIXTURE(Aggressive, "his morale can excuse an Aggressive leader's advance") {
    give_tokens(red, 1);
    start();
    activate(red, {7});
    play(no);
    CHECK(x(red) == cm(50));
}

TEST_CASE_FIXTURE(Aggressive, "the duty to advance can bind every figure that moves") {
    start();
    SUBCASE("the leader alone") {
        walk(0, Choice::move(March::slow, {5, 10}));
        CHECK(x(0) == cm(5));
    }
    test::adopt(rules, {"aggressive_advance", "section"});
    SUBCASE("the section may not retire") {
        walk(0, Choice::move(March::slow, {5, 10}));
        CHECK(x(0) == cm(10));
    }
    SUBCASE("but may advance") {
        walk(0, Choice::move(March::slow, {15, 10}));
        CHECK(x(0) == cm(15));
    }
}

TEST_CASE_FIXTURE(Cowardly, "a Cowardly leader reloads one more step on 8-10") {
    set_reload_tokens(battle, red, 0, 2);
    start(Phase::reload);
    SUBCASE("8") {
        play(Choice::reload(red, 0), {8, 9, 1}); // and the next turn's initiative
        CHECK(battle.is_loaded(red, 0));
    }
    SUBCASE("7") {
        play(Choice::reload(red, 0), {7, 9, 1});
        CHECK(battle.figures[red].reload_tokens[0] == 1);
    }
}

TEST_CASE_FIXTURE(Cowardly, "a Cowardly leader neither closes nor initiates melee") {
    start();
    SUBCASE("closing") {
        activate(red);
        CHECK_FALSE(allows(Choice::close(March::quick, blue)));
    }
    SUBCASE("fighting") {
        put(blue, {52.5F, 50});
        activate(red);
        CHECK_FALSE(allows(Choice::fight(blue)));
    }
}

TEST_CASE_FIXTURE(Dastardly, "once a turn a Dastardly leader passes hits to a friend within 5 cm") {
    enlist(2, {42.5F, 50});
    enlist(3, {50, 57.6F});
    enlist(34, {50, 32.5F});
    start(Phase::aimed_fire);
    play(no);
    play(Choice::fire(blue, 0, red), {10, 6}); // 6 + 4 - 5 = 5
    REQUIRE(asks(0, Decision::pass_hits));
    CHECK_FALSE(allows({.action = Action::pass_hits, .target = 3}));
    SUBCASE("passed") {
        play({.action = Action::pass_hits, .target = 2});
        CHECK(battle.hit == UnitSet::only(2));
        CHECK(hits(2) == 2);
        play(Choice::fire(34, 0, red), {10, 6});
        CHECK(asks(0, Decision::activate));
    }
    SUBCASE("kept, which saves the chance") {
        play(no);
        play(Choice::fire(34, 0, red), {10, 8}); // 7
        play({.action = Action::pass_hits, .target = 2});
        CHECK(hits(2) == 1);
    }
    CHECK(hits(red) == 2);
}

} // namespace
} // namespace muster::flintloque
