#include "core/flintloque/firing.hpp"

#include "core/flintloque/figures.hpp"
#include "core/flintloque/sight.hpp"
#include "core/flintloque/steady.hpp"
#include "core/flintloque/triggers.hpp"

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
    return die <= rules["misfire_up_to"] ? ShotResult::misfire : ShotResult::critical;
}

bool is_dud(int scatter_die, const Rules& rules) {
    return scatter_die >= rules["grenade_dud_from"];
}

ShotFired roll_to_hit(Battle& battle, const Shot& shot, const Circumstances& own,
                      const Rules& rules, const Referee& referee) {
    ShotFired fired{shot, referee.dice.d100(), 0, ShotResult::miss};
    if (fired.roll > shot.accuracy())
        fired.reroll =
            reroll(battle, shot.firer, Effect{"reroll_shot"}, own, fired.roll, 100, referee);
    if (fired.roll > shot.accuracy()) return fired;
    fired.result = ShotResult::hit;
    if (!is_double(fired.roll)) return fired;
    fired.doubles_die = referee.dice.d10();
    fired.result = result_of_double(fired.doubles_die, rules);
    return fired;
}

bool gives_cover(Concealment concealment) {
    return concealment == Concealment::light || concealment == Concealment::heavy;
}

/// Where a grenade that missed comes down, unless it is a dud.
std::optional<Point> scatter(const Battle& battle, const Shot& shot, const Rules& rules,
                             const Referee& referee) {
    const int centimetres = referee.dice.d10();
    if (is_dud(centimetres, rules)) {
        referee.tell(battle, GrenadeScattered{shot.firer, centimetres, 0, {}});
        return std::nullopt;
    }
    const int way = referee.dice.d10();
    const Point lands =
        battle.at(shot.target) + scatter_directions[way - 1] * static_cast<float>(centimetres);
    referee.tell(battle, GrenadeScattered{shot.firer, centimetres, way, lands});
    return lands;
}

/// `direct` is the strike on the chosen target, were he hit.
void explode(Battle& battle, const Shot& shot, const Strike& direct, Point lands, bool missed,
             const Referee& referee) {
    const float blast = battle.profile(shot.firer).weapons[shot.weapon].blast;
    for (const UnitId figure : battle.bases.within(battle.on_table, lands, blast + tolerance)) {
        if (!battle.on_table.has(figure)) continue; // a trigger has removed him meanwhile
        Strike strike = direct;
        if (figure != shot.target || missed) {
            strike.target = figure;
            strike.at_mount = battle.rides(figure);
            strike.circumstances.stated -= set_of(Condition{"in-cover"});
            if (figure != shot.target) strike.circumstances.granted = {};
        }
        steady_check(battle, strike, referee);
    }
}

void count_use(const Shot& shot, const Weapon& weapon, BattleStats& stats) {
    const Side side = side_of(shot.firer);
    stats.count(side, weapon.is_grenade() ? Ability{"grenade"} : Ability{"fire"});
    stats.count(side, shot.modifiers);
    if (shot.mode == FireMode::aimed) stats.count(side, "aimed_fire");
    if (shot.mode == FireMode::interrupt) stats.count(side, "interrupt_fire");
    if (shot.mode == FireMode::artillery) stats.count(side, "artillery_fire");
}

} // namespace

int columns_allowed(March march, bool near_leader, const Rules& rules) {
    const int bonus = near_leader ? rules["leader_column_bonus"] : 0;
    switch (march) {
    case March::double_march: return rules["double_march_column"];
    case March::quick: return rules["quick_march_column"] + bonus;
    case March::slow: return rules["slow_march_column"] + bonus;
    case March::half_step: return rules["half_step_column"] + bonus;
    default: return rules["stationary_column"] + bonus;
    }
}

int columns_allowed(const Battle& battle, UnitId firer, const Stance& stance, const Rules& rules) {
    if (stance.mode == FireMode::aimed || stance.mode == FireMode::artillery) return max_columns;
    return columns_allowed(stance.march,
                           battle.is_near_leader(firer, rules.real("leader_column_range")), rules);
}

bool may_fire_at_the_double(const Battle& battle, UnitId firer) {
    if (battle.rules()["double_march_column"] > 0) return true;
    if (!battle.specials().may_change_rules(firer)) return false;
    for (const UnitId enemy : battle.enemies_of(firer)) {
        for (int weapon = 0; weapon < battle.profile(firer).weapons.size(); ++weapon) {
            const Circumstances own =
                firing_at(enemy, weapon, battle.gap(firer, enemy), FireMode::manoeuvre, true);
            if (rules_for(battle, firer, own)["double_march_column"] > 0) return true;
        }
    }
    return false;
}

ShotModifiers firer_modifiers(const Battle& battle, UnitId firer, const Stance& stance,
                              const Rules& rules) {
    ShotModifiers modifiers;
    modifiers["skill"] = battle.profile(firer).accuracy;
    if (stance.mode == FireMode::aimed) modifiers["aimed"] = rules["aimed_fire_bonus"];
    if (battle.is_heavily_wounded(firer))
        modifiers["heavily_wounded"] = -rules["heavily_wounded_accuracy_penalty"];
    if (stance.direct_orders) modifiers["direct_orders"] = rules["direct_orders_accuracy"];
    if (stance.tied_contest) modifiers["hits_contest"] = -rules["hits_contest_tie_penalty"];
    return modifiers;
}

void add_concealment(ShotModifiers& modifiers, Concealment cover, const Rules& rules) {
    const int penalty = concealment_penalty(cover, rules);
    if (cover == Concealment::obscured) modifiers["obscured"] = -penalty;
    if (cover == Concealment::light) modifiers["light_cover"] = -penalty;
    if (cover == Concealment::heavy) modifiers["heavy_cover"] = -penalty;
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

    const Weapon& weapon = profile.weapons[order.weapon];
    const auto& columns = weapon.columns;
    const float range = battle.gap(firer, target);
    const int column = weapon.column_at(range);
    if (!fires_in(weapon, stance.mode) || column >= columns.size()) return std::nullopt;
    if (range > exposure_of(battle, target) + tolerance) return std::nullopt;
    const bool moved = has_moved(battle, firer, stance);
    const Circumstances own = firing_at(target, order.weapon, range, stance.mode, moved);
    const auto own_rules = rules_for(battle, firer, own);
    const Rules& rules = *own_rules;
    const int allowed = columns_allowed(battle, firer, stance, rules);
    if (column >= allowed) return std::nullopt;
    const Concealment cover = concealment(battle, rules, firer, target);
    if (cover == Concealment::hidden) return std::nullopt;

    ShotModifiers modifiers = firer_modifiers(battle, firer, stance, rules);
    modifiers["column"] = columns[column].accuracy;
    add_concealment(modifiers, cover, rules);
    if (battle.specials().all().any()) {
        const Circumstances his =
            under_fire(firer, order.weapon, range, stance.mode, gives_cover(cover));
        add_specials(modifiers, battle, firer, Effect{"accuracy"}, own);
        add_specials(modifiers, battle, target, Effect{"accuracy_against"}, his);
        cancel_modifiers(modifiers, battle, firer, own, &his);
        if (!weapon.is_grenade())
            modifiers.specials |= applying(battle, firer, set_of(Effect{"reload_steps"}), own);
        if (battle.specials().may_change_rules(firer) &&
            allowed != columns_allowed(battle, firer, stance, battle.rules()))
            modifiers.specials |= applying(battle, firer, set_of(Effect{"columns"}), own);
    }
    const bool at_mount =
        battle.rides(target) && (stance.mode != FireMode::aimed || !order.at_rider);
    return Shot{firer, target, order.weapon, stance.mode, at_mount,
                range, column, cover,        modifiers,   moved};
}

void begin_firing(Battle& battle, const Shot& shot, BattleStats& stats) {
    const Weapon& weapon = battle.profile(shot.firer).weapons[shot.weapon];
    const SpecialSet specials = shot.modifiers.specials | shot.modifiers.cancellers;
    count_use(shot, weapon, stats);
    use_specials(battle, shot.firer, specials, stats);
    use_specials(battle, shot.target, specials, stats);
    battle.shot_at.add(shot.target);
    reveal(battle, shot.firer, stats);
    const SpecialSet own = shot.modifiers.specials & battle.specials().reaching(shot.firer);
    const bool last = weapon.ammo > 0
                          ? ++battle.figures[shot.firer].fired[shot.weapon] == weapon.ammo
                          : weapon.is_grenade();
    set_reload_tokens(battle, shot.firer, shot.weapon,
                      last ? spent : (weapon.is_grenade() ? 0 : reload_steps(battle, weapon, own)));
}

Strike strike_of(const Battle& battle, const Shot& shot, ShotResult result, SpecialSet granted) {
    const Weapon& weapon = battle.profile(shot.firer).weapons[shot.weapon];
    Circumstances own = firing_at(shot.target, shot.weapon, shot.range, shot.mode, shot.moved);
    Circumstances his =
        under_fire(shot.firer, shot.weapon, shot.range, shot.mode, gives_cover(shot.concealment));
    own.granted = his.granted = granted | shot.modifiers.specials | shot.modifiers.cancellers;
    const SpecialSet harder = applying(battle, shot.firer, set_of(Effect{"impact"}), own);
    const int impact = std::max(
        weapon.columns[shot.column].impact + battle.specials().total(harder, Effect{"impact"}), 0);
    return {shot.target,
            shot.at_mount && battle.rides(shot.target),
            impact_of(impact, result, *rules_for(battle, shot.firer, own)),
            source_of_hit(battle, shot.firer, weapon.is_grenade() ? Cause::grenade : Cause::fire,
                          shot.weapon),
            his,
            harder,
            own};
}

namespace {

/// What a roll to hit does to the target, or where it bursts.
void land_shot(Battle& battle, const ShotFired& fired, Circumstances own, const Rules& rules,
               const Referee& referee) {
    const Shot& shot = fired.shot;
    const Weapon& weapon = battle.profile(shot.firer).weapons[shot.weapon];
    const bool missed = fired.result == ShotResult::miss;
    if (fired.result == ShotResult::misfire || (missed && !weapon.bursts())) return;
    const std::optional<Point> lands =
        missed ? scatter(battle, shot, rules, referee) : battle.at(shot.target);
    if (!lands) return;

    if (fired.reroll) own.granted.add(fired.reroll.special);
    const Strike strike = strike_of(battle, shot, fired.result, own.granted);
    use_specials(battle, shot.firer, strike.impact_specials - own.granted, referee.stats);
    if (weapon.bursts()) {
        explode(battle, shot, strike, *lands, missed, referee);
    } else {
        steady_check(battle, strike, referee);
    }
}

} // namespace

void roll_shot(Battle& battle, const Shot& shot, const Referee& referee) {
    Circumstances own = firing_at(shot.target, shot.weapon, shot.range, shot.mode, shot.moved);
    own.granted = shot.modifiers.specials;
    const auto rules = rules_for(battle, shot.firer, own);
    const ShotFired fired = roll_to_hit(battle, shot, own, *rules, referee);
    referee.tell(battle, fired);
    const Triggered best_roll = fired.roll <= best_shot_roll
                                    ? triggered(battle, shot.firer, Trigger::Event::best_roll, own)
                                    : Triggered{};
    land_shot(battle, fired, own, *rules, referee);
    resolve(battle, best_roll, referee);
}

int kind_of_roll(const Shot& shot, int roll) {
    const int hit = is_double(roll) ? 2 : 1;
    return (roll > shot.accuracy() ? 0 : hit) + (roll <= best_shot_roll ? 3 : 0);
}

void fire(Battle& battle, const Shot& shot, const Referee& referee) {
    begin_firing(battle, shot, referee.stats);
    const int shots = battle.profile(shot.firer).weapons[shot.weapon].shots;
    if (shots == 1) return roll_shot(battle, shot, referee);
    const auto places = places_of(battle, shot);
    for (int rolled = 0; rolled < shots && is_lined_up(battle, shot, places); ++rolled)
        roll_shot(battle, shot, referee);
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
        if (die >= rules_for(battle, figure)["cowardly_reload_from"]) {
            --tokens;
            referee.stats.count(side_of(figure), "cowardly_reload");
        }
    }
    set_reload_tokens(battle, figure, weapon, tokens);
    referee.tell(battle, Reloaded{figure, weapon, die, tokens});
}

} // namespace muster::flintloque
