#pragma once

#include "core/rows.hpp"

// The modifiers of each roll, and the abilities. Replays list modifiers in the order of their rows.
namespace muster::baroque {

inline constexpr auto fire_rows =
    std::to_array<Row>({"vbu", "range", "musket_modifier", Row("regimental_gun", "regimental guns"),
                        "moved", "disordered", "cover", "skirmishers"});
/// `minimum` brings the total up to the fewest dice that the rules allow.
inline constexpr auto melee_rows =
    std::to_array<Row>({"vbu", Row("impetus", "Impetus"), Row("push_of_pike", "push of pike"),
                        Row("pike_depth", "pike depth"), "disordered", "flanked",
                        "difficult_ground", "minimum", "supports"});
inline constexpr auto cohesion_rows =
    std::to_array<Row>({"vbu", "hits", "disordered", "general", "uphill", "advancing", "special"});
inline constexpr auto initiative_rows = std::to_array<Row>({"general"});

inline constexpr auto ability_rows = std::to_array<Row>({
    {"fire", "volleys"},
    {"charge", "charges"},
    {"flank_charge", "flank charges"},
    {"melee", "melees fought"},
    {"pistols", "point-blank pistols"},
    {"support", "supports"},
    {"pursuit", "pursuits"},
    {"rally", "rallies"},
    {"retreat_move", "retreat moves"},
});

inline constexpr auto counters =
    counted_rows<ability_rows, fire_rows, melee_rows, cohesion_rows, initiative_rows>();

using AllModifiers = ModifierIndex<fire_rows, melee_rows, cohesion_rows, initiative_rows>;

using Ability = RowKey<counters>;
using FireDice = ModifierSet<fire_rows>;
using MeleeDice = ModifierSet<melee_rows>;
using CohesionModifiers = ModifierSet<cohesion_rows>;
using InitiativeModifiers = ModifierSet<initiative_rows>;

} // namespace muster::baroque
