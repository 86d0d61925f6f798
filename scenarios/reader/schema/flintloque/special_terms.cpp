// Flintloque's terms for special rules.

#include "core/flintloque/battle.hpp"
#include "core/flintloque/modifiers.hpp"
#include "scenarios/reader/schema/flintloque/parts.hpp"

#include <fmt/core.h>

namespace muster::flintloque {
namespace {

TriggerTerms trigger_terms() {
    constexpr Occasion fall{.never = occasions::of_attacks};
    constexpr Occasion contact{
        .never = occasions::melee.never,
        .always = set_of(Condition{"in-melee"}, Condition{"initiating"}, Condition{"moved"})};
    constexpr Occasion contacted{.never = occasions::melee.never |
                                          set_of(Condition{"initiating"}, Condition{"charging"}),
                                 .always = occasions::melee.always};
    return {.die = Battle::usual_die,
            .strike = {0, max_impact},
            .test = die_bonus,
            .occasions = {occasions::hit, occasions::steady_check, fall, fall, occasions::hit,
                          contact, contacted, occasions::outside_attacks,
                          occasions::outside_attacks, occasions::outside_attacks},
            .events = {"when his attack gives hits", "when he takes hits", "when he kills an enemy",
                       "when he is killed or routs",
                       "when he rolls a 10 in melee or 01-10 in a shot",
                       "when he moves into contact", "when an enemy moves into contact with him",
                       "at the start of each turn", "at the end of each turn",
                       "in place of his attack"},
            .struck =
                [](int impact) { return fmt::format("takes a Steady Check at Impact {}", impact); },
            .test_name = "a Morale Check",
            .troubled = "Shaken",
            .revivable = "when he would be killed",
            .revived = "stays, one wound from death"};
}

} // namespace

const SpecialTerms& special_terms() {
    using enum Trigger::Event;
    constexpr Effects of_steady = set_of(Effect{"steady"}, Effect{"reroll_steady"});
    constexpr Events opposed =
        events_of(hit, was_hit, kill, removed, best_roll, contact, contacted);
    static const SpecialTerms terms{
        .unit = "figure",
        .length = "cm",
        .leader = "leader",
        .rules = rule_table::rows,
        .effects = effect_rows,
        .conditions = condition_rows,
        .leader_condition = Battle::leader_condition,
        .he = "he",
        .his = "his",
        .modifiers = AllModifiers::rows,
        .modifier_wordings = {{"column", "the weapon's column"},
                              {"aimed", "Aimed Fire"},
                              {"obscured", "an obscured target"},
                              {"heavily_wounded", "being heavily wounded"},
                              {"direct_orders", "Direct Orders"},
                              {"hits_contest", "a tied hits contest"},
                              {"weapon", "a melee weapon"},
                              {"mounted", "being mounted"},
                              {"initiating", "initiating a melee"},
                              {"cavalry", "riding in as cavalry"},
                              {"charge", "a charge"},
                              {"outnumbered", "being outnumbered"},
                              {"shaken", "being Shaken"},
                              {"obstacle", "an obstacle"},
                              {"discipline", "Discipline"},
                              {"extra_tokens", "extra Shaken tokens"},
                              {"held", "Command Points held"},
                              {"steady", "Steady"},
                              {"impact", "Impact"},
                              {"lost_last_turn", "losing the last initiative"},
                              {"troops", "the section's troops"}},
        .rolls = {{modifiers_of<AllModifiers, shot_rows>(), Effect{"accuracy"},
                   Effect{"accuracy_against"}},
                  {modifiers_of<AllModifiers, melee_rows>(), Effect{"melee"}, Effect{"melee"}},
                  {modifiers_of<AllModifiers, steady_rows>(), Effect{"steady"}, Effect{"impact"}},
                  {modifiers_of<AllModifiers, discipline_rows>() |
                       modifiers_of<AllModifiers, initiative_rows>(),
                   Effect{"discipline"}}},
        .own_weapon = {shot_effects | melee_effects | of_steady, opposed},
        .opposing_weapon = {melee_effects | of_steady | set_of(Effect{"accuracy_against"}),
                            opposed},
        .triggers = trigger_terms()};
    return terms;
}

} // namespace muster::flintloque
