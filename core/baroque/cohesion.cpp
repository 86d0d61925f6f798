#include "core/baroque/cohesion.hpp"

#include "core/baroque/units.hpp"

namespace muster::baroque {
namespace {

void risk_general(Battle& battle, UnitId unit, const Rules& rules, const Referee& referee) {
    const int die = referee.dice.d6();
    const bool killed = die >= rules["general_dies_from"];
    if (killed) battle.with_general.remove(unit);
    referee.tell(battle, GeneralRolled{unit, die, killed});
}

} // namespace

CohesionModifiers cohesion_modifiers(const Battle& battle, UnitId unit, Bearing bearing,
                                     Circumstances now) {
    now = now.with(Condition{"disordered"}, bearing.disordered);
    const bool in_melee = (now.holding & set_of(Condition{"in-melee"})).any();
    CohesionModifiers modifiers = plain_cohesion_modifiers(battle, unit, bearing, now.opponent,
                                                           in_melee, *rules_for(battle, unit, now));
    add_specials(modifiers, battle, unit, Effect{"cohesion"}, now);
    cancel_modifiers(modifiers, battle, unit, now);
    return modifiers;
}

CohesionResult cohesion_result(int total, bool disordered, int die, const Rules& rules) {
    const int critical = std::max(total, rules["least_critical"]);
    if (die > critical || die == 6) return {critical, true, std::max(die - critical, 1)};
    return {critical, false, disordered ? rules["disorder_losses"] : 0};
}

CohesionTest test_cohesion(Battle& battle, UnitId unit, int hits, Circumstances now,
                           const Referee& referee, int from_trigger) {
    const bool disordered = battle.disordered.has(unit);
    CohesionModifiers modifiers = cohesion_modifiers(battle, unit, bearing_of(battle, unit), now);
    modifiers["hits"] = -hits;
    modifiers["special"] = from_trigger;
    cancel_modifiers(modifiers, battle, unit, now);
    use_cancellers(battle, unit, now.opponent, modifiers, referee.stats, now.granted);
    const auto rules = rules_for(battle, unit, now);
    use_specials(battle, unit, modifiers.specials - now.granted, referee.stats);
    now.granted |= modifiers.specials;
    int die = referee.dice.d6();
    const auto result = [&] { return cohesion_result(modifiers.total(), disordered, die, *rules); };
    const Reroll second =
        result().failed ? reroll(battle, unit, Effect{"reroll_cohesion"}, now, die, 6, referee)
                        : Reroll{};
    const CohesionTest test{result(), unit, hits, disordered, modifiers, die, second};
    referee.stats.count(side_of(unit), modifiers);
    battle.disordered.add(unit);
    weaken(battle, unit, test.losses, now.opponent, referee);
    referee.tell(battle, test);
    if (test.die == 6 && battle.with_general.has(unit)) risk_general(battle, unit, *rules, referee);
    return test;
}

} // namespace muster::baroque
