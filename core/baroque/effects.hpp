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

constexpr Limits dice_bonus{-20, 20};

inline constexpr std::array effect_rows{
    amount_effect("fire_dice", "to firing dice", dice_bonus, occasions::shot, {1}),
    amount_effect("melee_dice", "to melee dice", dice_bonus, occasions::melee, {1}),
    amount_effect("impetus", "Impetus", dice_bonus, occasions::charge, {1, 2}),
    amount_effect("cohesion", "to the critical number of cohesion tests", dice_bonus,
                  occasions::test, {2}),
    amount_effect("move", "U of Move", {-100, 100}, occasions::move, {1, 4}),
    amount_effect("initiative", "to the army's initiative", dice_bonus, occasions::between_goes,
                  {0}),
    amount_effect("fire_dice_against", "to the dice of fire at the unit", dice_bonus,
                  occasions::shot, {-1}),
    reroll_effect("reroll_cohesion", "a failed cohesion test", occasions::test, {3}),
    heal_effect("VBU", max_vbu, occasions::healing),
    // Changed rules that govern no one roll are counted once in each go.
    rules_effect("go", occasions::between_goes),
    rules_effect("ignores", occasions::test),
    rules_effect("denies", occasions::test),
    rules_effect("immune", occasions::test),
    rules_effect("fieldcraft", occasions::between_goes),
};
using Effect = RowKey<effect_rows>;
static_assert(std::max(effect_rows.size(), condition_rows.size()) <= IndexSet::capacity);

} // namespace muster::baroque
