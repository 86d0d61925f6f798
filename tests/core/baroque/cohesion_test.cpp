#include "core/baroque/cohesion.hpp"
#include "tests/core/baroque/field.hpp"

namespace muster::baroque {
namespace {

CohesionTest test(Field& field, int hits, Faces faces, bool in_melee = false) {
    field.script.load(faces);
    return test_cohesion(field.battle, blue, hits, tested_by(red, in_melee), field.referee);
}

struct Tested : Field {
    Tested() { oppose(troop(Type::muskets), troop(Type::muskets), 10); }
};

TEST_CASE_FIXTURE(Tested, "published: VBU 7 with one hit fails on a 6, and takes 1 loss") {
    setup.profiles[blue].vbu = battle.units[blue].strength = 7;
    const CohesionTest result = test(*this, 1, {6});
    CHECK(result.critical == 6);
    CHECK(result.failed);
    CHECK(strength(blue) == 6);
}

TEST_CASE_FIXTURE(Tested, "passing disorders, or costs a disordered unit one loss") {
    CHECK(!test(*this, 1, {3}).failed); // 4 - 1
    CHECK(is_disordered(blue));
    CHECK(battle.is_fresh(blue));
    CHECK(!test(*this, 1, {2}).failed); // 4 - 1 - 1
    CHECK(strength(blue) == 3);
    CHECK(!battle.is_fresh(blue));
}

TEST_CASE_FIXTURE(Tested, "failing loses the difference, and disorders") {
    CHECK(test(*this, 2, {5}).losses == 3);
    CHECK(strength(blue) == 1);
    CHECK(is_disordered(blue));
}

TEST_CASE_FIXTURE(Tested, "the critical number is never below 1") {
    const CohesionTest result = test(*this, 9, {1});
    CHECK(result.critical == 1);
    CHECK(!result.failed);
}

TEST_CASE_FIXTURE(Tested, "being uphill adds 1, in melee only") {
    lay(hill, 60, 70);
    SUBCASE("melee") { CHECK(test(*this, 1, {1}, true).critical == 4); }
    SUBCASE("fire") { CHECK(test(*this, 1, {1}).critical == 3); }
    SUBCASE("both on the hill") {
        lay(hill, 40, 60);
        CHECK(test(*this, 1, {1}, true).critical == 3);
    }
}

TEST_CASE_FIXTURE(Tested, "the general adds 1, and dies on a 6 after a 6") {
    battle.with_general = UnitSet::only(blue);
    SUBCASE("no 6") {
        CHECK(test(*this, 1, {5}).critical == 4);
        CHECK(battle.has_general(1));
    }
    SUBCASE("unhurt") {
        test(*this, 1, {6, 5});
        CHECK(battle.has_general(1));
    }
    SUBCASE("killed") {
        test(*this, 1, {6, 6});
        CHECK(!battle.has_general(1));
    }
    SUBCASE("lost with his unit") {
        rout(battle, blue, {red, Cause::fire}, referee);
        CHECK(!battle.has_general(1));
    }
}

TEST_CASE_FIXTURE(Tested, "a Tercio tests on its front base, and its rear base takes the losses") {
    enlist(blue, troop(Type::tercio), {100, 60}, south);
    CHECK(test(*this, 1, {6}).losses == 3);
    CHECK(battle.vbu(blue) == 4);
    CHECK(battle.has_rear_base(blue));
    CHECK(!battle.is_fresh(blue));
    CHECK(test(*this, 1, {5}).losses == 3); // against 4 - 1 - 1: one to the rear, two to the front
    CHECK(battle.vbu(blue) == 2);
    CHECK(!battle.has_rear_base(blue));
}

} // namespace
} // namespace muster::baroque
