#pragma once

#include "core/rows.hpp"
#include "core/special_table.hpp"

#include <new>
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

    /// The same, with a condition stated.
    [[gnu::always_inline]] Circumstances with(int condition, bool holds) const {
        const Conditions one = set_of(condition);
        return {opponent, range, stated | one, holds ? holding | one : holding - one,
                granted,  at,    weapon};
    }
    /// A copy that is made member by member. A caller that passes one on only for a unit with
    /// specials then keeps its own in registers, and does no work for other units.
    [[gnu::always_inline]] Circumstances copy() const {
        return {opponent, range, stated, holding, granted, at, weapon};
    }
};

template <typename Battle> bool has_use_left(const Battle& battle, int place, UnitId bearer) {
    const SpecialTable& table = battle.specials();
    return table[place].uses == 0 ||
           battle.uses_spent[bearer][table.slot_of(place, bearer)] < table[place].uses;
}

/// The bearers who could give the special now. In an aura, the leader's condition is asked of the
/// bearer.
template <typename Battle> UnitSet able_bearers(const Battle& battle, int place) {
    const Special& special = battle.specials()[place];
    if (battle.turn < special.first_turn || battle.turn > special.last_turn) return {};
    constexpr int leader = Battle::leader_condition;
    const bool only_leader = (special.when & set_of(leader)).any();
    const bool not_leader = (special.unless & set_of(leader)).any();
    UnitSet able = special.bearers & battle.on_table;
    if (special.uses == 0 && !only_leader && !not_leader) return able;
    for (const UnitId bearer : UnitSet{able}) {
        const bool barred = holds(battle, bearer, leader, {}) ? not_leader : only_leader;
        able.set(bearer, !barred && has_use_left(battle, place, bearer));
    }
    return able;
}

/// Whether the unit meets the special's other conditions.
template <typename Battle>
bool qualifies(const Battle& battle, UnitId unit, const Special& special,
               const Circumstances& now) {
    if (special.needs_an_opponent() &&
        (now.opponent == nobody || now.range > special.within + tolerance ||
         (special.against && !special.against->has(now.opponent)))) {
        return false;
    }
    for (const int condition : (special.when | special.unless) - set_of(Battle::leader_condition)) {
        const bool met = now.stated.has(condition) ? now.holding.has(condition)
                                                   : holds(battle, unit, condition, now);
        if ((met ? special.unless : special.when).has(condition)) return false;
    }
    return true;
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

/// Those of `candidates` that apply to the unit, for the sake of these effects.
template <typename Battle>
[[gnu::noinline]] SpecialSet applying_among(const Battle& battle, UnitId unit,
                                            SpecialSet candidates, Effects effects,
                                            const Circumstances& now) {
    const SpecialTable& table = battle.specials();
    candidates -= table.withheld(unit, now.weapon, effects);
    SpecialSet found = candidates & (table.always_applying() | now.granted);
    for (const int place : candidates - found) {
        found.set(place, qualifies(battle, unit, table[place], now) &&
                             giver_of(battle, place, unit, now) != nobody);
    }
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
        ++battle.uses_spent[bearer][battle.specials().slot_of(place, bearer)];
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

/// The rules as they stand for one unit: the game's, with the changes of its specials.
template <typename Rules> class UnitRules {
public:
    [[gnu::always_inline]] UnitRules(const auto& battle, UnitId unit, const Circumstances& now)
        : rules_(battle.specials().may_change_rules(unit)
                     ? changed(battle, unit, now.copy(), storage_)
                     : &battle.rules()) {}
    UnitRules(const UnitRules&) = delete;

    const Rules& operator*() const { return *rules_; }
    const Rules* operator->() const { return rules_; }
    int operator[](typename Rules::Whole rule) const { return (*rules_)[rule]; }

private:
    using Storage = std::array<std::byte, sizeof(Rules)>;

    [[gnu::noinline]] static const Rules* changed(const auto& battle, UnitId unit,
                                                  const Circumstances& now, Storage& storage) {
        const SpecialTable& table = battle.specials();
        auto* rules = new (storage.data()) Rules{battle.rules()};
        const SpecialSet found =
            applying_among(battle, unit, table.reaching(unit) & table.changing_rules(), {}, now);
        // No list can rule out a clash with an enemy's aura, so the unit's own side prevails.
        for (const Side side : {other(side_of(unit)), side_of(unit)}) {
            for (const int place : found& units_of(side)) {
                const bool withheld =
                    table.withheld(unit, now.weapon, table[place].effects).has(place);
                for (const RuleChange& each : table[place].rule_changes) {
                    if (!each.of_attack || !withheld) rules->values[each.row] = each.value;
                }
            }
        }
        return rules;
    }

    alignas(Rules) Storage storage_;
    const Rules* rules_;
};

template <typename Battle>
[[gnu::always_inline]] inline auto rules_for(const Battle& battle, UnitId unit,
                                             const Circumstances& now = {}) {
    return UnitRules<decltype(battle.setup->rules)>{battle, unit, now};
}

/// A special has restored some of a unit's wounds or losses.
struct Healed {
    UnitId unit;
    UnitId by;
    int special;
    int amount;
};

/// The worst hurt of `among` that the bearer's special reaches, and the nearest of those.
template <typename Battle>
UnitId patient_of(const Battle& battle, int place, UnitId bearer, UnitSet among) {
    const Special& special = battle.specials()[place];
    UnitId patient = nobody;
    std::pair<int, float> worst{0, 0};
    for (const UnitId unit : special.aura > 0 ? among : among & UnitSet::only(bearer)) {
        const float gap =
            unit == bearer ? 0 : std::max(gap_to_bearer(battle, bearer, unit, {}), 0.0F);
        const std::pair hurt{battle.hurt(unit), -gap};
        if (hurt <= worst || hurt.first == 0 || gap > special.aura + tolerance) continue;
        if (!qualifies(battle, unit, special, {})) continue;
        worst = hurt;
        patient = unit;
    }
    return patient;
}

/// At the end of a turn each bearer heals one unit, and one special heals no unit twice.
template <typename Battle> void heal_units(Battle& battle, int effect, const auto& referee) {
    const SpecialTable& table = battle.specials();
    for (const int place : table.with(set_of(effect))) {
        UnitSet untreated =
            battle.standing(table[place].on_enemies ? other(side_of(place)) : side_of(place));
        for (const UnitId bearer : able_bearers(battle, place)) {
            const UnitId patient = patient_of(battle, place, bearer, untreated);
            if (patient == nobody) continue;
            untreated.remove(patient);
            const int amount = std::min(table[place].amount(effect), battle.hurt(patient));
            battle.restore(patient, amount);
            record_use(battle, place, bearer, referee.stats);
            referee.tell(battle, Healed{patient, bearer, place, amount});
        }
    }
}

} // namespace muster
