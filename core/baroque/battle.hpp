#pragma once

#include "core/baroque/base.hpp"
#include "core/baroque/effects.hpp"
#include "core/baroque/modifiers.hpp"
#include "core/baroque/profile.hpp"
#include "core/baroque/rules.hpp"
#include "core/basic_battle.hpp"
#include "core/layout.hpp"

namespace muster::baroque {

/// All that is the same in every battle of a match-up.
struct Setup {
    Rules rules;
    Layout layout;
    Mission mission{.turns = 20};
    UnitSet units; ///< of both lists
    PerSide<UnitId> generals{nobody, nobody};
    PerUnit<Profile> profiles;
    SpecialTable specials;

    bool operator==(const Setup&) const = default;
};

/// What the rules are waiting to be told.
enum class Decision : std::uint8_t {
    move,   ///< an order for one of the units that have yet to act
    fire,   ///< what `Battle::firer` does with its attack, if there is more to it than firing
    pursue, ///< whether `Battle::victor` pursues
    none,   ///< the battle is over
};

enum class Ending : std::uint8_t {
    army_broke,
    both_broke,
    fewer_losses,
    level,
    conceded,
    objectives_held,
    leader_killed,
    broke_out,
    wiped_out,
    held_out,
    more_objectives,
    targets_killed,
    carried_off,
    more_points,
};

struct Unit {
    Base base{};
    int strength = 0;       ///< the VBU left in all its bases
    float ground_given = 0; ///< by its own moves back, in U, less what it has since won back
    int volleys = 0;        ///< that it has fired
    UnitSet contacts;       ///< the enemies that it is in melee with
    UnitSet flankers;       ///< those of them that struck its flank or rear
};

/// The whole state of a battle. A plain copy can be played on from any decision.
struct Battle : BasicBattle<Setup, Decision, Ending> {
    static constexpr Condition leader_condition{"general"};
    static constexpr int usual_die = 6;
    using EffectKey = Effect;
    using Modifiers = AllModifiers;

    Side active = 0;
    UnitId victor = nobody;
    UnitId firer = nobody;

    /// Units fire and fight in the order that their commander deployed them, never the list's.
    PerSide<FixedVector<std::uint8_t, max_side_size>> order;

    UnitSet routed;
    UnitSet with_general; ///< while he lives
    UnitSet disordered;
    UnitSet waiting;  ///< the active side's units that may still be given an order
    UnitSet moved;    ///< in its own side's latest go
    UnitSet advanced; ///< went straight ahead in that go
    UnitSet rallied;
    UnitSet healed;   ///< so no longer Fresh, even at full strength
    UnitSet charging; ///< moved into contact, and has not fought since
    UnitSet charged;  ///< was moved into, and has not fought since
    UnitSet rationed; ///< with limited ammunition
    UnitSet yet_to_fire;
    UnitSet yet_to_fight;
    UnitSet in_rough; ///< in broken or difficult ground
    UnitSet in_difficult;
    UnitSet in_cover;
    UnitSet on_hill;
    Circles bounds; ///< around each base
    PerUnit<Unit> units{};

    const Base& base(UnitId unit) const { return units[unit].base; }

    UnitSet lost(Side side) const { return routed & units_of(side); }
    bool has_general(Side side) const { return (with_general & units_of(side)).any(); }

    Point at(UnitId unit) const { return base(unit).centre; }
    /// Without any that found no room to deploy.
    UnitSet force(Side side) const {
        return (on_table | routed | reserves | exited) & units_of(side);
    }
    UnitId leader_of(Side side) const { return setup->generals[side]; }
    bool has_lost_leader(Side side) const {
        return !has_general(side) && !reserves.holds(leader_of(side));
    }
    UnitSet troubled() const { return disordered; }
    bool may_be_troubled(UnitId unit) const { return !disordered.has(unit); }
    bool is_out_of_ammo(UnitId unit) const {
        const int ammo = profile(unit).weapon.ammo;
        return ammo > 0 && units[unit].volleys >= ammo;
    }
    void revive(UnitId unit) {
        units[unit].strength = 1;
        healed.add(unit);
    }

    /// The current VBU. A Tercio's is its front base's, which loses none while the rear one stands.
    int vbu(UnitId unit) const { return std::min(units[unit].strength, profile(unit).vbu); }
    bool has_rear_base(UnitId unit) const { return units[unit].strength > profile(unit).vbu; }
    bool is_fresh(UnitId unit) const { return hurt(unit) == 0 && !healed.has(unit); }
    int hurt(UnitId unit) const { return profile(unit).full_strength() - units[unit].strength; }
    bool expects_hurt(UnitId unit) const { return hurt(unit) > 0; }
    void restore(UnitId unit, int losses) {
        units[unit].strength += losses;
        healed.add(unit);
    }
    /// The unit's Move, with what specials add.
    float move_of(UnitId unit, const Circumstances& now = {}) const {
        if (specials().reaching(unit).empty()) [[likely]]
            return profile(unit).move;
        return std::max(profile(unit).move +
                            static_cast<float>(special_bonus(*this, unit, Effect{"move"}, now)),
                        0.0F);
    }
    bool is_flanked(UnitId unit) const { return units[unit].flankers.any(); }

    /// The first of the side's units that is in `among`, in the order of deployment.
    UnitId first_of(Side side, UnitSet among) const {
        for (const UnitId unit : order[side]) {
            if (among.has(unit)) return unit;
        }
        return nobody;
    }
};

bool holds(const Battle& battle, UnitId unit, int condition, const Circumstances& now);
float gap_to_bearer(const Battle& battle, UnitId bearer, UnitId unit, const Circumstances& now);

/// Whether a special could change the unit's rules, cancel its modifiers, or bear on one of these
/// effects for it.
[[gnu::always_inline]] inline bool may_have_special(const Battle& battle, UnitId unit,
                                                    Effects effects) {
    const SpecialTable& table = battle.specials();
    return table.bearing_on(unit).any() &&
           (table.bearing_on(unit) & ((table.with(effects) & table.reaching(unit)) |
                                      table.changing_rules() | table.cancelling()))
               .any();
}

} // namespace muster::baroque
