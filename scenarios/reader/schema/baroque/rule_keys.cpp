#include "scenarios/reader/schema/baroque/catalogue.hpp"

#include "core/sides.hpp"

namespace muster::baroque {
namespace {

constexpr Limits sizes{1, max_side_size};
constexpr Limits modifier_range{0, 10};
constexpr Limits dice_range{-10, 10};
constexpr Limits percent{0, 100};
constexpr Limits angle{0, 90};
constexpr Limits length = length_between(0, 100);
constexpr Limits distance = length_between(1, 36);

void army_keys(KeyTable& keys, Rules& rules) {
    keys.key("min_units", rules.min_units, sizes, "Fewest units in a legal army");
    keys.key("max_units", rules.max_units, sizes, "Most units in a legal army");
    keys.key("frontage", rules.frontage, {2, 24}, "Width of every unit's front, in U");
    keys.key("break_percent", rules.break_percent, {1, 100},
             "Share of its VD, rounded up, that an army must lose to break");
    keys.key("general_initiative_bonus", rules.general_initiative_bonus, modifier_range,
             "Initiative bonus for a living general");
    keys.key("concede_below_percent", rules.concede_below_percent, percent,
             "Share of its units left below which an army concedes; 0 is never");
    keys.as_ruling();
    keys.require_rising({"min_units", "max_units"});
}

void movement_keys(KeyTable& keys, Rules& rules) {
    keys.key("max_wheel", rules.max_wheel, angle, "Widest wheel, in degrees");
    keys.key("side_move_percent", rules.side_move_percent, percent,
             "Share of its Move that a unit goes sideways");
    keys.key("rear_move_percent", rules.rear_move_percent, percent,
             "Share of its Move that a unit goes backward");
    keys.key("oblique_angle", rules.oblique_angle, angle,
             "Angle of an oblique move from straight ahead, in degrees");
    keys.key("retreat_move_percent", rules.retreat_move_percent, {1, 500},
             "Share of its Move that a unit goes in the retreat move");
    keys.key("difficult_move_percent", rules.difficult_move_percent, {1, 100},
             "Share of its speed that a unit keeps in difficult ground");
    keys.ruling("advance_rallies", rules.advance_rallies,
                "Whether disordered foot rally as they advance straight ahead");
    keys.key("control_zone", rules.control_zone, length, "Depth of a zone of control, in U");
    keys.key("foot_charge_bonus", rules.foot_charge_bonus, distance,
             "Most U that a charge on foot adds: 3 is a D3");
    keys.key("mounted_charge_bonus", rules.mounted_charge_bonus, distance,
             "Most U that a mounted charge adds: 6 is a D6");
}

void firing_keys(KeyTable& keys, Rules& rules) {
    keys.key("fire_arc", rules.fire_arc, angle,
             "Arc of fire to each side of the front, in degrees");
    keys.key("sight_depth", rules.sight_depth, length,
             "Depth of area terrain that blocks sight, in U");
    keys.key("moved_fire_penalty", rules.moved_fire_penalty, modifier_range,
             "Firing dice lost after moving or rallying");
    keys.key("disordered_fire_penalty", rules.disordered_fire_penalty, modifier_range,
             "Firing dice lost when disordered");
    keys.key("cover_penalty", rules.cover_penalty, modifier_range,
             "Firing dice lost against a target in cover");
    keys.key("skirmisher_target_penalty", rules.skirmisher_target_penalty, modifier_range,
             "Firing dice lost against Skirmishers");
    keys.key("regimental_gun_bonus", rules.regimental_gun_bonus, modifier_range,
             "Firing dice added by a regimental gun");
    keys.key("musket_modifier_under_one", rules.musket_modifiers[0], dice_range,
             "Musket Modifier with under 1 musket to a pike");
    keys.key("musket_modifier_one", rules.musket_modifiers[1], dice_range,
             "Musket Modifier with 1 musket to a pike");
    keys.key("musket_modifier_two", rules.musket_modifiers[2], dice_range,
             "Musket Modifier with 2 muskets to a pike");
    keys.key("musket_modifier_three", rules.musket_modifiers[3], dice_range,
             "Musket Modifier with 3 or more muskets to a pike");
    keys.key("pistol_dice", rules.pistol_dice, modifier_range, "Dice of point-blank pistols");
}

void cohesion_keys(KeyTable& keys, Rules& rules) {
    keys.key("disordered_test_penalty", rules.disordered_test_penalty, modifier_range,
             "Critical number lost when disordered");
    keys.key("general_test_bonus", rules.general_test_bonus, modifier_range,
             "Critical number gained by the general's unit");
    keys.key("uphill_test_bonus", rules.uphill_test_bonus, modifier_range,
             "Critical number gained uphill in melee");
    keys.key("advancing_test_bonus", rules.advancing_test_bonus, modifier_range,
             "Critical number gained against fire by foot that advanced in their latest go");
    keys.as_ruling();
    keys.key("least_critical", rules.least_critical, {0, 5}, "Lowest critical number");
    keys.key("disorder_losses", rules.disorder_losses, modifier_range,
             "Losses of a disordered unit that passes a test, or makes the retreat move");
    keys.key("general_dies_from", rules.general_dies_from, {1, 7},
             "Lowest D6 that kills the general, once his unit's test has rolled a 6; 7 is never");
}

void melee_keys(KeyTable& keys, Rules& rules) {
    keys.key("disordered_melee_penalty", rules.disordered_melee_penalty, modifier_range,
             "Melee dice lost when disordered");
    keys.key("push_of_pike_dice", rules.push_of_pike_dice, modifier_range,
             "Melee dice that pikes add on meeting pikes, if they charged or were advancing");
    keys.as_ruling();
    keys.key("flanked_penalty", rules.flanked_penalty, modifier_range,
             "Melee dice lost when struck in the flank or rear");
    keys.key("difficult_melee_penalty", rules.difficult_melee_penalty, modifier_range,
             "Melee dice that mounted and pike units lose in difficult ground");
    keys.key("depth_bonus_against_foot", rules.depth_bonus_against_foot, modifier_range,
             "Melee dice that a Tercio's rear base adds against foot");
    keys.key("depth_bonus_against_mounted", rules.depth_bonus_against_mounted, modifier_range,
             "Melee dice that a Tercio's rear base adds against mounted units");
    keys.key("least_melee_dice", rules.least_melee_dice, modifier_range,
             "Fewest dice of a unit in melee");
    keys.key("support_percent", rules.support_percent, percent,
             "Share of its dice, rounded up, that a supporting unit adds");
    keys.key("foot_retreat", rules.foot_retreat, distance, "Most U that beaten foot retreat");
    keys.key("mounted_retreat", rules.mounted_retreat, distance,
             "Most U that beaten mounted units retreat");
    keys.key("foot_pursuit", rules.foot_pursuit, distance, "Most U that foot pursue");
    keys.key("mounted_pursuit", rules.mounted_pursuit, distance,
             "Most U that mounted units pursue");
    keys.key("rout_zone", rules.rout_zone, length,
             "How far behind it a unit that routs from melee harms its friends, in U");
    keys.key("rout_losses", rules.rout_losses, modifier_range, "Losses of those friends");
}

} // namespace

std::vector<KeyInfo> read_rules(Rules& rules, const Value& table) {
    KeyTable keys{table, &rules};
    army_keys(keys, rules);
    movement_keys(keys, rules);
    firing_keys(keys, rules);
    cohesion_keys(keys, rules);
    melee_keys(keys, rules);
    return keys.finish();
}

} // namespace muster::baroque
