#pragma once

#include "core/flintloque/referee.hpp"

// Changes to a figure that several chapters make. They keep the battle's sets up to date.
namespace muster::flintloque {

/// Stands the figure's base at `where`.
void place(Battle& battle, UnitId figure, Point where);

/// Takes the figure off the table as a casualty, with the triggers of that, unless he is revived.
void remove(Battle& battle, UnitId figure, Cause cause, const Referee& referee);

/// The same without any triggers.
void take_casualty(Battle& battle, UnitId figure, Cause cause, const Referee& referee);

/// Takes the figure off the table by an edge. It is no casualty.
void exit_table(Battle& battle, UnitId figure, Edge edge, const Referee& referee);

inline HitSource source_of_hit(const Battle& battle, UnitId by, Cause cause, int weapon) {
    return {static_cast<std::uint8_t>(by), cause, static_cast<std::int8_t>(weapon),
            static_cast<std::uint8_t>(battle.trigger_depth)};
}

/// The mount falls, and its rider is left on foot with a Shaken token.
void unhorse(Battle& battle, UnitId figure, const Referee& referee);

/// One Shaken token on each of `figures`.
void shake(Battle& battle, UnitSet figures, Shock shock, const Referee& referee);

void remove_shaken_tokens(Battle& battle, UnitId figure, int count);

/// Adds hit markers to the figure itself, or takes them off if `hits` is negative.
void change_hits(Battle& battle, UnitId figure, int hits);

/// Writes down who caused the figure's next `hits` wounds.
void credit(Battle& battle, UnitId figure, int hits, HitSource source, BattleStats& stats);

void set_reload_tokens(Battle& battle, UnitId figure, int weapon, int tokens);

} // namespace muster::flintloque
