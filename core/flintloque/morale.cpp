#include "core/flintloque/morale.hpp"

#include "core/flintloque/figures.hpp"
#include "core/flintloque/ground.hpp"

namespace muster::flintloque {

DisciplineModifiers discipline_modifiers(const Battle& battle, UnitId figure, bool direct_orders) {
    DisciplineModifiers modifiers;
    modifiers["discipline"] = battle.profile(figure).discipline;
    if (direct_orders)
        modifiers["direct_orders"] = rules_for(battle, figure)["direct_orders_discipline"];
    add_specials(modifiers, battle, figure, Effect{"discipline"});
    cancel_modifiers(modifiers, battle, figure);
    return modifiers;
}

DisciplineModifiers contest_modifiers(const Battle& battle, UnitId figure, bool direct_orders) {
    if (rules_for(battle, figure)->is({"hits_contest", "plain"})) return {};
    return discipline_modifiers(battle, figure, direct_orders);
}

Morale morale_result(int total, const Rules& rules) {
    if (total < rules["morale_rout_below"]) return Morale::rout;
    if (total <= rules["morale_flee_up_to"]) return Morale::flee;
    if (total <= rules["morale_no_action_up_to"]) return Morale::no_action;
    return total <= rules["morale_no_advance_up_to"] ? Morale::no_advance : Morale::act_freely;
}

DisciplineModifiers morale_modifiers(const Battle& battle, UnitId figure, bool direct_orders,
                                     int from_trigger) {
    DisciplineModifiers modifiers = discipline_modifiers(battle, figure, direct_orders);
    add_specials(modifiers, battle, figure, Effect{"morale"});
    modifiers["extra_tokens"] = -std::max(battle.figures[figure].shaken_tokens - 1, 0) *
                                rules_for(battle, figure)["extra_shaken_morale_penalty"];
    modifiers["special"] = from_trigger;
    cancel_modifiers(modifiers, battle, figure);
    return modifiers;
}

Morale morale_check(Battle& battle, UnitId figure, bool direct_orders, const Referee& referee,
                    MoraleTest test) {
    const auto own_rules = rules_for(battle, figure);
    const Rules& rules = *own_rules;
    const int tokens = battle.figures[figure].shaken_tokens;
    MoraleChecked check{figure, referee.dice.d10(),
                        morale_modifiers(battle, figure, direct_orders, test.modifier)};
    use_specials(battle, figure, check.modifiers.specials | check.modifiers.cancellers,
                 referee.stats);
    if (morale_result(check.total(), rules) < Morale::no_advance) {
        check.reroll = reroll(battle, figure, Effect{"reroll_morale"},
                              {.granted = check.modifiers.specials}, check.die, 10, referee);
    }
    check.result = morale_result(check.total(), rules);
    if (test.recovers && rules.is({"shaken_recovery", "morale"}) &&
        check.result >= Morale::no_advance) {
        remove_shaken_tokens(battle, figure, check.result == Morale::act_freely ? tokens : 1);
    }
    referee.stats.count(side_of(figure), check.modifiers);
    referee.tell(battle, check);
    return check.result;
}

Contest hits_contest(Battle& battle, UnitId figure, bool direct_orders, const Referee& referee) {
    const DisciplineModifiers modifiers = contest_modifiers(battle, figure, direct_orders);
    const int die = referee.dice.d10();
    const int enemy_die = referee.dice.d10();
    const int lead = die + modifiers.total() - enemy_die;
    Contest result = lead > 0 ? Contest::won : Contest::lost;
    if (lead == 0) result = Contest::tied;
    referee.stats.count(side_of(figure), modifiers);
    use_specials(battle, figure, modifiers.specials | modifiers.cancellers, referee.stats);
    referee.tell(battle, ContestRolled{figure, die, modifiers, enemy_die, result});
    return result;
}

UnitSet enemies_in_reach(const Battle& battle, UnitId figure) {
    return battle.near(battle.enemies_of(figure), figure, march_allowances(battle, figure).front());
}

bool is_inspired(const Battle& battle, UnitId figure, const Referee& referee) {
    if (!battle.is_leader(figure, Reputation::heroic)) return false;
    if (enemies_in_reach(battle, figure).empty()) return false;
    const int die = referee.dice.d10();
    const bool inspired = die >= rules_for(battle, figure)["heroic_charge_from"];
    referee.tell(battle, HeroicRolled{figure, die, inspired});
    return inspired;
}

} // namespace muster::flintloque
