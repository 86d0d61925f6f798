#pragma once

#include "core/table.hpp"

#include <optional>

namespace muster {

/// Searches ever larger squares of a grid around `requested`, which is in `room`, for a free spot
/// there. A tie goes to the spot nearer to the table's middle, which favours no seat. No spot
/// within blocking terrain may be free, because the search passes over those without asking.
template <typename IsFree>
std::optional<Point> nearest_spot(Point requested, float step, const Box& room, const Table& table,
                                  IsFree is_free) {
    const auto cost = [&](Point at) {
        return squared_distance(at, requested) + 0.01F * distance(at, table.area().centre());
    };
    const auto steps_in = [&](float length) { return static_cast<int>(length / step); };
    std::optional<Point> best;
    // Tries the spots of one side of a square that lie in the room.
    const auto search_side = [&](Point outward, int ring) {
        const Point middle = requested + outward * (step * static_cast<float>(ring));
        if (!room.contains(middle)) return;
        const Point along = left_of(outward);
        const int first = -std::min(ring, steps_in(run_within({middle, -along, 0}, room)));
        const int last = std::min(ring, steps_in(run_within({middle, along, 0}, room)));
        for (int at = first; at <= last; ++at) {
            const Point spot = middle + along * (step * static_cast<float>(at));
            if (!is_free(spot)) {
                at += steps_in(table.run_inside_block({spot, along, far_away}));
            } else if (!best || cost(spot) < cost(*best)) {
                best = spot;
            }
        }
    };
    if (is_free(requested)) return requested;
    const int rings = steps_in(std::max(room.size().x, room.size().y));
    for (int ring = 1; ring <= rings && !best; ++ring) {
        for (const Point outward : {Point{0, -1}, Point{1, 0}, Point{0, 1}, Point{-1, 0}})
            search_side(outward, ring);
    }
    return best;
}

} // namespace muster
