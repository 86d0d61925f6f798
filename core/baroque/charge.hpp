#pragma once

#include "core/baroque/ground.hpp"
#include "core/baroque/movement.hpp"

namespace muster::baroque {

struct Charge {
    Wheel wheel;
    GroundAhead ground;
    Move move; ///< if it arrives
    UnitId target;
    int bonus_needed; ///< in U, beyond its Move
};

/// Whether a charge from `start` strikes a flank or the rear: its whole front edge is behind the
/// line of the target's. A Tercio has neither.
inline bool strikes_flank(const Base& start, const Base& target, const Profile& profile) {
    const float foremost = target.seen(start.front()).x +
                           start.half_width * std::abs(cross(start.facing, target.facing));
    return foremost < 0 && !profile.is_pike_block();
}

/// Whether the types of the two units allow a move into contact.
inline bool may_contact(const Profile& unit, const Profile& target, bool flank) {
    if (unit.is(Type::artillery) || (unit.shuns_mounted() && target.is_mounted())) return false;
    return unit.impetus > 0 || flank || target.is_unformed();
}

/// Formed troops remove Skirmishers and artillery on contact.
inline bool overruns(const Profile& unit, const Profile& target) {
    return target.is_unformed() && !unit.is_unformed();
}

inline int most_charge_bonus(const Profile& profile, const Rules& rules) {
    return profile.is_mounted() ? rules.mounted_charge_bonus : rules.foot_charge_bonus;
}

/// Gives nothing if the rules forbid the charge, or if no roll could make it arrive.
std::optional<Charge> plan_charge(const Battle& battle, const Choice& order);
void make_charge(Battle& battle, UnitId unit, const Charge& charge, const Referee& referee);

/// A unit that set out from `start` has arrived. It strikes every enemy at its front that it may.
void make_contact(Battle& battle, UnitId unit, const Base& start, const Referee& referee);

} // namespace muster::baroque
