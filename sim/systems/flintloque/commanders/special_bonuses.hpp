#pragma once

#include "core/flintloque/firing.hpp"
#include "core/flintloque/melee.hpp"

// What specials change in an attack, in the terms in which a commander weighs it. What a figure's
// own specials always add with a weapon is left out: it is counted with his profile.

namespace muster::flintloque {

struct ShotBonus {
    int accuracy = 0;
    int impact = 0; ///< less what the target adds to his Steady
    bool reroll = false;
};

/// Whether any special may bear on a shot between the two.
inline bool has_shot_bonus(const Battle& battle, UnitId firer, UnitId target) {
    const SpecialTable& table = battle.specials();
    if (table.all().empty()) [[likely]]
        return false;
    const SpecialSet own =
        (table.with(set_of(Effect{"accuracy"}, Effect{"impact"})) - table.always_applying()) |
        table.with(set_of(Effect{"reroll_shot"}));
    const SpecialSet his = (table.with(set_of(Effect{"steady"})) - table.always_applying()) |
                           table.with(set_of(Effect{"accuracy_against"}, Effect{"reroll_steady"}));
    return ((table.reaching(firer) & own) | (table.reaching(target) & his)).any();
}

/// `own` and `his` are the shot as the firer's specials see it, and as the target's do.
ShotBonus shot_bonus(const Battle& battle, UnitId firer, const Circumstances& own,
                     const Circumstances& his);

/// The chance to hit, in percent, after a second roll for the share `reroll` of the misses.
template <typename Number> Number with_reroll(const Number& accuracy, const Number& reroll) {
    return accuracy + reroll * accuracy * (1 - accuracy * 0.01F);
}

/// A place in a table by Impact.
inline int impact_place(int impact) { return std::clamp(impact, 0, max_impact); }

/// Keeps a modifier of a Steady Check small enough for a `Memo`. No row of the table lies beyond.
inline int within_tables(int modifier) { return std::clamp(modifier, -160, 160); }

struct MeleeBonus {
    int lead = 0;                ///< the attacker's
    std::array<int, 2> impact{}; ///< of each fighter's win, less what the loser adds to his Steady
};

/// Only what `contact_modifiers` leaves out, unless `with_melee` asks for the specials' Melee too.
MeleeBonus melee_bonus(const Battle& battle, UnitId attacker, UnitId defender, MeleeStart start,
                       bool with_melee);

/// The profile with what the figure's own specials always add, and that share of what they
/// sometimes do. What they add to a shot is in the columns of each weapon.
Profile profile_with_specials(const Setup& setup, UnitId figure, float sometimes_share);

} // namespace muster::flintloque
