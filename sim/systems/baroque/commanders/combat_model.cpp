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

} // namespace

CombatModel::CombatModel(const Setup& setup, const Weights& weights)
    : weights_(weights), general_risk_(weights.general * chance_general_dies(setup.rules)) {
    for (const UnitId unit : setup.units) {
        const Profile& profile = setup.profiles[unit];
        const auto strength = static_cast<float>(profile.full_strength());
        worth_[unit] = weights.vd * static_cast<float>(profile.vd) + weights.strength * strength +
                       (unit == setup.generals[side_of(unit)] ? weights.general : 0);
        per_vbu_[unit] = worth_[unit] * (1 - weights.rout) / strength;
    }
    hit_chances(); // it allocates, which a battle may not
}

/// `modifiers` are those of the unit's cohesion test, apart from the hits.
CombatModel::Expected CombatModel::expected(const Attack& attack, int modifiers, int strength,
                                            Posture posture, const Rules& rules) {
    const int dice = std::min(attack.dice, most_dice);
    const int most_hits = std::max(modifiers - rules.least_critical, 1); // more are no worse
    ByHits chances{};
    for (int own = 0; own <= dice; ++own) {
        for (int pistols = 0; pistols <= attack.pistol_dice; ++pistols) {
            chances[std::min(own + pistols, most_hits)] +=
                hit_chances()[dice][own] * hit_chances()[attack.pistol_dice][pistols];
        }
    }
    Expected sum{1 - chances[0], 0, 0};
    for (int hits = 1; hits <= std::min(most_hits, dice + attack.pistol_dice); ++hits) {
        for (int die = 1; die <= 6; ++die) {
            const CohesionResult result =
                cohesion_result(modifiers - hits, posture.disordered, die, rules);
            const bool routs = result.losses >= strength || is_rolled_up(result, posture.flanked);
            sum.routs += routs ? chances[hits] / 6 : 0;
            sum.losses += chances[hits] / 6 * static_cast<float>(routs ? strength : result.losses);
        }
    }
    return sum;
}

float CombatModel::charge(const Battle& battle, UnitId charger, bool disordered, UnitId target,
                          Posture defence) const {
    const Rules& rules = battle.rules();
    if (overruns(battle.profile(charger), battle.profile(target))) {
        return weights_.melee * worth_left(battle, target);
    }
    const auto attack_of = [&](UnitId unit, Posture posture, UnitId enemy) {
        return Attack{unit, true, melee_dice(battle, unit, posture, enemy).total(),
                      fires_pistols(battle, unit, posture.flanked) ? rules.pistol_dice : 0};
    };
    const Posture charging{.charging = true, .disordered = disordered};
    const Attack own = attack_of(charger, charging, target);
    const Posture before{.disordered = defence.disordered};
    defence.disordered |= defence.flanked;
    if (battle.engaged.has(target)) { // the charger supports a friend
        const UnitId main = battle.units[target].contacts.first();
        const int dice = melee_dice(battle, main, posture_of(battle, main), target).total();
        const Attack supported{main, true, dice + support_dice(own.dice, rules), own.pistol_dice};
        return weights_.melee * (harm(battle, supported, target, defence) -
                                 harm(battle, {main, true, dice}, target, before));
    }
    return weights_.melee * harm(battle, own, target, defence) -
           weights_.melee_risk *
               harm(battle, attack_of(target, defence, charger), charger, charging);
}

} // namespace muster::baroque
