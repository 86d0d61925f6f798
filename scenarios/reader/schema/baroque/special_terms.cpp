#include "core/baroque/specials.hpp"
#include "scenarios/reader/schema/baroque/troop.hpp"

namespace muster::baroque {
namespace {

std::vector<EffectTerms> effect_terms() {
    using enum Condition;
    using enum EffectTerms::Kind;
    constexpr Limits bonus{-20, 20};
    constexpr Conditions not_in_a_shot = set_of(in_melee, charging, charged, flanking);
    constexpr Conditions not_between_goes = set_of(charging, charged);
    return {
        {amount,
         "fire_dice",
         "to firing dice",
         bonus,
         true,
         not_in_a_shot,
         {},
         {"fire_arc", "sight_depth", "moved_fire_penalty", "disordered_fire_penalty",
          "cover_penalty", "skirmisher_target_penalty", "regimental_gun_bonus"}},
        {amount,
         "melee_dice",
         "to melee dice",
         bonus,
         true,
         {},
         set_of(in_melee),
         {"pistol_dice", "disordered_melee_penalty", "flanked_penalty", "difficult_melee_penalty",
          "depth_bonus_against_foot", "depth_bonus_against_mounted", "least_melee_dice",
          "support_percent"}},
        {amount, "impetus", "Impetus", bonus, true, {}, set_of(in_melee, charging, moved, fresh)},
        {amount,
         "cohesion",
         "to the critical number of cohesion tests",
         bonus,
         true,
         {},
         {},
         {"disordered_test_penalty", "general_test_bonus", "uphill_test_bonus", "least_critical",
          "disorder_losses", "general_dies_from"}},
        {amount,
         "move",
         "U of Move",
         {-100, 100},
         true,
         set_of(moved, in_melee, charged),
         {},
         {"max_wheel", "side_move_percent", "rear_move_percent", "oblique_angle",
          "retreat_move_percent", "difficult_move_percent", "foot_charge_bonus",
          "mounted_charge_bonus"}},
        {amount,
         "initiative",
         "to the army's initiative",
         bonus,
         false,
         not_between_goes,
         {},
         {"general_initiative_bonus"}},
        {amount, "fire_dice_against", "to the dice of fire at the unit", bonus, true,
         not_in_a_shot},
        {reroll, "cohesion", "a failed cohesion test"},
        {heal, "heal", "VBU", {0, max_vbu}, false, not_between_goes | set_of(fresh)},
        {rules_only,
         "",
         "",
         {},
         false,
         not_between_goes,
         {},
         {"control_zone", "foot_retreat", "mounted_retreat", "foot_pursuit", "mounted_pursuit",
          "rout_zone", "rout_losses"}}};
}

} // namespace

const SpecialTerms& special_terms() {
    static const SpecialTerms terms{.unit = "unit",
                                    .length = "U",
                                    .leader = "general's unit",
                                    .effects = effect_terms(),
                                    .conditions = {{"moved", "after moving"},
                                                   {"in-cover", "in cover"},
                                                   {"in-melee", "in melee"},
                                                   {"charging", "when charging"},
                                                   {"charged", "when charged"},
                                                   {"flanking", "on an enemy's flank or rear"},
                                                   {"uphill", "when uphill"},
                                                   {"fresh", "while fresh"},
                                                   {"disordered", "when disordered"},
                                                   {"general", "with the general"}},
                                    .leader_condition = static_cast<int>(Condition::leader)};
    return terms;
}

} // namespace muster::baroque
