#pragma once

#include "core/fieldcraft.hpp"
#include "core/fixed_vector.hpp"
#include "core/geometry.hpp"

#include <cstdint>
#include <optional>

namespace muster::baroque {

constexpr int max_vbu = 20;
constexpr int max_bands = 6;
/// The slot of a unit's one weapon, which it uses only to fire.
constexpr int fire_slot = 0;

/// The mounted types come first.
enum class Type : std::uint8_t {
    gallopers,
    trotters,
    horse_and_muskets,
    reiters,
    spahis,
    light_horse,
    pike_and_muskets,
    tercio,
    muskets,
    dragoons,
    irregular_foot,
    skirmishers,
    artillery,
};
constexpr int type_count = 13;

struct RangeBand {
    float range; ///< where it ends
    int dice;

    bool operator==(const RangeBand&) const = default;
};

/// A row of the firing table. It has no bands if the unit cannot fire.
struct Weapon {
    FixedVector<RangeBand, max_bands> bands;
    int ammo = 0; ///< its volleys in a battle; 0 for no limit

    float reach() const { return bands.empty() ? 0 : bands.back().range; }
    std::optional<int> dice_at(float range) const {
        for (const RangeBand& band : bands) {
            if (range <= band.range + tolerance) return band.dice;
        }
        return std::nullopt;
    }

    bool operator==(const Weapon&) const = default;
};

struct Profile {
    Type type = Type::pike_and_muskets;
    float move = 0;
    int vbu = 1; ///< of each base of a Tercio
    int impetus = 0;
    int vd = 1;
    float depth = 4;
    int musket_modifier = 0;
    bool regimental_gun = false;
    int points = 0;
    Weapon weapon;
    Fieldcraft fieldcraft;

    template <typename... Types> bool is(Types... types) const { return ((type == types) || ...); }

    bool is_mounted() const { return type <= Type::light_horse; }
    bool is_formed_foot() const { return !is_mounted() && !is_unformed(); }
    bool has_pikes() const { return is(Type::pike_and_muskets, Type::tercio); }
    bool is_pike_block() const { return is(Type::tercio); }
    bool is_unformed() const { return is(Type::skirmishers, Type::artillery); }
    bool is_light_foot() const {
        return is(Type::dragoons, Type::irregular_foot, Type::skirmishers);
    }
    bool has_pistols() const { return is(Type::trotters, Type::horse_and_muskets); }
    bool has_musket_modifier() const { return has_pikes() || is(Type::horse_and_muskets); }
    bool may_take_gun() const { return is(Type::pike_and_muskets) && !weapon.bands.empty(); }
    /// Side, oblique and rear moves leave it in order.
    bool is_nimble() const { return is_mounted() || is(Type::dragoons, Type::skirmishers); }
    /// It never moves into contact with mounted units.
    bool shuns_mounted() const { return has_pikes() || is(Type::dragoons, Type::muskets); }
    bool fires_only_at_rest() const { return is(Type::dragoons, Type::artillery); }
    /// Its rout from melee spares the friends behind it.
    bool routs_harmlessly() const {
        return is_unformed() || is(Type::muskets, Type::light_horse, Type::dragoons);
    }
    /// The VBU of all its bases.
    int full_strength() const { return is_pike_block() ? 2 * vbu : vbu; }

    bool operator==(const Profile&) const = default;
};

} // namespace muster::baroque
