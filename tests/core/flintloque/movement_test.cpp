#include "core/flintloque/ground.hpp"
#include "tests/core/flintloque/fight.hpp"

namespace muster::flintloque {
namespace {

/// Red's way east is open.
struct Field : Fight {
    Field() { put(blue, {150, 90}); }

    float go_east(March march) {
        start();
        walk(red, Choice::move(march, {250, 50}));
        return x(red);
    }
};

TEST_CASE("each march covers its own distance") {
    CHECK(Field{}.go_east(March::double_march) == cm(74));
    CHECK(Field{}.go_east(March::quick) == cm(66));
    CHECK(Field{}.go_east(March::slow) == cm(60));
    CHECK(Field{}.go_east(March::half_step) == cm(55));
}

TEST_CASE_FIXTURE(Field, "difficult ground costs double, however many pieces overlap") {
    table.add({rocks, strip(54, 58)});
    table.add({rocks, strip(55, 57)});
    CHECK(go_east(March::quick) == cm(62)); // 4 + 2 x 4 + 4
}

TEST_CASE_FIXTURE(Field, "a move ends 2 cm into bogging ground") {
    table.add({swamp, strip(55, 90)});
    CHECK(go_east(March::quick) == cm(57));
}

TEST_CASE_FIXTURE(Field, "a start in bogging ground shifts the march and halves it") {
    table.add({swamp, strip(40, 90)});
    CHECK(go_east(March::quick) == cm(55)); // half of a Slow March
}

RULE("shifts add up, down to Half-Step, and percentages follow") {
    battle.figures[red].body.wounds = 1;
    CHECK(march_allowances(battle, red) == MarchRates{24, 16, 10, 5});
    battle.figures[red].body.wounds = 2;
    CHECK(march_allowances(battle, red) == MarchRates{16, 10, 5, 5});
    table.add({swamp, strip(40, 90)});
    profile(red).march_percent = -20;
    CHECK(march_allowances(battle, red) == MarchRates{4, 2, 2, 2});
}

TEST_CASE_FIXTURE(Field, "a linear obstacle takes 4 cm") {
    SUBCASE("from the move") {
        table.add({wall, line_at(55)});
        CHECK(go_east(March::quick) == cm(62));
    }
    SUBCASE("or stops a figure with less left, its base against it") {
        table.add({wall, line_at(63)});
        CHECK(go_east(March::quick) == cm(61.75));
    }
}

TEST_CASE_FIXTURE(Field, "a gap in blocking terrain must be half a base wide") {
    table.add({house, rectangle({55, 0}, {60, 49.35F})});
    SUBCASE("1.3 cm is enough") {
        table.add({house, rectangle({55, 50.65F}, {60, 100})});
        CHECK(go_east(March::quick) == cm(66));
    }
    SUBCASE("1.15 cm is not") {
        table.add({house, rectangle({55, 50.5F}, {60, 100})});
        CHECK(go_east(March::quick) == cm(54.625)); // 55 - sqrt(0.625^2 - 0.5^2)
    }
}

TEST_CASE_FIXTURE(Field, "a figure stops at the table's edge") {
    put(red, {190, 50});
    CHECK(go_east(March::quick) == cm(198.75));
}

TEST_CASE_FIXTURE(Field, "friends may be passed through, but not stood on") {
    enlist(2, {55, 50});
    enlist(3, {67, 50});
    CHECK(go_east(March::quick) == cm(64.5 - 2 * contact_gap));
}

TEST_CASE_FIXTURE(Field, "a move stops outside an enemy's engagement range") {
    SUBCASE("2.5 cm on foot") {
        put(blue, {65, 50});
        CHECK(go_east(March::double_march) == cm(60 - 2 * contact_gap));
    }
    SUBCASE("5 cm mounted") {
        enlist(blue, {65, 50}, rider());
        CHECK(go_east(March::double_march) == cm(56.25 - 2 * contact_gap));
    }
}

TEST_CASE_FIXTURE(Field, "a figure that starts inside an engagement range may only move out") {
    SUBCASE("out") {
        put(blue, {46, 50});
        CHECK(go_east(March::slow) == cm(60));
    }
    SUBCASE("past") {
        put(blue, {52, 53});
        CHECK(go_east(March::slow) == cm(50));
    }
}

RULE("a Double March reaches contact at its full distance, and melee may follow") {
    put(blue, {76.5F, 50});
    start();
    walk(red, Choice::close(March::double_march, blue));
    CHECK(x(red) == cm(74));
    CHECK(allows(Choice::fight(blue)));
}

RULE("a move that cannot reach contact stops outside the engagement range") {
    put(blue, {69.5F, 50});
    start();
    walk(red, Choice::close(March::quick, blue));
    CHECK(battle.gap(red, blue) == cm(2.5 + 2 * contact_gap));
}

RULE("a figure goes round to a free side of its target") {
    enlist(2, {65, 50});
    start();
    walk(red, Choice::close(March::double_march, blue));
    CHECK(battle.enemies_touching(blue).size() == 2);
    CHECK(battle.gap(red, 2) >= 0);
}

RULE("an enemy in the way is met first") {
    enlist(34, {60, 50});
    start();
    walk(red, Choice::close(March::double_march, blue));
    CHECK(battle.enemies_touching(red) == UnitSet::only(34));
}

TEST_CASE_FIXTURE(Field, "a Regular stays within 30 cm of a living leader") {
    profile(red).leader_range = 30;
    put(red_leader, {25, 50});
    SUBCASE("so his move is cut short") { CHECK(go_east(March::quick) == cm(57.5)); }
    SUBCASE("and from beyond it he goes no further") {
        put(red_leader, {5, 50});
        CHECK(go_east(March::quick) == cm(50));
    }
    SUBCASE("but may close on him") {
        put(red_leader, {120, 50});
        CHECK(go_east(March::quick) == cm(66));
    }
    SUBCASE("and is free once he is lost") {
        kill(red_leader);
        CHECK(go_east(March::quick) == cm(66));
    }
}

RULE("a Regular held short of contact crosses no engagement range on the way") {
    profile(red).leader_range = 30;
    put(red_leader, {32.5F, 50}); // his limit is x = 65
    put(blue, {74, 50});
    enlist(34, {57, 53});
    start();
    walk(red, Choice::close(March::double_march, blue));
    CHECK(x(red) == cm(52.95)); // 57 - sqrt(5.04^2 - 3^2)
}

RULE("nobody closes through a high wall") {
    table.add({house, line_at(66.25F)});
    start();
    walk(red, Choice::close(March::double_march, blue));
    CHECK(battle.engaged.empty());
}

} // namespace
} // namespace muster::flintloque
