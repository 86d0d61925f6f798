#pragma once

#include "core/index_set.hpp"

#include <array>

namespace muster {

/// 0 for the first list and 1 for the second, whichever seat each takes.
using Side = int;
/// The first list's units count from 0 and the second's from `max_side_size`.
using UnitId = int;
using UnitSet = IndexSet;

constexpr int max_side_size = 32;
constexpr int max_units = 2 * max_side_size;
constexpr int max_turns = 200;
constexpr UnitId nobody = -1;
constexpr Side neither_side = -1;
constexpr std::array<Side, 2> both_sides{0, 1};

template <typename T> using PerSide = std::array<T, 2>;
template <typename T> using PerUnit = std::array<T, max_units>;

constexpr Side other(Side side) { return 1 - side; }
constexpr Side side_of(UnitId unit) { return unit >> 5; }
constexpr UnitId first_unit(Side side) { return side * max_side_size; }
constexpr UnitSet units_of(Side side) { return UnitSet{0xFFFF'FFFFULL << first_unit(side)}; }
static_assert(side_of(max_side_size - 1) == 0 && side_of(max_side_size) == 1);

/// The side with the larger amount, or neither.
template <typename T> constexpr Side side_with_more(T first, T second) {
    if (first == second) return neither_side;
    return first > second ? 0 : 1;
}

} // namespace muster
