#pragma once

#include "core/flintloque/battle.hpp"

// How far marches and terrain let a figure move, leaving other figures out.
namespace muster::flintloque {

/// The part of `march_rates` that a fresh figure on firm ground does without.
MarchRates changed_march_rates(const Battle& battle, UnitId figure, bool bogged);

/// The length of each of the figure's marches, in cm, after shifts and percentages.
inline MarchRates march_rates(const Battle& battle, UnitId figure, bool bogged = false) {
    const Profile& profile = battle.profile(figure);
    const Figure& markers = battle.figures[figure];
    if ((markers.body.wounds | markers.mount.wounds | profile.march_percent | int{bogged}) != 0 ||
        battle.specials().reaching(figure).any())
        return changed_march_rates(battle, figure, bogged);
    return (battle.rides(figure) ? profile.mount : profile.body).march;
}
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
