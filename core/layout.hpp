#pragma once

#include "core/dice.hpp"
#include "core/mission.hpp"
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

constexpr int max_zones = 6; ///< of one seat

/// The ground on which a seat's units may be set down.
struct Zones : FixedVector<Box, max_zones> {
    Zones() = default;
    Zones(const Box& only) { push_back(only); }

    /// The mean of their centres.
    Point centre() const;
    const Box& nearest_to(Point point) const;
    /// Zero inside any of them.
    float distance_to(Point point) const {
        return distance(point, nearest_to(point).nearest(point));
    }
};

/// The part of a seat's list that comes on later.
struct Reserves {
    int turn = 0;
    int share = 0; ///< in percent of the list's units
    Zones zones{Box{}};
    int roll = 0; ///< the least score on which they arrive; 0 for no roll

    /// Of a list of this size, to the nearest unit.
    int count(int size) const { return (size * share + 50) / 100; }
    bool operator==(const Reserves&) const = default;
};

/// A scenario's ground: what every rule system shares.
struct Layout {
    Table fixed;
    RandomTerrain random;
    std::array<Zones, 2> zones{Box{}, Box{}}; ///< where each seat deploys
    std::array<Reserves, 2> reserves{};
    FixedVector<Circle, max_objectives> objectives;
    IndexSet movable; ///< those of them that a unit may carry

    bool operator==(const Layout&) const = default;
};

/// The fixed pieces and a draw of random ones. Random pieces keep clear of each other where there
/// is room, and blocking ones never lie on a deployment zone or an objective.
void lay_table(const Layout& layout, Generator& generator, Table& table);

/// The way that a seat faces: square to the table, toward the other seat.
Point facing_of_seat(const Layout& layout, int seat);

/// The same for one of its zones. Where it has several, each faces the table's middle from its
/// longer side.
Point facing_of_zone(const Layout& layout, int seat, const Box& zone);

/// Where an infiltrator may deploy: within `reach` of its seat's zones, and no nearer to the
/// enemy's than half of the gap between them.
class InfiltrationRoom {
public:
    InfiltrationRoom(const Layout& layout, int seat, float reach);

    /// The whole base must keep its distance from the enemy.
    bool allows(Circle base) const;
    /// A box that holds all such places near the point.
    Box bounds_near(Point point) const;

private:
    const Zones& own_;
    const Zones& enemy_;
    Box table_;
    float reach_;
    float half_gap_ = far_away;
};

} // namespace muster
