#include "sim/systems/flintloque/commanders/combat_model.hpp"

#include "core/flintloque/firing.hpp"
#include "core/flintloque/ground.hpp"
#include "core/flintloque/melee.hpp"
#include "core/flintloque/steady.hpp"
#include "core/simd.hpp"
#include "sim/systems/common/trigger_worth.hpp"

namespace muster::flintloque {
namespace {

/// A second roll of a failed D10 is about as good as this much added to it.
constexpr int reroll_as_bonus = 2;

/// Roughly how much a figure can hurt the enemy, where a line infantryman is 1.
float striking_power(const Profile& profile) {
    const int melee = profile.melee + profile.weapon_melee +
                      (profile.has_mount() || profile.always_mounted ? 3 : 0);
    return 0.25F + 0.55F * firepower(profile) +
           0.1F * static_cast<float>(std::clamp(melee, -1, 10));
}

/// `profile` has what the figure's specials add, and `plain` has not.
MainWeapon main_weapon_of(const Profile& profile, const Profile& plain, const Weights& weights) {
    if (profile.weapons.empty()) return {};
    const Weapon* main = std::ranges::max_element(profile.weapons, {}, &Weapon::reach);
    const auto slot = static_cast<int>(main - profile.weapons.begin());
    const Column& first = main->columns[0];
    const Column& last = main->columns.back();
    const auto drop = static_cast<float>(first.accuracy - last.accuracy);
    const int accuracy = std::max(accuracy_of(first.accuracy + profile.accuracy), 10);
    return {.slot = slot,
            .impact = first.impact,
            .shots = static_cast<float>(main->shots),
            .accuracy = static_cast<float>(plain.weapons[slot].columns[0].accuracy),
            .full_range = first.range,
            .fall = drop / std::max(last.range - first.range, 1.0F),
            .end_range = last.range,
            .shot_worth = static_cast<float>(accuracy * main->shots) / 60 *
                          (profile.aimed_fire ? 1 : weights["loaded_unaimed"])};
}

/// Whether the two differ in nothing but their price.
bool is_played_alike(Profile one, const Profile& another) {
    one.points = another.points;
    return one == another;
}

PerUnit<UnitSet> like_figures(const Setup& setup) {
    PerUnit<UnitSet> alike{};
    for (const Section& section : setup.sections) {
        for (UnitSet left = section.figures.without(section.leader); left.any();) {
            const UnitId first = left.first();
            UnitSet kind = UnitSet::only(first);
            for (const UnitId figure : left - kind) {
                kind.set(figure,
                         is_played_alike(setup.profiles[figure], setup.profiles[first]) &&
                             setup.specials.borne_by(figure) == setup.specials.borne_by(first));
            }
            for (const UnitId figure : kind) alike[figure] = kind;
            left -= kind;
        }
    }
    return alike;
}

} // namespace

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

float firepower(const Profile& profile) {
    float fire = 0;
    for (const Weapon& weapon : profile.weapons) {
        const Column& best = weapon.columns[0];
        const auto hit = static_cast<float>(accuracy_of(best.accuracy + profile.accuracy));
        const float reach = std::sqrt(std::min(weapon.reach(), 90.0F) / 60);
        fire = std::max(fire, hit / 60 * static_cast<float>(best.impact + 2) / 8 * reach *
                                  std::sqrt(static_cast<float>(weapon.shots)));
    }
    return fire;
}

float toughness(const Profile& profile) {
    const auto steady = static_cast<float>(std::clamp(profile.body.steady, -2, 20));
    return static_cast<float>(profile.body.wounds + 1) / 5 * (steady + 4) / 8;
}

CombatModel::CombatModel(const Setup& setup, const Weights& weights)
    : rules_(setup.rules), weights_(weights),
      auras_(setup.specials, effect_rows, weights["aura"], weights["healing"]),
      alike_(like_figures(setup)) {
    const UnitSet everyone = setup.sections[0].figures | setup.sections[1].figures;
    for (const UnitId figure : everyone) {
        const Profile profile = profile_with_specials(setup, figure, 0.5F);
        main_weapons_[figure] = main_weapon_of(profile, setup.profiles[figure], weights);
        const MarchRates& march = (profile.has_mount() ? profile.mount : profile.body).march;
        reaches_[figure] = march[0];
        striking_ranges_[figure] = std::max(march[0], march[1] + main_weapons_[figure].full_range);
        plain_ &= setup.specials.all().empty() && !profile.fieldcraft.any() &&
                  std::ranges::none_of(profile.weapons, &Weapon::ammo);
        for (const Weapon& weapon : profile.weapons) {
            for (const Column& column : weapon.columns)
                highest_impact_ = std::max(highest_impact_, column.impact);
        }
        const float lasting = 1 + weights["durability"] * (std::sqrt(toughness(profile)) - 1);
        fresh_worth_[figure] = striking_power(profile) * std::max(lasting, 0.1F);
    }
    if (setup.specials.with(set_of(Effect{"impact"})).any()) highest_impact_ = max_impact;
    note_specials(setup.specials, everyone);
    // Worth is relative to the typical figure, so the same weights suit goblins and ogres.
    float typical = 0;
    for (const Section& section : setup.sections) {
        float total = 0;
        for (const UnitId figure : section.figures) total += fresh_worth_[figure];
        typical += total / static_cast<float>(2 * section.figures.size());
    }
    for (const UnitId figure : everyone) fresh_worth_[figure] /= typical;
    constexpr float turns_of_service = 3;
    for (const UnitId figure : everyone)
        fresh_worth_[figure] +=
            turns_of_service * std::max(auras_.worth_borne(setup.specials, figure), 0.0F);
    for (const Section& section : setup.sections) fresh_worth_[section.leader] += weights["leader"];
}

void CombatModel::note_specials(const SpecialTable& table, UnitSet figures) {
    using Key = RowKey<Rules::rows>;
    changing_checks_ = table.cancelling();
    for (const int place : table.changing_rules()) {
        for (const RuleChange& change : table[place].rule_changes) {
            if (Rules::rows[change.row].effect == Effect{"steady"}) changing_checks_.add(place);
            if (change.row == Key{"misfire_up_to"} ||
                change.row == Key{"critical_impact_multiplier"})
                changing_doubles_.add(place);
        }
    }
    const SpecialSet own =
        (table.with(set_of(Effect{"accuracy"}, Effect{"impact"})) - table.always_applying()) |
        table.with(set_of(Effect{"reroll_shot"}, Effect{"ignores"})) | changing_doubles_;
    const SpecialSet checks = (table.with(set_of(Effect{"steady"})) - table.always_applying()) |
                              table.with(set_of(Effect{"reroll_steady"})) | changing_checks_;
    const SpecialSet his = checks | table.with(set_of(Effect{"accuracy_against"}));
    const SpecialSet melees = checks |
                              (table.with(set_of(Effect{"impact"})) - table.always_applying()) |
                              table.with(set_of(Effect{"melee"}, Effect{"reroll_melee"}));
    using On = Trigger::Event;
    for (const UnitId figure : figures) {
        const auto has = [&](auto... events) {
            return (table.triggers_of(figure, events) | ...).any();
        };
        check_specials_.set(figure, (table.bearing_on(figure) & checks).any());
        melee_specials_.set(figure, (table.bearing_on(figure) & melees).any() ||
                                        table.triggers_of(figure).any());
        firing_specials_.set(figure, (table.reaching(figure) & own).any() ||
                                         has(On::hit, On::kill, On::best_roll));
        target_specials_.set(figure,
                             (table.reaching(figure) & his).any() ||
                                 (table.bearing_on(figure) - table.reaching(figure)).any() ||
                                 has(On::was_hit, On::removed));
    }
    with_reach_ = with_triggers_of_reach(table);
}

const ByResult& CombatModel::check_odds(int total) const {
    return check_odds_.get([&] { return steady_odds(total, rules_); },
                           std::clamp(total, -100, 100)); // beyond any row of the table
}

ByResult CombatModel::work_out_melee(int steady, int lead, MeleeRerolls rerolls,
                                     bool steady_reroll) const {
    return melee_odds_by(lead, rerolls, [&](int margin) {
        const ByResult& once = check_odds(steady - margin);
        return steady_reroll ? with_steady_reroll(once) : once;
    });
}

/// Doubles are taken to be spread evenly over the D100, which is right to within two rolls.
CombatModel::ShotOdds CombatModel::shot_odds(int steady) const {
    ShotOdds odds{};
    for (const ShotResult hit : {ShotResult::hit, ShotResult::critical}) {
        const float chance = share_of(hit, rules_) / 100;
        for (int impact = 0; impact <= highest_impact_; ++impact) {
            const ByResult& check = check_odds(steady - impact_of(impact, hit, rules_));
            for (int result = 1; result <= out_of_action; ++result)
                odds[result][impact] += chance * check[result];
        }
    }
    return odds;
}

void CombatModel::add_shot_harm(Vulnerability& target) const {
    const ShotOdds& odds = shot_odds_.get([&] { return shot_odds(target.steady); }, target.steady);
    simd::run([&]<typename Floats>() {
        for (int impact = 0; impact <= highest_impact_; impact += simd::lane_count) {
            Floats harm = 0;
            for (int result = 1; result <= out_of_action; ++result)
                harm = harm + Floats{&odds[result][impact]} * target.loss[result];
            harm.store(&target.shot_harm[impact]);
        }
    });
}

void CombatModel::evaluate(const Battle& battle, UnitId figure, FigureEvaluation& result) const {
    const Profile& profile = battle.profile(figure);
    const Figure& markers = battle.figures[figure];
    const SpecialTable& specials = battle.specials();
    const auto rules = rules_for(battle, figure, {.weapon = melee_slot});
    const bool mounted = battle.rides(figure);
    result.melee = own_melee_modifiers(battle, figure, *rules).total();
    const bool cavalry = battle.mounted.has(figure) && profile.charges;
    result.start_bonus = start_modifiers(cavalry, cavalry, *rules).total();
    result.impact_bonus =
        within_tables(melee_impact_bonus(battle, figure, *rules) +
                      specials.constant_bonus(figure, Effect{"impact"}, melee_slot));
    const int main = main_weapons_[figure].slot;
    const auto firing_rules = rules_for(battle, figure, {.weapon = main});
    result.accuracy =
        static_cast<float>(firer_modifiers(battle, figure, {}, *firing_rules).total() +
                           specials.constant_bonus(figure, Effect{"accuracy"}, main));
    const MarchRates march = march_rates(battle, figure);
    result.quick_march = march[1];
    result.reach = march[0];
    result.mounted = mounted;

    const float unhorsed = 1 - weights_["mount"];
    const float troubled = 1 - weights_["shake"];
    const float fresh = fresh_worth_[figure] * (profile.has_mount() && !mounted ? unhorsed : 1);
    const float for_a_wound = weights_["wound"] / static_cast<float>(profile.body.wounds);
    const auto worth_after = [&](int hits) {
        const int wounds = markers.body.wounds + markers.body.hits + hits;
        return wounds >= profile.body.wounds
                   ? 0
                   : fresh * (1 - for_a_wound * static_cast<float>(wounds));
    };
    const float worth =
        worth_after(0) * (battle.shaken.has(figure) || markers.body.hits > 0 ? troubled : 1);
    result.worth = worth;
    result.loss_if_shaken = worth - worth_after(0) * troubled;
    const SteadyModifiers steady = steady_modifiers(battle, figure, false);
    result.body.steady = within_tables(steady.total() - steady.from_specials +
                                       specials.constant_bonus(figure, Effect{"steady"}));
    for (int hits = 1; hits < out_of_action; ++hits)
        result.body.loss[hits] = worth - worth_after(hits) * troubled;
    result.body.loss[out_of_action] = worth;
    add_shot_harm(result.body);
    if (!mounted) {
        result.unaimed = result.body;
        return;
    }

    const int left = profile.mount.wounds - markers.mount.wounds - markers.mount.hits;
    const float fall = left > 0 ? worth - worth_after(0) * unhorsed * troubled : 0;
    result.unaimed.steady = steady_modifiers(battle, figure, true).total();
    result.unaimed.loss.fill(fall);
    for (int hits = 1; hits < std::min(left, out_of_action); ++hits)
        result.unaimed.loss[hits] *=
            weights_["wound"] * static_cast<float>(hits) / static_cast<float>(left);
    add_shot_harm(result.unaimed);
}

} // namespace muster::flintloque
