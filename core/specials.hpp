#pragma once

#include "core/rows.hpp"
#include "core/special_table.hpp"

#include <functional>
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
bool meets_conditions(const Battle& battle, UnitId unit, const Special& special,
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
bool qualifies(const Battle& battle, UnitId unit, const Special& special,
               const Circumstances& now) {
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
    found |= in_force(battle, unit, candidates - found, now);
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

/// Takes out of a roll the modifiers that the unit ignores, and those that its opponent denies it.
/// `his` is the attack as the opponent's specials see it. Returns the modifiers that are cancelled.
template <typename Battle, const auto& Rows>
[[gnu::noinline]] IndexSet cancel_among(ModifierSet<Rows>& modifiers, const Battle& battle,
                                        UnitId unit, const Circumstances& now,
                                        const Circumstances& his) {
    using Key = typename Battle::EffectKey;
    constexpr int first = Battle::Modifiers::template first_of<Rows>();
    const ModifierSet<Rows> before = modifiers;
    IndexSet cancelled;
    const auto cancel = [&](SpecialSet specials, IndexSet Special::*named) {
        for (const int place : specials) {
            for (int row = 0; row < std::ssize(Rows); ++row) {
                if (!(battle.specials()[place].*named).has(first + row)) continue;
                cancelled.add(row);
                modifiers.amounts[row] = 0;
                if (before.amounts[row] != 0) modifiers.cancellers.add(place);
            }
        }
    };
    cancel(applying(battle, unit, set_of(Key{"ignores"}), now), &Special::ignores);
    if (now.opponent != nobody)
        cancel(applying(battle, now.opponent, set_of(Key{"denies"}), his), &Special::denies);
    return cancelled;
}

/// The same, at no cost in a match-up that cancels nothing. Without `his`, the opponent's specials
/// read their conditions off the battle.
template <typename Battle, const auto& Rows>
[[gnu::always_inline]] inline IndexSet
cancel_modifiers(ModifierSet<Rows>& modifiers, const Battle& battle, UnitId unit,
                 const Circumstances& now = {}, const Circumstances* his = nullptr) {
    if (battle.specials().cancelling().empty()) [[likely]]
        return {};
    return cancel_among(modifiers, battle, unit, now.copy(),
                        his != nullptr ? *his
                                       : Circumstances{.opponent = unit,
                                                       .range = now.range,
                                                       .weapon = now.opponent_weapon,
                                                       .opponent_weapon = now.weapon});
}

/// The unit's fieldcraft, from its profile and the specials that apply to it now.
template <typename Battle>
[[gnu::noinline]] Fieldcraft fieldcraft_of(const Battle& battle, UnitId unit) {
    Fieldcraft all = battle.profile(unit).fieldcraft;
    for (const int place : applying(battle, unit, set_of(typename Battle::EffectKey{"fieldcraft"})))
        all |= battle.specials()[place].fieldcraft;
    return all;
}

template <typename Battle> bool flies(const Battle& battle, UnitId unit) {
    return battle.crafty.has(unit) && fieldcraft_of(battle, unit).flies;
}

/// The longest range at which the unit can be shot at.
template <typename Battle> float exposure_of(const Battle& battle, UnitId unit) {
    return battle.unrevealed.has(unit) ? fieldcraft_of(battle, unit).hidden : far_away;
}

/// How far outside its zone the unit may deploy. Before the battle, only its own specials count.
template <typename Battle> float infiltration_of(const Battle& battle, UnitId unit) {
    if (!battle.crafty.has(unit)) return 0;
    Fieldcraft all = battle.profile(unit).fieldcraft;
    for (const int place : battle.specials().borne_by(unit))
        all |= battle.specials()[place].fieldcraft;
    return all.infiltrates;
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

/// The same for those that cancelled modifiers of its roll against `opponent`.
template <typename Battle, const auto& Rows>
void use_cancellers(Battle& battle, UnitId unit, UnitId opponent,
                    const ModifierSet<Rows>& modifiers, auto& stats, SpecialSet granted = {}) {
    if (modifiers.cancellers.empty()) [[likely]]
        return;
    const SpecialSet fresh = modifiers.cancellers - modifiers.specials - granted;
    record_uses(battle, unit, fresh, stats);
    if (opponent != nobody) record_uses(battle, opponent, fresh, stats);
}

/// Counts the unit's specials that give it a kind of fieldcraft, which it has just used.
template <typename Battle>
[[gnu::noinline]] void use_fieldcraft(Battle& battle, UnitId unit, auto kind, auto& stats) {
    for (const int place :
         applying(battle, unit, set_of(typename Battle::EffectKey{"fieldcraft"}))) {
        if (std::invoke(kind, battle.specials()[place].fieldcraft))
            record_uses(battle, unit, SpecialSet::only(place), stats);
    }
}

/// The unit has attacked, so it hides no longer.
template <typename Battle> void reveal(Battle& battle, UnitId unit, auto& stats) {
    if (!battle.unrevealed.has(unit)) [[likely]]
        return;

    use_fieldcraft(battle, unit, &Fieldcraft::hides, stats);
    battle.unrevealed.remove(unit);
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
