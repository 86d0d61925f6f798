#pragma once

#include "core/baroque/choice.hpp"
#include "core/baroque/referee.hpp"

namespace muster::baroque {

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

/// A wheel as it is made, and the Move that is left after it.
struct Wheel {
    Base end;
    int degrees;
    float allowance;
    bool disorders; ///< by the ground that it crosses
};

/// The enemies in whose zone of control the unit stands.
UnitSet controllers_of(const Battle& battle, UnitId unit);

/// The most degrees that the unit's Move pays for.
int widest_wheel(const Battle& battle, UnitId unit, const Circumstances& now = {});

/// Nothing if a zone of control forbids it.
std::optional<Wheel> plan_wheel(const Battle& battle, UnitId unit, int degrees,
                                const Circumstances& now = {});

/// Any order that moves a unit, but a charge. Nothing if the rules forbid it.
std::optional<Move> plan_move(const Battle& battle, const Choice& order);

void make_move(Battle& battle, UnitId unit, const Move& move, const Referee& referee);
void rally(Battle& battle, UnitId unit, const Referee& referee);

} // namespace muster::baroque
