#include "sim/systems/flintloque/commanders/special_bonuses.hpp"

namespace muster::flintloque {
namespace {

/// A second roll of a failed D10 is about as good as this much added to it.
constexpr int reroll_as_bonus = 2;

int varying_bonus(const Battle& battle, UnitId figure, Effect effect, const Circumstances& now) {
    return special_bonus(battle, figure, effect, now) -
           battle.specials().constant_bonus(figure, effect, now.weapon);
}

int reroll_bonus(const Battle& battle, UnitId figure, Effect effect, const Circumstances& now) {
    return applying(battle, figure, set_of(effect), now).any() ? reroll_as_bonus : 0;
}

int steady_bonus(const Battle& battle, UnitId figure, const Circumstances& now) {
    return varying_bonus(battle, figure, Effect{"steady"}, now) +
           reroll_bonus(battle, figure, Effect{"reroll_steady"}, now);
}

} // namespace

ShotBonus shot_bonus(const Battle& battle, UnitId firer, const Circumstances& own,
                     const Circumstances& his) {
    const UnitId target = own.opponent;
    return {varying_bonus(battle, firer, Effect{"accuracy"}, own) +
                special_bonus(battle, target, Effect{"accuracy_against"}, his),
            varying_bonus(battle, firer, Effect{"impact"}, own) -
                (battle.rides(target) ? 0 : steady_bonus(battle, target, his)),
            applying(battle, firer, set_of(Effect{"reroll_shot"}), own).any()};
}

MeleeBonus melee_bonus(const Battle& battle, UnitId attacker, UnitId defender, MeleeStart start,
                       bool with_melee) {

    const auto now = melee_circumstances(battle, attacker, defender, start);
    const std::array fighters{attacker, defender};
    MeleeBonus bonus;
    for (const int at : {0, 1}) {
        const int added =
            reroll_bonus(battle, fighters[at], Effect{"reroll_melee"}, now[at]) +
            (with_melee ? special_bonus(battle, fighters[at], Effect{"melee"}, now[at]) : 0);
        bonus.lead += at == 0 ? added : -added;
        bonus.impact[at] =
            within_tables(varying_bonus(battle, fighters[at], Effect{"impact"}, now[at]) -
                          steady_bonus(battle, fighters[1 - at], now[1 - at]));
    }
    return bonus;
}

Profile profile_with_specials(const Setup& setup, UnitId figure, float sometimes_share) {
    const SpecialTable& table = setup.specials;
    Profile profile = setup.profiles[figure];
    SpecialSet sometimes = table.borne_by(figure) - table.always_applying();
    for (const int place : SpecialSet{sometimes})
        sometimes.set(place, !table[place].built_in && !table[place].on_enemies);
    const auto usual = [&](Effect effect, int weapon, int scale = 1) {
        const SpecialSet own = sometimes - table.withheld(figure, weapon, set_of(effect));
        const float part = sometimes_share * static_cast<float>(table.total(own, effect));
        const auto constant = static_cast<float>(table.constant_bonus(figure, effect, weapon));
        return static_cast<int>(static_cast<float>(scale) * (constant + part));
    };
    profile.melee += usual(Effect{"melee"}, melee_slot) +
                     usual(Effect{"reroll_melee"}, melee_slot, reroll_as_bonus);
    profile.body.steady += usual(Effect{"steady"}, no_weapon) +
                           usual(Effect{"reroll_steady"}, no_weapon, reroll_as_bonus);
    profile.discipline += table.constant_bonus(figure, Effect{"discipline"});
    profile.march_percent += table.constant_bonus(figure, Effect{"march_percent"});
    constexpr int accuracy_a_point = 10;
    for (int slot = 0; slot < profile.weapons.size(); ++slot) {
        const int accuracy = usual(Effect{"accuracy"}, slot) +
                             usual(Effect{"reroll_shot"}, slot, reroll_as_bonus * accuracy_a_point);
        const int impact = table.constant_bonus(figure, Effect{"impact"}, slot);
        for (Column& column : profile.weapons[slot].columns) {
            column.accuracy += accuracy;
            column.impact = impact_place(column.impact + impact);
        }
    }
    return profile;
}

} // namespace muster::flintloque
