#include "core/flintloque/specials.hpp"
#include "scenarios/reader/schema/flintloque/parts.hpp"

namespace muster::flintloque {
namespace {

using EffectKind = EffectTerms::Kind;

constexpr Limits die_bonus{-50, 50};
constexpr Limits accuracy_bonus{-200, 200, true};

// What cannot hold at each kind of roll.
constexpr Conditions not_in_a_shot =
    set_of(Condition::in_melee, Condition::initiating, Condition::charging, Condition::outnumbering,
           Condition::outnumbered);
constexpr Conditions not_in_melee = set_of(Condition::aimed, Condition::shot_at);
constexpr Conditions not_outside_attacks = set_of(Condition::aimed, Condition::initiating);

EffectTerms shot_effect(EffectKind kind, const char* key, const char* wording, Limits limits = {},
                        Names rule_keys = {}) {
    return {kind,
            key,
            wording,
            limits,
            true,
            not_in_a_shot,
            {},
            std::move(rule_keys),
            {set_of(Condition::aimed, Condition::moved)}};
}

EffectTerms own_effect(EffectKind kind, const char* key, const char* wording, Limits limits = {},
                       Names rule_keys = {}, Conditions always = {}) {
    return {kind, key, wording, limits, false, not_outside_attacks, always, std::move(rule_keys)};
}

std::vector<EffectTerms> effect_terms() {
    using enum Condition;
    using enum EffectKind;
    EffectTerms march = own_effect(
        amount, "march_percent", "percent to every march", {-100, 200},
        {"difficult_ground_cost", "bogging_entry_distance", "bogging_march_percent",
         "bogging_shifts", "heavily_wounded_shifts", "linear_obstacle_cost", "flee_off_table"});
    march.never |= set_of(moved);
    const std::vector shot_or_melee{set_of(aimed, initiating), set_of(aimed, charging),
                                    set_of(shot_at, initiating)};
    return {
        shot_effect(amount, "accuracy", "Accuracy", accuracy_bonus,
                    {"sight_blocked_by_area", "sight_out_of_area", "obscured_penalty",
                     "light_cover_penalty", "heavy_cover_penalty", "aimed_fire_bonus",
                     "heavily_wounded_accuracy_penalty", "misfire_up_to",
                     "critical_impact_multiplier", "grenade_dud_from", "hits_contest_tie_penalty",
                     "direct_orders_accuracy"}),
        {amount, "impact", "Impact", die_bonus, true, {}, {}, {}, shot_or_melee},
        {amount,
         "steady",
         "Steady",
         die_bonus,
         true,
         {},
         {},
         {"shaken_steady_penalty", "steady_out_of_action_below", "steady_four_hits_up_to",
          "steady_three_hits_up_to", "steady_two_hits_up_to", "steady_one_hit_up_to",
          "steady_push_back_up_to"},
         shot_or_melee},
        {amount,
         "melee",
         "Melee",
         die_bonus,
         true,
         not_in_melee,
         set_of(in_melee),
         {"initiating_bonus", "charge_bonus", "cavalry_bonus", "declared_charge_bonus",
          "mounted_melee_bonus", "wound_melee_penalty", "heavily_wounded_melee_penalty",
          "hit_melee_penalty", "outnumbered_penalty", "shaken_melee_penalty",
          "obstacle_melee_penalty", "direct_orders_melee", "heroic_impact_bonus"}},
        own_effect(amount, "discipline", "Discipline", die_bonus, {"direct_orders_discipline"}),
        own_effect(amount, "morale", "to Morale Checks", die_bonus,
                   {"morale_rout_below", "morale_flee_up_to", "morale_no_action_up_to",
                    "morale_no_advance_up_to", "extra_shaken_morale_penalty", "shaken_recovery"},
                   set_of(shaken)),
        march,
        shot_effect(amount, "reload_steps", "to the steps of a reload", {-20, 20}),
        {amount, "accuracy_against", "Accuracy to shots at the figure", accuracy_bonus, true,
         not_in_a_shot, set_of(shot_at)},
        shot_effect(reroll, "shot", "a shot that misses"),
        {reroll,
         "steady",
         "a Steady Check that would give hits",
         {},
         true,
         {},
         {},
         {},
         shot_or_melee},
        {reroll, "melee", "a melee die that would lose", {}, true, not_in_melee, set_of(in_melee)},
        own_effect(reroll, "morale", "a Morale Check that would cost the action", {}, {},
                   set_of(shaken)),
        own_effect(heal, "heal", "wounds", {0, max_wounds}, {}, set_of(wounded)),
        shot_effect(rules_only, "", "", {},
                    {"double_march_column", "quick_march_column", "slow_march_column",
                     "half_step_column", "stationary_column", "leader_column_bonus",
                     "leader_column_range"}),
        own_effect(rules_only, "", "", {},
                   {"foot_engagement_range", "mounted_engagement_range", "heavily_wounded_percent",
                    "hits_contest", "pinned_by_enemies", "push_back_distance", "crew_range",
                    "rally_range", "rally_die", "direct_orders_range", "coordinated_figures",
                    "coordinated_range", "officers_fortune_die", "heroic_charge_from",
                    "cowardly_reload_from", "dastardly_range"})};
}

} // namespace

const SpecialTerms& special_terms() {
    static const SpecialTerms terms{
        .unit = "figure",
        .length = "cm",
        .leader = "leader",
        .effects = effect_terms(),
        .conditions = {{"moved", "after moving"},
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
                       {"near-leader", "near the leader"}},
        .leader_condition = static_cast<int>(Condition::leader),
        .of_attack = shot_effects | melee_effects};
    return terms;
}

} // namespace muster::flintloque
