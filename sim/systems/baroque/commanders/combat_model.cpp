#include "sim/systems/baroque/commanders/combat_model.hpp"

#include "core/baroque/charge.hpp"
#include "sim/interface/odds.hpp"

namespace muster::baroque {
namespace {

/// A larger pool is taken to be this large.
constexpr int most_dice = 32;
using ByHits = std::array<float, 2 * most_dice + 1>;

/// The chances of each number of hits for each size of pool. No rule key changes them.
const std::array<ByHits, most_dice + 1>& hit_chances() {
    static const auto table = [] {
        std::array<ByHits, most_dice + 1> chances{};
        EveryFace faces;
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

/// In the order of `Effect`.
std::array<float, max_effects> aura_worths(const Weights& weights) {
    const float die = weights.aura;
    return {die, die, die / 2, 2 * die, die / 4, 0, -die, 3 * die, weights.healing, die};
}

} // namespace

CombatModel::CombatModel(const Setup& setup, const Weights& weights)
    : auras_(setup.specials, aura_worths(weights), Effect::heal) {
    revalue(setup, weights);
    hit_chances(); // it allocates, which a battle may not
}

void CombatModel::revalue(const Setup& setup, const Weights& weights) {
    weights_ = &weights;
    general_risk_ = weights.general * chance_general_dies(setup.rules);
    for (const UnitId unit : setup.units) {
        const Profile& profile = setup.profiles[unit];
        const auto strength = static_cast<float>(profile.full_strength());
        worth_[unit] = weights.vd * static_cast<float>(profile.vd) + weights.strength * strength +
                       (unit == setup.generals[side_of(unit)] ? weights.general : 0);
        per_vbu_[unit] = worth_[unit] * (1 - weights.rout) / strength;
    }
}

CombatModel::Test CombatModel::test_with_specials(const Battle& battle, Attack attack, UnitId unit,
                                                  Posture posture) {
    const Circumstances now = attack.in_melee
                                  ? fighting(attack.by, posture)
                                  : tested_by(attack.by, false, attack.range)
                                        .with(Condition::disordered, posture.disordered);
    return {cohesion_modifiers(battle, unit, {posture.disordered, posture.advanced}, now).total(),
            applying(battle, unit, set_of(Effect::reroll_cohesion), now).any()};
}

/// `modifiers` are those of the unit's cohesion test, apart from the hits.
CombatModel::Expected CombatModel::expected(const Attack& attack, int modifiers, int strength,
                                            Posture posture, bool reroll, const Rules& rules) {
    const int dice = std::min(attack.dice, most_dice);
    const int most_hits =
        std::clamp(modifiers - rules.least_critical, 1, 2 * most_dice); // more are no worse
    ByHits chances{};
    for (int own = 0; own <= dice; ++own) {
        for (int pistols = 0; pistols <= attack.pistol_dice; ++pistols) {
            chances[std::min(own + pistols, most_hits)] +=
                hit_chances()[dice][own] * hit_chances()[attack.pistol_dice][pistols];
        }
    }
    Expected sum{1 - chances[0], 0, 0};
    for (int hits = 1; hits <= std::min(most_hits, dice + attack.pistol_dice); ++hits) {
        const auto result_of = [&](int die) {
            return cohesion_result(modifiers - hits, posture.disordered, die, rules);
        };
        float rolled_again = 0;
        for (int die = 1; reroll && die <= 6; ++die)
            rolled_again += result_of(die).failed ? 1.0F / 6 : 0;
        for (int die = 1; die <= 6; ++die) {
            const CohesionResult result = result_of(die);
            const float chance =
                chances[hits] / 6 * (rolled_again + (reroll && result.failed ? 0.0F : 1.0F));
            const bool routs = result.losses >= strength || is_rolled_up(result, posture.flanked);
            sum.routs += routs ? chance : 0;
            sum.losses += chance * static_cast<float>(routs ? strength : result.losses);
        }
    }
    return sum;
}

float CombatModel::charge(const Battle& battle, const Weights& weights, UnitId charger,
                          bool disordered, UnitId target, Posture defence) const {
    if (overruns(battle.profile(charger), battle.profile(target))) {
        return weights.melee * worth_left(battle, target);
    }
    const auto attack_of = [&](UnitId unit, Posture posture, UnitId enemy) {
        return Attack{unit, true, melee_dice(battle, unit, posture, enemy).total(),
                      fires_pistols(battle, unit, posture.flanked)
                          ? rules_for(battle, unit, fighting(enemy, posture))->pistol_dice
                          : 0};
    };
    const Posture charging{.charging = true, .disordered = disordered, .flanking = defence.flanked};
    const Attack own = attack_of(charger, charging, target);
    const Posture before{.disordered = defence.disordered};
    defence.disordered |= defence.flanked;
    defence.charged = true;
    if (battle.engaged.has(target)) { // the charger supports a friend
        const UnitId main = battle.units[target].contacts.first();
        const int dice = melee_dice(battle, main, posture_of(battle, main, target), target).total();
        const Attack supported{main, true,
                               dice + support_dice(own.dice, *rules_for(battle, charger)),
                               own.pistol_dice};
        return weights.melee * (harm(battle, supported, target, defence) -
                                harm(battle, {main, true, dice}, target, before));
    }
    return weights.melee * harm(battle, own, target, defence) -
           weights.melee_risk *
               harm(battle, attack_of(target, defence, charger), charger, charging);
}

} // namespace muster::baroque
