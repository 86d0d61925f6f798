#include "core/flintloque/firing.hpp"
#include "tests/core/flintloque/fight.hpp"

namespace muster::flintloque {
namespace {

/// The farthest whole cm at which Red can fire.
int reach(Fight& fight, const Stance& stance) {
    for (int range = 70; range > 0; --range) {
        fight.put(blue, {52.5F + static_cast<float>(range), 50});
        if (line_up_shot(fight.battle, shoot, stance)) return range;
    }
    return 0;
}

void shoot_once(Fight& fight, Faces faces) {
    fight.start();
    fight.activate(red);
    fight.play(shoot, faces);
}

RULE("the march sets the farthest column, whose limit includes its end") {
    CHECK(reach(*this, {.march = March::double_march}) == 0);
    CHECK(reach(*this, {.march = March::quick}) == 20);
    CHECK(reach(*this, {.march = March::slow}) == 30);
    CHECK(reach(*this, {.march = March::half_step}) == 40);
    CHECK(reach(*this, {}) == 40);
    CHECK(reach(*this, {.mode = FireMode::aimed}) == 60);
}

RULE("a leader within 15 cm adds a column, to himself too") {
    put(red_leader, {32.4F, 50});
    CHECK(reach(*this, {.march = March::quick}) == 20);
    put(red_leader, {32.5F, 50});
    CHECK(reach(*this, {.march = March::quick}) == 30);
    CHECK(columns_allowed(battle, red_leader, {}, rules) == 5);
    CHECK(reach(*this, {.march = March::double_march}) == 0);
    profile(red).weapons[0].columns = {{10, 60, 6}, {20, 50, 5}};
    CHECK(reach(*this, {.march = March::quick}) == 20);
}

RULE("the declared march sets the column, though wounds slow it") {
    battle.figures[red].body.wounds = 2;
    start();
    walk(red, Choice::move(March::quick, {5, 50}));
    CHECK(x(red) == cm(40));
    CHECK_FALSE(allows(shoot)); // 25 cm is column 3
}

RULE("a roll up to the Accuracy hits, at the column's Impact") {
    SUBCASE("50 hits") {
        shoot_once(*this, {50, 6}); // 6 + Steady 4 - Impact 5 = 5
        CHECK(hits(blue) == 2);
    }
    SUBCASE("51 misses") {
        shoot_once(*this, {51});
        CHECK(hits(blue) == 0);
    }
    CHECK(battle.figures[red].reload_tokens[0] == 2);
}

RULE("Accuracy is the sum of column, skill and situation") {
    profile(red).accuracy = 15;
    battle.figures[red].body.wounds = 2;
    table.add({wall, line_at(66.25F)});
    start(Phase::aimed_fire);
    play(shoot, {36});
    CHECK(last<ShotFired>().shot.accuracy() == 35); // 50 + 15 + 20 aimed - 20 wounds - 30 cover
}

RULE("Accuracy is held to 0-100, and no roll is special") {
    SUBCASE("1 misses at 0%") {
        profile(red).accuracy = -70;
        shoot_once(*this, {1});
        CHECK(last<ShotFired>().shot.accuracy() == 0);
    }
    SUBCASE("100 hits at 100%, and is a double") {
        profile(red).accuracy = 70;
        shoot_once(*this, {100, 1});
        CHECK(last<ShotFired>().shot.accuracy() == 100);
        CHECK(last<ShotFired>().result == ShotResult::misfire);
    }
}

RULE("doubles count only on a hit") {
    SUBCASE("1-5 misfires") {
        shoot_once(*this, {44, 5});
        CHECK(last<ShotFired>().result == ShotResult::misfire);
    }
    SUBCASE("6-10 doubles the Impact") {
        shoot_once(*this, {11, 6, 8}); // 8 + 4 - 10 = 2
        CHECK(hits(blue) == 3);
    }
    SUBCASE("a miss is a miss") {
        shoot_once(*this, {55});
        CHECK(last<ShotFired>().result == ShotResult::miss);
    }
    CHECK(battle.figures[red].reload_tokens[0] == 2);
}

RULE("nobody fires into or out of contact, at a friend, or unloaded") {
    REQUIRE(line_up_shot(battle, shoot, {}));
    CHECK_FALSE(line_up_shot(battle, Choice::fire(red, 0, red_leader), {.mode = FireMode::aimed}));
    SUBCASE("into") { enlist(2, {70, 50}); }
    SUBCASE("out of") { enlist(34, {47.5F, 50}); }
    SUBCASE("unloaded") { set_reload_tokens(battle, red, 0, 1); }
    CHECK_FALSE(line_up_shot(battle, shoot, {}));
}

RULE("reloading takes one step from the weapon that the owner chooses") {
    profile(red).weapons.push_back(soldier().weapons[0]);
    set_reload_tokens(battle, red, 0, 2);
    set_reload_tokens(battle, red, 1, 2);
    start(Phase::reload);
    CHECK_FALSE(allows(Choice::reload(red, 2)));
    play(Choice::reload(red, 1), {9, 1}); // the next turn's initiative
    CHECK(battle.figures[red].reload_tokens[0] == 2);
    CHECK(battle.figures[red].reload_tokens[1] == 1);
}

} // namespace
} // namespace muster::flintloque
