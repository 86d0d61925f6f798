#pragma once

#include "core/baroque/choice.hpp"
#include "core/baroque/ground.hpp"
#include "core/baroque/referee.hpp"

namespace muster::baroque {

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

/// Works out one unit's moves at one decision. Those straight ahead share a search of the way.
class MovePlanner {
public:
    MovePlanner(const Battle& battle, UnitId unit) : battle_(battle), unit_(unit) {}

    /// Any order that moves the unit, but a charge. Returns whether the rules allow it, and
    /// if so fills in its `checked`.
    bool check(Choice& order);
    /// Whether an advance straight ahead would leave an enemy within `lookout` of its front.
    bool ends_before_enemy(const Move& advance) {
        return ahead().corridor.way(advance.length + lookout).enemy != nobody;
    }

private:
    static constexpr float lookout = 1; ///< in U

    /// The straight part of a move, as far as its allowance goes.
    struct Straight {
        [[gnu::noinline]] Straight(const Battle& battle, UnitId unit, const Base& from,
                                   Point direction, float allowance,
                                   bool through_all_friends = false);

        Point heading;
        GroundAhead ground;
        float reach;
        Corridor corridor;
    };

    const Straight& ahead();
    bool go_along(const Straight& straight, float length, Move& move) const;
    // Each is given an advance that goes nowhere, and returns whether the order is legal.
    void plan_straight_ahead(float length, Move& move);
    [[gnu::noinline]] bool plan_manoeuvre(const Choice& order, Move& move) const;
    bool plan_wheeling(const Choice& order, Move& move) const;
    bool plan_shift(float length, MoveKind kind, Point turn, int percent, Move& move) const;
    bool plan_retreat(Move& move) const;

    const Battle& battle_;
    UnitId unit_;
    std::optional<Straight> ahead_;
};

void make_move(Battle& battle, UnitId unit, const Move& move, const Referee& referee);
/// The edge that a move would bring the unit to, if it may leave by it.
std::optional<Edge> exit_reached(const Battle& battle, UnitId unit, const Base& end);

void rally(Battle& battle, UnitId unit, const Referee& referee);

} // namespace muster::baroque
