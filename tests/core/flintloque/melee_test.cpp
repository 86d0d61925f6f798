#include "core/flintloque/melee.hpp"
#include "tests/core/flintloque/fight.hpp"

namespace muster::flintloque {
namespace {

/// Red and Blue are in contact.
struct Brawl : Fight {
    Brawl() { put(blue, {52.5F, 50}); }

    void attack(Faces faces) {
        script.load(faces);
        fight(battle, red, blue, {}, referee);
    }
    int total(int fighter) const { return last<MeleeFought>().total(fighter); }
};

TEST_CASE_FIXTURE(Brawl, "the loser of a melee checks at the difference, and then is Shaken") {
    profile(red).melee = 2;
    profile(red).weapon_melee = 1;
    SUBCASE("the defender") {
        attack({5, 6, 6}); // 5 + 2 + 1 + 1 against 6; then 6 + 4 - 3 = 7
        CHECK(hits(blue) == 1);
        CHECK(battle.shaken == UnitSet::only(blue));
    }
    SUBCASE("the attacker") {
        attack({1, 10, 2}); // 5 against 10; then 2 + 4 - 5 = 1
        CHECK(hits(red) == 4);
        CHECK(battle.shaken == UnitSet::only(red));
    }
}

TEST_CASE_FIXTURE(Brawl, "a tie does nothing, and defending is no activation") {
    start();
    activate(red);
    play(Choice::fight(blue), {4, 5});
    CHECK((battle.hit | battle.shaken).empty());
    CHECK(battle.activated == UnitSet::only(red));
}

TEST_CASE_FIXTURE(Brawl, "wounds, heavy wounds and hits add up, and Shaken counts once") {
    battle.figures[red].body.wounds = 2;
    change_hits(battle, red, 1);
    give_tokens(red, 3);
    attack({10, 5});
    CHECK(total(0) == 5); // 10 + 1 - 2 - 1 - 1 - 2
}

TEST_CASE_FIXTURE(Brawl, "each enemy in contact beyond the first takes off two") {
    enlist(2, {52.5F, 52.5F});
    enlist(3, {55, 50});
    enlist(34, {47.5F, 50});
    attack({6, 9});
    CHECK(total(0) == 5); // 6 + 1 - 2
    CHECK(total(1) == 5); // 9 - 4
}

TEST_CASE_FIXTURE(Brawl, "only the attacker pays for an obstacle between them") {
    table.add({wall, line_at(51.25F)});
    attack({6, 5});
    CHECK(total(0) == 5); // 6 + 1 - 2
    CHECK(total(1) == 5);
}

TEST_CASE_FIXTURE(Brawl, "Push Back goes 5 cm straight away, as far as there is room") {
    double expected = 57.5;
    SUBCASE("in the open") {}
    SUBCASE("against a house") {
        table.add({house, strip(55, 60)});
        expected = 54.375;
    }
    SUBCASE("against a friend") {
        enlist(34, {58, 50});
        expected = 55.5 - 2 * contact_gap;
    }
    SUBCASE("against the table's edge") {
        table = Table{56, 100};
        expected = 54.75;
    }
    attack({5, 5, 6}); // 6 + 4 - 1 = 9
    CHECK(x(blue) == cm(expected));
    CHECK(battle.engaged.empty());
    CHECK(tokens(blue) == 1);
}

} // namespace
} // namespace muster::flintloque
