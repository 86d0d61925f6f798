#pragma once

#include "core/geometry.hpp"
#include "core/sides.hpp"

namespace muster::baroque {

enum class Action : std::uint8_t {
    decline, ///< no pursuit; or every unit that has yet to act stands
    pursue,
    stand,
    rally,
    advance, ///< wheel by `wheel`, then go `length` straight ahead
    charge,  ///< wheel by `wheel`, then go straight into contact with `target`
    left,
    right,
    oblique_left,
    oblique_right,
    rear,
    about_face,
    retreat,
};

/// A commander's answer to the pending decision. A move goes as far toward it as the rules allow.
struct Choice {
    Action action = Action::decline;
    UnitId unit = nobody;
    int wheel = 0; ///< in degrees, to the left if positive
    float length = far_away;
    UnitId target = nobody;

    bool operator==(const Choice&) const = default;

    static constexpr Choice pursuit(bool yes) { return {yes ? Action::pursue : Action::decline}; }
    static constexpr Choice wheel_only(UnitId unit, int degrees) {
        return {Action::advance, unit, degrees, 0};
    }
    static constexpr Choice charge(UnitId unit, UnitId target, int degrees = 0) {
        return {Action::charge, unit, degrees, far_away, target};
    }
};

} // namespace muster::baroque
