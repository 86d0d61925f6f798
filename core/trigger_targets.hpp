// Whom a trigger takes. A system supplies `sees`, which is found by argument-dependent lookup.
#pragma once

#include "core/fieldcraft_rules.hpp"

namespace muster {

/// Whether the trigger would change anything for the unit, were it not immune.
template <typename Battle>
bool would_affect(const Battle& battle, const Trigger& trigger, UnitId unit) {
    return trigger.strike || trigger.test || trigger.gives.any() || trigger.revive ||
           (trigger.shake && battle.may_be_troubled(unit)) ||
           (trigger.rally && battle.troubled().has(unit)) ||
           (trigger.heal > 0 && battle.hurt(unit) > 0);
}

/// Whether a dearer trigger of its group takes the unit into its own aura, in each turn as it does.
template <typename Battle> bool is_outreached(const Battle& battle, int place, UnitId unit) {
    const SpecialTable& table = battle.specials();
    const Trigger& own = *table[place].trigger;
    if (own.on != Trigger::Event::turn_start && own.on != Trigger::Event::turn_end) return false;
    for (const int rival : table[place].outranked_by& table.triggers() & units_of(side_of(place))) {
        const Trigger& other = *table[rival].trigger;
        if (other.to == own.to && other.on == own.on && giver_of(battle, rival, unit, {}) != nobody)
            return true;
    }
    return false;
}

/// The units that the trigger could take, immune or not. `at` is the bearer's centre, if that is
/// not where he stands. Friends include him.
template <typename Battle>
UnitSet in_reach_of(const Battle& battle, int place, UnitId unit, UnitId opponent,
                    const Point* at = nullptr) {
    const Special& special = battle.specials()[place];
    const Trigger& trigger = *special.trigger;
    UnitSet found = battle.standing(trigger.is_on_enemies() ? other(side_of(unit)) : side_of(unit));
    if (trigger.to == Trigger::Target::self) found &= UnitSet::only(unit);
    if (trigger.to == Trigger::Target::opponent)
        found &= opponent == nobody ? UnitSet{} : UnitSet::only(opponent);
    if (trigger.filters_targets() && special.against) found &= *special.against;
    const auto is_near = [&](UnitId target) {
        if (target == unit || !(trigger.picks_one() || trigger.takes_all())) return true;
        const float gap = gap_to_bearer(battle, target, unit, {.at = at});
        if (trigger.takes_all()) return gap <= special.aura + tolerance;
        const float exposure = trigger.is_on_enemies() ? exposure_of(battle, target) : far_away;
        return gap <= std::min(special.within, exposure) + tolerance &&
               sees(battle, unit, target, at);
    };
    for (const UnitId target : UnitSet{found})
        found.set(target, would_affect(battle, trigger, target) && is_near(target) &&
                              !(trigger.takes_all() && is_outreached(battle, place, target)));
    return found;
}

/// The specials that make the unit immune to the trigger, or to all that it does.
template <typename Battle>
SpecialSet wards_against_trigger(const Battle& battle, int place, UnitId by, UnitId unit) {
    const Special& special = battle.specials()[place];
    if (unit == by && special.helps && special.bearers.has(unit)) return {};
    SpecialSet wards = wards_against(battle, place, unit, by);
    const Trigger& trigger = *special.trigger;
    if (trigger.strike || trigger.test || trigger.shake || trigger.rally || trigger.heal > 0)
        return wards;
    SpecialSet against_states;
    for (const int state : trigger.gives) {
        const SpecialSet own = wards_against(battle, state, unit, by);
        if (own.empty()) return wards;
        against_states |= own;
    }
    return wards | against_states;
}

/// Those of the units that are not immune to the trigger.
template <typename Battle>
UnitSet open_to(const Battle& battle, int place, UnitId by, UnitSet units) {
    if (battle.specials().overruled().empty()) return units;
    for (const UnitId unit : UnitSet{units})
        units.set(unit, wards_against_trigger(battle, place, by, unit).empty());
    return units;
}

/// Outside an action no commander is asked, so a trigger takes the worst hurt if it heals, then
/// one who lacks its state, and then the nearest.
template <typename Battle>
UnitId usual_pick(const Battle& battle, int place, UnitId unit, UnitSet among) {
    const Trigger& trigger = *battle.specials()[place].trigger;
    const auto rank = [&](UnitId target) {
        return std::tuple{trigger.heal > 0 ? -battle.hurt(target) : 0,
                          trigger.gives.any() && battle.given[trigger.gives.first()].has(target),
                          gap_to_bearer(battle, target, unit, {})};
    };
    UnitId best = among.first();
    for (const UnitId target : among) {
        if (rank(target) < rank(best)) best = target;
    }
    return best;
}

} // namespace muster
