#pragma once

#include "core/dice.hpp"
#include "core/table.hpp"

namespace muster {

/// Terrain that is drawn anew for each pair of battles.
struct RandomTerrain {
    int fewest = 0;
    int most = 0;
    float smallest = 12; ///< cm across
    float largest = 24;
    Box within{};
    FixedVector<TerrainKind, max_pieces> kinds;

    bool operator==(const RandomTerrain&) const = default;
};

/// The part of a seat's list that comes on later.
struct Reserves {
    int turn = 0;
    int share = 0; ///< in percent of the list's units
    Box zone{};

    /// Of a list of this size, to the nearest unit.
    int count(int size) const { return (size * share + 50) / 100; }
    bool operator==(const Reserves&) const = default;
};

/// A scenario's ground: what every rule system shares.
struct Layout {
    Table fixed;
    RandomTerrain random;
    std::array<Box, 2> zones{}; ///< where each seat deploys
    std::array<Reserves, 2> reserves{};
    FixedVector<Circle, 16> objectives;

    bool operator==(const Layout&) const = default;
};

/// The fixed pieces and a draw of random ones. Random pieces keep clear of each other where there
/// is room, and blocking ones never lie on a deployment zone or an objective.
void lay_table(const Layout& layout, Generator& generator, Table& table);

/// The way that a seat faces: square to the table, toward the other seat.
Point facing_of_seat(const Layout& layout, int seat);

} // namespace muster
