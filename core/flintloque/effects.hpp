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
constexpr Occasion any_roll{};
constexpr Occasion own_roll{.own_shot = true, .own_melee = true};
constexpr Occasion steady_check{.exclusive = shot_or_melee};
constexpr Occasion outside_attacks{false, of_attacks};
constexpr Occasion morale_check{false, of_attacks, set_of(Condition{"shaken"})};
constexpr Occasion march{false, of_attacks | set_of(Condition{"moved"})};
constexpr Occasion healing{false, of_attacks, set_of(Condition{"wounded"})};

} // namespace occasions

constexpr Limits die_bonus{-50, 50};
constexpr Limits accuracy_bonus{-200, 200, true};

inline constexpr std::array effect_rows{
    amount_effect("accuracy", "Accuracy", accuracy_bonus, occasions::shot, {1, 10}),
    amount_effect("impact", "Impact", die_bonus, occasions::hit, {1}),
    amount_effect("steady", "Steady", die_bonus, occasions::steady_check, {1}),
    amount_effect("melee", "Melee", die_bonus, occasions::melee, {0.7F}),
    amount_effect("discipline", "Discipline", die_bonus, occasions::outside_attacks, {1, 2}),
    amount_effect("morale", "to Morale Checks", die_bonus, occasions::morale_check, {1, 3}),
    amount_effect("march_percent", "percent to every march", {-100, 200}, occasions::march,
                  {1, 50}),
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
    rules_effect("columns", occasions::shot),
    rules_effect("activation", occasions::outside_attacks),
    rules_effect("ignores", occasions::own_roll),
    rules_effect("denies", occasions::any_roll),
    rules_effect("immune", occasions::any_roll),
    rules_effect("fieldcraft", occasions::outside_attacks),
};
using Effect = RowKey<effect_rows>;
static_assert(std::max(effect_rows.size(), condition_rows.size()) <= IndexSet::capacity);

constexpr Effects shot_effects = effects_in(effect_rows, &Occasion::own_shot);
constexpr Effects melee_effects = effects_in(effect_rows, &Occasion::own_melee);

} // namespace muster::flintloque
