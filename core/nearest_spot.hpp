#pragma once

#include "core/geometry.hpp"

#include <optional>

namespace muster {

/// Searches ever larger squares of a grid around `requested` for a free spot in `room`. A tie goes
/// to the spot nearer to the table's `middle`, which favours no seat.
template <typename IsFree>
std::optional<Point> nearest_spot(Point requested, float step, const Box& room, Point middle,
                                  IsFree is_free) {
    const auto cost = [&](Point at) {
        return squared_distance(at, requested) + 0.01F * distance(at, middle);
    };
    const int rings = 1 + static_cast<int>(std::max(room.size().x, room.size().y) / step);
    for (int ring = 0; ring <= rings; ++ring) {
        std::optional<Point> best;
        for (int row = -ring; row <= ring; ++row) {
            const int stride = std::abs(row) == ring ? 1 : 2 * ring;
            for (int column = -ring; column <= ring; column += stride) {
                const Point offset{static_cast<float>(column), static_cast<float>(row)};
                const Point spot = requested + offset * step;
                if (!room.contains(spot) || !is_free(spot)) continue;
                if (!best || cost(spot) < cost(*best)) best = spot;
            }
        }
        if (best) return best;
    }
    return std::nullopt;
}

} // namespace muster
