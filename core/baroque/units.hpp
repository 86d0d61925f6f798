#pragma once

#include "core/baroque/referee.hpp"

// The changes to a unit that every chapter makes.
namespace muster::baroque {

/// Who caused losses, and how.
struct HitSource {
    UnitId by; ///< nobody, if the unit's own side did
    Cause cause;
};

/// Sets the unit down. It is in the terrain that its centre is in.
void place(Battle& battle, UnitId unit, const Base& base);
void move_unit(Battle& battle, const Moved& move, const Base& to, const Referee& referee);

/// Does nothing to a unit that is disordered already, nor for `DisorderCause::none`.
void disorder(Battle& battle, UnitId unit, DisorderCause cause, const Referee& referee);

/// Lowers the VBU, but leaves a unit with none on the table.
void weaken(Battle& battle, UnitId unit, int losses, UnitId by, const Referee& referee);
/// Losses without a test, which rout the unit if they leave it no VBU.
void take_losses(Battle& battle, UnitId unit, int losses, HitSource source, const Referee& referee);
/// Removes the unit, with the triggers of that. Returns false if it is revived, or has gone
/// already.
bool rout(Battle& battle, UnitId unit, HitSource source, const Referee& referee);

/// Takes the unit off the table by an edge. It is no casualty.
void exit_table(Battle& battle, UnitId unit, Edge edge, const Referee& referee);

/// Ends every contact that the unit is in.
void disengage(Battle& battle, UnitId unit);

/// Rolls a distance of up to `most` U.
float roll_distance(const Battle& battle, UnitId unit, MoveKind kind, int most,
                    const Referee& referee);

} // namespace muster::baroque
