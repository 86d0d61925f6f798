#pragma once

#include "core/flintloque/choice.hpp"
#include "core/flintloque/firing.hpp"

// One figure's activation, from its checks to its last action. Each function that plays returns
// with the next decision asked; `Decision::none` means that the activation is over.
namespace muster::flintloque {

/// Sets what a figure may do, given the results of its checks and the enemies that it touches.
void open_actions(const Battle& battle, Activation& activation);

/// Whether the figure may still attack where it stands, or give that up for something else.
inline bool has_attack(const Battle& battle, const Activation& activation) {
    return battle.engaged.has(activation.figure) ? activation.may_fight : activation.may_fire;
}

/// Mounted Cavalry that moved in the turn before, and is free to ride at the enemy.
bool can_charge(const Battle& battle, UnitId figure);

/// How the acting figure would fire, if it declared `march` for a move still to come.
Stance stance_of(const Activation& activation, March march);

/// Whether the acting figure may do this now. A shot must also line up.
bool is_open_action(const Battle& battle, const Choice& action);

/// Takes the figure's checks in Tactical Manoeuvre: morale, the hits contest, base contact.
void begin_manoeuvre(Battle& battle, const Choice& order, const Referee& referee);

/// Plays the answer to `act`, `heroic_charge`, `interrupt_fire` or `pass_hits`.
void continue_activation(Battle& battle, const Choice& choice, const Referee& referee);

/// An activation in the Aimed Fire, Reload or Artillery Fire sub-phase.
void fire_or_reload(Battle& battle, const Choice& order, const Referee& referee);

} // namespace muster::flintloque
