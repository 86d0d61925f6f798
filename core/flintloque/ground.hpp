#pragma once

#include "core/flintloque/battle.hpp"

// How far marches and terrain let a figure move, leaving other figures out.
namespace muster::flintloque {

/// The length of each of the figure's marches, in cm, after shifts and percentages.
MarchRates march_rates(const Battle& battle, UnitId figure, bool bogged = false);
/// The same, on the ground where it stands.
MarchRates march_allowances(const Battle& battle, UnitId figure);

/// Blocking terrain stops a circle of this radius, which sets the narrowest passable gap.
float clearance(const Rules& rules, float base_radius);

/// The movement that is left to a figure on its way.
struct MovementLeft {
    float left;
    /// The further cm that it may cover, whatever they cost, once it has entered bogging terrain.
    float bogged_left = far_away;
};

/// Spends `movement` on as much of the ray as it pays for, and returns how many cm that is.
float cross_ground(const Table& table, const Rules& rules, const Ray& ray, float base_radius,
                   MovementLeft& movement);

} // namespace muster::flintloque
