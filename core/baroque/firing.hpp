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

/// Whether the unit can fire toward a point, given as by `Base::seen`. The arc spreads from the
/// front corners of its base.
template <typename P> auto is_in_arc(const Battle& battle, UnitId unit, const P& seen) {
    using std::abs;
    const Point edge = turns_by_degree[rules_for(battle, unit)["fire_arc"]];
    const float all_round = battle.profile(unit).is(Type::light_horse) ? far_away : 0;
    const auto aside = abs(seen.y) - battle.base(unit).half_width;
    return (-all_round < seen.x) & (aside * edge.x <= seen.x * edge.y + (tolerance + all_round));
}

/// Under these rules, and without what specials add.
inline FireDice plain_fire_dice(const Battle& battle, UnitId unit, Stance stance, UnitId target,
                                int band, const Rules& rules) {
    const Profile& profile = battle.profile(unit);
    FireDice dice;
    dice["vbu"] = battle.vbu(unit);
    dice["range"] = band;
    dice["musket_modifier"] = profile.musket_modifier;
    if (profile.regimental_gun) dice["regimental_gun"] = rules["regimental_gun_bonus"];
    if (stance.moved || stance.rallied) dice["moved"] = -rules["moved_fire_penalty"];
    if (stance.disordered) dice["disordered"] = -rules["disordered_fire_penalty"];
    if (battle.in_cover.has(target)) dice["cover"] = -rules["cover_penalty"];
    if (battle.profile(target).is(Type::skirmishers))
        dice["skirmishers"] = -rules["skirmisher_target_penalty"];
    return dice;
}

FireDice fire_dice_with_specials(const Battle& battle, UnitId unit, Stance stance, UnitId target,
                                 float range, const Point* from);

/// All zero if the weapon does not reach, or if the unit may not fire after moving. `from` is its
/// centre, if that is not where it stands.
[[gnu::always_inline]] inline FireDice fire_dice(const Battle& battle, UnitId unit, Stance stance,
                                                 UnitId target, float range,
                                                 const Point* from = nullptr) {
    const Profile& profile = battle.profile(unit);
    const std::optional<int> band = profile.weapon.dice_at(range);
    if (!band || (stance.moved && profile.fires_only_at_rest())) return {};
    if (may_have_special(battle, unit, set_of(Effect{"fire_dice"})) ||
        may_have_special(battle, target, set_of(Effect{"fire_dice_against"}))) [[unlikely]]
        return fire_dice_with_specials(battle, unit, stance, target, range, from);
    return plain_fire_dice(battle, unit, stance, target, *band, battle.rules());
}

/// Whether terrain cuts a line of sight between two units.
bool terrain_hides(const Battle& battle, UnitId unit, UnitId target, const Ray& line);

/// A shot as the firer's specials see it.
inline Circumstances firing_at(UnitId target, float range, Stance stance) {
    return Circumstances{.opponent = target, .range = range, .weapon = fire_slot}
        .with(Condition{"moved"}, stance.moved)
        .with(Condition{"disordered"}, stance.disordered);
}

/// The shot that the unit has, if any. The rules choose the target.
std::optional<Shot> line_up_shot(const Battle& battle, UnitId unit);

void fire(Battle& battle, const Shot& shot, const Referee& referee);

/// Each unit of `Battle::yet_to_fire` takes its shot, since firing costs nothing. It stops at one
/// that could do otherwise with its attack, which becomes the `firer`. Returns whether all are
/// done.
bool fire_on(Battle& battle, const Referee& referee);

/// The same for every unit of the active side.
inline bool firing_phase(Battle& battle, const Referee& referee) {
    battle.yet_to_fire = battle.standing(battle.active);
    return fire_on(battle, referee);
}

} // namespace muster::baroque
