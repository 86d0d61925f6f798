#include "core/flintloque/steady.hpp"
#include "tests/core/flintloque/fight.hpp"

namespace muster::flintloque {
namespace {

SteadyResult strike(Fight& fight, int impact, int die, Cause cause = Cause::fire) {
    fight.script.load({die});
    return steady_check(fight.battle, {blue, false, impact, {red, cause}}, fight.referee);
}

TEST_CASE("the Steady table, row by row") {
    int total = -1;
    for (const int hits : {0, 4, 4, 3, 3, 2, 2, 2, 1, 1, 0, 0, 0}) {
        CAPTURE(total);
        const SteadyResult result = steady_result(total, Rules{});
        CHECK(result.hits == hits);
        CHECK(result.out_of_action == (total == -1));
        CHECK(result.push_back == (total == 9 || total == 10));
        ++total;
    }
}

RULE("a Shaken figure checks at one less, however many tokens it has") {
    give_tokens(blue, 3);
    CHECK(strike(*this, 6, 9).hits == 2); // 9 + Steady 4 - Impact 6 - 1 = 6
    CHECK(last<SteadyChecked>().total == 6);
}

RULE("only a melee pushes back") {
    CHECK_FALSE(strike(*this, 1, 6).push_back);
    CHECK(strike(*this, 1, 6, Cause::melee).push_back);
}

RULE("lethal hits wait for Wound Resolution, but Out of Action does not") {
    strike(*this, 5, 1); // 0
    CHECK(hits(blue) == 4);
    CHECK(battle.on_table.has(blue));
    CHECK_FALSE(battle.is_heavily_wounded(blue));
    strike(*this, 6, 1, Cause::melee); // -1
    CHECK_FALSE(battle.on_table.has(blue));
    CHECK(stats.removed_by[blue] == Cause::melee);
}

} // namespace
} // namespace muster::flintloque
