#include "core/flintloque/firing.hpp"

#include "core/flintloque/figures.hpp"
#include "core/flintloque/sight.hpp"
#include "core/flintloque/steady.hpp"

namespace muster::flintloque {
namespace {

/// The ten ways that a D10 can point, anticlockwise from east.
constexpr std::array<Point, 10> scatter_directions{{{1, 0},
                                                    {0.809017F, 0.587785F},
                                                    {0.309017F, 0.951057F},
                                                    {-0.309017F, 0.951057F},
                                                    {-0.809017F, 0.587785F},
                                                    {-1, 0},
                                                    {-0.809017F, -0.587785F},
                                                    {-0.309017F, -0.951057F},
                                                    {0.309017F, -0.951057F},
                                                    {0.809017F, -0.587785F}}};

bool is_double(int roll) { return roll % 11 == 0 || roll == 100; }

ShotFired roll_to_hit(const Shot& shot, const Rules& rules, Dice& dice) {
    const int roll = dice.d100();
    if (roll > shot.accuracy()) return {shot, roll, 0, ShotResult::miss};
    if (!is_double(roll)) return {shot, roll, 0, ShotResult::hit};
    const int die = dice.d10();
    return {shot, roll, die,
            die <= rules.misfire_up_to ? ShotResult::misfire : ShotResult::critical};
}

/// Where a grenade that missed comes down, unless it is a dud.
std::optional<Point> scatter(const Battle& battle, const Shot& shot, const Referee& referee) {
    const int centimetres = referee.dice.d10();
    if (centimetres >= battle.rules().grenade_dud_from) {
        referee.tell(battle, GrenadeScattered{shot.firer, centimetres, 0, {}});
        return std::nullopt;
    }
    const int way = referee.dice.d10();
    const Point lands =
        battle.at(shot.target) + scatter_directions[way - 1] * static_cast<float>(centimetres);
    referee.tell(battle, GrenadeScattered{shot.firer, centimetres, way, lands});
    return lands;
}

void explode(Battle& battle, const Shot& shot, ShotResult result, int impact,
             const Referee& referee) {
    const bool missed = result == ShotResult::miss;
    const std::optional<Point> lands =
        missed ? scatter(battle, shot, referee) : battle.at(shot.target);
    if (!lands) return;
    const float blast = battle.profile(shot.firer).weapons[shot.weapon].blast;
    const HitSource source{static_cast<std::uint8_t>(shot.firer), Cause::grenade};
    for (const UnitId figure : battle.bases.within(battle.on_table, *lands, blast + tolerance)) {
        const bool chosen = figure == shot.target && !missed;
        const bool at_mount = chosen ? shot.at_mount : battle.mounted.has(figure);
        steady_check(battle, {figure, at_mount, impact, source}, referee);
    }
}

void count_use(const Shot& shot, const Weapon& weapon, BattleStats& stats) {
    const Side side = side_of(shot.firer);
    stats.count(side, weapon.is_grenade() ? Ability::grenade : Ability::fire);
    if (shot.mode == FireMode::aimed) stats.count(side, Ability::aimed_fire);
    if (shot.mode == FireMode::interrupt) stats.count(side, Ability::interrupt_fire);
}

} // namespace

int columns_allowed(March march, const Rules& rules) {
    switch (march) {
    case March::double_march: return rules.double_march_column;
    case March::quick: return rules.quick_march_column;
    case March::slow: return rules.slow_march_column;
    case March::half_step: return rules.half_step_column;
    default: return rules.stationary_column;
    }
}

int columns_allowed(const Battle& battle, UnitId firer, const Stance& stance) {
    if (stance.mode == FireMode::aimed) return max_columns;
    const Rules& rules = battle.rules();
    const bool led = stance.march != March::double_march &&
                     battle.is_near_leader(firer, rules.leader_column_range);
    return columns_allowed(stance.march, rules) + (led ? rules.leader_column_bonus : 0);
}

std::optional<Shot> line_up_shot(const Battle& battle, const Choice& order, const Stance& stance) {
    const UnitId firer = order.figure;
    const UnitId target = order.target;
    const Profile& profile = battle.profile(firer);
    if (order.weapon < 0 || order.weapon >= profile.weapons.size()) return std::nullopt;
    if (!battle.is_loaded(firer, order.weapon) || battle.engaged.has(firer)) return std::nullopt;
    if (target < 0 || !(battle.enemies_of(firer) - battle.engaged).has(target)) return std::nullopt;

    const auto& columns = profile.weapons[order.weapon].columns;
    const float range = battle.gap(firer, target);
    int column = 0;
    for (const Column& band : columns) column += range > band.range + tolerance ? 1 : 0;
    if (column >= std::min(columns.size(), columns_allowed(battle, firer, stance))) {
        return std::nullopt;
    }

    const Rules& rules = battle.rules();
    const Concealment cover =
        concealment(*battle.table, rules, battle.bases[firer], battle.bases[target]);
    if (cover == Concealment::hidden) return std::nullopt;

    const bool aimed = stance.mode == FireMode::aimed;
    const bool wounded = battle.is_heavily_wounded(firer);
    const ShotModifiers modifiers{
        .column = columns[column].accuracy,
        .skill = profile.accuracy,
        .aimed = aimed ? rules.aimed_fire_bonus : 0,
        .cover = -concealment_penalty(cover, rules),
        .heavily_wounded = wounded ? -rules.heavily_wounded_accuracy_penalty : 0,
        .direct_orders = stance.direct_orders ? rules.direct_orders_accuracy : 0,
        .hits_contest = stance.tied_contest ? -rules.hits_contest_tie_penalty : 0};
    const bool at_mount = battle.mounted.has(target) && !(aimed && order.at_rider);
    return Shot{firer, target, order.weapon, stance.mode, at_mount,
                range, column, cover,        modifiers};
}

void fire(Battle& battle, const Shot& shot, const Referee& referee) {
    const Weapon& weapon = battle.profile(shot.firer).weapons[shot.weapon];
    const ShotFired fired = roll_to_hit(shot, battle.rules(), referee.dice);
    referee.tell(battle, fired);
    count_use(shot, weapon, referee.stats);
    set_reload_tokens(battle, shot.firer, shot.weapon,
                      weapon.is_grenade() ? spent : weapon.reload_steps);
    if (fired.result == ShotResult::misfire) return;

    int impact = weapon.columns[shot.column].impact;
    if (fired.result == ShotResult::critical) impact *= battle.rules().critical_impact_multiplier;
    if (weapon.is_grenade()) {
        explode(battle, shot, fired.result, impact, referee);
    } else if (fired.result != ShotResult::miss) {
        const HitSource source{static_cast<std::uint8_t>(shot.firer), Cause::fire};
        steady_check(battle, {shot.target, shot.at_mount, impact, source}, referee);
    }
}

UnitSet able_to_interrupt(const Battle& battle, UnitId mover) {
    UnitSet able;
    for (const UnitId enemy : battle.guerrillas& battle.undisturbed(other(side_of(mover)))) {
        if (battle.is_leader(enemy, Reputation::aggressive)) continue; // he owes his advance
        for (int weapon = 0; weapon < battle.profile(enemy).weapons.size(); ++weapon) {
            const Choice order = Choice::fire(enemy, weapon, mover);
            if (line_up_shot(battle, order, {.mode = FireMode::interrupt})) able.add(enemy);
        }
    }
    return able;
}

bool can_reload(const Battle& battle, UnitId figure, int weapon) {
    return weapon >= 0 && weapon < max_weapons && !battle.is_loaded(figure, weapon) &&
           battle.figures[figure].reload_tokens[weapon] != spent;
}

void reload(Battle& battle, UnitId figure, int weapon, const Referee& referee) {
    int tokens = battle.figures[figure].reload_tokens[weapon] - 1;
    int die = 0;
    if (tokens > 0 && battle.is_leader(figure, Reputation::cowardly)) {
        die = referee.dice.d10();
        if (die >= battle.rules().cowardly_reload_from) {
            --tokens;
            referee.stats.count(side_of(figure), Ability::cowardly_reload);
        }
    }
    set_reload_tokens(battle, figure, weapon, tokens);
    referee.tell(battle, Reloaded{figure, weapon, die, tokens});
}

} // namespace muster::flintloque
