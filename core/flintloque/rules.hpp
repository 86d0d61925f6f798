#pragma once

#include "core/flintloque/effects.hpp"
#include "core/rules.hpp"

namespace muster::flintloque {

constexpr float max_engagement_range = 20;

namespace rule_table {

using namespace rule_words;

constexpr Limits sizes{1, max_side_size};
constexpr Limits bases = length_between(1, 10);
constexpr Limits short_length = length_between(0, max_engagement_range);
constexpr Limits lengths = length_between(0, 1000);
constexpr Limits percent{0, 100, true};
constexpr Limits modifier{0, 20};
constexpr Limits total{-50, 50};
constexpr Limits shifts{0, 3};
constexpr Limits columns{0, max_columns};
constexpr Limits d10_from{1, 11}; // 11 is never

/// Every number of the rules that no profile holds, and our rulings. Lengths are in cm. A penalty
/// is the positive amount that is taken off.
inline constexpr auto rows = std::to_array({
    // Sections
    whole("min_figures", 5, sizes, "Fewest figures in a legal section"),
    rising(whole("max_figures", 20, sizes, "Most figures in a legal section")),
    real("foot_base", 2.5F, bases, "Width of a base on foot, in cm"),
    rising(real("mounted_base", 5, bases, "Width of a mounted base, in cm")),
    real("foot_engagement_range", 2.5F, short_length, "Engagement range of a figure on foot, in cm",
         Effect{"activation"}),
    real("mounted_engagement_range", 5, short_length, "Engagement range of a mounted figure, in cm",
         Effect{"activation"}),
    whole("heavily_wounded_percent", 50, {1, 100},
          "Share of its Wounds at which a figure is heavily wounded", Effect{"activation"}),
    whole("break_percent", 50, percent, "Share of its figures left at which a section is shaken"),
    choice("break_shake", {"once", "every-turn"},
           "How often a lost leader, or half strength, shakes the section"),
    ours(whole("concede_below_percent", 0, percent,
               "Share of its figures left below which a section concedes; 0 is never")),

    // Initiative, activation and morale
    whole("lost_initiative_bonus", 1, modifier,
          "Initiative bonus for the side that lost it last turn"),
    whole("initiative_majority_percent", 50, percent,
          "Share of survivors that troops must exceed to modify initiative"),
    whole("activations_at_a_time", 2, sizes, "Figures that a side activates in one go"),
    choice("hits_contest", {"discipline", "plain"},
           "Whether a figure with hits adds Discipline to its contest", Effect{"activation"}),
    whole("hits_contest_tie_penalty", 10, percent, "Accuracy lost after a tied hits contest",
          Effect{"accuracy"}),
    whole("pinned_by_enemies", 4, sizes, "Enemies in contact that keep a figure from moving",
          Effect{"activation"}),
    whole("morale_rout_below", 1, total, "A morale total below this removes the figure",
          Effect{"morale"}),
    whole("morale_flee_up_to", 4, total, "Highest morale total that makes a figure flee",
          Effect{"morale"}),
    rising(whole("morale_no_action_up_to", 5, total,
                 "Highest morale total that costs a figure its action", Effect{"morale"})),
    rising(whole("morale_no_advance_up_to", 9, total,
                 "Highest morale total that forbids moving toward the enemy", Effect{"morale"})),
    whole("extra_shaken_morale_penalty", 1, modifier,
          "Morale lost for each Shaken token after the first", Effect{"morale"}),
    choice("shaken_recovery", {"morale", "rally"},
           "Whether a passed Morale Check removes Shaken tokens, or only Rally does",
           Effect{"morale"}),
    flag("flee_off_table", "Whether a figure that flees to the edge is lost",
         Effect{"march_percent"}),

    // Movement
    real("difficult_ground_cost", 2, {1, 10}, "Movement that each cm of difficult ground costs",
         Effect{"march_percent"}),
    real("bogging_entry_distance", 2, lengths, "How far a figure gets into bogging ground, in cm",
         Effect{"march_percent"}),
    whole("bogging_march_percent", 50, {1, 100},
          "Share of its march left to a figure that starts in bogging ground",
          Effect{"march_percent"}),
    whole("bogging_shifts", 1, shifts, "Right shifts for starting in bogging ground",
          Effect{"march_percent"}),
    whole("heavily_wounded_shifts", 1, shifts, "Right shifts for a heavily wounded figure or mount",
          Effect{"march_percent"}),
    real("linear_obstacle_cost", 4, lengths,
         "Movement that crossing a linear obstacle costs, in cm", Effect{"march_percent"}),
    whole("gap_percent_of_base", 50, {10, 100, true},
          "Narrowest passable gap, as a share of the base's width"),

    // Firing
    whole("double_march_column", 0, columns,
          "Furthest firing column after a Double March (0: no firing)", Effect{"columns"}),
    whole("quick_march_column", 2, columns, "Furthest firing column after a Quick March",
          Effect{"columns"}),
    whole("slow_march_column", 3, columns, "Furthest firing column after a Slow March",
          Effect{"columns"}),
    whole("half_step_column", 4, columns, "Furthest firing column after a Half-Step March",
          Effect{"columns"}),
    whole("stationary_column", 4, columns, "Furthest firing column without moving",
          Effect{"columns"}),
    whole("leader_column_bonus", 1, columns, "Extra columns for a figure near its leader",
          Effect{"columns"}),
    real("leader_column_range", 15, lengths, "How near the leader that is, in cm",
         Effect{"columns"}),
    real("sight_blocked_by_area", 5, {0.1, 1000}, "Depth of area terrain that blocks sight, in cm",
         Effect{"accuracy"}),
    real("sight_out_of_area", 2, lengths,
         "Depth of the piece he stands in that a firer ignores, in cm", Effect{"accuracy"}),
    whole("obscured_penalty", 10, percent, "Accuracy lost against an obscured target",
          Effect{"accuracy"}),
    whole("light_cover_penalty", 20, percent, "Accuracy lost against light cover",
          Effect{"accuracy"}),
    whole("heavy_cover_penalty", 30, percent, "Accuracy lost against heavy cover",
          Effect{"accuracy"}),
    whole("aimed_fire_bonus", 20, percent, "Accuracy gained by Aimed Fire", Effect{"accuracy"}),
    whole("heavily_wounded_accuracy_penalty", 20, percent,
          "Accuracy lost by a heavily wounded firer", Effect{"accuracy"}),
    whole("misfire_up_to", 5, {0, 10}, "Highest D10 that makes a double a misfire, not a critical",
          Effect{"accuracy"}),
    whole("critical_impact_multiplier", 2, {1, 10}, "What a critical hit multiplies Impact by",
          Effect{"accuracy"}),
    whole("grenade_dud_from", 10, d10_from, "Lowest scatter die that makes a grenade a dud",
          Effect{"accuracy"}),
    flag("interrupt_fire", "Whether Guerrillas may fire at an enemy who has just moved"),
    ours(real("crew_range", 5, lengths, "How near a gun its crew must stand, in cm",
              Effect{"activation"})),

    // Melee
    whole("initiating_bonus", 1, modifier, "Melee bonus for initiating", Effect{"melee"}),
    whole("charge_bonus", 3, modifier,
          "Melee bonus for a mounted charge, in place of the one for initiating", Effect{"melee"}),
    choice("cavalry_bonus", {"charge", "move", "both"},
           "Whether Cavalry get charge_bonus for a declared charge, for any move into melee, or "
           "for any move with more for a charge",
           Effect{"melee"}),
    only_with("cavalry_bonus", "both",
              whole("declared_charge_bonus", 2, modifier,
                    "Further Melee for a declared charge, if cavalry_bonus is both",
                    Effect{"melee"})),
    whole("mounted_melee_bonus", 1, modifier, "Melee bonus for being mounted", Effect{"melee"}),
    whole("wound_melee_penalty", 1, modifier, "Melee lost for each wound", Effect{"melee"}),
    whole("heavily_wounded_melee_penalty", 1, modifier, "Further Melee lost when heavily wounded",
          Effect{"melee"}),
    whole("hit_melee_penalty", 1, modifier, "Melee lost for each hit", Effect{"melee"}),
    whole("outnumbered_penalty", 2, modifier,
          "Melee lost for each enemy in contact after the first", Effect{"melee"}),
    whole("shaken_melee_penalty", 2, modifier, "Melee lost when Shaken", Effect{"melee"}),
    whole("obstacle_melee_penalty", 2, modifier,
          "Melee lost for initiating across a linear obstacle", Effect{"melee"}),

    // Steady Checks
    whole("shaken_steady_penalty", 1, modifier, "Taken off a Shaken figure's Steady Check",
          Effect{"steady"}),
    whole("steady_out_of_action_below", 0, total, "A Steady total below this is Out of Action",
          Effect{"steady"}),
    whole("steady_four_hits_up_to", 1, total, "Highest Steady total that gives 4 hits",
          Effect{"steady"}),
    rising(whole("steady_three_hits_up_to", 3, total, "Highest Steady total that gives 3 hits",
                 Effect{"steady"})),
    rising(whole("steady_two_hits_up_to", 6, total, "Highest Steady total that gives 2 hits",
                 Effect{"steady"})),
    rising(whole("steady_one_hit_up_to", 8, total, "Highest Steady total that gives 1 hit",
                 Effect{"steady"})),
    rising(whole("steady_push_back_up_to", 10, total,
                 "Highest Steady total that gives a Push Back in melee", Effect{"steady"})),
    real("push_back_distance", 5, lengths, "Length of a Push Back, in cm", Effect{"activation"}),

    // Command Points
    whole("command_points", 3, modifier, "Command Points that a leader starts with, and his most"),
    whole("command_point_cost", 1, {1, 20}, "What each option costs"),
    whole("command_point_recovery", 7, total,
          "D10 + Discipline - points held that recovers a point"),
    choice("cp_spending", {"both", "initiative"},
           "Who may spend Command Points in the Action Phase"),
    whole("retain_activations", 2, sizes, "Further activations won by Retain Initiative"),
    real("rally_range", 15, lengths, "Reach of Rally, in cm", Effect{"activation"}),
    whole("rally_die", 5, {1, 10}, "Sides of the die for the tokens that Rally removes",
          Effect{"activation"}),
    real("direct_orders_range", 15, lengths, "Reach of Direct Orders, in cm", Effect{"activation"}),
    whole("direct_orders_discipline", 1, modifier, "Discipline gained by Direct Orders",
          Effect{"discipline"}),
    whole("direct_orders_melee", 1, modifier, "Melee gained by Direct Orders, with the initiative",
          Effect{"melee"}),
    whole("direct_orders_accuracy", 5, percent, "Accuracy gained by Direct Orders",
          Effect{"accuracy"}),
    whole("coordinated_figures", 4, sizes,
          "Figures in a Coordinated Activation, besides the leader", Effect{"activation"}),
    real("coordinated_range", 5, lengths, "How near the leader they must be, in cm",
         Effect{"activation"}),
    whole("officers_fortune_die", 5, {1, 10},
          "Sides of the die for the hits that Officer's Fortune removes", Effect{"activation"}),

    // Reputations
    whole("heroic_morale_bonus", 2, modifier, "Morale gained near a Heroic leader"),
    real("heroic_range", 15, lengths, "How near him that is, in cm"),
    whole("heroic_charge_from", 9, d10_from,
          "Lowest D10 that lets a Heroic leader fight in spite of his checks",
          Effect{"activation"}),
    whole("heroic_impact_bonus", 1, modifier, "Impact added to a Heroic leader's melee wins",
          Effect{"melee"}),
    whole("aggressive_melee_bonus", 1, modifier, "Melee gained by an Aggressive leader's section"),
    choice("aggressive_advance", {"leader", "section"},
           "Who must move toward the enemy under an Aggressive leader"),
    whole("cowardly_reload_from", 8, d10_from,
          "Lowest D10 that gives a Cowardly leader a further reload step", Effect{"activation"}),
    real("dastardly_range", 5, lengths,
         "How near a friend must be to take a Dastardly leader's hits, in cm",
         Effect{"activation"}),
});

} // namespace rule_table

using Rules = BasicRules<rule_table::rows>;

} // namespace muster::flintloque
