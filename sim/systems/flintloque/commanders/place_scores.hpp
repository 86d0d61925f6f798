#pragma once

#include "core/flintloque/firing.hpp"
#include "core/simd.hpp"
#include "sim/systems/flintloque/commanders/evaluation_cache.hpp"

#include <functional>
#include <limits>

namespace muster::flintloque {

/// A figure scores this many places at once, one in each lane of a vector. The first is its own.
constexpr int place_count = simd::lane_count;
constexpr int own_place = 0;
using simd::Lanes;

/// The places that a figure might go to.
struct Places {
    Lanes x;
    Lanes y;
    /// The firing columns that the march there leaves each weapon. In a plain match-up,
    /// the first stands for all.
    std::array<Lanes, max_weapons> columns;
    Lanes cover; ///< the Accuracy that obstacles there take off the enemy's shots
};

// The worth of a shot carries its target and weapon in its lowest bits, so that picking the best
// takes one instruction.
constexpr std::int32_t shot_tag(UnitId target, int weapon) { return target * max_weapons + weapon; }
constexpr UnitId target_of(float worth) {
    return (std::bit_cast<std::int32_t>(worth) & 0xFF) / max_weapons;
}
constexpr int weapon_of(float worth) {
    return std::bit_cast<std::int32_t>(worth) & (max_weapons - 1);
}

/// This breaks a tie between shots by distance, so that the order of a list does not matter.
constexpr float worth_of_a_cm_nearer = 2e-4F;

/// The place of the first of the greatest worths, found without a branch.
int first_greatest(const auto& items, auto worth_of) {
    std::int64_t greatest = std::numeric_limits<std::int64_t>::min();
    for (std::uint32_t tag = ~0U; const auto& item : items) {
        // These integers sort as the floats do.
        const auto bits = std::bit_cast<std::int32_t>(std::invoke(worth_of, item));
        const std::int64_t rank = bits ^ ((bits >> 31) & 0x7FFF'FFFF);
        greatest = std::max(greatest, rank << 32 | tag--);
    }
    return static_cast<int>(~greatest);
}

/// The threats and the shots at each place.
struct PlaceScores {
    Lanes danger;   ///< the harm that the enemy may do there
    Lanes cover;    ///< the Accuracy that the terrain there takes off his shots
    Lanes prospect; ///< the best aimed shot from there, were the figure loaded
    Lanes shot_after_moving;
    Lanes shot_before_moving;  ///< from where it stands, at the rate that the move declares
    float aimed_shot;          ///< from where it stands
    float chance_of_being_hit; ///< before it could take that shot
};

/// A figure, its places, and the enemies that it weighs them against.
struct PlaceQuery {
    const Battle& battle;
    const EvaluationCache& cache;
    UnitId figure;
    Stance stance;
    const Places& places;
    IndexSet discs;  ///< the approximate terrain that may be in the way
    UnitSet enemies; ///< eight at most
    UnitSet unseen;  ///< known to be out of sight from where it stands
};

/// Scores every place against every enemy, on the approximate terrain.
void score_places(const PlaceQuery& query, PlaceScores& result);

} // namespace muster::flintloque
