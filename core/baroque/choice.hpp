#pragma once

#include "core/baroque/events.hpp"

namespace muster::baroque {

enum class Action : std::uint8_t {
    decline, ///< no pursuit; the unit fires as usual; or every unit that has yet to act stands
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
    leave,     ///< straight ahead, and off the table by an edge that it may leave by
    hold_fire, ///< these three answer `Decision::fire`
    use,       ///< the special `subject`, on `target` if it takes one unit
    take,      ///< the objective `subject`
};

/// The result of an order. For a charge, it is the result if the charge arrives.
struct Move {
    MoveKind kind = MoveKind::advance;
    Base end{};
    int wheel = 0;
    float length = 0; ///< of its straight part
    DisorderCause disorder_cause = DisorderCause::none;
    bool rallies = false; ///< the unit is disordered, and ends the move in order

    /// It goes straight ahead, and does nothing else.
    bool advances() const { return kind == MoveKind::advance && wheel == 0 && length > 0; }
};

/// A move that the rules have found legal. Only they can fill one in.
class CheckedMove {
public:
    const Move& move() const { return move_; }
    /// It holds for one unit, until the battle's next decision.
    bool holds(const Battle& battle, UnitId unit) const {
        return unit == unit_ && battle.turn == turn_ && battle.waiting == waiting_;
    }

private:
    friend class MovePlanner;

    Move move_;
    UnitId unit_ = nobody;
    int turn_ = 0;
    UnitSet waiting_;
};

/// A commander's answer to the pending decision. A move goes as far toward it as the rules allow.
struct Choice {
    Action action = Action::decline;
    UnitId unit = nobody;
    int wheel = 0; ///< in degrees, to the left if positive
    float length = far_away;
    UnitId target = nobody;
    int subject = 0;
    /// What the rules made of the order, if the commander asked. It spares them a second search.
    CheckedMove checked{};

    static constexpr Choice pursuit(bool yes) { return {yes ? Action::pursue : Action::decline}; }
    static constexpr Choice use(int special, UnitId target) {
        return {.action = Action::use, .target = target, .subject = special};
    }
    static constexpr Choice take(int objective) {
        return {.action = Action::take, .subject = objective};
    }
    static constexpr Choice wheel_only(UnitId unit, int degrees) {
        return {Action::advance, unit, degrees, 0};
    }
    static constexpr Choice charge(UnitId unit, UnitId target, int degrees = 0) {
        return {Action::charge, unit, degrees, far_away, target};
    }
};

} // namespace muster::baroque
