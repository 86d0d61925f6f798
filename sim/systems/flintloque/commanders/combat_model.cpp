#include "sim/systems/flintloque/commanders/combat_model.hpp"

#include "core/flintloque/melee.hpp"
#include "core/flintloque/steady.hpp"

namespace muster::flintloque {
namespace {

constexpr int out_of_action = 5;
// Harm is worked out exactly at these two Impacts, and taken to be a line through them.
constexpr int light_impact = 3;
constexpr int heavy_impact = 6;

/// Roughly how much a figure can hurt the enemy, where a line infantryman is 1.
float striking_power(const Profile& profile) {
    float fire = 0;
    for (const Weapon& weapon : profile.weapons) {
        const Column& best = weapon.columns[0];
        const auto hit = static_cast<float>(std::clamp(best.accuracy + profile.accuracy, 0, 100));
        const float reach = std::sqrt(std::min(weapon.reach(), 90.0F) / 60);
        fire = std::max(fire, hit / 60 * static_cast<float>(best.impact + 2) / 8 * reach);
    }
    const int melee = profile.melee + profile.weapon_melee + (profile.has_mount() ? 3 : 0);
    return 0.25F + 0.55F * fire + 0.1F * static_cast<float>(std::clamp(melee, -1, 10));
}

/// Roughly how much it can take, on the same scale.
float toughness(const Profile& profile) {
    const auto steady = static_cast<float>(std::clamp(profile.body.steady, -2, 20));
    return static_cast<float>(profile.body.wounds + 1) / 5 * (steady + 4) / 8;
}

MainWeapon main_weapon_of(const Profile& profile, const Weights& weights) {
    if (profile.weapons.empty()) return {};
    const Weapon* main = std::ranges::max_element(profile.weapons, {}, &Weapon::reach);
    const Column& first = main->columns[0];
    const Column& last = main->columns.back();
    const float drop = static_cast<float>(first.accuracy - last.accuracy) / 100;
    return {.slot = static_cast<int>(main - profile.weapons.begin()),
            .chance = static_cast<float>(first.accuracy) / 100,
            .impact = static_cast<float>(first.impact),
            .full_range = first.range,
            .fall = drop / std::max(last.range - first.range, 1.0F),
            .end_range = last.range,
            .shot_worth =
                static_cast<float>(std::clamp(first.accuracy + profile.accuracy, 10, 100)) / 60 *
                (profile.aimed_fire ? 1 : weights.loaded_unaimed)};
}

Steps steps_of(const Weapon& weapon) {
    Steps steps;
    Column beyond{};
    for (int at = weapon.columns.size() - 1; at >= 0; --at) {
        const Column& column = weapon.columns[at];
        steps.push_back({column.range, static_cast<float>(column.accuracy - beyond.accuracy) / 100,
                         static_cast<float>(column.impact - beyond.impact)});
        beyond = column;
    }
    return steps;
}

MeleeOdds odds_for_lead(int lead) {
    MeleeOdds odds;
    for (int dice = -9; dice <= 9; ++dice) {
        const float chance = static_cast<float>(10 - std::abs(dice)) / 100;
        const int margin = lead + dice;
        if (margin == 0) continue;
        (margin > 0 ? odds.wins : odds.loses) += chance;
        (margin > 0 ? odds.winning_impact : odds.losing_impact) +=
            chance * static_cast<float>(std::min(std::abs(margin), 10));
    }
    odds.winning_impact /= std::max(odds.wins, 1e-6F);
    odds.losing_impact /= std::max(odds.loses, 1e-6F);
    return odds;
}

} // namespace

CombatModel::CombatModel(const Setup& setup, const Weights& weights) : weights_(weights) {
    for (int margin = -widest_margin; margin <= widest_margin; ++margin) {
        for (int die = 1; die <= 10; ++die) {
            const SteadyResult result = steady_result(die + margin, setup.rules);
            steady_odds_[margin + widest_margin]
                        [result.out_of_action ? out_of_action : result.hits] += 0.1F;
        }
    }
    for (int lead = -longest_lead; lead <= longest_lead; ++lead) {
        melee_odds_[lead + longest_lead] = odds_for_lead(lead);
    }
    const UnitSet everyone = setup.sections[0].figures | setup.sections[1].figures;
    for (const UnitId figure : everyone) {
        const Profile& profile = setup.profiles[figure];
        main_weapons_[figure] = main_weapon_of(profile, weights);
        for (int weapon = 0; weapon < profile.weapons.size(); ++weapon) {
            steps_[figure][weapon] = steps_of(profile.weapons[weapon]);
        }
        const float lasting = 1 + weights.durability * (std::sqrt(toughness(profile)) - 1);
        fresh_worth_[figure] = striking_power(profile) * std::max(lasting, 0.1F);
    }
    // The weights speak of a typical figure, so they suit a game of goblins as well as one of
    // ogres.
    float typical = 0;
    for (const Section& section : setup.sections) {
        float total = 0;
        for (const UnitId figure : section.figures) total += fresh_worth_[figure];
        typical += total / static_cast<float>(2 * section.figures.size());
    }
    for (const UnitId figure : everyone) fresh_worth_[figure] /= typical;
    for (const Section& section : setup.sections) fresh_worth_[section.leader] += weights.leader;
}

const CombatModel::SteadyOdds& CombatModel::steady_odds(int margin) const {
    return steady_odds_[std::clamp(margin, -widest_margin, widest_margin) + widest_margin];
}

template <typename Kept>
Harm CombatModel::harm_to(int steady, float worth, float fallen, Kept kept) const {
    const SteadyOdds& light = steady_odds(steady - light_impact);
    const SteadyOdds& heavy = steady_odds(steady - heavy_impact);
    float by_light = light[out_of_action] * (worth - fallen);
    float by_heavy = heavy[out_of_action] * (worth - fallen);
    for (int hits = 1; hits < out_of_action; ++hits) {
        const float loss = worth - kept(hits);
        by_light += light[hits] * loss;
        by_heavy += heavy[hits] * loss;
    }
    const float slope = (by_heavy - by_light) / (heavy_impact - light_impact);
    return {by_light - slope * light_impact, slope};
}

FigureEvaluation CombatModel::evaluate(const Battle& battle, UnitId figure) const {
    const Rules& rules = battle.rules();
    const Profile& profile = battle.profile(figure);
    const Figure& markers = battle.figures[figure];
    FigureEvaluation evaluation;
    evaluation.melee = static_cast<float>(own_melee_modifiers(battle, figure).total());
    const int penalty =
        battle.is_heavily_wounded(figure) ? rules.heavily_wounded_accuracy_penalty : 0;
    evaluation.accuracy = static_cast<float>(profile.accuracy - penalty) / 100;
    const bool mounted = battle.mounted.has(figure);
    const MarchRates& march = (mounted ? profile.mount : profile.body).march;
    evaluation.advance = weights_.threat_advance * march[1];
    evaluation.reach = march[0];
    evaluation.onset = static_cast<float>(mounted && profile.charges ? rules.charge_bonus
                                                                     : rules.initiating_bonus);

    const int taken = markers.body.wounds + markers.body.hits;
    if (taken >= profile.body.wounds) return evaluation;
    const bool shaken = battle.shaken.has(figure);
    const float unhorsed = 1 - weights_.mount;
    const float fresh = fresh_worth_[figure] * (profile.has_mount() && !mounted ? unhorsed : 1);
    const float for_a_wound = weights_.wound / static_cast<float>(profile.body.wounds);
    const float troubled = 1 - weights_.shake;
    const auto sound_worth = [&](int wounds) {
        return wounds >= profile.body.wounds
                   ? 0
                   : fresh * (1 - for_a_wound * static_cast<float>(wounds));
    };
    const float worth = sound_worth(taken) * (shaken || markers.body.hits > 0 ? troubled : 1);
    const int unsteady = shaken ? rules.shaken_steady_penalty : 0;
    evaluation.worth = worth;
    evaluation.body = harm_to(profile.body.steady - unsteady, worth, 0,
                              [&](int hits) { return sound_worth(taken + hits) * troubled; });
    evaluation.unaimed = evaluation.body;
    if (!mounted) return evaluation;

    const int left = profile.mount.wounds - markers.mount.wounds - markers.mount.hits;
    const float fallen = left > 0 ? sound_worth(taken) * unhorsed * troubled : worth;
    evaluation.unaimed = harm_to(profile.mount.steady - unsteady, worth, fallen, [&](int hits) {
        const float share =
            hits >= left ? 1 : weights_.wound * static_cast<float>(hits) / static_cast<float>(left);
        return worth - (worth - fallen) * share;
    });
    return evaluation;
}

} // namespace muster::flintloque
