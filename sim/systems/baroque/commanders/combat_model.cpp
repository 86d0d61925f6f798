#include "sim/systems/baroque/commanders/combat_model.hpp"

#include "core/baroque/charge.hpp"
#include "core/baroque/cohesion.hpp"

namespace muster::baroque {
namespace {

/// More hits than this are as bad as this many.
constexpr int most_hits = 6;

/// The chances of each number of hits, without and with a five that waits for its pair.
using Handful = std::array<std::array<float, 2>, most_hits + 1>;

Handful with_another_die(const Handful& before) {
    Handful after{};
    for (int hits = 0; hits <= most_hits; ++hits) {
        for (const int odd : {0, 1}) {
            const float sixth = before[hits][odd] / 6;
            after[hits][odd] += 4 * sixth;
            after[std::min(hits + 1, most_hits)][odd] += sixth;
            after[std::min(hits + odd, most_hits)][1 - odd] += sixth;
        }
    }
    return after;
}

ExpectedLosses prospect_of_test(int vbu, int hits, bool disordered, const Rules& rules) {
    constexpr float sixth = 1.0F / 6;
    ExpectedLosses prospect{.hit = 1};
    for (int die = 1; die <= 6; ++die) {
        const CohesionResult test = cohesion_result(
            vbu - hits - (disordered ? rules.disordered_test_penalty : 0), disordered, die, rules);
        if (test.failed) prospect.failed += sixth;
        if (test.losses >= vbu) prospect.routed += sixth;
        prospect.losses += sixth * static_cast<float>(std::min(test.losses, vbu));
    }
    return prospect;
}

} // namespace

CombatModel::CombatModel(const Setup& setup, const Weights& weights) : weights_(weights) {
    for (const UnitId unit : setup.units) {
        const Profile& profile = setup.profiles[unit];
        const auto strength = static_cast<float>(profile.full_strength());
        worth_[unit] = weights.vd * static_cast<float>(profile.vd) + weights.strength * strength +
                       (unit == setup.generals[side_of(unit)] ? weights.general : 0);
        per_vbu_[unit] = worth_[unit] * (1 - weights.rout) / strength;
    }
    std::array<Handful, most_dice + 1> handfuls{};
    handfuls[0][0][0] = 1;
    for (int dice = 1; dice <= most_dice; ++dice)
        handfuls[dice] = with_another_die(handfuls[dice - 1]);
    for (int cell = 0; cell < most_vbu * 2 * most_hits; ++cell) {
        const int vbu = 1 + cell % most_vbu;
        const int hits = 1 + cell / most_vbu / 2;
        const bool disordered = cell / most_vbu % 2 == 1;
        const ExpectedLosses one = prospect_of_test(vbu, hits, disordered, setup.rules);
        for (int dice = 1; dice <= most_dice; ++dice) {
            const float chance = handfuls[dice][hits][0] + handfuls[dice][hits][1];
            ExpectedLosses& sum = prospects_[dice][vbu][disordered ? 1 : 0];
            sum = {sum.hit + chance, sum.failed + chance * one.failed,
                   sum.routed + chance * one.routed, sum.losses + chance * one.losses};
        }
    }
}

float CombatModel::charge(const Battle& battle, UnitId charger, bool disordered, UnitId target,
                          Posture defence) const {
    const Rules& rules = battle.rules();
    if (overruns(battle.profile(charger), battle.profile(target))) {
        return weights_.melee * worth_left(battle, target);
    }
    const auto pistols = [&](UnitId who) {
        return battle.profile(who).has_pistols() && battle.is_fresh(who) ? rules.pistol_dice : 0;
    };
    const Posture attack{.charging = true, .disordered = disordered};
    const int own = melee_dice(battle, charger, attack, target).total();
    const Posture before = defence;
    defence.disordered |= defence.flanked;
    if (battle.engaged.has(target)) { // it joins a friend's melee
        const int friendly = battle.vbu(battle.units[target].contacts.first());
        const int dice = friendly + support_dice(own, rules) + pistols(charger);
        return weights_.melee * (harm(battle, dice, target, defence) -
                                 harm(battle, friendly, target, {.disordered = before.disordered}));
    }
    const int his = melee_dice(battle, target, defence, charger).total() +
                    (defence.flanked ? 0 : pistols(target));
    return weights_.melee * harm(battle, own + pistols(charger), target, defence) -
           weights_.melee_risk * harm(battle, his, charger, attack);
}

} // namespace muster::baroque
