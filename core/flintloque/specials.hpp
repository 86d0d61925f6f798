#pragma once

#include "core/flintloque/effects.hpp"
#include "core/flintloque/setup.hpp"
#include "core/specials.hpp"

namespace muster::flintloque {

/// The slot of the weapon that a figure fights with. Those of `Profile::weapons` come before it.
constexpr int melee_slot = max_weapons;
static_assert(melee_slot < max_weapon_slots);

struct Battle;

bool holds(const Battle& battle, UnitId figure, int condition, const Circumstances& now);
float gap_to_bearer(const Battle& battle, UnitId bearer, UnitId figure, const Circumstances& now);

/// Enters the side's Heroic aura, Aggressive bonus and fading Melee as specials. Returns false if
/// the table has no room for them.
bool add_built_in_specials(Setup& setup, Side side);

} // namespace muster::flintloque
