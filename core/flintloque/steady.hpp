#pragma once

#include "core/flintloque/referee.hpp"

namespace muster::flintloque {

/// The Steady table's row for D10 + Steady - Impact.
SteadyResult steady_result(int total, const Rules& rules);

/// The modifiers of a check on the figure or its mount, apart from the Impact. Specials
/// add to the figure's own Steady, and not to its mount's.
SteadyModifiers steady_modifiers(const Battle& battle, UnitId figure, bool mount,
                                 const Circumstances& now = {});

/// A special's strike, as the target's specials see it. One that he does himself has no opponent.
inline Circumstances struck_by_special(const Battle& battle, UnitId by, UnitId figure) {
    return by == figure ? Circumstances{}
                        : Circumstances{by, std::max(battle.gap(by, figure), 0.0F)};
}

/// An attack that has hit.
struct Strike {
    UnitId target;
    bool at_mount;
    int impact;
    HitSource source;
    Circumstances circumstances; ///< as the target's specials see it
    SpecialSet impact_specials;  ///< the attacker's, which are part of `impact`
    Circumstances attack;        ///< as the attacker's see it
};

/// Whether the result is one that a re-roll is for, and that sets off the triggers of a hit.
inline bool gives_hits(const SteadyResult& result) {
    return result.out_of_action || result.hits > 0;
}

/// Hits stay as markers until Wound Resolution; only Out of Action removes a figure at once.
/// A Push Back is left to the caller, since only a melee has one.
SteadyResult steady_check(Battle& battle, const Strike& strike, const Referee& referee);

} // namespace muster::flintloque
