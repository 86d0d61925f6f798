#include "scenarios/reader/schema/flintloque/catalogue.hpp"

#include "core/flintloque/profile.hpp"

namespace muster::flintloque {
namespace {

constexpr Limits sizes{1, max_side_size};
constexpr Limits bases = length_between(1, 10);
constexpr Limits short_length = length_between(0, max_engagement_range);
constexpr Limits length = length_between(0, 1000);
constexpr Limits percent{0, 100, true};
constexpr Limits modifier{0, 20};
constexpr Limits total{-50, 50};
constexpr Limits shifts{0, 3};
constexpr Limits columns{0, max_columns};
constexpr Limits d10_from{1, 11}; // 11 is never

void section_keys(KeyTable& keys, Rules& rules) {
    keys.key("min_figures", rules.min_figures, sizes, "Fewest figures in a legal section");
    keys.key("max_figures", rules.max_figures, sizes, "Most figures in a legal section");
    keys.key("foot_base", rules.foot_base, bases, "Width of a base on foot, in cm");
    keys.key("mounted_base", rules.mounted_base, bases, "Width of a mounted base, in cm");
    keys.key("foot_engagement_range", rules.foot_engagement_range, short_length,
             "Engagement range of a figure on foot, in cm");
    keys.key("mounted_engagement_range", rules.mounted_engagement_range, short_length,
             "Engagement range of a mounted figure, in cm");
    keys.key("heavily_wounded_percent", rules.heavily_wounded_percent, {1, 100},
             "Share of its Wounds at which a figure is heavily wounded");
    keys.key("break_percent", rules.break_percent, percent,
             "Share of its figures left at which a section is shaken");
    keys.ruling("break_shake", rules.break_shake, {"once", "every-turn"},
                "How often a lost leader, or half strength, shakes the section");
    keys.key("concede_below_percent", rules.concede_below_percent, percent,
             "Share of its figures left below which a section concedes; 0 is never");
    keys.as_ruling();
    keys.require_rising({"min_figures", "max_figures"});
    keys.require_rising({"foot_base", "mounted_base"});
}

void activation_keys(KeyTable& keys, Rules& rules) {
    keys.key("lost_initiative_bonus", rules.lost_initiative_bonus, modifier,
             "Initiative bonus for the side that lost it last turn");
    keys.key("initiative_majority_percent", rules.initiative_majority_percent, percent,
             "Share of survivors that troops must exceed to modify initiative");
    keys.key("activations_at_a_time", rules.activations_at_a_time, sizes,
             "Figures that a side activates in one go");
    keys.ruling("hits_contest", rules.hits_contest, {"discipline", "plain"},
                "Whether a figure with hits adds Discipline to its contest");
    keys.key("hits_contest_tie_penalty", rules.hits_contest_tie_penalty, percent,
             "Accuracy lost after a tied hits contest");
    keys.key("pinned_by_enemies", rules.pinned_by_enemies, sizes,
             "Enemies in contact that keep a figure from moving");
    keys.key("morale_rout_below", rules.morale_rout_below, total,
             "A morale total below this removes the figure");
    keys.key("morale_flee_up_to", rules.morale_flee_up_to, total,
             "Highest morale total that makes a figure flee");
    keys.key("morale_no_action_up_to", rules.morale_no_action_up_to, total,
             "Highest morale total that costs a figure its action");
    keys.key("morale_no_advance_up_to", rules.morale_no_advance_up_to, total,
             "Highest morale total that forbids moving toward the enemy");
    keys.key("extra_shaken_morale_penalty", rules.extra_shaken_morale_penalty, modifier,
             "Morale lost for each Shaken token after the first");
    keys.ruling("shaken_recovery", rules.shaken_recovery, {"morale", "rally"},
                "Whether a passed Morale Check removes Shaken tokens, or only Rally does");
    keys.ruling("flee_off_table", rules.flee_off_table,
                "Whether a figure that flees to the edge is lost");
    keys.require_rising({"morale_flee_up_to", "morale_no_action_up_to", "morale_no_advance_up_to"});
}

void movement_keys(KeyTable& keys, Rules& rules) {
    keys.key("difficult_ground_cost", rules.difficult_ground_cost, {1, 10},
             "Movement that each cm of difficult ground costs");
    keys.key("bogging_entry_distance", rules.bogging_entry_distance, length,
             "How far a figure gets into bogging ground, in cm");
    keys.key("bogging_march_percent", rules.bogging_march_percent, {1, 100},
             "Share of its march left to a figure that starts in bogging ground");
    keys.key("bogging_shifts", rules.bogging_shifts, shifts,
             "Right shifts for starting in bogging ground");
    keys.key("heavily_wounded_shifts", rules.heavily_wounded_shifts, shifts,
             "Right shifts for a heavily wounded figure or mount");
    keys.key("linear_obstacle_cost", rules.linear_obstacle_cost, length,
             "Movement that crossing a linear obstacle costs, in cm");
    keys.key("gap_percent_of_base", rules.gap_percent_of_base, {10, 100, true},
             "Narrowest passable gap, as a share of the base's width");
}

void firing_keys(KeyTable& keys, Rules& rules) {
    keys.key("double_march_column", rules.double_march_column, columns,
             "Furthest firing column after a Double March (0: no firing)");
    keys.key("quick_march_column", rules.quick_march_column, columns,
             "Furthest firing column after a Quick March");
    keys.key("slow_march_column", rules.slow_march_column, columns,
             "Furthest firing column after a Slow March");
    keys.key("half_step_column", rules.half_step_column, columns,
             "Furthest firing column after a Half-Step March");
    keys.key("stationary_column", rules.stationary_column, columns,
             "Furthest firing column without moving");
    keys.key("leader_column_bonus", rules.leader_column_bonus, columns,
             "Extra columns for a figure near its leader");
    keys.key("leader_column_range", rules.leader_column_range, length,
             "How near the leader that is, in cm");
    keys.key("sight_blocked_by_area", rules.sight_blocked_by_area, {0.1, 1000},
             "Depth of area terrain that blocks sight, in cm");
    keys.key("sight_out_of_area", rules.sight_out_of_area, length,
             "Depth of the piece he stands in that a firer ignores, in cm");
    keys.key("obscured_penalty", rules.obscured_penalty, percent,
             "Accuracy lost against an obscured target");
    keys.key("light_cover_penalty", rules.light_cover_penalty, percent,
             "Accuracy lost against light cover");
    keys.key("heavy_cover_penalty", rules.heavy_cover_penalty, percent,
             "Accuracy lost against heavy cover");
    keys.key("aimed_fire_bonus", rules.aimed_fire_bonus, percent, "Accuracy gained by Aimed Fire");
    keys.key("heavily_wounded_accuracy_penalty", rules.heavily_wounded_accuracy_penalty, percent,
             "Accuracy lost by a heavily wounded firer");
    keys.key("misfire_up_to", rules.misfire_up_to, {0, 10},
             "Highest D10 that makes a double a misfire, not a critical");
    keys.key("critical_impact_multiplier", rules.critical_impact_multiplier, {1, 10},
             "What a critical hit multiplies Impact by");
    keys.key("grenade_dud_from", rules.grenade_dud_from, d10_from,
             "Lowest scatter die that makes a grenade a dud");
    keys.ruling("interrupt_fire", rules.interrupt_fire,
                "Whether Guerrillas may fire at an enemy who has just moved");
    keys.key("crew_range", rules.crew_range, length, "How near a gun its crew must stand, in cm");
    keys.as_ruling();
}

void melee_keys(KeyTable& keys, Rules& rules) {
    keys.key("initiating_bonus", rules.initiating_bonus, modifier, "Melee bonus for initiating");
    keys.key("charge_bonus", rules.charge_bonus, modifier,
             "Melee bonus for a mounted charge, in place of the one for initiating");
    keys.ruling("cavalry_bonus", rules.cavalry_bonus, {"charge", "move", "both"},
                "Whether Cavalry get charge_bonus for a declared charge, for any move into melee, "
                "or for any move with more for a charge");
    keys.key("declared_charge_bonus", rules.declared_charge_bonus, modifier,
             "Further Melee for a declared charge, if cavalry_bonus is both");
    keys.key("mounted_melee_bonus", rules.mounted_melee_bonus, modifier,
             "Melee bonus for being mounted");
    keys.key("wound_melee_penalty", rules.wound_melee_penalty, modifier,
             "Melee lost for each wound");
    keys.key("heavily_wounded_melee_penalty", rules.heavily_wounded_melee_penalty, modifier,
             "Further Melee lost when heavily wounded");
    keys.key("hit_melee_penalty", rules.hit_melee_penalty, modifier, "Melee lost for each hit");
    keys.key("outnumbered_penalty", rules.outnumbered_penalty, modifier,
             "Melee lost for each enemy in contact after the first");
    keys.key("shaken_melee_penalty", rules.shaken_melee_penalty, modifier,
             "Melee lost when Shaken");
    keys.key("obstacle_melee_penalty", rules.obstacle_melee_penalty, modifier,
             "Melee lost for initiating across a linear obstacle");
}

void steady_keys(KeyTable& keys, Rules& rules) {
    keys.key("shaken_steady_penalty", rules.shaken_steady_penalty, modifier,
             "Taken off a Shaken figure's Steady Check");
    keys.key("steady_out_of_action_below", rules.steady_out_of_action_below, total,
             "A Steady total below this is Out of Action");
    keys.key("steady_four_hits_up_to", rules.steady_four_hits_up_to, total,
             "Highest Steady total that gives 4 hits");
    keys.key("steady_three_hits_up_to", rules.steady_three_hits_up_to, total,
             "Highest Steady total that gives 3 hits");
    keys.key("steady_two_hits_up_to", rules.steady_two_hits_up_to, total,
             "Highest Steady total that gives 2 hits");
    keys.key("steady_one_hit_up_to", rules.steady_one_hit_up_to, total,
             "Highest Steady total that gives 1 hit");
    keys.key("steady_push_back_up_to", rules.steady_push_back_up_to, total,
             "Highest Steady total that gives a Push Back in melee");
    keys.key("push_back_distance", rules.push_back_distance, length,
             "Length of a Push Back, in cm");
    keys.require_rising({"steady_four_hits_up_to", "steady_three_hits_up_to",
                         "steady_two_hits_up_to", "steady_one_hit_up_to",
                         "steady_push_back_up_to"});
}

void command_keys(KeyTable& keys, Rules& rules) {
    keys.key("command_points", rules.command_points, modifier,
             "Command Points that a leader starts with, and his most");
    keys.key("command_point_cost", rules.command_point_cost, {1, 20}, "What each option costs");
    keys.key("command_point_recovery", rules.command_point_recovery, total,
             "D10 + Discipline - points held that recovers a point");
    keys.ruling("cp_spending", rules.cp_spending, {"both", "initiative"},
                "Who may spend Command Points in the Action Phase");
    keys.key("retain_activations", rules.retain_activations, sizes,
             "Further activations won by Retain Initiative");
    keys.key("rally_range", rules.rally_range, length, "Reach of Rally, in cm");
    keys.key("rally_die", rules.rally_die, {1, 10},
             "Sides of the die for the tokens that Rally removes");
    keys.key("direct_orders_range", rules.direct_orders_range, length,
             "Reach of Direct Orders, in cm");
    keys.key("direct_orders_discipline", rules.direct_orders_discipline, modifier,
             "Discipline gained by Direct Orders");
    keys.key("direct_orders_melee", rules.direct_orders_melee, modifier,
             "Melee gained by Direct Orders, with the initiative");
    keys.key("direct_orders_accuracy", rules.direct_orders_accuracy, percent,
             "Accuracy gained by Direct Orders");
    keys.key("coordinated_figures", rules.coordinated_figures, sizes,
             "Figures in a Coordinated Activation, besides the leader");
    keys.key("coordinated_range", rules.coordinated_range, length,
             "How near the leader they must be, in cm");
    keys.key("officers_fortune_die", rules.officers_fortune_die, {1, 10},
             "Sides of the die for the hits that Officer's Fortune removes");
}

void reputation_keys(KeyTable& keys, Rules& rules) {
    keys.key("heroic_morale_bonus", rules.heroic_morale_bonus, modifier,
             "Morale gained near a Heroic leader");
    keys.key("heroic_range", rules.heroic_range, length, "How near him that is, in cm");
    keys.key("heroic_charge_from", rules.heroic_charge_from, d10_from,
             "Lowest D10 that lets a Heroic leader fight in spite of his checks");
    keys.key("heroic_impact_bonus", rules.heroic_impact_bonus, modifier,
             "Impact added to a Heroic leader's melee wins");
    keys.key("aggressive_melee_bonus", rules.aggressive_melee_bonus, modifier,
             "Melee gained by an Aggressive leader's section");
    keys.ruling("aggressive_advance", rules.aggressive_advance, {"leader", "section"},
                "Who must move toward the enemy under an Aggressive leader");
    keys.key("cowardly_reload_from", rules.cowardly_reload_from, d10_from,
             "Lowest D10 that gives a Cowardly leader a further reload step");
    keys.key("dastardly_range", rules.dastardly_range, length,
             "How near a friend must be to take a Dastardly leader's hits, in cm");
}

} // namespace

std::vector<KeyInfo> read_rules(Rules& rules, const Value& table) {
    KeyTable keys{table, &rules};
    section_keys(keys, rules);
    activation_keys(keys, rules);
    movement_keys(keys, rules);
    firing_keys(keys, rules);
    melee_keys(keys, rules);
    steady_keys(keys, rules);
    command_keys(keys, rules);
    reputation_keys(keys, rules);
    if (const Value further = Fields{table}["declared_charge_bonus"];
        further && rules.cavalry_bonus != CavalryBonus::both &&
        rules.declared_charge_bonus != Rules{}.declared_charge_bonus) {
        further.warn("declared_charge_bonus has no effect unless cavalry_bonus is 'both'");
    }
    return keys.finish();
}

} // namespace muster::flintloque
