#pragma once

#include "core/effects.hpp"
#include "core/fieldcraft.hpp"
#include "core/fixed_vector.hpp"
#include "core/geometry.hpp"
#include "core/rules.hpp"
#include "core/sides.hpp"
#include "core/trigger.hpp"

#include <optional>
#include <string_view>

// The special rules of one match-up, compiled for play. Each rule system numbers its own effects
// and conditions.

namespace muster {

constexpr int max_unit_specials = 8;
/// The different specials of one list. The rest of a side's places are for built-in traits, states
/// and a scenario's.
constexpr int max_list_specials = 24;
constexpr int max_side_specials = max_side_size;
constexpr int max_rule_changes = 16;
/// A rule system numbers the weapons that a unit may attack with, from 0.
constexpr int max_weapon_slots = 5;
constexpr int no_weapon = -1;

/// Places in a `SpecialTable`. They are numbered as units are, so `side_of` gives the bearers'
/// side.
using SpecialSet = IndexSet;

/// For each weapon slot, the units whose weapon there is one of those that are meant.
using Wielders = std::array<UnitSet, max_weapon_slots>;

/// A new value for one of a system's rules.
struct RuleChange {
    int row;
    RuleValue value;
    bool of_attack = false; ///< the rule governs the unit's own attacks

    bool operator==(const RuleChange&) const = default;
};

struct Special {
    std::string_view name;
    /// The rolls and values that it bears on: by an amount, or by a changed rule that governs them.
    Effects effects;
    Effects of_attack; ///< those of them that bear on the unit's own attacks
    std::array<std::int16_t, Effects::capacity> amounts{};
    FixedVector<RuleChange, max_rule_changes> rule_changes;

    /// The modifiers that do not count in the unit's own rolls, and in its opponent's. They are
    /// places in the system's `AllModifiers`.
    IndexSet ignores;
    IndexSet denies;
    Fieldcraft fieldcraft;
    std::optional<Trigger> trigger;

    SpecialSet warded_by;    ///< the specials that make a unit immune to it
    SpecialSet outranked_by; ///< the dearer ones of its group
    bool helps = true;       ///< its effects favour the unit that it applies to

    Conditions when;
    Conditions unless;
    std::optional<UnitSet> against;
    std::optional<Wielders> with;
    std::optional<Wielders> against_weapon;
    float within = far_away;
    int first_turn = 0;
    int last_turn = max_turns;
    int uses = 0;   ///< for each bearer; 0 for no limit
    float aura = 0; ///< 0 for the bearer alone
    bool on_enemies = false;

    UnitSet bearers;
    bool is_state = false; ///< a trigger may give it to other units of its side
    /// The bearers who have it only from weapons. It bears on their attacks with those alone.
    UnitSet by_weapon;
    /// For each slot, those of them whose weapon there brings it.
    Wielders wielders{};
    bool built_in = false;
    std::optional<int> counter; ///< the ability that a built-in one is counted as

    void set(int effect, int amount) {
        amounts[effect] = static_cast<std::int16_t>(amount);
        effects.set(effect, amount != 0);
    }
    int amount(int effect) const { return amounts[effect]; }
    bool needs_an_opponent() const { return against || against_weapon || within < far_away; }
    bool may_be_overruled() const { return (warded_by | outranked_by).any(); }
    /// Whether it is as good as a change to its bearers' profile.
    bool always_applies() const {
        return (when | unless).empty() && !needs_an_opponent() && first_turn <= 1 &&
               last_turn == max_turns && uses == 0 && aura == 0 && !with && !is_state &&
               !may_be_overruled();
    }
    bool operator==(const Special&) const = default;
};

class SpecialTable {
public:
    /// Takes the next place of the bearers' side. Returns false if that side has none left.
    bool add(const Special& special) { return add(special, side_of(special.bearers.first())); }
    /// The same for a state, which may have no bearers yet.
    bool add(const Special& special, Side side);

    const Special& operator[](int place) const { return specials_[place]; }
    SpecialSet all() const { return all_; }
    SpecialSet borne_by(UnitId unit) const { return borne_[unit]; }
    /// Those that could apply to the unit: its own, and the auras of others.
    SpecialSet reaching(UnitId unit) const { return reaching_[unit]; }
    /// Those, and the enemy's that could deny it a modifier.
    SpecialSet bearing_on(UnitId unit) const { return bearing_on_[unit]; }
    /// Those that ignore or deny modifiers.
    SpecialSet cancelling() const { return cancelling_; }
    SpecialSet overruled() const { return overruled_; }
    SpecialSet states() const { return states_; }
    /// The states that a trigger gives to its enemies.
    SpecialSet inflicted() const { return inflicted_; }
    SpecialSet triggers() const { return triggers_; }
    /// The triggers that the unit could have.
    SpecialSet triggers_of(UnitId unit) const { return triggers_of_[unit]; }
    SpecialSet triggers_of(UnitId unit, Trigger::Event event) const {
        return triggers_of_[unit] & by_event_[static_cast<int>(event)];
    }
    /// The units to which a special could give any fieldcraft.
    UnitSet with_fieldcraft() const { return with_fieldcraft_; }
    SpecialSet with(Effects effects) const {
        SpecialSet found;
        for (const int effect : effects) found |= by_effect_[effect];
        return found;
    }
    SpecialSet changing_rules() const { return changing_rules_; }
    bool may_change_rules(UnitId unit) const { return own_rules_[unit]; }
    SpecialSet always_applying() const { return always_applying_; }

    /// The unit's specials that have these effects only in attacks with some other weapon.
    SpecialSet withheld(UnitId unit, int weapon, Effects effects) const {
        SpecialSet found;
        for (const int place : by_weapon_[unit]) {
            const Special& special = specials_[place];
            const bool wielded = weapon != no_weapon && special.wielders[weapon].has(unit);
            found.set(place, !wielded && (special.of_attack & effects).any());
        }
        return found;
    }

    int total(SpecialSet specials, int effect) const {
        int sum = 0;
        for (const int place : specials) sum += specials_[place].amount(effect);
        return sum;
    }
    /// What a unit's own specials add to one of its values whenever it uses that weapon.
    int constant_bonus(UnitId unit, int effect, int weapon = no_weapon) const {
        const SpecialSet constant = borne_[unit] & always_applying_;
        if (constant.empty()) [[likely]]
            return 0;
        return total(constant - withheld(unit, weapon, set_of(effect)), effect);
    }

    bool operator==(const SpecialTable&) const = default;

private:
    /// Notes the units that a special of this side may reach, and those whose rolls it bears on.
    void extend(int place, Side side, UnitSet reached);

    SpecialSet all_;
    SpecialSet changing_rules_;
    SpecialSet always_applying_;
    SpecialSet cancelling_;
    SpecialSet overruled_;
    SpecialSet states_;
    SpecialSet inflicted_;
    SpecialSet triggers_;
    UnitSet with_fieldcraft_;
    std::array<SpecialSet, Trigger::event_count> by_event_{};
    std::array<SpecialSet, Effects::capacity> by_effect_{};
    PerUnit<SpecialSet> reaching_{};
    PerUnit<SpecialSet> bearing_on_{};
    PerUnit<SpecialSet> triggers_of_{};
    PerUnit<SpecialSet> borne_{};
    PerUnit<SpecialSet> by_weapon_{};
    PerUnit<bool> own_rules_{};
    std::array<Special, 2 * max_side_specials> specials_;
};

} // namespace muster
