// Firing the triggers of specials, and the states that they give, in every rule system. A system
// supplies these functions, which are found by argument-dependent lookup: `strike_unit`,
// `test_unit`, `shake_unit` and `rally_unit`.
#pragma once

#include "core/healing.hpp"
#include "core/trigger_targets.hpp"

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
    SpecialSet paid; ///< those whose other effects have spent a use on this attack already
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
           (now.granted.has(place) || source_of(battle, place, unit, now) != nobody);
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
        const SpecialSet others = (table.reaching(unit) | table.triggers_of(unit)) - candidates;
        if ((rivals & found).any() || in_force(battle, unit, rivals & others, now).any())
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
    return {unit, now.opponent, filtered_triggers(battle, unit, candidates, now.copy()),
            now.granted};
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

/// Whose work a trigger's harm is. What it does to the unit that has it is the enemy's, if his aura
/// lends it or he gave it as a state.
template <typename Battle>
UnitId author_of(const Battle& battle, int place, UnitId unit, UnitId source, UnitId target) {
    if (target != unit) return unit;
    if (side_of(source) != side_of(unit)) return source;
    const bool inflicted = battle.specials().inflicted().has(place) &&
                           (battle.given[place] & battle.afflicted).has(unit);
    return inflicted ? battle.afflicted_by[unit] : unit;
}

template <typename Battle>
void affect(Battle& battle, int place, UnitId unit, UnitId by, UnitId target, const auto& referee) {
    const Trigger& trigger = *battle.specials()[place].trigger;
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

/// Counts one immunity of each unit that the trigger has spared.
template <typename Battle>
void use_wards(Battle& battle, int place, UnitId by, UnitSet spared, auto& stats) {
    for (const UnitId unit : spared) {
        if (const SpecialSet wards = wards_against_trigger(battle, place, by, unit); wards.any())
            record_uses(battle, unit, SpecialSet::only(wards.first()), stats);
    }
}

/// Rolls for one of the triggers and carries it out. With nobody to affect it is neither rolled for
/// nor used. `picked` is the commander's choice, in an action. Returns whether it took effect.
template <typename Battle>
[[gnu::noinline]] bool fire_trigger(Battle& battle, int place, const Triggered& set_off,
                                    const auto& referee, UnitId picked = nobody) {
    const Special& special = battle.specials()[place];
    const Trigger& trigger = *special.trigger;
    const UnitId unit = set_off.unit;
    const bool paid = set_off.paid.has(place);
    // One who has just been removed may have ceased to be the leader that it asks for.
    const bool own = special.bearers.has(unit) && !battle.on_table.has(unit) &&
                     has_use_left(battle, place, unit);
    const UnitId source = paid || own ? unit : source_of(battle, place, unit);
    if (source == nobody) return false;
    UnitSet reached = in_reach_of(battle, place, unit, set_off.opponent);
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
    use_wards(battle, place, unit, reached - targets, referee.stats);
    if (!succeeded) return false;

    if (!paid) record_use(battle, place, source, referee.stats);
    if (trigger.revive) {
        battle.revive(unit);
        referee.tell(battle, Revived{unit});
    }
    ++battle.trigger_depth;
    for (const UnitId target : targets) {
        if (!battle.on_table.has(target)) continue;
        affect(battle, place, unit, author_of(battle, place, unit, source, target), target,
               referee);
    }
    --battle.trigger_depth;
    return true;
}

template <typename Battle>
void resolve(Battle& battle, const Triggered& set_off, const auto& referee) {
    for (const int place : set_off.specials) fire_trigger(battle, place, set_off, referee);
}

/// Tries the triggers that would revive a unit which is about to be removed, and takes them out of
/// the set. Returns whether it stays.
template <typename Battle>
bool is_revived(Battle& battle, Triggered& removal, bool may_revive, const auto& referee) {
    for (const int place : SpecialSet{removal.specials}) {
        if (!battle.specials()[place].trigger->revive) continue;
        removal.specials.remove(place);
        if (may_revive && fire_trigger(battle, place, removal, referee)) return true;
    }
    return false;
}

using ContactTriggers = FixedVector<Triggered, max_units>;

/// What a move into contact with these enemies sets off, from the nearest on. `views` gives the
/// melee with one as the unit's specials see it, and as his do. However many it touches, only a
/// trigger on the opponent fires more than once.
template <typename Battle>
ContactTriggers contact_triggers(const Battle& battle, UnitId unit, UnitSet enemies, auto views) {
    FixedVector<UnitId, max_side_size> in_order;
    for (const UnitId enemy : enemies) in_order.push_back(enemy);
    std::ranges::sort(in_order, {}, [&](UnitId enemy) {
        return std::pair{squared_distance(battle.at(unit), battle.at(enemy)), enemy};
    });
    ContactTriggers all;
    SpecialSet done;
    for (const UnitId enemy : in_order) {
        const auto [own, his] = views(enemy);
        all.push_back(triggered(battle, unit, Trigger::Event::contact, own));
        all.back().specials -= done;
        for (const int place : all.back().specials)
            done.set(place, battle.specials()[place].trigger->to != Trigger::Target::opponent);
        all.push_back(triggered(battle, enemy, Trigger::Event::contacted, his));
    }
    return all;
}

/// An event that befalls every unit at once, so that their order does not decide who has it. Help
/// comes before harm. The side that last had the initiative does its harm first, and if neither
/// has had it, a coin decides.
template <typename Battle>
[[gnu::noinline]] void trigger_all(Battle& battle, Trigger::Event event, const auto& referee) {
    PerSide<FixedVector<Triggered, max_side_size>> help;
    PerSide<FixedVector<Triggered, max_side_size>> harm;
    PerSide<bool> attacks{};
    for (const UnitId unit : battle.on_table) {
        const SpecialSet found = triggered(battle, unit, event).specials;
        SpecialSet harmful;
        for (const int place : found) {
            const Trigger& trigger = *battle.specials()[place].trigger;
            harmful.set(place, trigger.is_harmful());
            attacks[side_of(unit)] |=
                trigger.is_on_enemies() && in_reach_of(battle, place, unit, nobody).any();
        }
        help[side_of(unit)].push_back({unit, nobody, found - harmful});
        harm[side_of(unit)].push_back({unit, nobody, harmful});
    }
    Side first = battle.initiative;
    if (first == neither_side) first = attacks[0] && attacks[1] ? referee.dice.roll(2) - 1 : 0;
    for (const auto* kind : {&help, &harm}) {
        for (const Side side : {first, other(first)}) {
            for (const Triggered& each : (*kind)[side]) resolve(battle, each, referee);
        }
    }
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
    fire_trigger(battle, place, {unit, nobody}, referee, picked);
}

} // namespace muster
