#pragma once

#include "core/layout.hpp"
#include "scenarios/reader/schema/named.hpp"

namespace muster {

/// The classes that a rule system's terrain may have.
struct TerrainClasses {
    std::vector<Going> goings;
    Cover best_cover;
    Sight hill_sight; ///< of the hill that every catalogue has
};

/// A catalogue's `[terrain]`, and then a road and a hill unless it has its own. Those two are house
/// rules.
Named<TerrainKind> read_terrain_kinds(const Value& table, const TerrainClasses& classes);

std::string going_name(Going going);

/// `[x, y]`, on the table.
std::optional<Point> read_point(const Value& value, const Box& table);
/// `{ x = [from, to], y = [from, to] }`, on the table.
std::optional<Box> read_box(const Value& value, const Box& table);

/// A scenario's `[[terrain]]` and `[random_terrain]`, once its table and zones are known.
void read_terrain(Layout& layout, Fields& scenario, const Named<TerrainKind>& kinds);

} // namespace muster
