#pragma once

#include "core/fieldcraft.hpp"
#include "core/fixed_vector.hpp"
#include "core/geometry.hpp"
#include "core/sides.hpp"

#include <cstdint>

namespace muster::flintloque {

/// Fastest first, so that a right shift adds one.
enum class March : std::uint8_t { double_march, quick, slow, half_step, none };

constexpr std::array<March, 4> all_marches{March::double_march, March::quick, March::slow,
                                           March::half_step};

/// The distance of each march, in cm.
using MarchRates = std::array<float, all_marches.size()>;

constexpr int max_columns = 6;
constexpr int max_weapons = 4;
constexpr int max_wounds = 30;
constexpr int max_impact = 50;

/// A range band of a weapon.
struct Column {
    float range; ///< where the band ends
    int accuracy;
    int impact;

    bool operator==(const Column&) const = default;
};

/// A weapon that fires or is thrown.
struct Weapon {
    FixedVector<Column, max_columns> columns;
    int reload_steps = 0;
    float blast = 0;
    int shots = 1;
    int crew = 0; ///< the figures that serve a gun, its bearer included; 0 for any other weapon
    int ammo = 0; ///< how often it may be fired in a battle; 0 for no limit

    bool is_gun() const { return crew > 0; }
    bool bursts() const { return blast > 0; }
    bool is_grenade() const { return bursts() && !is_gun(); }
    float reach() const { return columns.back().range; }
    /// The column for a range, from 0. It is `columns.size()` beyond the weapon's reach.
    int column_at(float range) const {
        int passed = 0;
        while (passed < columns.size() && range > columns[passed].range + tolerance) ++passed;
        return passed;
    }

    bool operator==(const Weapon&) const = default;
};

/// What a Steady Check strikes: the figure itself, or its mount.
struct Body {
    int steady = 0;
    int wounds = 0;
    MarchRates march{};
    float base = 0; ///< cm across; 0 for the usual base of the rules

    bool operator==(const Body&) const = default;
};

/// A figure's final stats: the sums of its parts.
struct Profile {
    Body body;
    Body mount; ///< without wounds if there is none
    int melee = 0;
    int weapon_melee = 0; ///< of its best melee weapon
    int accuracy = 0;
    int discipline = 0;
    int march_percent = 0;
    int points = 0;
    FixedVector<Weapon, max_weapons> weapons;

    float leader_range = 0;            ///< a Regular's; 0 for no limit
    float shaken_by_losses_within = 0; ///< a Forlorn or Desperate figure's; 0 for never
    bool aimed_fire = true;
    bool always_mounted = false; ///< it counts as mounted, with no mount to shoot
    bool charges = false;
    bool interrupt_fire = false;
    int fades_after_turn = max_turns;
    int fading_melee = 0; ///< the part of `melee` that goes after that turn
    Fieldcraft fieldcraft;

    bool has_mount() const { return mount.wounds > 0; }

    bool operator==(const Profile&) const = default;
};

enum class Reputation : std::uint8_t { professional, heroic, aggressive, cowardly, dastardly };

/// Figures whose modifier counts while they are most of the section.
struct InitiativeGroup {
    int modifier;
    UnitSet lasting;
    UnitSet fading; ///< members only until their own `fades_after_turn`

    bool operator==(const InitiativeGroup&) const = default;
};

struct Section {
    UnitSet figures;
    UnitId leader = nobody;
    Reputation reputation = Reputation::professional;
    FixedVector<InitiativeGroup, 4 * max_side_size> initiative_groups;

    bool operator==(const Section&) const = default;
};

} // namespace muster::flintloque
