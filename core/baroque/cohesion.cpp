#include "core/baroque/cohesion.hpp"

#include "core/baroque/units.hpp"

namespace muster::baroque {
namespace {

void risk_general(Battle& battle, UnitId unit, const Referee& referee) {
    const int die = referee.dice.d6();
    const bool killed = die >= battle.rules().general_dies_from;
    if (killed) battle.with_general.remove(unit);
    referee.tell(battle, GeneralRolled{unit, die, killed});
}

} // namespace

void judge_test(CohesionTest& test, const Rules& rules) {
    test.disordered = test.was_disordered ? -rules.disordered_test_penalty : 0;
    test.critical = std::max(test.vbu - test.hits + test.disordered + test.general + test.uphill,
                             rules.least_critical);
    test.failed = test.die > test.critical || test.die == 6;
    if (test.failed) {
        test.losses = std::max(test.die - test.critical, 1);
    } else {
        test.losses = test.was_disordered ? rules.disorder_losses : 0;
    }
}

CohesionTest test_cohesion(Battle& battle, UnitId unit, int hits, UnitId by, bool in_melee,
                           const Referee& referee) {
    const Rules& rules = battle.rules();
    const bool uphill = in_melee && battle.on_hill.has(unit) && !battle.on_hill.has(by);
    CohesionTest test{.unit = unit,
                      .vbu = battle.vbu(unit),
                      .hits = hits,
                      .was_disordered = battle.disordered.has(unit),
                      .general = battle.with_general.has(unit) ? rules.general_test_bonus : 0,
                      .uphill = uphill ? rules.uphill_test_bonus : 0,
                      .die = referee.dice.d6()};
    judge_test(test, rules);
    battle.disordered.add(unit);
    weaken(battle, unit, test.losses, by, referee);
    referee.tell(battle, test);
    if (test.die == 6 && battle.with_general.has(unit)) risk_general(battle, unit, referee);
    return test;
}

} // namespace muster::baroque
