#pragma once

#include "core/baroque/referee.hpp"

namespace muster::baroque {

/// What a unit has done in this go, and the state that it is in.
struct Stance {
    bool moved = false;
    bool rallied = false;
    bool disordered = false;
};

inline Stance stance_of(const Battle& battle, UnitId unit) {
    return {battle.moved.has(unit), battle.rallied.has(unit), battle.disordered.has(unit)};
}

/// All zero if the weapon does not reach, or if the unit may not fire after moving.
inline FireDice fire_dice(const Battle& battle, UnitId unit, Stance stance, UnitId target,
                          float range) {
    const Rules& rules = battle.rules();
    const Profile& profile = battle.profile(unit);
    const std::optional<int> band = profile.weapon.dice_at(range);
    if (!band || (stance.moved && profile.fires_only_at_rest())) return {};
    const bool skirmishers = battle.profile(target).is(Type::skirmishers);
    return {.vbu = battle.vbu(unit),
            .range = *band,
            .muskets = profile.musket_modifier,
            .regimental_gun = profile.regimental_gun ? rules.regimental_gun_bonus : 0,
            .moved = stance.moved || stance.rallied ? -rules.moved_fire_penalty : 0,
            .disordered = stance.disordered ? -rules.disordered_fire_penalty : 0,
            .cover = battle.in_cover.has(target) ? -rules.cover_penalty : 0,
            .skirmishers = skirmishers ? -rules.skirmisher_target_penalty : 0};
}

/// The shot that the unit has, if any. The rules choose the target.
std::optional<Shot> line_up_shot(const Battle& battle, UnitId unit);

void fire(Battle& battle, const Shot& shot, const Referee& referee);

/// Every unit of the active side that has a shot takes it, since firing costs nothing.
void firing_phase(Battle& battle, const Referee& referee);

} // namespace muster::baroque
