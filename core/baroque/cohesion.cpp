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

CohesionResult cohesion_result(int total, bool disordered, int die, const Rules& rules) {
    const int critical = std::max(total, rules.least_critical);
    if (die > critical || die == 6) return {critical, true, std::max(die - critical, 1)};
    return {critical, false, disordered ? rules.disorder_losses : 0};
}

CohesionTest test_cohesion(Battle& battle, UnitId unit, int hits, UnitId by, bool in_melee,
                           const Referee& referee) {
    const bool disordered = battle.disordered.has(unit);
    CohesionModifiers modifiers = cohesion_modifiers(battle, unit, disordered, by, in_melee);
    modifiers["hits"] = -hits;
    const int die = referee.dice.d6();
    const CohesionTest test{cohesion_result(modifiers.total(), disordered, die, battle.rules()),
                            unit,
                            hits,
                            disordered,
                            modifiers,
                            die};
    referee.stats.count(side_of(unit), modifiers);
    battle.disordered.add(unit);
    weaken(battle, unit, test.losses, by, referee);
    referee.tell(battle, test);
    if (test.die == 6 && battle.with_general.has(unit)) risk_general(battle, unit, referee);
    return test;
}

} // namespace muster::baroque
