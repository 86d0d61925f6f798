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

ShotResult result_of_double(int die, const Rules& rules) {
    return die <= rules.misfire_up_to ? ShotResult::misfire : ShotResult::critical;
}

bool is_dud(int scatter_die, const Rules& rules) { return scatter_die >= rules.grenade_dud_from; }

ShotFired roll_to_hit(const Shot& shot, const Rules& rules, Dice& dice) {
    const int roll = dice.d100();
    if (roll > shot.accuracy()) return {shot, roll, 0, ShotResult::miss};
    if (!is_double(roll)) return {shot, roll, 0, ShotResult::hit};
    const int die = dice.d10();
    return {shot, roll, die, result_of_double(die, rules)};
}

/// Where a grenade that missed comes down, unless it is a dud.
std::optional<Point> scatter(const Battle& battle, const Shot& shot, const Referee& referee) {
    const int centimetres = referee.dice.d10();
    if (is_dud(centimetres, battle.rules())) {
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
    stats.count(side, weapon.is_grenade() ? Ability{"grenade"} : Ability{"fire"});
    stats.count(side, shot.modifiers);
    if (shot.mode == FireMode::aimed) stats.count(side, "aimed_fire");
    if (shot.mode == FireMode::interrupt) stats.count(side, "interrupt_fire");
}

} // namespace

int columns_allowed(March march, bool near_leader, const Rules& rules) {
    const int bonus = near_leader ? rules.leader_column_bonus : 0;
    switch (march) {
    case March::double_march: return rules.double_march_column;
    case March::quick: return rules.quick_march_column + bonus;
    case March::slow: return rules.slow_march_column + bonus;
    case March::half_step: return rules.half_step_column + bonus;
    default: return rules.stationary_column + bonus;
    }
}

int columns_allowed(const Battle& battle, UnitId firer, const Stance& stance) {
    if (stance.mode == FireMode::aimed) return max_columns;
    const Rules& rules = battle.rules();
    return columns_allowed(stance.march, battle.is_near_leader(firer, rules.leader_column_range),
                           rules);
}

ShotModifiers firer_modifiers(const Battle& battle, UnitId firer, const Stance& stance) {
    const Rules& rules = battle.rules();
    ShotModifiers modifiers;
    modifiers["skill"] = battle.profile(firer).accuracy;
    if (stance.mode == FireMode::aimed) modifiers["aimed"] = rules.aimed_fire_bonus;
    if (battle.is_heavily_wounded(firer))
        modifiers["heavily_wounded"] = -rules.heavily_wounded_accuracy_penalty;
    if (stance.direct_orders) modifiers["direct_orders"] = rules.direct_orders_accuracy;
    if (stance.tied_contest) modifiers["hits_contest"] = -rules.hits_contest_tie_penalty;
    return modifiers;
}

float share_of_hits(ShotResult result, const Rules& rules) {
    int doubles = 0;
    for (int roll = 1; roll <= 100; ++roll) doubles += is_double(roll) ? 1 : 0;
    int ways = result == ShotResult::hit ? 10 * (100 - doubles) : 0;
    for (int die = 1; die <= 10; ++die)
        ways += result_of_double(die, rules) == result ? doubles : 0;
    return static_cast<float>(ways) / 1000;
}

float chance_of_scatter_within(float reach, const Rules& rules) {
    int ways = 0;
    for (int die = 1; die <= 10 && static_cast<float>(die) <= reach + tolerance; ++die)
        ways += is_dud(die, rules) ? 0 : 1;
    return static_cast<float>(ways) / 10;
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
    const int column = profile.weapons[order.weapon].column_at(range);
    if (column >= std::min(columns.size(), columns_allowed(battle, firer, stance))) {
        return std::nullopt;
    }

    const Rules& rules = battle.rules();
    const Concealment cover =
        concealment(*battle.table, rules, battle.bases[firer], battle.bases[target]);
    if (cover == Concealment::hidden) return std::nullopt;

    ShotModifiers modifiers = firer_modifiers(battle, firer, stance);
    modifiers["column"] = columns[column].accuracy;
    const int penalty = concealment_penalty(cover, rules);
    if (cover == Concealment::obscured) modifiers["obscured"] = -penalty;
    if (cover == Concealment::light) modifiers["light_cover"] = -penalty;
    if (cover == Concealment::heavy) modifiers["heavy_cover"] = -penalty;
    const bool aimed = stance.mode == FireMode::aimed;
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

    const int impact = impact_of(weapon.columns[shot.column].impact, fired.result, battle.rules());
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
            referee.stats.count(side_of(figure), "cowardly_reload");
        }
    }
    set_reload_tokens(battle, figure, weapon, tokens);
    referee.tell(battle, Reloaded{figure, weapon, die, tokens});
}

} // namespace muster::flintloque
