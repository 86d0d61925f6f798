// Firing the triggers of specials, and the states that they give, in every rule system. A system
// supplies these functions, which are found by argument-dependent lookup: `sees`, `strike_unit`,
// `test_unit`, `shake_unit` and `rally_unit`.
#pragma once

#include "core/specials.hpp"

namespace muster {

/// A trigger is rolled for, or takes effect. Its effects follow as events of their own.
struct TriggerFired {
    UnitId unit;
    int special;
    int die; ///< 0 if none was rolled
    bool succeeded;
    UnitSet targets;
    UnitSet immune; ///< who would otherwise be targets
};

struct StateGained {
    UnitId unit;
    int special;
    std::optional<int> last_turn; ///< nothing if it is for good
};

struct StateEnded {
    UnitSet units;
    int special;
};

/// A trigger has ended what `Battle::troubled` marks.
struct Recovered {
    UnitId unit;
};

struct Revived {
    UnitId unit;
};

/// The triggers that one event has set off for one unit, and that have yet to be resolved.
struct Triggered {
    UnitId unit;
    UnitId opponent;
    SpecialSet specials;
};

/// Whose use of the trigger the unit would spend, or nobody. It need not be on the table.
template <typename Battle>
UnitId source_of(const Battle& battle, int place, UnitId unit, const Circumstances& now = {}) {
    if (able_bearers(battle, place, UnitSet::only(unit)).any()) return unit;
    const Special& special = battle.specials()[place];
    return special.aura == 0 || special.trigger->takes_all() ? nobody
                                                             : giver_of(battle, place, unit, now);
}

template <typename Battle>
bool passes_filter(const Battle& battle, int place, UnitId unit, const Circumstances& now) {
    const Special& special = battle.specials()[place];
    const Trigger& trigger = *special.trigger;
    if (trigger.is_of_attack() && special.by_weapon.has(unit) &&
        !is_wielded(special.wielders, unit, now.weapon))
        return false;
    return (trigger.filters_targets() || suits_opponent(special, now.opponent)) &&
           (trigger.picks_one() || suits_range(special, now)) &&
           suits_weapons(special, unit, now) && meets_conditions(battle, unit, special, now) &&
           source_of(battle, place, unit, now) != nobody;
}

template <typename Battle>
[[gnu::noinline]] SpecialSet filtered_triggers(const Battle& battle, UnitId unit,
                                               SpecialSet candidates, const Circumstances& now) {
    SpecialSet found;
    for (const int place : battle.trigger_depth < max_trigger_depth ? candidates : SpecialSet{})
        found.set(place, passes_filter(battle, place, unit, now));
    const SpecialTable& table = battle.specials();
    for (const int place : found& table.overruled()) {
        const SpecialSet rivals = table[place].outranked_by;
        if ((rivals & found).any() ||
            in_force(battle, unit, rivals & table.reaching(unit), now).any())
            found.remove(place);
    }
    return found;
}

/// What the event would set off for the unit, as things stand.
template <typename Battle>
[[gnu::always_inline]] inline Triggered
triggered(const Battle& battle, UnitId unit, Trigger::Event event, const Circumstances& now = {}) {
    const SpecialSet candidates = battle.specials().triggers_of(unit, event);
    if (candidates.empty()) [[likely]]
        return {};
    return {unit, now.opponent, filtered_triggers(battle, unit, candidates, now.copy())};
}

/// Whether the trigger would change anything for the unit, were it not immune.
template <typename Battle>
bool would_affect(const Battle& battle, const Trigger& trigger, UnitId unit) {
    return trigger.strike || trigger.test || trigger.gives.any() || trigger.revive ||
           (trigger.shake && battle.may_be_troubled(unit)) ||
           (trigger.rally && battle.troubled().has(unit)) ||
           (trigger.heal > 0 && battle.hurt(unit) > 0);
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
        found.set(target, would_affect(battle, trigger, target) && is_near(target));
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

/// A state that is given as a turn ends counts from the next. Given again, it has its uses back.
template <typename Battle>
void give_state(Battle& battle, int state, int lasts, UnitId unit, const auto& referee) {
    constexpr int for_good = max_turns + 1;
    const int last = lasts == 0
                         ? for_good
                         : std::min(battle.turn + lasts - (battle.turn_ending ? 0 : 1), for_good);
    std::uint8_t& kept = battle.last_turns[unit][state % max_side_specials];
    kept =
        static_cast<std::uint8_t>(battle.given[state].has(unit) ? std::max<int>(kept, last) : last);
    battle.given[state].add(unit);
    battle.uses_spent[unit][state % max_side_specials] = 0;
    if (battle.specials()[state].fieldcraft.hides()) battle.unrevealed.add(unit);
    referee.tell(battle, StateGained{unit, state,
                                     kept == for_good ? std::nullopt : std::optional<int>{kept}});
}

template <typename Battle>
void affect(Battle& battle, int place, UnitId unit, UnitId target, const auto& referee) {
    const Special& special = battle.specials()[place];
    const Trigger& trigger = *special.trigger;
    // What a state does to its bearer is the work of the enemy who gave it.
    const UnitId by = target == unit && !special.bearers.has(unit) && battle.afflicted.has(unit)
                          ? battle.afflicted_by[unit]
                          : unit;
    if (trigger.rally && battle.troubled().has(target)) {
        rally_unit(battle, target);
        referee.tell(battle, Recovered{target});
    }
    if (const int amount = std::min(trigger.heal, battle.hurt(target)); amount > 0) {
        battle.restore(target, amount);
        referee.tell(battle, Healed{target, unit, place, amount});
    }
    for (const int state : trigger.gives) {
        if (wards_against(battle, state, target, unit).any()) continue;
        give_state(battle, state, trigger.lasts, target, referee);
        if (!trigger.is_on_enemies()) continue;
        battle.afflicted.add(target);
        battle.afflicted_by[target] = static_cast<std::uint8_t>(unit);
    }
    if (trigger.strike) strike_unit(battle, by, target, *trigger.strike, referee);
    if (trigger.shake && battle.on_table.has(target)) shake_unit(battle, target, referee);
    if (trigger.test && battle.on_table.has(target))
        test_unit(battle, by, target, *trigger.test, referee);
}

/// Rolls for one trigger and carries it out. With nobody to affect it is neither rolled for nor
/// used. `picked` is the commander's choice, in an action. Returns whether it took effect.
template <typename Battle>
[[gnu::noinline]] bool fire_trigger(Battle& battle, int place, UnitId unit, UnitId opponent,
                                    const auto& referee, UnitId picked = nobody) {
    const Trigger& trigger = *battle.specials()[place].trigger;
    const UnitId source = source_of(battle, place, unit);
    UnitSet reached = source == nobody ? UnitSet{} : in_reach_of(battle, place, unit, opponent);
    UnitSet targets = open_to(battle, place, unit, reached);
    if (trigger.picks_one()) {
        if (picked == nobody && targets.any()) picked = usual_pick(battle, place, unit, targets);
        reached &= picked == nobody ? UnitSet{} : UnitSet::only(picked);
        targets &= reached;
    }
    if (reached.empty()) return false;

    const int die = trigger.roll > 0 && targets.any() ? referee.dice.roll(Battle::usual_die) : 0;
    const bool succeeded = targets.any() && die >= trigger.roll;
    referee.tell(battle, TriggerFired{unit, place, die, succeeded, targets, reached - targets});
    if (!succeeded && targets.any()) return false;
    for (const UnitId spared : reached - targets) {
        const int ward = wards_against_trigger(battle, place, unit, spared).first();
        record_uses(battle, spared, SpecialSet::only(ward), referee.stats);
    }
    if (!succeeded) return false;

    record_use(battle, place, source, referee.stats);
    if (trigger.revive) {
        battle.revive(unit);
        referee.tell(battle, Revived{unit});
    }
    ++battle.trigger_depth;
    for (const UnitId target : targets) {
        if (battle.on_table.has(target)) affect(battle, place, unit, target, referee);
    }
    --battle.trigger_depth;
    return true;
}

template <typename Battle>
void resolve(Battle& battle, const Triggered& set_off, const auto& referee) {
    for (const int place : set_off.specials)
        fire_trigger(battle, place, set_off.unit, set_off.opponent, referee);
}

/// Tries the triggers that would revive a unit which is about to be removed, and takes them out of
/// the set. Returns whether it stays.
template <typename Battle>
bool is_revived(Battle& battle, Triggered& removal, bool may_revive, const auto& referee) {
    for (const int place : SpecialSet{removal.specials}) {
        if (!battle.specials()[place].trigger->revive) continue;
        removal.specials.remove(place);
        if (may_revive && fire_trigger(battle, place, removal.unit, removal.opponent, referee))
            return true;
    }
    return false;
}

/// An event that befalls every unit at once, so that their order does not decide who has it.
template <typename Battle>
[[gnu::noinline]] void trigger_all(Battle& battle, Trigger::Event event, const auto& referee) {
    FixedVector<Triggered, max_units> all;
    for (const UnitId unit : battle.on_table) all.push_back(triggered(battle, unit, event));
    for (const Triggered& each : all) resolve(battle, each, referee);
}

/// The states of the last turn run out, and the new turn's triggers fire.
template <typename Battle> void begin_turn_of_specials(Battle& battle, const auto& referee) {
    battle.turn_ending = false;
    if (battle.turn == 1) { // an infiltrator's special is counted if he has left his zone
        for (const UnitId unit : battle.crafty& battle.on_table) {
            if (battle.zones(side_of(unit)).distance_to(battle.at(unit)) > 0)
                use_fieldcraft(battle, unit, &Fieldcraft::infiltrates, referee.stats);
        }
    }
    if (battle.specials().triggers().empty()) [[likely]]
        return;
    for (const int state : battle.specials().states()) {
        UnitSet ended;
        for (const UnitId unit : battle.given[state])
            ended.set(unit, battle.last_turns[unit][state % max_side_specials] < battle.turn);
        battle.given[state] -= ended;
        if (ended &= battle.on_table; ended.any()) referee.tell(battle, StateEnded{ended, state});
    }
    trigger_all(battle, Trigger::Event::turn_start, referee);
}

/// The specials for which the unit could give up its attack.
template <typename Battle> SpecialSet actions_of(const Battle& battle, UnitId unit) {
    return triggered(battle, unit, Trigger::Event::action).specials;
}

/// Whether the unit has that action, and somebody to use it on. `picked` matters only to an action
/// that takes one unit.
template <typename Battle>
bool can_use_action(const Battle& battle, UnitId unit, int place, UnitId picked) {
    if (!actions_of(battle, unit).holds(place)) return false;
    const UnitSet reached = in_reach_of(battle, place, unit, nobody);
    return battle.specials()[place].trigger->picks_one() ? reached.holds(picked) : reached.any();
}

template <typename Battle>
void use_action(Battle& battle, UnitId unit, int place, UnitId picked, const auto& referee) {
    if (battle.specials()[place].trigger->is_on_enemies()) reveal(battle, unit, referee.stats);
    fire_trigger(battle, place, unit, nobody, referee, picked);
}

} // namespace muster
