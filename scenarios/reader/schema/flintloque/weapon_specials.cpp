// Which of a figure's specials belong to its weapons, and which weapon it fights with.

#include "core/flintloque/modifiers.hpp"
#include "core/flintloque/specials.hpp"
#include "scenarios/reader/schema/flintloque/unit.hpp"

namespace muster::flintloque {
namespace {

/// With all that they include.
std::vector<int> specials_of(const WeaponPart& arm, const SpecialRules& rules) {
    return rules.of_unit(arm.grants.specials).all;
}

/// Whether the special's conditions can hold in an attack. `roll` is the attack's own roll.
bool may_hold_in(Effect roll, const Special& special) {
    const Occasion& occasion = effect_rows[roll].occasion;
    return (special.when & occasion.never).empty() && (special.unless & occasion.always).empty();
}

/// Those of the special's effects that such an attack could use.
Effects usable_in(Effect roll, const Special& special) {
    if (!may_hold_in(roll, special)) return {};
    const bool in_melee = effect_rows[roll].occasion.own_melee;
    const IndexSet rolled = in_melee ? modifiers_of<AllModifiers, melee_rows>()
                                     : modifiers_of<AllModifiers, shot_rows>();
    const IndexSet opposed =
        modifiers_of<AllModifiers, steady_rows>() | (in_melee ? rolled : IndexSet{});
    Effects usable = in_melee ? melee_effects : shot_effects;
    usable.set(Effect{"ignores"}, (special.ignores & rolled).any());
    usable.set(Effect{"denies"}, (special.denies & opposed).any());
    return special.of_attack & usable;
}

bool is_set_off_in(Effect roll, const Special& special) {
    return has_weapon_trigger(special) && may_hold_in(roll, special);
}

bool belongs_to_weapon(const Special& special) {
    return special.of_attack.any() || has_weapon_trigger(special);
}

/// What a weapon's specials do in melee.
struct InMelee {
    int benefit = 0;     ///< the sum of their amounts, with 1 for each other effect
    bool solely = false; ///< some effect of theirs is of no use in a shot
};

InMelee in_melee(const WeaponPart& arm, const Unit& unit) {
    InMelee found;
    if (arm.grants.specials.empty()) return found;
    const SpecialRules& rules = unit.catalogue->specials;
    for (const int place : specials_of(arm, rules)) {
        const Special& special = rules[place].special;
        if (!belongs_to_weapon(special)) continue;
        const Effects usable = usable_in(Effect{"melee"}, special);
        for (const int effect : usable)
            found.benefit += special.amount(effect) != 0 ? special.amount(effect) : 1;
        found.solely |= (usable - usable_in(Effect{"accuracy"}, special)).any();
        if (!is_set_off_in(Effect{"melee"}, special)) continue;
        ++found.benefit;
        found.solely |= !is_set_off_in(Effect{"accuracy"}, special);
    }
    return found;
}

/// The slots in which the weapon serves. It has two, if it is both fired and fought with.
IndexSet slots_of(const WeaponPart* arm, const Unit& unit) {
    IndexSet slots;
    for (int slot = 0; const WeaponPart* each : unit.weapons) {
        if (!each->weapon.columns.empty()) slots.set(slot++, each == arm);
    }
    slots.set(melee_slot, arm == unit.melee_weapon());
    return slots;
}

void note_idle_effects(WeaponSpecial& own, const Special& special, const Unit& unit) {
    const auto firearms = unit.profile().weapons;
    const IndexSet fired = own.slots.without(melee_slot);
    own.idle = special.of_attack;
    if (own.slots.has(melee_slot)) own.idle -= usable_in(Effect{"melee"}, special);
    for (const int slot : fired) {
        const Effects unused =
            firearms[slot].is_grenade() ? set_of(Effect{"reload_steps"}) : Effects{};
        own.idle -= usable_in(Effect{"accuracy"}, special) - unused;
    }
    const bool set_off_in_melee = is_set_off_in(Effect{"melee"}, special);
    own.idle_trigger = has_weapon_trigger(special) &&
                       !(set_off_in_melee && own.slots.has(melee_slot)) &&
                       !(fired.any() && is_set_off_in(Effect{"accuracy"}, special));
    if (!own.slots.has(melee_slot) && ((own.idle & usable_in(Effect{"melee"}, special)).any() ||
                                       (own.idle_trigger && set_off_in_melee))) {
        const WeaponPart* used = unit.melee_weapon();
        own.why_idle = "he does not use in melee" +
                       (used != nullptr ? ". He fights with his " + used->printed_name() : "");
    } else {
        own.why_idle = fired.empty() ? "does not fire" : "is never reloaded";
    }
}

} // namespace

/// Among weapons of one bonus, neither a price nor the order of the rows decides.
const WeaponPart* Unit::melee_weapon() const {
    if (weapons.empty()) return nullptr;
    const int bonus = std::ranges::max(weapons, {}, &WeaponPart::melee)->melee;
    const auto rank = [&](const WeaponPart* arm) {
        return std::pair{-in_melee(*arm, *this).benefit, fold(arm->name)};
    };
    const WeaponPart* best = nullptr;
    for (const WeaponPart* arm : weapons) {
        const bool only_fires =
            arm->melee == 0 && !arm->weapon.columns.empty() && !in_melee(*arm, *this).solely;
        if (arm->melee < bonus || only_fires) continue;
        if (best == nullptr || rank(arm) < rank(best)) best = arm;
    }
    return best;
}

std::vector<CarriedWeapon> Unit::carried_weapons() const {
    if (std::ssize(weapons) > max_weapons) return {};
    return transformed(weapons, [&](const WeaponPart* arm) {
        CarriedWeapon carried{arm->place, slots_of(arm, *this), shot_effects | melee_effects};
        if (carried.slots.has(melee_slot)) carried.idle -= melee_effects;
        if (carried.slots.without(melee_slot).any()) carried.idle -= shot_effects;
        return carried;
    });
}

std::vector<int> Unit::own_specials() const {
    std::vector<int> found = specials().all;
    for (const WeaponSpecial& each : weapon_specials()) std::erase(found, each.special);
    return found;
}

std::vector<WeaponSpecial> Unit::weapon_specials() const {
    const auto is_plain = [](const WeaponPart* arm) { return arm->grants.specials.empty(); };
    if (std::ranges::all_of(weapons, is_plain) || std::ssize(weapons) > max_weapons) return {};
    const SpecialRules& rules = catalogue->specials;
    Unit unarmed = *this;
    unarmed.weapons.clear();
    const std::vector<int> bearers = unarmed.specials().all;
    std::vector<WeaponSpecial> found;
    for (const int place : specials().all) {
        const Special& special = rules[place].special;
        if (!belongs_to_weapon(special) || std::ranges::count(bearers, place) > 0) continue;
        WeaponSpecial& own = found.emplace_back(WeaponSpecial{place});
        for (const WeaponPart* arm : weapons) {
            if (std::ranges::count(specials_of(*arm, rules), place) == 0) continue;
            own.slots |= slots_of(arm, *this);
            if (!is_among(arm->printed_name(), own.weapons))
                own.weapons.push_back(arm->printed_name());
        }
        note_idle_effects(own, special, *this);
    }
    return found;
}

} // namespace muster::flintloque
