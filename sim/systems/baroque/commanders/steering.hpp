#pragma once

#include "core/baroque/charge.hpp"

// How a unit turns toward a place, and lines up a charge.
namespace muster::baroque {

/// The angle from straight ahead to a point that is `x` ahead and `y` to the left, within a third
/// of a degree.
inline float degrees_to(Point seen) {
    const float ahead = std::abs(seen.x);
    const float aside = std::abs(seen.y);
    const float ratio = std::min(ahead, aside) / std::max(std::max(ahead, aside), 1e-6F);
    float angle = ratio * (45 + 15.64F * (1 - ratio));
    if (aside > ahead) angle = 90 - angle;
    if (seen.x < 0) angle = 180 - angle;
    return seen.y < 0 ? -angle : angle;
}

/// The wheel that would bring a point within `slack` of the line ahead of the base.
inline float turn_needed(const Base& base, Point point, float slack) {
    const Point seen = base.seen(point);
    const float excess = std::abs(seen.y) - slack;
    if (excess <= 0 && seen.x > -base.half_depth) return 0;
    const float angle = degrees_to({seen.x, std::max(excess, 0.0F)});
    return seen.y < 0 ? -angle : angle;
}

struct ChargeOrder {
    Choice order;
    Charge charge;
};

/// A legal charge at the target: straight ahead, or else after the wheel that it needs.
inline std::optional<ChargeOrder> find_charge(const Battle& battle, UnitId unit, UnitId target) {
    const Base& base = battle.base(unit);
    const Base& enemy = battle.base(target);
    const float slack = base.half_width + enemy.extent(base.left());
    const float off_line = turn_needed(base, enemy.centre, slack);
    int degrees = 0;
    if (off_line != 0) {
        degrees =
            static_cast<int>(turn_needed(base, enemy.nearest(base.front()), base.half_width / 2));
        if (degrees == 0 || std::abs(off_line) > right_angle) return std::nullopt;
    }
    const Choice order = Choice::charge(unit, target, degrees);
    const std::optional<Charge> charge = plan_charge(battle, order);
    return charge ? std::optional{ChargeOrder{order, *charge}} : std::nullopt;
}

/// The enemies that the unit's longest charge might reach.
inline UnitSet within_charge(const Battle& battle, UnitId unit) {

    const Base& base = battle.base(unit);
    const auto bonus = static_cast<float>(most_charge_bonus(battle, unit));
    return battle.bounds.within(battle.enemies_of(unit), base.front(),
                                battle.move_of(unit, charging_at(nobody, false)) + bonus +
                                    base.half_width / 2);
}

} // namespace muster::baroque
