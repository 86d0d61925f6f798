#include "sim/systems/baroque/commanders/combat_model.hpp"

#include "core/baroque/charge.hpp"
#include "sim/systems/baroque/commanders/trigger_values.hpp"
#include "sim/systems/common/dice_enumerator.hpp"

namespace muster::baroque {
namespace {

/// A larger pool is taken to be this large.
constexpr int most_dice = 32;
using ByHits = std::array<float, 2 * most_dice + 1>;

/// The chances of each number of hits for each size of pool. No rule key changes them.
const std::array<ByHits, most_dice + 1>& hit_chances() {
    static const auto table = [] {
        std::array<ByHits, most_dice + 1> chances{};
        DiceEnumerator faces;
        for (int count = 0; count <= most_dice; ++count) {
            faces.for_each_path([&](Dice& dice) {
                const int hits = roll_pool(count, dice).hits();
                chances[count][hits] += static_cast<float>(faces.chance());
            });
        }
        return chances;
    }();
    return table;
}

/// Of a roll that sets off a `best-roll` trigger, which takes two sixes.
float chance_of_best_roll(int dice) {
    float no_six = 1;
    for (int die = 0; die < dice; ++die) no_six *= 5.0F / 6;
    return 1 - no_six * (1 + static_cast<float>(dice) / 5);
}

Posture once_struck(Posture defence) {
    defence.disordered |= defence.flanked;
    defence.charged = true;
    return defence;
}

} // namespace

constinit thread_local Memo<CombatModel::Expected, 12> CombatModel::known_odds{};

CombatModel::CombatModel(const Setup& setup, const Weights& weights)
    : rules_key_(rules_key_of(setup.rules)), has_triggers_(setup.specials.triggers().any()),
      with_reach_(with_triggers_of_reach(setup.specials)),
      auras_(setup.specials, effect_rows, weights["aura"], weights["healing"]) {
    for (const UnitId unit : setup.units) {
        for (const UnitId first : setup.units) {
            kinds_[unit] = first;
            if (setup.profiles[first] == setup.profiles[unit]) break;
        }
    }
    revalue(setup, weights);
    hit_chances(); // it allocates, which a battle may not
}

void CombatModel::revalue(const Setup& setup, const Weights& weights) {
    weights_ = &weights;
    general_risk_ = weights["general"] * chance_general_dies(setup.rules);
    for (const UnitId unit : setup.units) {
        const Profile& profile = setup.profiles[unit];
        const auto strength = static_cast<float>(profile.full_strength());
        worth_[unit] = weights["vd"] * static_cast<float>(profile.vd) +
                       weights["strength"] * strength +
                       (unit == setup.generals[side_of(unit)] ? weights["general"] : 0);
        per_vbu_[unit] = worth_[unit] * (1 - weights["rout"]) / strength;
    }
}

CombatModel::Test CombatModel::test_with_specials(const Battle& battle, Attack attack, UnitId unit,
                                                  Posture posture) {
    const Circumstances now = attack.in_melee
                                  ? fighting(attack.by, posture)
                                  : tested_by(attack.by, false, attack.range)
                                        .with(Condition{"disordered"}, posture.disordered);
    return test_with_specials(battle, unit, {posture.disordered, posture.advanced}, now);
}

CombatModel::Test CombatModel::test_with_specials(const Battle& battle, UnitId unit,
                                                  Bearing bearing, const Circumstances& now) {
    return {cohesion_modifiers(battle, unit, bearing, now).total(),
            applying(battle, unit, set_of(Effect{"reroll_cohesion"}), now).any(),
            rules_key_of(*rules_for(battle, unit, now))};
}

void CombatModel::add_test(Expected& sum, const Blow& blow, int hits, float chance) {
    const Rules rules = rules_of(blow.test.rules_key);
    const bool reroll = blow.test.reroll;
    const auto result_of = [&](int die) {
        return cohesion_result(blow.test.modifiers - hits, blow.disordered, die, rules);
    };
    float rolled_again = 0;
    for (int die = 1; reroll && die <= 6; ++die)
        rolled_again += result_of(die).failed ? 1.0F / 6 : 0;
    for (int die = 1; die <= 6; ++die) {
        const CohesionResult result = result_of(die);
        const float path = chance / 6 * (rolled_again + (reroll && result.failed ? 0.0F : 1.0F));
        const bool routs = result.losses >= blow.strength || is_rolled_up(result, blow.flanked);
        sum.routs += routs ? path : 0;
        sum.losses += path * static_cast<float>(routs ? blow.strength : result.losses);
    }
}

CombatModel::Expected CombatModel::expected(const Blow& blow) {
    const int dice = std::min(blow.dice, most_dice);
    const int pistol_dice = std::min(blow.pistol_dice, most_dice);
    const int least_critical = rules_of(blow.test.rules_key)["least_critical"];
    const int most_hits =
        std::clamp(blow.test.modifiers - least_critical, 1, 2 * most_dice); // more are no worse
    ByHits chances{};
    for (int own = 0; own <= dice; ++own) {
        for (int pistols = 0; pistols <= pistol_dice; ++pistols) {
            chances[std::min(own + pistols, most_hits)] +=
                hit_chances()[dice][own] * hit_chances()[pistol_dice][pistols];
        }
    }
    Expected sum{1 - chances[0], 0, 0};
    for (int hits = 1; hits <= std::min(most_hits, dice + pistol_dice); ++hits)
        add_test(sum, blow, hits, chances[hits]);
    return sum;
}

float CombatModel::harm_of_special(const Battle& battle, UnitId by, UnitId unit, int dice,
                                   int modifier) const {
    const Bearing bearing = bearing_of(battle, unit);
    Test test = test_with_specials(battle, unit, bearing, tested_by_special(battle, by, unit));
    test.modifiers += modifier;
    Expected odds{1, 0, 0};
    if (dice > 0) {
        odds = odds_of(battle, {by, false, dice}, unit, {.disordered = bearing.disordered}, test);
    } else {
        add_test(odds, {0, 0, test, battle.units[unit].strength, bearing.disordered, false}, 0, 1);
    }
    return harm(battle, odds, unit, bearing.disordered);
}

float CombatModel::triggers_of_shot(const Battle& battle, UnitId unit, int dice, float range,
                                    UnitId target, const Expected& odds) const {
    if ((battle.specials().triggers_of(unit) | battle.specials().triggers_of(target)).empty())
        return 0;
    const auto triggers = trigger_worth(battle, *this);
    const Circumstances own = firing_at(target, range, stance_of(battle, unit));
    return triggers.of_attack(own, tested_by(unit, false, range), {odds.tests, odds.routs}) +
           chance_of_best_roll(dice) * triggers.of_event(unit, Trigger::Event::best_roll, own);
}

float CombatModel::triggers_of_charge(const Battle& battle, UnitId charger, Posture charging,
                                      UnitId target, Posture defence, const Exchange& odds) const {
    if ((battle.specials().triggers_of(charger) | battle.specials().triggers_of(target)).empty())
        return 0;
    const auto triggers = trigger_worth(battle, *this);
    const Point place = toward(battle.at(target), battle.at(charger),
                               battle.base(charger).half_depth + battle.base(target).half_depth);
    Circumstances strike = fighting(target, charging);
    strike.at = &place;
    const Circumstances answer = fighting(charger, once_struck(defence));
    return triggers.of_contact(strike, answer) +
           triggers.of_attack(strike, answer, {odds.dealt.tests, odds.dealt.routs}) -
           triggers.of_attack(answer, strike, {odds.taken.tests, odds.taken.routs}) +
           chance_of_best_roll(odds.dice[0]) *
               triggers.of_event(charger, Trigger::Event::best_roll, strike) -
           chance_of_best_roll(odds.dice[1]) *
               triggers.of_event(target, Trigger::Event::best_roll, answer);
}

float CombatModel::charge(const Battle& battle, const Weights& weights, UnitId charger,
                          bool disordered, UnitId target, Posture defence, UnitSet supports) const {
    if (overruns(battle.profile(charger), battle.profile(target)))
        return weights["melee"] * worth_left(battle, target);
    const Posture charging{.charging = true, .disordered = disordered, .flanking = defence.flanked};
    const auto set_off = [&](const Exchange& odds) {
        return has_triggers_ ? weights["melee"] * triggers_of_charge(battle, charger, charging,
                                                                     target, defence, odds)
                             : 0;
    };
    if (battle.engaged.has(target))
        return weights["melee"] * harm_of_support(battle, charger, charging, target, defence) +
               set_off({});

    const auto find = [&] {
        return exchange(battle, charger, charging, target, defence, supports);
    };
    const auto is_plain = [&](UnitId unit) {
        return !may_have_special(battle, unit,
                                 set_of(Effect{"impetus"}, Effect{"melee_dice"}, Effect{"cohesion"},
                                        Effect{"reroll_cohesion"}));
    };
    const auto state_of = [&](UnitId unit, auto... more) {
        return flags(battle.healed.has(unit), battle.with_general.has(unit),
                     battle.on_hill.has(unit), battle.in_rough.has(unit),
                     battle.in_difficult.has(unit), more...);
    };
    const Exchange odds =
        supports.empty() && is_plain(charger) && is_plain(target)
            ? exchanges_.get(
                  std::cref(find), kinds_[charger], battle.units[charger].strength,
                  state_of(charger, disordered), kinds_[target], battle.units[target].strength,
                  state_of(target, defence.disordered, defence.flanked, defence.advanced))
            : find();
    return weights["melee"] * harm(battle, odds.dealt, target, once_struck(defence).disordered) -
           weights["melee_risk"] * harm(battle, odds.taken, charger, disordered) + set_off(odds);
}

CombatModel::Attack CombatModel::melee_attack(const Battle& battle, UnitId unit, Posture posture,
                                              UnitId enemy) {
    return {unit, true, melee_dice(battle, unit, posture, enemy).total(),
            fires_pistols(battle, unit, posture.flanked)
                ? rules_for(battle, unit, fighting(enemy, posture))["pistol_dice"]
                : 0};
}

CombatModel::Exchange CombatModel::exchange(const Battle& battle, UnitId charger, Posture charging,
                                            UnitId target, Posture defence,
                                            UnitSet supports) const {
    Attack his = melee_attack(battle, target, once_struck(defence), charger);
    for (const UnitId support : supports) {
        const Posture posture{.disordered = battle.disordered.has(support),
                              .charged = true,
                              .advanced = battle.advanced.has(support)};
        const Attack help = melee_attack(battle, support, posture, charger);
        his.dice += support_dice(help.dice, *rules_for(battle, support));
        his.pistol_dice += help.pistol_dice;
    }
    const Attack own = melee_attack(battle, charger, charging, target);
    return {odds_of(battle, own, target, once_struck(defence)),
            odds_of(battle, his, charger, charging),
            {own.dice, his.dice}};
}

/// What the charger adds to the harm of the friend whom the target is already fighting.
float CombatModel::harm_of_support(const Battle& battle, UnitId charger, Posture charging,
                                   UnitId target, Posture defence) const {
    const auto harm_of = [&](const Attack& attack, Posture posture) {
        return harm(battle, odds_of(battle, attack, target, posture), target, posture.disordered);
    };
    const Attack own = melee_attack(battle, charger, charging, target);
    const UnitId main = battle.units[target].contacts.first();
    const int dice = melee_dice(battle, main, posture_of(battle, main, target), target).total();
    const int help = support_dice(own.dice, *rules_for(battle, charger));
    return harm_of({main, true, dice + help, own.pistol_dice}, once_struck(defence)) -
           harm_of({main, true, dice}, {.disordered = defence.disordered});
}

} // namespace muster::baroque
