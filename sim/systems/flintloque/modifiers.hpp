#pragma once

#include "core/flintloque/events.hpp"
#include "scenarios/reader/schema/flintloque/unit.hpp"
#include "sim/interface/replay.hpp"

// A roll's modifiers under their names, with a figure's skill split into its parts.
namespace muster::flintloque {

Modifiers named(const Shot& shot, const Unit& firer);
Modifiers named(const MeleeModifiers& own, const Unit& fighter);

/// The catalogue's name for one of the weapons that a unit's profile can fire.
const std::string& weapon_name(const Unit& unit, int weapon);

} // namespace muster::flintloque
