#pragma once

#include "core/flintloque/sight.hpp"

namespace muster::flintloque {

/// The Accuracy that such terrain takes off a shot.
inline float cover_of(const TerrainKind& kind, const Rules& rules) {
    return static_cast<float>(concealment_penalty(concealment_of(kind.cover), rules));
}

/// The table with every piece as a circle, which is quick to search. What a commander decides from
/// it is checked against the real table.
struct TerrainApproximation {
    struct Disc {
        Circle circle;
        float density; ///< the cm of area terrain that each cm through it counts for
        float cover;   ///< the Accuracy that it takes off shots at a figure inside
    };

    TerrainApproximation() = default;
    TerrainApproximation(const Table& table, const Rules& rules);

    /// The heading that passes the first bog on the way, unless the way starts or ends in that bog.
    Point round_bog(const Ray& way, float reach) const;

    FixedVector<Disc, max_pieces> discs; ///< the pieces that hinder sight or give cover
    Circles circles;                     ///< the discs again, for searches
    IndexSet all;
    Circles slow_ground; ///< difficult and bogging pieces, by their indices in the table
    IndexSet difficult;
    IndexSet bogging;
};

/// The Accuracy that the terrain beside a figure takes off shots at it.
struct LocalCover {
    float all_round = 0;
    float behind = 0; ///< for shots from beyond the obstacle that it touches
    Point obstacle{}; ///< the direction of that obstacle

    float against(Point way_to_firer) const {
        return std::max(all_round, static_cast<float>(dot(way_to_firer, obstacle) > 0) * behind);
    }
};

LocalCover local_cover(const Table& table, const Rules& rules, Circle base);

} // namespace muster::flintloque
