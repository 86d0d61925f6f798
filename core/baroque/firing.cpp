#include "core/baroque/firing.hpp"

#include "core/baroque/cohesion.hpp"
#include "core/baroque/units.hpp"

namespace muster::baroque {
namespace {

struct TargetCandidate {
    UnitId target;
    float range;
    float rank; ///< the lowest is fired at
};

bool terrain_hides(const Battle& battle, UnitId unit, const Ray& line) {
    const Table& table = *battle.table;
    float depth = 0;
    for (const int index : table.bounds().along(table.hindering_sight(), line, 0)) {
        const Piece& piece = table[index];
        if (piece.kind.sight == Sight::blocking && !piece.shape.crossings(line).empty())
            return true;
        for (const Span span : piece.shape.spans(line)) depth += span.leave - span.enter;
    }
    return depth > 0 && depth >= rules_for(battle, unit)->sight_depth - tolerance;
}

bool is_in_sight(const Battle& battle, UnitId unit, UnitId target) {
    const Point from = battle.base(unit).front();
    const Ray line = Ray::between(from, battle.base(target).nearest(from));
    const UnitSet others = battle.on_table.without(unit).without(target);
    for (const UnitId between : battle.bounds.along(others, line, 0)) {
        const Span span = sweep({from, line.heading, 0, 0}, line.heading, battle.base(between));
        if (span.enter < line.length - tolerance) return false;
    }
    return !terrain_hides(battle, unit, line);
}

/// The enemies in range and in the arc. Those straight ahead rank before all others.
FixedVector<TargetCandidate, max_side_size> targets_of(const Battle& battle, UnitId unit,
                                                       float reach) {
    const Base& base = battle.base(unit);
    const Point from = base.front();
    const auto in_arc = [&](Point corner) { return is_in_arc(battle, unit, base.seen(corner)); };
    FixedVector<TargetCandidate, max_side_size> targets;
    for (const UnitId enemy :
         battle.bounds.within(battle.enemies_of(unit) - battle.engaged, from, reach)) {
        const Base& target = battle.base(enemy);
        const float range = distance(from, target.nearest(from));
        if (range > reach) continue;
        if (overlap(base.zone(reach + battle.rules().frontage), target)) {
            targets.push_back({enemy, range, range - reach - 1});
        } else if (std::ranges::any_of(target.corners(), in_arc)) {
            targets.push_back({enemy, range, range});
        }
    }
    return targets;
}

} // namespace

FireDice fire_dice_with_specials(const Battle& battle, UnitId unit, Stance stance, UnitId target,
                                 float range, const Base* from) {
    Circumstances now{target, range};
    now = now.with(Condition::moved, stance.moved).with(Condition::disordered, stance.disordered);
    if (from != nullptr) now.at = &from->centre;
    FireDice dice =
        plain_fire_dice(battle, unit, stance, target, *battle.profile(unit).weapon.dice_at(range),
                        *rules_for(battle, unit, now));
    add_specials(dice, battle, unit, Effect::fire_dice, now);
    add_specials(dice, battle, target, Effect::fire_dice_against, {unit, range});
    return dice;
}

std::optional<Shot> line_up_shot(const Battle& battle, UnitId unit) {
    const Profile& profile = battle.profile(unit);
    if (profile.weapon.bands.empty() || battle.engaged.has(unit)) return std::nullopt;
    auto targets = targets_of(battle, unit, profile.weapon.reach() + tolerance);
    while (!targets.empty()) {
        TargetCandidate& best = *std::ranges::min_element(targets, {}, &TargetCandidate::rank);
        if (is_in_sight(battle, unit, best.target)) {
            const FireDice dice =
                fire_dice(battle, unit, stance_of(battle, unit), best.target, best.range);
            if (dice.total() <= 0) break;
            return Shot{unit, best.target, best.range, dice};
        }
        best = targets.back();
        targets.pop_back();
    }
    return std::nullopt;
}

void fire(Battle& battle, const Shot& shot, const Referee& referee) {
    referee.stats.count(side_of(shot.unit), "fire");
    referee.stats.count(side_of(shot.unit), shot.dice);
    for (const UnitId unit : {shot.unit, shot.target})
        use_specials(battle, unit, shot.dice.specials, referee.stats);
    const Pool pool = roll_pool(shot.dice.total(), referee.dice);
    referee.tell(battle, VolleyFired{shot, pool});
    if (pool.hits() == 0) return;
    Circumstances now = tested_by(shot.unit, false, shot.range);
    now.granted = shot.dice.specials;
    test_cohesion(battle, shot.target, pool.hits(), now, referee);
    if (battle.vbu(shot.target) == 0) rout(battle, shot.target, {shot.unit, Cause::fire}, referee);
}

void firing_phase(Battle& battle, const Referee& referee) {
    for (const UnitId unit : battle.order[battle.active]) {
        if (!battle.on_table.has(unit)) continue;
        if (const std::optional<Shot> shot = line_up_shot(battle, unit))
            fire(battle, *shot, referee);
    }
}

} // namespace muster::baroque
