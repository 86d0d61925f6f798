#include "core/baroque/triggers.hpp"

#include "core/baroque/cohesion.hpp"
#include "core/baroque/firing.hpp"

namespace muster::baroque {
namespace {

void test_for_special(Battle& battle, UnitId by, UnitId unit, int hits, int modifier,
                      const Referee& referee) {
    const Circumstances now = tested_by_special(battle, by, unit);
    test_cohesion(battle, unit, hits, now, referee, modifier);
    if (battle.vbu(unit) == 0) rout(battle, unit, {now.opponent, Cause::special}, referee);
}

} // namespace

bool sees(const Battle& battle, UnitId unit, UnitId target, const Point* at) {
    const Point from =
        battle.base(unit).front() + (at != nullptr ? *at - battle.at(unit) : Point{0, 0});
    return !terrain_hides(battle, unit, target,
                          Ray::between(from, battle.base(target).nearest(from)));
}

Circumstances tested_by_special(const Battle& battle, UnitId by, UnitId unit) {
    if (side_of(by) == side_of(unit)) return {};
    return Circumstances{by, gap_to_bearer(battle, by, unit, {})};
}

void strike_unit(Battle& battle, UnitId by, UnitId unit, int dice, const Referee& referee) {
    const Pool pool = roll_pool(dice, referee.dice);
    referee.tell(battle, StrikeRolled{by, unit, pool});
    if (pool.hits() == 0) return;
    const Triggered was_hit =
        triggered(battle, unit, Trigger::Event::was_hit, tested_by_special(battle, by, unit));
    test_for_special(battle, by, unit, pool.hits(), 0, referee);
    resolve(battle, was_hit, referee);
}

void test_unit(Battle& battle, UnitId by, UnitId unit, int modifier, const Referee& referee) {
    test_for_special(battle, by, unit, 0, modifier, referee);
}

void shake_unit(Battle& battle, UnitId unit, const Referee& referee) {
    disorder(battle, unit, DisorderCause::special, referee);
}

void rally_unit(Battle& battle, UnitId unit) { battle.disordered.remove(unit); }

std::pair<Triggered, Triggered> triggers_of_rout(const Battle& battle, UnitId unit,
                                                 HitSource source) {
    if (source.by == nobody) return {triggered(battle, unit, Trigger::Event::removed), {}};
    const int weapon = source.cause == Cause::fire ? fire_slot : no_weapon;
    const float range = gap_to_bearer(battle, source.by, unit, {});
    Circumstances own{.opponent = unit, .range = range, .weapon = weapon};
    Circumstances his{.opponent = source.by, .range = range, .opponent_weapon = weapon};
    // Two units that rout each other do so at once, though one leaves the table first.
    const bool in_melee = source.cause == Cause::melee || source.cause == Cause::flank;
    if (in_melee) {
        own = own.with(Condition{"in-melee"}, true);
        his = his.with(Condition{"in-melee"}, true);
    }
    return {triggered(battle, unit, Trigger::Event::removed, his),
            in_melee || battle.on_table.has(source.by)
                ? triggered(battle, source.by, Trigger::Event::kill, own)
                : Triggered{}};
}

AttackTriggers triggers_of_attack(const Battle& battle, const Circumstances& own,
                                  const Circumstances& his, int hits, const Pool& pool) {
    AttackTriggers found{};
    if (hits == 0) return found;
    found[0] = triggered(battle, his.opponent, Trigger::Event::hit, own);
    if (pool.is_best_roll())
        found[1] = triggered(battle, his.opponent, Trigger::Event::best_roll, own);
    found[2] = triggered(battle, own.opponent, Trigger::Event::was_hit, his);
    return found;
}

void resolve_turn_end(Battle& battle, const Referee& referee) {
    battle.turn_ending = true;
    heal_units(battle, Effect{"heal"}, referee);
    if (battle.specials().triggers().any()) trigger_all(battle, Trigger::Event::turn_end, referee);
}

} // namespace muster::baroque
