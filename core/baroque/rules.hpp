#pragma once

#include "core/baroque/effects.hpp"
#include "core/rules.hpp"

namespace muster::baroque {

namespace rule_table {

using namespace rule_words;

constexpr Limits sizes{1, max_side_size};
constexpr Limits modifier_range{0, 10};
constexpr Limits dice_range{-10, 10};
constexpr Limits percent{0, 100};
constexpr Limits angle{0, 90};
constexpr Limits lengths = length_between(0, 100);
constexpr Limits distances = length_between(1, 36);

/// Every number of the rules that no profile holds, and our rulings. Lengths are in U, which are
/// cm. A penalty is the positive amount that is taken off.
inline constexpr auto rows = std::to_array({
    // Armies
    whole("min_units", 5, sizes, "Fewest units in a legal army"),
    rising(whole("max_units", 20, sizes, "Most units in a legal army")),
    real("frontage", 12, {2, 24}, "Width of every unit's front, in U"),
    whole("break_percent", 50, {1, 100},
          "Share of its VD, rounded up, that an army must lose to break"),
    whole("general_initiative_bonus", 2, modifier_range, "Initiative bonus for a living general",
          Effect{"initiative"}),
    ours(whole("concede_below_percent", 0, percent,
               "Share of its units left below which an army concedes; 0 is never")),

    // Movement
    whole("max_wheel", 90, angle, "Widest wheel, in degrees", Effect{"move"}),
    whole("side_move_percent", 50, percent, "Share of its Move that a unit goes sideways",
          Effect{"move"}),
    whole("rear_move_percent", 50, percent, "Share of its Move that a unit goes backward",
          Effect{"move"}),
    whole("oblique_angle", 45, angle, "Angle of an oblique move from straight ahead, in degrees",
          Effect{"move"}),
    whole("retreat_move_percent", 100, {1, 500},
          "Share of its Move that a unit goes in the retreat move", Effect{"move"}),
    whole("difficult_move_percent", 50, {1, 100},
          "Share of its speed that a unit keeps in difficult ground", Effect{"move"}),
    flag("advance_rallies", "Whether disordered foot rally as they advance straight ahead"),
    real("control_zone", 5, lengths, "Depth of a zone of control, in U", Effect{"go"}),
    whole("foot_charge_bonus", 3, distances, "Most U that a charge on foot adds: 3 is a D3",
          Effect{"move"}),
    whole("mounted_charge_bonus", 6, distances, "Most U that a mounted charge adds: 6 is a D6",
          Effect{"move"}),

    // Firing
    whole("fire_arc", 45, angle, "Arc of fire to each side of the front, in degrees",
          Effect{"fire_dice"}),
    real("sight_depth", 5, lengths, "Depth of area terrain that blocks sight, in U",
         Effect{"fire_dice"}),
    whole("moved_fire_penalty", 2, modifier_range, "Firing dice lost after moving or rallying",
          Effect{"fire_dice"}),
    whole("disordered_fire_penalty", 1, modifier_range, "Firing dice lost when disordered",
          Effect{"fire_dice"}),
    whole("cover_penalty", 1, modifier_range, "Firing dice lost against a target in cover",
          Effect{"fire_dice"}),
    whole("skirmisher_target_penalty", 2, modifier_range, "Firing dice lost against Skirmishers",
          Effect{"fire_dice"}),
    whole("regimental_gun_bonus", 1, modifier_range, "Firing dice added by a regimental gun",
          Effect{"fire_dice"}),
    whole("musket_modifier_under_one", -3, dice_range,
          "Musket Modifier with under 1 musket to a pike"),
    whole("musket_modifier_one", -2, dice_range, "Musket Modifier with 1 musket to a pike"),
    whole("musket_modifier_two", -1, dice_range, "Musket Modifier with 2 muskets to a pike"),
    whole("musket_modifier_three", 0, dice_range,
          "Musket Modifier with 3 or more muskets to a pike"),
    whole("pistol_dice", 2, modifier_range, "Dice of point-blank pistols", Effect{"melee_dice"}),

    // Cohesion tests
    whole("disordered_test_penalty", 1, modifier_range, "Critical number lost when disordered",
          Effect{"cohesion"}),
    whole("general_test_bonus", 1, modifier_range, "Critical number gained by the general's unit",
          Effect{"cohesion"}),
    whole("uphill_test_bonus", 1, modifier_range, "Critical number gained uphill in melee",
          Effect{"cohesion"}),
    ours(whole("advancing_test_bonus", 1, modifier_range,
               "Critical number gained against fire by foot that advanced in their latest go")),
    whole("least_critical", 1, {0, 5}, "Lowest critical number", Effect{"cohesion"}),
    whole("disorder_losses", 1, modifier_range,
          "Losses of a disordered unit that passes a test, or makes the retreat move",
          Effect{"cohesion"}),
    whole("general_dies_from", 6, {1, 7},
          "Lowest D6 that kills the general, once his unit's test has rolled a 6; 7 is never",
          Effect{"cohesion"}),

    // Melee
    whole("disordered_melee_penalty", 1, modifier_range, "Melee dice lost when disordered",
          Effect{"melee_dice"}),
    ours(whole("push_of_pike_dice", 3, modifier_range,
               "Melee dice that pikes add on meeting pikes, if they charged or were advancing")),
    whole("flanked_penalty", 1, modifier_range, "Melee dice lost when struck in the flank or rear",
          Effect{"melee_dice"}),
    whole("difficult_melee_penalty", 2, modifier_range,
          "Melee dice that mounted and pike units lose in difficult ground", Effect{"melee_dice"}),
    whole("depth_bonus_against_foot", 3, modifier_range,
          "Melee dice that a Tercio's rear base adds against foot", Effect{"melee_dice"}),
    whole("depth_bonus_against_mounted", 1, modifier_range,
          "Melee dice that a Tercio's rear base adds against mounted units", Effect{"melee_dice"}),
    whole("least_melee_dice", 1, modifier_range, "Fewest dice of a unit in melee",
          Effect{"melee_dice"}),
    whole("support_percent", 50, percent,
          "Share of its dice, rounded up, that a supporting unit adds", Effect{"melee_dice"}),
    whole("foot_retreat", 3, distances, "Most U that beaten foot retreat", Effect{"go"}),
    whole("mounted_retreat", 6, distances, "Most U that beaten mounted units retreat",
          Effect{"go"}),
    whole("foot_pursuit", 3, distances, "Most U that foot pursue", Effect{"go"}),
    whole("mounted_pursuit", 6, distances, "Most U that mounted units pursue", Effect{"go"}),
    real("rout_zone", 5, lengths,
         "How far behind it a unit that routs from melee harms its friends, in U", Effect{"go"}),
    whole("rout_losses", 1, modifier_range, "Losses of those friends", Effect{"go"}),
});

} // namespace rule_table

using Rules = BasicRules<rule_table::rows>;

constexpr float share_of(int percent) { return static_cast<float>(percent) / 100; }

} // namespace muster::baroque
