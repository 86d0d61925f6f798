#pragma once

#include "core/table.hpp"

#include <doctest/doctest.h>

namespace muster {

/// Equal to a length within 0.01 cm.
inline doctest::Approx cm(double length) {
    return doctest::Approx{length}.scale(1e6).epsilon(1e-8);
}

inline Shape rectangle(Point low, Point high) {
    return Shape::polygon({low, {high.x, low.y}, high, {low.x, high.y}});
}

/// Ground between two eastings, from y = 0 to y = 100.
inline Shape strip(float west, float east) { return rectangle({west, 0}, {east, 100}); }

/// A line from y = 0 to y = 100.
inline Shape line_at(float x) { return Shape::line({{x, 0}, {x, 100}}); }

constexpr TerrainKind rocks{.going = Going::difficult};
constexpr TerrainKind swamp{.going = Going::bogging};
constexpr TerrainKind wood{.cover = Cover::light, .sight = Sight::area};
constexpr TerrainKind wall{.going = Going::linear, .cover = Cover::heavy, .sight = Sight::area};
constexpr TerrainKind house{.going = Going::blocking, .sight = Sight::blocking};

} // namespace muster
