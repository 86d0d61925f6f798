#pragma once

#include "core/baroque/charge.hpp"
#include "sim/systems/baroque/commanders/points.hpp"

// How a unit turns toward a place, and lines up a charge.
namespace muster::baroque {

/// The angle from straight ahead to a point that is `ahead`, and `aside` to either side, within a
/// third of a degree.
template <typename Real> Real degrees_to(const Real& ahead, const Real& aside) {
    using std::abs, std::max, std::min;
    const Real along = abs(ahead);
    const Real ratio = min(along, aside) / max(max(along, aside), 1e-6F);
    Real angle = ratio * (45 + 15.64F * (1 - ratio));
    angle = select(along < aside, 90 - angle, angle);
    return select(ahead < 0, 180 - angle, angle);
}

/// The wheel that would bring a point within `slack` of the line ahead of the base.
template <typename P> auto turn_needed(const BasicBase<P>& base, Point point, float slack) {
    using std::abs, std::max;
    const P seen = base.seen(point);
    const auto excess = abs(seen.y) - slack;
    const auto on_line = (excess <= 0) & (-base.half_depth < seen.x);
    if constexpr (std::is_same_v<P, Point>) {
        if (on_line) return 0.0F;
    }
    const auto angle = degrees_to(seen.x, max(excess, 0.0F));
    return select(on_line, 0, select(seen.y < 0, 0 - angle, angle));
}

/// Wheels toward a point that is not ahead, or turns about if it is well behind.
inline std::optional<Choice> turn_toward(const Battle& battle, UnitId unit, Point point,
                                         float least) {
    const Base& base = battle.base(unit);
    const float angle = turn_needed(base, point, base.half_width);
    if (std::abs(angle) > 135) return Choice{Action::about_face, unit};
    if (std::abs(angle) < least) return std::nullopt;
    return Choice::wheel_only(unit, static_cast<int>(angle));
}

struct ChargeOrder {
    int wheel;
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
    const std::optional<Charge> charge = plan_charge(battle, Choice::charge(unit, target, degrees));
    return charge ? std::optional{ChargeOrder{degrees, *charge}} : std::nullopt;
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
