// Basic Baroque's terms for special rules.

#include "core/baroque/battle.hpp"
#include "core/baroque/modifiers.hpp"
#include "scenarios/reader/schema/baroque/troop.hpp"

#include <fmt/core.h>

namespace muster::baroque {
namespace {

TriggerTerms trigger_terms() {
    return {
        .die = Battle::usual_die,
        .strike = {1, dice_bonus.high},
        .test = dice_bonus,
        .occasions = {occasions::test, occasions::test, occasions::test, occasions::test,
                      occasions::test, occasions::melee, occasions::melee, occasions::between_goes,
                      occasions::between_goes, occasions::between_goes},
        .events = {"when its attack scores hits", "when it takes hits", "when it routs an enemy",
                   "when it routs", "when its attack rolls two sixes", "when it moves into contact",
                   "when an enemy moves into contact with it", "at the start of each turn",
                   "at the end of each turn", "in place of firing"},
        .struck =
            [](int dice) {
                return fmt::format("takes {} {} of fire", dice, dice == 1 ? "die" : "dice");
            },
        .test_name = "a cohesion test",
        .troubled = "disordered",
        .revivable = "when it would rout",
        .revived = "stays, with 1 VBU"};
}

} // namespace

const SpecialTerms& special_terms() {
    using enum Trigger::Event;
    static const SpecialTerms terms{
        .unit = "unit",
        .length = "U",
        .leader = "general's unit",
        .rules = rule_table::rows,
        .effects = effect_rows,
        .conditions = condition_rows,
        .leader_condition = Battle::leader_condition,
        .he = "it",
        .his = "its",
        .modifiers = AllModifiers::rows,
        .modifier_wordings = {{"vbu", "VBU"},
                              {"musket_modifier", "muskets per pike"},
                              {"regimental_gun", "a regimental gun"},
                              {"moved", "having moved"},
                              {"disordered", "disorder"},
                              {"skirmishers", "firing at skirmishers"},
                              {"impetus", "Impetus"},
                              {"flanked", "being flanked"},
                              {"general", "the general"},
                              {"uphill", "being uphill"}},
        .rolls = {{modifiers_of<AllModifiers, fire_rows>(), Effect{"fire_dice"},
                   Effect{"fire_dice_against"}},
                  {modifiers_of<AllModifiers, melee_rows>(), Effect{"melee_dice"},
                   Effect{"melee_dice"}},
                  {modifiers_of<AllModifiers, cohesion_rows>(), Effect{"cohesion"},
                   Effect{"cohesion"}},
                  {modifiers_of<AllModifiers, initiative_rows>(), Effect{"initiative"}}},
        .own_weapon = {set_of(Effect{"fire_dice"}), events_of(hit, kill, best_roll)},
        .opposing_weapon = {set_of(Effect{"fire_dice_against"}, Effect{"cohesion"},
                                   Effect{"reroll_cohesion"}),
                            events_of(was_hit, removed)},
        .triggers = trigger_terms()};
    return terms;
}

} // namespace muster::baroque
