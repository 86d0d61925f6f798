#pragma once

#include "core/rows.hpp"

// The modifiers of each roll, and the abilities. Replays list modifiers in the order of their rows.
namespace muster::flintloque {

inline constexpr auto shot_rows =
    std::to_array<Row>({"column", "skill", "aimed", "obscured", "light_cover", "heavy_cover",
                        "heavily_wounded", "direct_orders", "hits_contest"});
inline constexpr auto melee_rows = std::to_array<Row>(
    {"skill", "weapon", "mounted", "initiating", "cavalry", "charge", "direct_orders", "wounds",
     "heavily_wounded", "hits", "outnumbered", "shaken", "obstacle"});
/// For a Morale Check, a hits contest, and the recovery of a Command Point.
inline constexpr auto discipline_rows =
    std::to_array<Row>({"discipline", "direct_orders", "extra_tokens", "held", "special"});
inline constexpr auto steady_rows = std::to_array<Row>({"Steady", "Impact", "Shaken"});
inline constexpr auto initiative_rows =
    std::to_array<Row>({"discipline", "lost_last_turn", "troops"});

inline constexpr auto ability_rows = std::to_array<Row>({
    {"fire", "shots"},
    {"aimed_fire", "Aimed Fire"},
    {"melee", "melees begun"},
    {"charge", "charges"},
    {"grenade", "grenades"},
    {"interrupt_fire", "Interrupt Fire"},
    {"reroll_initiative", "initiative re-rolls"},
    {"retain_initiative", "Retain Initiative"},
    {"rally", "Rally"},
    {"direct_orders", "Direct Orders"},
    {"coordinated_activation", "Coordinated Activation"},
    {"officers_fortune", "Officer's Fortune"},
    {"heroic_charge", "Heroic charges"},
    {"cowardly_reload", "Cowardly fast reloads"},
    {"dastardly_escape", "Dastardly escapes"},
    {"aggressive_melee", "Aggressive melee bonus"},
    {"heroic_aura", "Heroic aura"},
    {"artillery_fire", "Artillery Fire"},
});

inline constexpr auto counters = counted_rows<ability_rows, shot_rows, melee_rows, discipline_rows,
                                              steady_rows, initiative_rows>();

using AllModifiers =
    ModifierIndex<shot_rows, melee_rows, discipline_rows, steady_rows, initiative_rows>;

using Ability = RowKey<counters>;
using ShotModifiers = ModifierSet<shot_rows>;
using MeleeModifiers = ModifierSet<melee_rows>;
using DisciplineModifiers = ModifierSet<discipline_rows>;
using SteadyModifiers = ModifierSet<steady_rows>;
using InitiativeModifiers = ModifierSet<initiative_rows>;

} // namespace muster::flintloque
