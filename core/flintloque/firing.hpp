#pragma once

#include "core/flintloque/choice.hpp"
#include "core/flintloque/referee.hpp"
#include "core/flintloque/steady.hpp"

#include <optional>

namespace muster::flintloque {

/// The highest D100 that sets off a `best-roll` trigger.
constexpr int best_shot_roll = 10;

/// The circumstances in which a figure fires.
struct Stance {
    FireMode mode = FireMode::manoeuvre;
    March march = March::none;
    bool direct_orders = false;
    bool tied_contest = false;
};

/// How a figure fires when it is activated in the Aimed Fire or the Artillery Fire sub-phase.
constexpr FireMode fire_mode_of(Phase phase) {
    return phase == Phase::artillery_fire ? FireMode::artillery : FireMode::aimed;
}

/// A gun fires only as artillery, and nothing else does.
inline bool fires_in(const Weapon& weapon, FireMode mode) {
    return weapon.is_gun() == (mode == FireMode::artillery);
}

/// A shot as the firer's specials see it, and as the target's do.
inline Circumstances firing_at(UnitId target, int weapon, float range, FireMode mode, bool moved) {
    return Circumstances{.opponent = target, .range = range, .weapon = weapon}
        .with(Condition{"aimed"}, mode == FireMode::aimed)
        .with(Condition{"moved"}, moved);
}
inline Circumstances under_fire(UnitId firer, int weapon, float range, FireMode mode,
                                bool in_cover) {
    return Circumstances{.opponent = firer, .range = range, .opponent_weapon = weapon}
        .with(Condition{"aimed"}, mode == FireMode::aimed)
        .with(Condition{"shot-at"}, true)
        .with(Condition{"in-cover"}, in_cover);
}
inline bool has_moved(const Battle& battle, UnitId firer, const Stance& stance) {
    return stance.march != March::none || battle.moved.has(firer);
}

/// How many of a weapon's columns are within reach after a march.
int columns_allowed(March march, bool near_leader, const Rules& rules);
/// The same for a figure where it stands. Aimed Fire and guns may use every column.
int columns_allowed(const Battle& battle, UnitId firer, const Stance& stance, const Rules& rules);

/// Whether a Double March could leave the figure a shot at some enemy.
bool may_fire_at_the_double(const Battle& battle, UnitId firer);

/// The modifiers that depend on neither the range nor the target, apart from specials.
ShotModifiers firer_modifiers(const Battle& battle, UnitId firer, const Stance& stance,
                              const Rules& rules);

/// Enters the Accuracy that concealment takes off a shot.
void add_concealment(ShotModifiers& modifiers, Concealment cover, const Rules& rules);

/// The steps that the weapon needs after a shot to which these specials apply.
inline int reload_steps(const Battle& battle, const Weapon& weapon, SpecialSet specials) {
    return std::max(weapon.reload_steps + battle.specials().total(specials, Effect{"reload_steps"}),
                    0);
}

/// The chance of each result for a shot that cannot miss.
float share_of_hits(ShotResult result, const Rules& rules);

inline int impact_of(int column_impact, ShotResult result, const Rules& rules) {
    return column_impact *
           (result == ShotResult::critical ? rules["critical_impact_multiplier"] : 1);
}

/// The chance that a grenade which misses still bursts within `reach` cm of where it was aimed.
float chance_of_scatter_within(float reach, const Rules& rules);

/// The shot that `order` (its figure, weapon and target) asks for, if the rules allow it.
std::optional<Shot> line_up_shot(const Battle& battle, const Choice& order, const Stance& stance);

/// Rolls each of the weapon's shots, and the Steady Checks that they cause.
void fire(Battle& battle, const Shot& shot, const Referee& referee);

/// What the shot does to its target if it hits with this result. `granted` has further specials
/// that have already applied to it.
Strike strike_of(const Battle& battle, const Shot& shot, ShotResult result,
                 SpecialSet granted = {});

/// The two steps of `fire`: what happens once, and one roll to hit with its results.
void begin_firing(Battle& battle, const Shot& shot, BattleStats& stats);
void roll_shot(Battle& battle, const Shot& shot, const Referee& referee);
inline std::pair<Point, Point> places_of(const Battle& battle, const Shot& shot) {
    return {battle.at(shot.firer), battle.at(shot.target)};
}
/// Whether a weapon with several shots goes on. A trigger may have removed either figure, or put it
/// to flight from its place.
inline bool is_lined_up(const Battle& battle, const Shot& shot, std::pair<Point, Point> places) {
    return battle.on_table.has(shot.firer) && battle.on_table.has(shot.target) &&
           places_of(battle, shot) == places;
}
/// `roll_shot` treats the rolls to hit of one kind alike, so exact odds need try only one of them.
int kind_of_roll(const Shot& shot, int roll);

/// The enemies that could use Interrupt Fire on a figure that has just moved.
UnitSet able_to_interrupt(const Battle& battle, UnitId mover);

bool can_reload(const Battle& battle, UnitId figure, int weapon);
void reload(Battle& battle, UnitId figure, int weapon, const Referee& referee);

} // namespace muster::flintloque
