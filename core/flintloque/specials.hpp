#pragma once

#include "core/flintloque/setup.hpp"
#include "core/specials.hpp"

// What special rules can do in Flintloque, and what they can depend on.

namespace muster::flintloque {

enum class Effect : std::uint8_t {
    accuracy,
    impact,
    steady,
    melee,
    discipline,
    morale,
    march_percent,
    reload_steps,
    accuracy_against,
    reroll_shot,
    reroll_steady,
    reroll_melee,
    reroll_morale,
    heal,
    // These have no amounts. Changed rules are counted under them.
    columns,
    activation,
};

enum class Condition : std::uint8_t {
    moved,
    aimed,
    in_cover,
    shot_at,
    in_melee,
    initiating,
    charging,
    outnumbering,
    outnumbered,
    mounted,
    wounded,
    shaken,
    leader,
    near_leader,
};

/// Those that a weapon's special has only in attacks with that weapon.
constexpr Effects shot_effects = set_of(Effect::accuracy, Effect::impact, Effect::reload_steps,
                                        Effect::reroll_shot, Effect::columns);
constexpr Effects melee_effects = set_of(Effect::melee, Effect::impact, Effect::reroll_melee);

/// The slot of the weapon that a figure fights with. Those of `Profile::weapons` come before it.
constexpr int melee_slot = max_weapons;
static_assert(melee_slot < max_weapon_slots);

struct Battle;

bool holds(const Battle& battle, UnitId figure, Condition condition, const Circumstances& now);
float gap_to_bearer(const Battle& battle, UnitId bearer, UnitId figure, const Circumstances& now);

/// Enters the side's Heroic aura, Aggressive bonus and fading Melee as specials. Returns false if
/// the table has no room for them.
bool add_built_in_specials(Setup& setup, Side side);

} // namespace muster::flintloque
