#include "core/baroque/battle.hpp"

namespace muster::baroque {

bool holds(const Battle& battle, UnitId unit, int condition, const Circumstances& now) {
    const bool opposed = now.opponent != nobody;
    switch (condition) {
    case Condition{"moved"}: return battle.moved.has(unit);
    case Condition{"in-cover"}: return battle.in_cover.has(unit);
    case Condition{"in-melee"}: return battle.engaged.has(unit);
    case Condition{"charging"}: return battle.charging.has(unit);
    case Condition{"charged"}: return battle.charged.has(unit);
    case Condition{"flanking"}:
        for (const UnitId enemy :
             opposed ? UnitSet::only(now.opponent) : battle.units[unit].contacts) {
            if (battle.units[enemy].flankers.has(unit)) return true;
        }
        return false;
    case Condition{"uphill"}:
        return battle.on_hill.has(unit) && !(opposed && battle.on_hill.has(now.opponent));
    case Condition{"fresh"}: return battle.is_fresh(unit);
    case Condition{"disordered"}: return battle.disordered.has(unit);
    case Condition{"general"}: return battle.with_general.has(unit);
    default: return false;
    }
}

float gap_to_bearer(const Battle& battle, UnitId bearer, UnitId unit, const Circumstances& now) {
    const Base& from = battle.base(bearer);
    Base to = battle.base(unit);
    if (now.at != nullptr) to.centre = *now.at;
    float least = far_away;
    for (const Point corner : from.corners()) least = std::min(least, to.distance_to(corner));
    for (const Point corner : to.corners()) least = std::min(least, from.distance_to(corner));
    return least;
}

} // namespace muster::baroque
