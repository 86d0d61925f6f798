#pragma once

#include "core/rows.hpp"
#include "core/special_table.hpp"

#include <utility>

// When special rules apply, in every rule system. A system supplies two functions, which are found
// by argument-dependent lookup: `holds`, which tests a condition, and `gap_to_bearer`. Its battle
// names its `leader_condition`.

namespace muster {

/// What the state of the battle does not say about a roll, or what a commander supposes.
struct Circumstances {
    UnitId opponent = nobody; ///< the other unit in the attack
    float range = 0;
    Conditions stated; ///< those that are not to be read off the battle
    Conditions holding;
    /// Those that have already applied to this attack. They go on applying, and are used once.
    SpecialSet granted;
    const Point* at = nullptr; ///< the unit's centre, if not where it stands
    int weapon = no_weapon;    ///< the slot of the one that the unit is using

    int opponent_weapon = no_weapon;

    /// The same, with a condition stated.
    [[gnu::always_inline]] Circumstances with(int condition, bool holds) const {
        const Conditions one = set_of(condition);
        return {opponent, range, stated | one, holds ? holding | one : holding - one,
                granted,  at,    weapon,       opponent_weapon};
    }
    /// A copy that is made member by member. A caller that passes one on only for a unit with
    /// specials then keeps its own in registers, and does no work for other units.
    [[gnu::always_inline]] Circumstances copy() const {
        return {opponent, range, stated, holding, granted, at, weapon, opponent_weapon};
    }
};

template <typename Battle> bool has_use_left(const Battle& battle, int place, UnitId bearer) {
    const SpecialTable& table = battle.specials();
    return table[place].uses == 0 ||
           battle.uses_spent[bearer][place % max_side_specials] < table[place].uses;
}

/// The bearers of `among` who could give the special now. In an aura, the leader's condition is
/// asked of the bearer.
template <typename Battle> UnitSet able_bearers(const Battle& battle, int place, UnitSet among) {
    const Special& special = battle.specials()[place];
    if (battle.turn < special.first_turn || battle.turn > special.last_turn) return {};
    constexpr int leader = Battle::leader_condition;
    const bool only_leader = (special.when & set_of(leader)).any();
    const bool not_leader = (special.unless & set_of(leader)).any();
    UnitSet able = (special.bearers | battle.given[place]) & among;
    if (special.uses == 0 && !only_leader && !not_leader) return able;
    for (const UnitId bearer : UnitSet{able}) {
        const bool barred = holds(battle, bearer, leader, {}) ? not_leader : only_leader;
        able.set(bearer, !barred && has_use_left(battle, place, bearer));
    }
    return able;
}

template <typename Battle> UnitSet able_bearers(const Battle& battle, int place) {
    return able_bearers(battle, place, battle.on_table);
}

inline bool is_wielded(const Wielders& wielders, UnitId unit, int weapon) {
    return weapon != no_weapon && unit != nobody && wielders[weapon].has(unit);
}

/// Whether the weapons of an attack are those that the special is for.
inline bool suits_weapons(const Special& special, UnitId unit, const Circumstances& now) {
    return (!special.with || is_wielded(*special.with, unit, now.weapon)) &&
           (!special.against_weapon ||
            is_wielded(*special.against_weapon, now.opponent, now.opponent_weapon));
}

inline bool suits_opponent(const Special& special, UnitId opponent) {
    return !special.against || special.against->holds(opponent);
}

inline bool suits_range(const Special& special, const Circumstances& now) {
    return special.within == far_away ||
           (now.opponent != nobody && now.range <= special.within + tolerance);
}

/// Whether the unit meets the special's `when` and `unless`, apart from the leader's condition.
template <typename Battle>
[[gnu::always_inline]] inline bool meets_conditions(const Battle& battle, UnitId unit,
                                                    const Special& special,
                                                    const Circumstances& now) {
    for (const int condition : (special.when | special.unless) - set_of(Battle::leader_condition)) {
        const bool met = now.stated.has(condition) ? now.holding.has(condition)
                                                   : holds(battle, unit, condition, now);
        if ((met ? special.unless : special.when).has(condition)) return false;
    }
    return true;
}

/// Whether the unit and its attack meet all that the special asks of them.
template <typename Battle>
[[gnu::always_inline]] inline bool qualifies(const Battle& battle, UnitId unit,
                                             const Special& special, const Circumstances& now) {
    return suits_opponent(special, now.opponent) && suits_range(special, now) &&
           suits_weapons(special, unit, now) && meets_conditions(battle, unit, special, now);
}

/// The nearest able bearer who reaches the unit with the special, or nobody.
template <typename Battle>
UnitId giver_of(const Battle& battle, int place, UnitId unit, const Circumstances& now) {
    const UnitSet able = able_bearers(battle, place);
    if (able.has(unit)) return unit;
    UnitId giver = nobody;
    float nearest = battle.specials()[place].aura + tolerance;
    for (const UnitId bearer : battle.specials()[place].aura > 0 ? able : UnitSet{}) {
        const float gap = gap_to_bearer(battle, bearer, unit, now);
        if (gap > nearest) continue;
        nearest = gap;
        giver = bearer;
    }
    return giver;
}

/// Those of `candidates` that reach the unit now, whatever overrules them.
template <typename Battle>
SpecialSet in_force(const Battle& battle, UnitId unit, SpecialSet candidates,
                    const Circumstances& now) {
    for (const int place : SpecialSet{candidates}) {
        candidates.set(place, qualifies(battle, unit, battle.specials()[place], now) &&
                                  giver_of(battle, place, unit, now) != nobody);
    }
    return candidates;
}

/// The specials that make the unit immune to this one, which `by` brings.
template <typename Battle>
SpecialSet wards_against(const Battle& battle, int place, UnitId unit, UnitId by = nobody) {
    const SpecialTable& table = battle.specials();
    return in_force(battle, unit, table[place].warded_by & table.reaching(unit), {by});
}

/// Whether a dearer special of its group reaches the unit, or an immunity stops it. Nobody is
/// immune to his own advantages, and an opponent's immunity stops only the unit's advantages.
template <typename Battle>
[[gnu::noinline]] bool is_overruled(const Battle& battle, int place, UnitId unit,
                                    const Circumstances& now) {
    const SpecialTable& table = battle.specials();
    const Special& special = table[place];
    const SpecialSet rivals =
        special.outranked_by & (table.reaching(unit) | table.triggers_of(unit));
    if (in_force(battle, unit, rivals - table.withheld(unit, now.weapon, special.effects), now)
            .any())
        return true;
    if ((!special.helps || !special.bearers.has(unit)) &&
        wards_against(battle, place, unit, now.opponent).any())
        return true;
    return special.helps && now.opponent != nobody &&
           wards_against(battle, place, now.opponent, unit).any();
}

/// Those of `candidates` that apply to the unit, for the sake of these effects.
template <typename Battle>
[[gnu::noinline]] SpecialSet applying_among(const Battle& battle, UnitId unit,
                                            SpecialSet candidates, Effects effects,
                                            const Circumstances& now) {
    const SpecialTable& table = battle.specials();
    candidates -= table.withheld(unit, now.weapon, effects);
    SpecialSet found = candidates & (table.always_applying() | now.granted);
    if (found != candidates) found |= in_force(battle, unit, candidates - found, now);
    for (const int place : (found & table.overruled()) - now.granted)
        found.set(place, !is_overruled(battle, place, unit, now));
    return found;
}

/// The specials with any of these effects that apply to the unit.
template <typename Battle>
[[gnu::always_inline]] inline SpecialSet applying(const Battle& battle, UnitId unit,
                                                  Effects effects, const Circumstances& now = {}) {
    const SpecialTable& table = battle.specials();
    if (table.reaching(unit).empty()) [[likely]]
        return {};
    const SpecialSet candidates = table.reaching(unit) & table.with(effects);
    return candidates.empty() ? candidates
                              : applying_among(battle, unit, candidates, effects, now.copy());
}

/// What specials add to one of the unit's values.
template <typename Battle>
[[gnu::always_inline]] inline int special_bonus(const Battle& battle, UnitId unit, int effect,
                                                const Circumstances& now = {}) {
    if (battle.specials().reaching(unit).empty()) [[likely]]
        return 0;
    return battle.specials().total(applying(battle, unit, set_of(effect), now), effect);
}

/// Adds the specials that apply to a roll's modifiers, and returns them.
template <typename Battle, const auto& Rows>
[[gnu::always_inline]] inline SpecialSet add_specials(ModifierSet<Rows>& modifiers,
                                                      const Battle& battle, UnitId unit, int effect,
                                                      const Circumstances& now = {}) {
    const SpecialSet found = applying(battle, unit, set_of(effect), now);
    if (found.empty()) return found;
    modifiers.specials |= found;
    modifiers.effects |= set_of(effect);
    modifiers.from_specials += battle.specials().total(found, effect);
    return found;
}

template <typename Battle> void record_use(Battle& battle, int place, UnitId bearer, auto& stats) {
    const Special& special = battle.specials()[place];
    ++stats.special_uses[place];
    if (special.counter) ++stats.uses[side_of(place)][*special.counter];
    if (special.uses > 0 && bearer != nobody)
        ++battle.uses_spent[bearer][place % max_side_specials];
}

template <typename Battle>
[[gnu::noinline]] void record_uses(Battle& battle, UnitId unit, SpecialSet specials, auto& stats) {
    for (const int place : specials& battle.specials().reaching(unit))
        record_use(battle, place, giver_of(battle, place, unit, {}), stats);
}

/// Counts the specials that have just applied to the unit, and spends a use of each.
template <typename Battle>
void use_specials(Battle& battle, UnitId unit, SpecialSet specials, auto& stats) {
    if (specials.any()) [[unlikely]]
        record_uses(battle, unit, specials, stats);
}

/// A die that was rolled a second time.
struct Reroll {
    int special = -1;
    int first_die = 0;

    explicit operator bool() const { return special >= 0; }
};

/// Rolls a failed die again if a special allows it. One without a limit to its uses goes first.
template <typename Battle>
[[gnu::always_inline]] inline Reroll reroll(Battle& battle, UnitId unit, int effect,
                                            const Circumstances& now, int& die, int faces,
                                            const auto& referee) {
    const SpecialSet found = applying(battle, unit, set_of(effect), now);
    if (found.empty()) [[likely]]
        return {};
    int chosen = found.first();
    for (const int place : found) {
        if (now.granted.has(place) || battle.specials()[place].uses == 0) chosen = place;
    }
    use_specials(battle, unit, SpecialSet::only(chosen) - now.granted, referee.stats);
    return {chosen, std::exchange(die, referee.dice.roll(faces))};
}

} // namespace muster
