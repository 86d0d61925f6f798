#pragma once

#include "core/specials.hpp"

// What special rules can do in Basic Baroque, and what they can depend on.

namespace muster::baroque {

enum class Effect : std::uint8_t {
    fire_dice,
    melee_dice,
    impetus,
    cohesion,
    move,
    initiative,
    fire_dice_against,
    reroll_cohesion,
    heal,
    go, ///< It has no amount. Changed rules that govern no one roll are counted once in each go.
};

enum class Condition : std::uint8_t {
    moved,
    in_cover,
    in_melee,
    charging,
    charged,
    flanking,
    uphill,
    fresh,
    disordered,
    leader, ///< the general is with it
};

struct Battle;

bool holds(const Battle& battle, UnitId unit, Condition condition, const Circumstances& now);
float gap_to_bearer(const Battle& battle, UnitId bearer, UnitId unit, const Circumstances& now);

} // namespace muster::baroque
