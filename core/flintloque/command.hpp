#pragma once

#include "core/flintloque/referee.hpp"

// The leader: his Command Points, and a Dastardly one's escape.
namespace muster::flintloque {

/// Whether the side can pay for an option now.
bool can_command(const Battle& battle, Side side);
void spend_command_point(Battle& battle, Side side, Ability option, const Referee& referee);
void recover_command_point(Battle& battle, Side side, const Referee& referee);

bool can_give_direct_orders(const Battle& battle, UnitId figure);

/// The leader and the figures near enough to him for a Coordinated Activation.
UnitSet coordinated_group(const Battle& battle, Side side);

/// What a side adds to its die when either tries to Retain Initiative.
inline int retain_bonus(const Battle& battle, Side side) {
    return (battle.standing(side) - battle.activated - battle.shaken).size();
}
/// Pays for the contested roll, and returns whether the side activates again.
bool retain_initiative(Battle& battle, Side side, const Referee& referee);

/// The Shaken figures that the side's leader could rally, himself included.
UnitSet within_rally_range(const Battle& battle, Side side);
/// He clears his own tokens first, then those of the figures with the fewest, nearest first.
void rally(Battle& battle, Side side, const Referee& referee);

void officers_fortune(Battle& battle, Side side, const Referee& referee);

/// The friends to whom a Dastardly leader could pass the hits that he has just taken.
UnitSet hit_recipients(const Battle& battle, Side side);
void pass_hits(Battle& battle, UnitId recipient, const Referee& referee);

} // namespace muster::flintloque
