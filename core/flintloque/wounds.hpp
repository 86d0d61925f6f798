#pragma once

#include "core/flintloque/referee.hpp"

namespace muster::flintloque {

/// Wound Resolution, after Officer's Fortune: hits become wounds, the fallen are removed, and
/// Shaken tokens are placed.
void resolve_wounds(Battle& battle, const Referee& referee);

/// That, and then healing, and the `turn-end` triggers with the wounds that they cause.
void resolve_turn_end(Battle& battle, const Referee& referee);

} // namespace muster::flintloque
