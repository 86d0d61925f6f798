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
template <typename P>
auto strikes_flank(const BasicBase<P>& start, const BasicBase<P>& target, const Profile& profile) {
    using std::abs;
    const auto foremost =
        target.seen(start.front()).x + start.half_width * abs(cross(start.facing, target.facing));
    return foremost < (profile.is_pike_block() ? -far_away : 0);
}

/// A charge as the charger's specials see it.
inline Circumstances charging_at(UnitId target, bool flank) {
    return Circumstances{target}
        .with(Condition{"charging"}, true)
        .with(Condition{"flanking"}, flank);
}

/// Whether the unit has any Impetus in such a charge.
inline bool has_impetus(const Battle& battle, UnitId unit, UnitId target) {
    const Circumstances now =
        charging_at(target, false).with(Condition{"in-melee"}, true).with(Condition{"moved"}, true);
    return battle.profile(unit).impetus + special_bonus(battle, unit, Effect{"impetus"}, now) > 0;
}

/// Whether the types of the two units allow a move into contact.
inline bool may_contact(const Battle& battle, UnitId unit, UnitId target, bool flank) {
    const Profile& own = battle.profile(unit);
    const Profile& his = battle.profile(target);
    if (own.is(Type::artillery) || (own.shuns_mounted() && his.is_mounted())) return false;
    return flank || his.is_unformed() || has_impetus(battle, unit, target);
}

/// Formed troops remove Skirmishers and artillery on contact.
inline bool overruns(const Profile& unit, const Profile& target) {
    return target.is_unformed() && !unit.is_unformed();
}

inline int most_charge_bonus(const Battle& battle, UnitId unit, UnitId target = nobody) {
    const auto rules = rules_for(battle, unit, charging_at(target, false));
    return battle.profile(unit).is_mounted() ? rules["mounted_charge_bonus"]
                                             : rules["foot_charge_bonus"];
}

/// Gives nothing if the rules forbid the charge, or if no roll could make it arrive.
std::optional<Charge> plan_charge(const Battle& battle, const Choice& order);
void make_charge(Battle& battle, UnitId unit, const Charge& charge, const Referee& referee);

/// A unit that goes from `start` to `end` strikes every enemy at its front that it may.
UnitSet enemies_struck(const Battle& battle, UnitId unit, const Base& start, const Base& end);
/// A unit that set out from `start` has arrived.
void make_contact(Battle& battle, UnitId unit, const Base& start, const Referee& referee);

} // namespace muster::baroque
