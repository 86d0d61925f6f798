#include "sim/systems/baroque/commanders/combat_model.hpp"

#include "core/baroque/charge.hpp"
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

Posture once_struck(Posture defence) {
    defence.disordered |= defence.flanked;
    defence.charged = true;
    return defence;
}

} // namespace

constinit thread_local Memo<CombatModel::Expected, 12> CombatModel::known_odds{};

CombatModel::CombatModel(const Setup& setup, const Weights& weights)
    : rules_(&setup.rules),
      rules_key_(8 * setup.rules["disorder_losses"] + setup.rules["least_critical"]),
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
    return {cohesion_modifiers(battle, unit, {posture.disordered, posture.advanced}, now).total(),
            applying(battle, unit, set_of(Effect{"reroll_cohesion"}), now).any()};
}

CombatModel::Expected CombatModel::expected(const Blow& blow, const Rules& rules) {
    const int modifiers = blow.test.modifiers;
    const bool reroll = blow.test.reroll;
    const int dice = std::min(blow.dice, most_dice);
    const int pistol_dice = std::min(blow.pistol_dice, most_dice);
    const int most_hits =
        std::clamp(modifiers - rules["least_critical"], 1, 2 * most_dice); // more are no worse
    ByHits chances{};
    for (int own = 0; own <= dice; ++own) {
        for (int pistols = 0; pistols <= pistol_dice; ++pistols) {
            chances[std::min(own + pistols, most_hits)] +=
                hit_chances()[dice][own] * hit_chances()[pistol_dice][pistols];
        }
    }
    Expected sum{1 - chances[0], 0, 0};
    for (int hits = 1; hits <= std::min(most_hits, dice + pistol_dice); ++hits) {
        const auto result_of = [&](int die) {
            return cohesion_result(modifiers - hits, blow.disordered, die, rules);
        };
        float rolled_again = 0;
        for (int die = 1; reroll && die <= 6; ++die)
            rolled_again += result_of(die).failed ? 1.0F / 6 : 0;
        for (int die = 1; die <= 6; ++die) {
            const CohesionResult result = result_of(die);
            const float chance =
                chances[hits] / 6 * (rolled_again + (reroll && result.failed ? 0.0F : 1.0F));
            const bool routs = result.losses >= blow.strength || is_rolled_up(result, blow.flanked);
            sum.routs += routs ? chance : 0;
            sum.losses += chance * static_cast<float>(routs ? blow.strength : result.losses);
        }
    }
    return sum;
}

float CombatModel::charge(const Battle& battle, const Weights& weights, UnitId charger,
                          bool disordered, UnitId target, Posture defence, UnitSet supports) const {
    if (overruns(battle.profile(charger), battle.profile(target)))
        return weights["melee"] * worth_left(battle, target);
    const Posture charging{.charging = true, .disordered = disordered, .flanking = defence.flanked};
    if (battle.engaged.has(target))
        return weights["melee"] * harm_of_support(battle, charger, charging, target, defence);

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
    const auto [dealt, taken] =
        supports.empty() && is_plain(charger) && is_plain(target)
            ? exchanges_.get(
                  std::cref(find), kinds_[charger], battle.units[charger].strength,
                  state_of(charger, disordered), kinds_[target], battle.units[target].strength,
                  state_of(target, defence.disordered, defence.flanked, defence.advanced))
            : find();
    return weights["melee"] * harm(battle, dealt, target, once_struck(defence).disordered) -
           weights["melee_risk"] * harm(battle, taken, charger, disordered);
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
    return {odds_of(battle, melee_attack(battle, charger, charging, target), target,
                    once_struck(defence)),
            odds_of(battle, his, charger, charging)};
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
