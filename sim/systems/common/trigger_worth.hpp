// What triggers are worth to a commander, whatever they are called and in every rule system.
#pragma once

#include "core/triggers.hpp"
#include "sim/systems/common/auras.hpp"

namespace muster {

/// A use of a trigger, and its worth to the side of the unit that has it.
struct TriggerUse {
    int special = -1;
    UnitId target = nobody; ///< if it takes one unit
    float worth = 0;
};

/// The chances that an attack gives hits, and that they remove the target.
struct AttackChances {
    float hits = 0;
    float kills = 0;
};

/// The rules say whom a trigger would take, and `Valuer` what each of its effects would do to one
/// unit, by the rules' own odds. It has `strike`, `test`, `shake`, `rally` and `heal`, which give
/// the unit's gain in worth, and `point`, `worth`, `effects` and `turns_left`.
template <typename Battle, typename Valuer> class TriggerWorth {
public:
    TriggerWorth(const Battle& battle, const Valuer& valuer) : battle_(battle), valuer_(valuer) {}

    /// With the chance of its roll. `survives` is the chance that the opponent is still there.
    TriggerUse of(int place, UnitId unit, const Circumstances& now, float survives = 1) const {
        const Trigger& trigger = *battle_.specials()[place].trigger;
        const UnitSet targets =
            open_to(battle_, place, unit, in_reach_of(battle_, place, unit, now.opponent, now.at));
        TriggerUse use{place};
        if (trigger.picks_one() && trigger.on != Trigger::Event::action && targets.any()) {
            use.target = usual_pick(battle_, place, unit, targets);
            use.worth = on(trigger, unit, use.target);
        } else if (trigger.picks_one()) {
            for (const UnitId target : targets) {
                // The nearest wins a tie, so that the order of a list does not matter.
                const float worth = on(trigger, unit, target) /
                                    (1 + 1e-4F * distance(battle_.at(unit), battle_.at(target)));
                if (use.target == nobody || worth > use.worth) use = {place, target, worth};
            }
        } else {
            for (const UnitId target : targets)
                use.worth += on(trigger, unit, target) * (target == now.opponent ? survives : 1);
        }
        use.worth *= chance_of(trigger);
        return use;
    }

    /// Of all that the event would set off for the unit.
    float of_event(UnitId unit, Trigger::Event event, const Circumstances& now,
                   float survives = 1) const {
        float worth = 0;
        for (const int place : triggered(battle_, unit, event, now).specials)
            worth += of(place, unit, now, survives).worth;
        return worth;
    }

    /// To the attacker: what his hits and his kill set off, for him and for his target. `own` and
    /// `his` are the attack as each one's specials see it.
    float of_attack(const Circumstances& own, const Circumstances& his,
                    AttackChances chances) const {
        if (chances.hits <= 0) return 0;
        const UnitId attacker = his.opponent;
        const UnitId target = own.opponent;
        return chances.hits *
                   (of_event(attacker, Trigger::Event::hit, own, 1 - chances.kills / chances.hits) -
                    of_event(target, Trigger::Event::was_hit, his)) +
               chances.kills * (of_event(attacker, Trigger::Event::kill, own) -
                                of_event(target, Trigger::Event::removed, his));
    }

    /// The same for a move into contact.
    float of_contact(const Circumstances& own, const Circumstances& his) const {
        return of_event(his.opponent, Trigger::Event::contact, own) -
               of_event(own.opponent, Trigger::Event::contacted, his);
    }

    /// The unit's best action. It has no special if none would do any good. `at` is the unit's
    /// centre, if that is not where it stands.
    TriggerUse best_action(UnitId unit, const Point* at = nullptr) const {
        TriggerUse best;
        for (const int place :
             triggered(battle_, unit, Trigger::Event::action, {.at = at}).specials) {
            if (const TriggerUse use = of(place, unit, {.at = at}); use.worth > best.worth)
                best = use;
        }
        return best;
    }

    /// Of standing at a place, by what the unit's triggers would do to others from there: in each
    /// turn, and when it falls, which a unit that is worth using so can expect to.
    float of_place(UnitId unit, Point at, float chance_of_falling) const {
        float worth = 0;
        for (const auto& [event, chance] : {std::pair{Trigger::Event::turn_start, 1.0F},
                                            {Trigger::Event::turn_end, 1.0F},
                                            {Trigger::Event::removed, chance_of_falling}}) {
            const Circumstances there{.at = &at};
            for (const int place : triggered(battle_, unit, event, there).specials) {
                if (has_reach(*battle_.specials()[place].trigger))
                    worth += chance * of(place, unit, there).worth;
            }
        }
        return worth;
    }

    static bool has_reach(const Trigger& trigger) {
        return trigger.picks_one() || trigger.takes_all();
    }

private:
    /// A state is not counted on for longer than this many turns.
    static constexpr int horizon = 3;

    static float chance_of(const Trigger& trigger) {
        return static_cast<float>(Battle::usual_die + 1 - std::max(trigger.roll, 1)) /
               Battle::usual_die;
    }

    /// To the side of the unit that has the trigger.
    float on(const Trigger& trigger, UnitId unit, UnitId target) const {
        float gain = gain_at_once(trigger, unit, target);
        for (const int state : trigger.gives) {
            if (wards_against(battle_, state, target, unit).empty())
                gain += static_cast<float>(turns_gained(state, trigger.lasts, target)) *
                        gain_a_turn(state, target);
        }
        gain = std::max(gain, -valuer_.worth(target));
        return side_of(target) == side_of(unit) ? gain : -gain;
    }

    /// To the target.
    float gain_at_once(const Trigger& trigger, UnitId by, UnitId target) const {
        float gain = trigger.revive ? valuer_.worth(target) / 2 : 0;
        if (trigger.strike) gain += valuer_.strike(by, target, *trigger.strike);
        if (trigger.test) gain += valuer_.test(by, target, *trigger.test);
        if (trigger.shake) gain += valuer_.shake(target);
        if (trigger.rally && battle_.troubled().has(target)) gain += valuer_.rally(target);
        if (trigger.heal > 0)
            gain += valuer_.heal(target, std::min(trigger.heal, battle_.hurt(target)));
        return gain;
    }

    /// Beyond those for which the target has the state already.
    int turns_gained(int state, int lasts, UnitId target) const {
        if (battle_.specials()[state].bearers.has(target)) return 0;
        const int most =
            std::min({lasts == 0 ? horizon : lasts, horizon, valuer_.turns_left() + 1});
        const int has =
            battle_.given[state].has(target)
                ? battle_.last_turns[target][state % max_side_specials] - battle_.turn + 1
                : 0;
        return std::max(most - has, 0);
    }

    /// To a unit that has the state. A trigger that it cannot count on is as good as one point.
    float gain_a_turn(int state, UnitId target) const {
        const Special& special = battle_.specials()[state];
        float gain = valuer_.point(target) * points_of(special, valuer_.effects());
        if (!special.trigger) return gain;
        const Trigger& trigger = *special.trigger;
        if (trigger.to == Trigger::Target::self && !trigger.has_opponent())
            return gain + chance_of(trigger) * gain_at_once(trigger, target, target);
        return gain + (special.helps ? 1.0F : -1.0F) * valuer_.point(target);
    }

    const Battle& battle_;
    Valuer valuer_;
};

/// The units whose triggers make it matter where they stand: actions, and those that reach others
/// without an attack.
inline UnitSet with_triggers_of_reach(const SpecialTable& table) {
    UnitSet found;
    for (const int place : table.triggers()) {
        const Trigger& trigger = *table[place].trigger;
        const bool unprompted = !trigger.has_opponent() || trigger.on == Trigger::Event::removed;
        if (trigger.on != Trigger::Event::action &&
            !(unprompted && (trigger.picks_one() || trigger.takes_all())))
            continue;
        for (const UnitId unit : units_of(0) | units_of(1)) {
            if (table.triggers_of(unit).has(place)) found.add(unit);
        }
    }
    return found;
}

} // namespace muster
