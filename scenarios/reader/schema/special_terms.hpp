#pragma once

#include "scenarios/reader/schema/key_table.hpp"

#include <algorithm>
#include <map>

namespace muster {

/// Values of `Trigger::Event`.
using Events = IndexSet;
constexpr Events events_of(auto... events) { return set_of(static_cast<int>(events)...); }

/// One kind of roll, whose modifiers a special may ignore or deny.
struct RollTerms {
    IndexSet modifiers; ///< places in `SpecialTerms::modifiers`
    int own = 0;        ///< an effect that the unit's specials have on this occasion
    /// One that its opponent's have. Nothing if the roll has no opponent.
    std::optional<int> opposing;
};

/// The places of one table's rows among all of a system's modifiers.
template <typename All, const auto& Rows> constexpr IndexSet modifiers_of() {
    return IndexSet{((std::uint64_t{1} << Rows.size()) - 1) << All::template first_of<Rows>()};
}

/// The effects that count, and the events that happen, while a weapon is in use.
struct Armed {
    Effects effects;
    Events events;
};

/// What triggers are in one rule system.
struct TriggerTerms {
    int die = 0; ///< its faces
    Limits strike;
    Limits test;
    std::array<Occasion, Trigger::event_count> occasions;
    Names events;                                ///< "when he is hit"
    std::string (*struck)(int strike) = nullptr; ///< "takes a Steady Check at Impact 4"
    std::string test_name;                       ///< "a Morale Check"
    std::string troubled;                        ///< what `shake` makes a unit
    std::string revivable;                       ///< the removals from which `revive` saves
    std::string revived;                         ///< "stays, one wound from death"
};

/// What a rule system brings to the reading of specials.
struct SpecialTerms {
    std::string unit;   ///< "figure"
    std::string length; ///< "cm"
    std::string leader; ///< "leader"
    std::span<const RuleRow> rules;
    std::span<const EffectRow> effects;
    std::span<const ConditionRow> conditions;
    int leader_condition = 0;

    std::string he; ///< or "it"
    std::string his;
    std::span<const Row> modifiers;
    /// By folded key, for those whose key would not read well after "the modifier for".
    std::map<std::string, std::string> modifier_wordings;
    std::vector<RollTerms> rolls;
    Armed own_weapon;
    Armed opposing_weapon;
    TriggerTerms triggers;

    /// Those that a weapon's special has only in attacks with that weapon.
    Effects of_attack() const {
        return effects_in(effects, &Occasion::own_shot) | effects_in(effects, &Occasion::own_melee);
    }
    /// The place of an effect that every system has.
    int effect(std::string_view key) const {
        return static_cast<int>(std::ranges::find(effects, key, &EffectRow::key) - effects.begin());
    }
    /// Every modifier that has one of these folded keys.
    IndexSet modifiers_named(std::initializer_list<std::string_view> ids) const {
        IndexSet found;
        for (int at = 0; const Row& row : modifiers) found.set(at++, is_among(fold(row.key), ids));
        return found;
    }
};

/// Whether a weapon that has the special sets its trigger off only in its own attacks. A trigger
/// that an aura lends is always its bearer's, since it serves units that have other weapons.
inline bool has_weapon_trigger(const Special& special) {
    return special.trigger && special.trigger->is_of_attack() &&
           (special.aura == 0 || special.trigger->takes_all());
}

/// A special that a unit has only from weapons, and that bears on its attacks with those alone.
struct WeaponSpecial {
    int special = 0;           ///< its place in the catalogue
    Names weapons;             ///< as printed
    IndexSet slots;            ///< of those weapons, as the rule system numbers them
    Effects idle;              ///< those that no attack with these weapons has a use for
    std::string why_idle;      ///< "does not fire"
    bool idle_trigger = false; ///< no attack with them can set it off
};

/// Null if the special at that place is not among them.
inline const WeaponSpecial* find_weapon_special(const std::vector<WeaponSpecial>& all,
                                                int special) {
    const auto found = std::ranges::find(all, special, &WeaponSpecial::special);
    return found == all.end() ? nullptr : &*found;
}

/// One of a unit's weapons.
struct CarriedWeapon {
    int weapon = 0; ///< its place in the catalogue's table of weapons
    IndexSet slots; ///< none if it is never used
    Effects idle;   ///< those of an attack that this weapon has no use for
};

/// What one kind of unit rules out.
struct UnitFacts {
    Effects useless;
    Conditions never;
    Conditions always;
    Events no_events;
    IndexSet no_modifiers; ///< those that its rolls never have
    /// Nothing if the unit is not known.
    std::optional<std::vector<CarriedWeapon>> weapons;
};

} // namespace muster
