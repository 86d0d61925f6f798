#include "core/baroque/firing.hpp"

#include "core/baroque/cohesion.hpp"
#include "core/baroque/triggers.hpp"
#include "core/baroque/units.hpp"
#include "core/baroque/victory.hpp"

namespace muster::baroque {
namespace {

struct Target {
    UnitId unit = nobody;
    float range = 0;
};

bool is_in_sight(const Battle& battle, UnitId unit, UnitId target) {
    const Point from = battle.base(unit).front();
    const Ray line = Ray::between(from, battle.base(target).nearest(from));
    const UnitSet others = battle.on_table.without(unit).without(target);
    for (const UnitId between : battle.bounds.along(others, line, 0)) {
        const Base eye{from, line.heading, 0, 0};
        if (is_beside(eye, battle.base(between))) continue;
        const Span span = sweep(eye, line.heading, battle.base(between));
        if (span.enter < line.length - tolerance) return false;
    }
    return !terrain_hides(battle, unit, target, line);
}

/// The nearest of these enemies who is in range and in sight, and whom `may_aim_at` allows.
Target nearest_target(const Battle& battle, UnitId unit, UnitSet among, float reach,
                      auto may_aim_at) {
    const Point from = battle.base(unit).front();
    PerUnit<float> ranges;
    for (const UnitId enemy : UnitSet{among}) {
        ranges[enemy] = battle.base(enemy).distance_to(from);
        among.set(enemy, ranges[enemy] <= reach &&
                             ranges[enemy] <= exposure_of(battle, enemy) + tolerance);
    }
    while (among.any()) {
        UnitId nearest = among.first();
        for (const UnitId enemy : among)
            nearest = ranges[enemy] < ranges[nearest] ? enemy : nearest;
        if (may_aim_at(nearest) && is_in_sight(battle, unit, nearest))
            return {nearest, ranges[nearest]};
        among.remove(nearest);
    }
    return {};
}

/// An enemy straight ahead comes before any other in the arc.
Target target_of(const Battle& battle, UnitId unit) {
    const Base& base = battle.base(unit);
    const float reach = battle.profile(unit).weapon.reach() + tolerance;
    const UnitSet near =
        battle.bounds.within(battle.enemies_of(unit) - battle.engaged, base.front(), reach);
    if (near.empty()) return {};
    const Base zone = base.zone(reach + battle.rules().real("frontage"));
    UnitSet ahead;
    for (const UnitId enemy : near) ahead.set(enemy, overlap(zone, battle.base(enemy)));
    const Target target =
        nearest_target(battle, unit, ahead, reach, [](UnitId /*enemy*/) { return true; });
    if (target.unit != nobody) return target;
    return nearest_target(battle, unit, near - ahead, reach, [&](UnitId enemy) {
        return std::ranges::any_of(battle.base(enemy).corners(), [&](Point corner) {
            return is_in_arc(battle, unit, base.seen(corner));
        });
    });
}

/// Whether its commander must say what the unit does with its attack.
bool has_choice_of_attack(const Battle& battle, UnitId unit) {
    if (battle.engaged.has(unit)) return false;
    for (const int action : actions_of(battle, unit)) {
        if (in_reach_of(battle, action, unit, nobody).any()) return true;
    }
    const bool costly =
        battle.profile(unit).weapon.ammo > 0 || exposure_of(battle, unit) < far_away;
    return objectives_to_take(battle, unit).any() || (costly && line_up_shot(battle, unit));
}

} // namespace

bool terrain_hides(const Battle& battle, UnitId unit, UnitId target, const Ray& line) {
    const Table& table = *battle.table;
    PieceSet between = table.bounds().along(table.hindering_sight(), line, 0);
    if (between.any() && (battle.on_hill.has(unit) || battle.on_hill.has(target)))
        between -= table.overlooked(battle.at(unit), battle.at(target));
    float depth = 0;
    for (const int index : between) {
        const Piece& piece = table[index];
        if (piece.kind.sight == Sight::blocking && !piece.shape.crossings(line).empty())
            return true;
        for (const Span span : piece.shape.spans(line)) depth += span.leave - span.enter;
    }
    return depth > 0 && depth >= rules_for(battle, unit)->real("sight_depth") - tolerance;
}

FireDice fire_dice_with_specials(const Battle& battle, UnitId unit, Stance stance, UnitId target,
                                 float range, const Point* from) {
    Circumstances now = firing_at(target, range, stance);
    now.at = from;
    FireDice dice =
        plain_fire_dice(battle, unit, stance, target, *battle.profile(unit).weapon.dice_at(range),
                        *rules_for(battle, unit, now));
    add_specials(dice, battle, unit, Effect{"fire_dice"}, now);
    add_specials(dice, battle, target, Effect{"fire_dice_against"},
                 {.opponent = unit, .range = range, .opponent_weapon = fire_slot});
    cancel_modifiers(dice, battle, unit, now);
    return dice;
}

std::optional<Shot> line_up_shot(const Battle& battle, UnitId unit) {
    if (battle.profile(unit).weapon.bands.empty() || battle.engaged.has(unit)) return std::nullopt;
    if (battle.is_out_of_ammo(unit)) return std::nullopt;
    const auto [target, range] = target_of(battle, unit);
    if (target == nobody) return std::nullopt;
    const FireDice dice = fire_dice(battle, unit, stance_of(battle, unit), target, range);
    if (dice.total() <= 0) return std::nullopt;
    return Shot{unit, target, range, dice};
}

void fire(Battle& battle, const Shot& shot, const Referee& referee) {
    referee.stats.count(side_of(shot.unit), "fire");
    referee.stats.count(side_of(shot.unit), shot.dice);
    for (const UnitId unit : {shot.unit, shot.target})
        use_specials(battle, unit, shot.dice.specials | shot.dice.cancellers, referee.stats);
    ++battle.units[shot.unit].volleys;
    reveal(battle, shot.unit, referee.stats);
    const Pool pool = roll_pool(shot.dice.total(), referee.dice);
    referee.tell(battle, VolleyFired{shot, pool});
    if (pool.hits() == 0) return;
    Circumstances now = tested_by(shot.unit, false, shot.range);
    now.granted = shot.dice.specials | shot.dice.cancellers;
    AttackTriggers triggers{};
    if (battle.specials().triggers().any()) [[unlikely]] {
        Circumstances own = firing_at(shot.target, shot.range, stance_of(battle, shot.unit));
        own.granted = now.granted;
        triggers = triggers_of_attack(battle, own, now, pool.hits(), pool);
    }
    test_cohesion(battle, shot.target, pool.hits(), now, referee);
    if (battle.vbu(shot.target) == 0) rout(battle, shot.target, {shot.unit, Cause::fire}, referee);
    for (const Triggered& each : triggers) resolve(battle, each, referee);
}

bool fire_on(Battle& battle, const Referee& referee) {
    const bool may_ask = battle.specials().triggers().any() || battle.setup->layout.movable.any() ||
                         (battle.unrevealed | battle.rationed).any();
    for (const UnitId unit : battle.order[battle.active]) {
        if (!(battle.yet_to_fire & battle.on_table).has(unit)) continue;
        battle.yet_to_fire.remove(unit);
        if (may_ask && has_choice_of_attack(battle, unit)) {
            battle.firer = unit;
            return false;
        }
        if (const std::optional<Shot> shot = line_up_shot(battle, unit))
            fire(battle, *shot, referee);
    }
    return true;
}

} // namespace muster::baroque
