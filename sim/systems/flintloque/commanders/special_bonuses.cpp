#include "sim/systems/flintloque/commanders/special_bonuses.hpp"

#include "sim/systems/flintloque/commanders/trigger_values.hpp"

namespace muster::flintloque {
namespace {

int varying_bonus(const Battle& battle, UnitId figure, Effect effect, const Circumstances& now) {
    return special_bonus(battle, figure, effect, now) -
           battle.specials().constant_bonus(figure, effect, now.weapon);
}

/// What cancelling changes in the total of a roll.
template <const auto& Rows>
int gain_by_cancelling(ModifierSet<Rows> modifiers, const Battle& battle, UnitId figure,
                       const Circumstances& now, const Circumstances* his = nullptr) {
    const int before = modifiers.total();
    cancel_modifiers(modifiers, battle, figure, now, his);
    return modifiers.total() - before;
}

/// The concealment that takes so much off a shot.
Concealment concealment_costing(float penalty, const Rules& rules) {
    for (const Concealment each : {Concealment::heavy, Concealment::light, Concealment::obscured}) {
        if (penalty > 0 && static_cast<float>(concealment_penalty(each, rules)) <= penalty)
            return each;
    }
    return Concealment::none;
}

AttackChances chances_of(const ByResult& odds, const FigureEvaluation& target, bool at_mount) {
    AttackChances chances;
    for (int result = 1; result <= out_of_action; ++result) {
        chances.hits += odds[result];
        if (!at_mount && target.body.loss[result] >= target.worth) chances.kills += odds[result];
    }
    return target.worth > 0 ? chances : AttackChances{};
}

/// For each point of Accuracy, under the firer's own rules for doubles.
[[gnu::noinline]] float exact_harm(const Battle& battle, const EvaluationCache& cache,
                                   const SupposedShot& shot, int impact) {
    const SteadyTerms check{battle, cache.model(), shot.own.opponent, shot.at_mount, shot.his};
    const FigureEvaluation& target = cache.evaluation(shot.own.opponent);
    const Vulnerability& struck = shot.at_mount ? target.unaimed : target.body;
    if (check.is_usual() && battle.specials().triggers().empty() &&
        !cache.model().may_change_doubles(battle, shot.his.opponent))
        return struck.shot_harm[impact];
    const auto rules = rules_for(battle, shot.his.opponent, shot.own);
    ByResult odds{};
    for (const ShotResult hit : {ShotResult::hit, ShotResult::critical}) {
        const float share = cache.model().share_of(hit, *rules) / 100;
        const ByResult each = check.odds(struck.steady - impact_of(impact, hit, *rules));
        for (int result = 1; result <= out_of_action; ++result)
            odds[result] += share * each[result];
    }
    if (battle.specials().triggers().empty()) return struck.harm(odds);
    return struck.harm(odds) +
           trigger_worth(battle, cache)
               .of_attack(shot.own, shot.his, chances_of(odds, target, shot.at_mount));
}

} // namespace

void SteadyTerms::note_specials(bool mount) {
    if (!mount) {
        bonus_ = varying_bonus(battle_, figure_, Effect{"steady"}, now_);
        reroll_ = applying(battle_, figure_, set_of(Effect{"reroll_steady"}), now_).any();
    }
    own_rules_ = model_.may_change_steady_check(battle_, figure_);
    if (own_rules_) {
        // The evaluation has the check as it is outside any attack.
        const auto plain = [&](const Circumstances& each) {
            const SteadyModifiers modifiers = steady_modifiers(battle_, figure_, mount, each);
            return modifiers.total() - modifiers.from_specials;
        };
        bonus_ += plain(now_) - plain({});
    }
}

ByResult SteadyTerms::odds(int total) const {
    total += bonus_;
    const ByResult once = own_rules_ ? steady_odds(total, *rules_for(battle_, figure_, now_))
                                     : model_.check_odds(total);
    return reroll_ ? with_steady_reroll(once) : once;
}

ByResult SteadyTerms::odds_in_melee(int steady, int lead, MeleeRerolls rerolls) const {
    if (!own_rules_) return model_.melee_odds(steady + bonus_, lead, rerolls, reroll_);
    return melee_odds_by(lead, rerolls, [&](int margin) { return odds(steady - margin); });
}

// Neither of these is inlined: the vector kernels would take in all that they call, many times
// over.
[[gnu::noinline]] ShotBonus shot_bonus(const Battle& battle, const EvaluationCache& cache,
                                       const SupposedShot& shot) {
    const UnitId firer = shot.his.opponent;
    const UnitId target = shot.own.opponent;
    const SpecialTable& table = battle.specials();
    ShotBonus bonus{varying_bonus(battle, firer, Effect{"accuracy"}, shot.own) +
                        special_bonus(battle, target, Effect{"accuracy_against"}, shot.his),
                    applying(battle, firer, set_of(Effect{"reroll_shot"}), shot.own).any()};
    if (table.cancelling().any()) {
        ShotModifiers modifiers =
            firer_modifiers(battle, firer, shot.stance, *rules_for(battle, firer, shot.own));
        add_concealment(modifiers, concealment_costing(shot.penalty, battle.rules()),
                        battle.rules());
        bonus.accuracy += gain_by_cancelling(modifiers, battle, firer, shot.own, &shot.his);
    }
    const int impact =
        impact_place(shot.impact + varying_bonus(battle, firer, Effect{"impact"}, shot.own));
    const bool has_triggers = (table.triggers_of(firer) | table.triggers_of(target)).any();
    if (!has_triggers && !cache.model().has_check_bonus(target) &&
        !cache.model().may_change_doubles(battle, firer)) {
        const FigureEvaluation& his = cache.evaluation(target);
        bonus.harm = (shot.at_mount ? his.unaimed : his.body).shot_harm[impact];
        return bonus;
    }
    bonus.harm = exact_harm(battle, cache, shot, impact);
    if (has_triggers)
        bonus.best_roll =
            trigger_worth(battle, cache).of_event(firer, Trigger::Event::best_roll, shot.own);
    return bonus;
}

[[gnu::noinline]] float melee_gain_with_specials(const Battle& battle, const EvaluationCache& cache,
                                                 const Weights& weights, const SupposedMelee& melee,
                                                 int lead, float priority) {
    const std::array fighters{melee.attacker, melee.defender};
    auto now = melee_circumstances(battle, melee.attacker, melee.defender, melee.start);
    const bool has_triggers = (battle.specials().triggers_of(melee.attacker) |
                               battle.specials().triggers_of(melee.defender))
                                  .any();
    const Point place =
        has_triggers ? place_in_contact(battle, melee.attacker, melee.defender) : Point{};
    if (has_triggers && melee.closes) now[0].at = &place;

    std::array<bool, 2> rerolls{};
    for (const int at : {0, 1}) {
        rerolls[at] = applying(battle, fighters[at], set_of(Effect{"reroll_melee"}), now[at]).any();
        int added =
            melee.with_melee ? special_bonus(battle, fighters[at], Effect{"melee"}, now[at]) : 0;
        if (battle.specials().cancelling().any()) {
            const MeleeModifiers all =
                contact_modifiers(battle, melee.attacker, melee.defender, melee.start)[at] +
                own_melee_modifiers(battle, fighters[at],
                                    *rules_for(battle, fighters[at], now[at]));
            added += gain_by_cancelling(all, battle, fighters[at], now[at], &now[1 - at]);
        }
        lead += at == 0 ? added : -added;
    }

    const auto triggers = trigger_worth(battle, cache);
    std::array<float, 2> harms{};
    for (const int at : {0, 1}) {
        const FigureEvaluation& loser = cache.evaluation(fighters[1 - at]);
        const int impact = cache.evaluation(fighters[at]).impact_bonus +
                           varying_bonus(battle, fighters[at], Effect{"impact"}, now[at]);
        const ByResult odds =
            SteadyTerms{battle, cache.model(), fighters[1 - at], false, now[1 - at]}.odds_in_melee(
                loser.body.steady - impact, at == 0 ? lead : -lead, {rerolls[at], rerolls[1 - at]});
        harms[at] = loser.harm_of_lost_melee(odds);
        if (!has_triggers) continue;
        harms[at] += triggers.of_attack(now[at], now[1 - at], chances_of(odds, loser, false)) +
                     triggers.of_event(fighters[at], Trigger::Event::best_roll, now[at]) / 10;
    }
    const float contact = has_triggers && melee.closes ? triggers.of_contact(now[0], now[1]) : 0;
    return weights["melee"] * priority * harms[0] - weights["melee_risk"] * harms[1] + contact;
}

} // namespace muster::flintloque
