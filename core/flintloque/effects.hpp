#pragma once

#include "core/effects.hpp"
#include "core/flintloque/profile.hpp"

// What special rules can do in Flintloque, and what they can depend on.
namespace muster::flintloque {

inline constexpr auto condition_rows = std::to_array<ConditionRow>({
    {"moved", "after moving"},
    {"aimed", "in Aimed Fire"},
    {"in-cover", "in cover"},
    {"shot-at", "when shot at"},
    {"in-melee", "in melee"},
    {"initiating", "when initiating a melee"},
    {"charging", "when charging"},
    {"outnumbering", "when a friend also touches the opponent"},
    {"outnumbered", "when outnumbered"},
    {"mounted", "when mounted"},
    {"wounded", "when wounded"},
    {"shaken", "when Shaken"},
    {"leader", "as the leader"},
    {"near-leader", "near the leader"},
});
using Condition = RowKey<condition_rows>;

namespace occasions {

constexpr Conditions of_melee =
    set_of(Condition{"in-melee"}, Condition{"initiating"}, Condition{"charging"},
           Condition{"outnumbering"}, Condition{"outnumbered"});
constexpr Conditions of_attacks = set_of(Condition{"aimed"}, Condition{"initiating"});
inline constexpr std::array aimed_or_moved{set_of(Condition{"aimed"}, Condition{"moved"})};
inline constexpr std::array shot_or_melee{set_of(Condition{"aimed"}, Condition{"initiating"}),
                                          set_of(Condition{"aimed"}, Condition{"charging"}),
                                          set_of(Condition{"shot-at"}, Condition{"initiating"})};

constexpr Occasion shot{.never = of_melee, .exclusive = aimed_or_moved, .own_shot = true};
constexpr Occasion shot_at{.never = of_melee, .always = set_of(Condition{"shot-at"})};
constexpr Occasion melee{.never = set_of(Condition{"aimed"}, Condition{"shot-at"}),
                         .always = set_of(Condition{"in-melee"}),
                         .own_melee = true};
constexpr Occasion hit{.exclusive = shot_or_melee, .own_shot = true, .own_melee = true};
constexpr Occasion steady_check{.exclusive = shot_or_melee};
constexpr Occasion outside_attacks{false, of_attacks};
constexpr Occasion morale_check{false, of_attacks, set_of(Condition{"shaken"})};
constexpr Occasion march{false, of_attacks | set_of(Condition{"moved"})};
constexpr Occasion healing{false, of_attacks, set_of(Condition{"wounded"})};

} // namespace occasions

constexpr EffectRow::Amounts die_bonus{-50, 50};
constexpr EffectRow::Amounts accuracy_bonus{-200, 200, true};

inline constexpr std::array effect_rows{
    amount_effect("accuracy", "Accuracy", accuracy_bonus, occasions::shot, {1, 10},
                  "sight_blocked_by_area sight_out_of_area obscured_penalty light_cover_penalty "
                  "heavy_cover_penalty aimed_fire_bonus heavily_wounded_accuracy_penalty "
                  "misfire_up_to critical_impact_multiplier grenade_dud_from "
                  "hits_contest_tie_penalty direct_orders_accuracy"),
    amount_effect("impact", "Impact", die_bonus, occasions::hit, {1}),
    amount_effect("steady", "Steady", die_bonus, occasions::steady_check, {1},
                  "shaken_steady_penalty steady_out_of_action_below steady_four_hits_up_to "
                  "steady_three_hits_up_to steady_two_hits_up_to steady_one_hit_up_to "
                  "steady_push_back_up_to"),
    amount_effect(
        "melee", "Melee", die_bonus, occasions::melee, {0.7F},
        "initiating_bonus charge_bonus cavalry_bonus declared_charge_bonus mounted_melee_bonus "
        "wound_melee_penalty heavily_wounded_melee_penalty hit_melee_penalty outnumbered_penalty "
        "shaken_melee_penalty obstacle_melee_penalty direct_orders_melee heroic_impact_bonus"),
    amount_effect("discipline", "Discipline", die_bonus, occasions::outside_attacks, {1, 2},
                  "direct_orders_discipline"),
    amount_effect("morale", "to Morale Checks", die_bonus, occasions::morale_check, {1, 3},
                  "morale_rout_below morale_flee_up_to morale_no_action_up_to "
                  "morale_no_advance_up_to extra_shaken_morale_penalty shaken_recovery"),
    amount_effect("march_percent", "percent to every march", {-100, 200}, occasions::march, {1, 50},
                  "difficult_ground_cost bogging_entry_distance bogging_march_percent "
                  "bogging_shifts heavily_wounded_shifts linear_obstacle_cost flee_off_table"),
    amount_effect("reload_steps", "to the steps of a reload", {-20, 20}, occasions::shot, {-1.5F}),
    amount_effect("accuracy_against", "Accuracy to shots at the figure", accuracy_bonus,
                  occasions::shot_at, {-1, 10}),
    reroll_effect("reroll_shot", "a shot that misses", occasions::shot, {2}),
    reroll_effect("reroll_steady", "a Steady Check that would give hits", occasions::steady_check,
                  {2}),
    reroll_effect("reroll_melee", "a melee die that would lose", occasions::melee, {1.4F}),
    reroll_effect("reroll_morale", "a Morale Check that would cost the action",
                  occasions::morale_check, {0.7F}),
    heal_effect("wounds", max_wounds, occasions::healing),
    rules_effect("columns", occasions::shot,
                 "double_march_column quick_march_column slow_march_column half_step_column "
                 "stationary_column leader_column_bonus leader_column_range"),
    rules_effect("activation", occasions::outside_attacks,
                 "foot_engagement_range mounted_engagement_range heavily_wounded_percent "
                 "hits_contest pinned_by_enemies push_back_distance crew_range rally_range "
                 "rally_die direct_orders_range coordinated_figures coordinated_range "
                 "officers_fortune_die heroic_charge_from cowardly_reload_from dastardly_range"),
};
using Effect = RowKey<effect_rows>;

constexpr Effects shot_effects = effects_in(effect_rows, &Occasion::own_shot);
constexpr Effects melee_effects = effects_in(effect_rows, &Occasion::own_melee);

} // namespace muster::flintloque
