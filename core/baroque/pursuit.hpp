#pragma once

#include "core/baroque/referee.hpp"

// After a melee: the loser's retreat, and the winner's pursuit.
namespace muster::baroque {

/// The beaten party goes straight back. Its main unit routs if it cannot start.
void retreat_from_melee(Battle& battle, const Party& beaten, UnitId winner, const Referee& referee);

/// A winner that is still in contact with an enemy stays where it is.
bool may_pursue(const Battle& battle, UnitId winner, UnitId loser);

inline bool must_pursue(const Profile& profile) { return profile.is(Type::gallopers); }

inline int most_pursuit(const Profile& profile, const Rules& rules) {
    return profile.is_mounted() ? rules["mounted_pursuit"] : rules["foot_pursuit"];
}

/// If it makes contact, the winner and the enemies that it strikes have yet to fight.
void pursue(Battle& battle, UnitId winner, const Referee& referee);

} // namespace muster::baroque
