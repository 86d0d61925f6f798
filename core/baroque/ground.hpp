#pragma once

#include "core/baroque/battle.hpp"

// What terrain and other units do to a move.
namespace muster::baroque {

/// A base stops this far short of whatever is in its way.
constexpr float stop_margin = 0.05F;

/// Where along a move the unit's centre first meets bad ground.
struct GroundAhead {
    float broken = far_away;
    float difficult = far_away;
    /// The way over a table on which some ground has a `move_percent`.
    struct PacedWay {
        const Table* table;
        Point from;
        Point heading;
    };
    std::optional<PacedWay> paced;

    /// How far an allowance goes: it is slowed from the first difficult ground on.
    float reach(float allowance, const Rules& rules) const {
        if (paced) [[unlikely]]
            allowance = paced->table->paced_run(paced->from, paced->heading, allowance);
        if (allowance <= difficult) return allowance;
        return difficult + (allowance - difficult) * share_of(rules["difficult_move_percent"]);
    }
    bool disorders(const Profile& profile, float length) const {
        if (profile.is_light_foot()) return false;
        return difficult < length || (broken < length && !profile.is(Type::muskets));
    }
};

/// The ray is as long as the move would be on open ground. A unit that flies meets no ground.
GroundAhead ground_along(const Battle& battle, UnitId unit, const Ray& ray);

/// On the table, and clear of blocking terrain and of the units in `among`.
bool fits(const Battle& battle, const Base& base, UnitSet among);

/// How far the base goes before the table's edge or blocking terrain stops it.
float open_ground(const Table& table, const Base& base, Point heading, float wanted);

/// Whether the mover may pass through a friend in an ordinary move.
inline bool passes_through(const Profile& mover, const Profile& friendly) {
    return mover.is(Type::skirmishers) || friendly.is_unformed();
}

struct Way {
    float length;
    UnitId enemy = nobody; ///< the one that stopped the unit, a `stop_margin` further on
};

/// What stands in a unit's way, up to `farthest` in a straight line from `from`.
class Corridor {
public:
    Corridor(const Battle& battle, UnitId unit, const Base& from, Point heading, float farthest,
             bool through_all_friends = false);

    /// How far the unit gets. It never ends on a friend.
    Way way(float wanted) const;

private:
    /// Where the unit is on a friend, or over something that it flies across.
    struct Passed {
        Span span;
        UnitId enemy;
    };

    [[gnu::noinline]] void fly(const Battle& battle, UnitId unit, const Base& from, Point heading,
                               float farthest);

    Way longest_;
    FixedVector<Passed, max_units + max_pieces> passed_;
};

inline Way way_ahead(const Battle& battle, UnitId unit, const Base& from, float wanted) {
    return Corridor{battle, unit, from, from.facing, wanted}.way(wanted);
}

/// As much of a wheel as there is room for.
int room_to_wheel(const Battle& battle, UnitId unit, int degrees);

} // namespace muster::baroque
