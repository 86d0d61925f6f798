#pragma once

#include "core/baroque/profile.hpp"
#include "core/effects.hpp"

// What special rules can do in Basic Baroque, and what they can depend on.
namespace muster::baroque {

inline constexpr auto condition_rows = std::to_array<ConditionRow>({
    {"moved", "after moving"},
    {"in-cover", "in cover"},
    {"in-melee", "in melee"},
    {"charging", "when charging"},
    {"charged", "when charged"},
    {"flanking", "on an enemy's flank or rear"},
    {"uphill", "when uphill"},
    {"fresh", "while fresh"},
    {"disordered", "when disordered"},
    {"general", "with the general"},
});
using Condition = RowKey<condition_rows>;

namespace occasions {

constexpr Conditions of_charges = set_of(Condition{"charging"}, Condition{"charged"});

constexpr Occasion shot{.never = of_charges | set_of(Condition{"in-melee"}, Condition{"flanking"})};
constexpr Occasion melee{.always = set_of(Condition{"in-melee"})};
constexpr Occasion charge{.always = set_of(Condition{"in-melee"}, Condition{"charging"},
                                           Condition{"moved"}, Condition{"fresh"})};
constexpr Occasion test{};
constexpr Occasion move{
    .never = set_of(Condition{"moved"}, Condition{"in-melee"}, Condition{"charged"})};
constexpr Occasion between_goes{false, of_charges};
constexpr Occasion healing{false, of_charges | set_of(Condition{"fresh"})};

} // namespace occasions

constexpr EffectRow::Amounts dice_bonus{-20, 20};

inline constexpr std::array effect_rows{
    amount_effect("fire_dice", "to firing dice", dice_bonus, occasions::shot, {1},
                  "fire_arc sight_depth moved_fire_penalty disordered_fire_penalty cover_penalty "
                  "skirmisher_target_penalty regimental_gun_bonus"),
    amount_effect(
        "melee_dice", "to melee dice", dice_bonus, occasions::melee, {1},
        "pistol_dice disordered_melee_penalty flanked_penalty difficult_melee_penalty "
        "depth_bonus_against_foot depth_bonus_against_mounted least_melee_dice support_percent"),
    amount_effect("impetus", "Impetus", dice_bonus, occasions::charge, {1, 2}),
    amount_effect("cohesion", "to the critical number of cohesion tests", dice_bonus,
                  occasions::test, {2},
                  "disordered_test_penalty general_test_bonus uphill_test_bonus least_critical "
                  "disorder_losses general_dies_from"),
    amount_effect(
        "move", "U of Move", {-100, 100}, occasions::move, {1, 4},
        "max_wheel side_move_percent rear_move_percent oblique_angle retreat_move_percent "
        "difficult_move_percent foot_charge_bonus mounted_charge_bonus"),
    amount_effect("initiative", "to the army's initiative", dice_bonus, occasions::between_goes,
                  {0}, "general_initiative_bonus"),
    amount_effect("fire_dice_against", "to the dice of fire at the unit", dice_bonus,
                  occasions::shot, {-1}),
    reroll_effect("reroll_cohesion", "a failed cohesion test", occasions::test, {3}),
    heal_effect("VBU", max_vbu, occasions::healing),
    rules_effect("go", occasions::between_goes,
                 "control_zone foot_retreat mounted_retreat foot_pursuit mounted_pursuit rout_zone "
                 "rout_losses"),
};
using Effect = RowKey<effect_rows>;

} // namespace muster::baroque
