#include "sim/systems/baroque/commanders/position_evaluator.hpp"

#include "core/baroque/victory.hpp"
#include "sim/systems/baroque/commanders/steering.hpp"

namespace muster::baroque {
namespace {

/// Enemies further off than this, in U, are ignored.
constexpr float horizon = 33;
/// No charge is expected across more than this, beyond the Moves of both units.
constexpr float charge_horizon = 8;

bool prefers_to_shoot(const Battle& battle, UnitId unit) {
    const Profile& profile = battle.profile(unit);
    return !profile.weapon.bands.empty() &&
           (!has_impetus(battle, unit, nobody) ||
            profile.is(Type::reiters, Type::light_horse, Type::dragoons));
}

bool is_musket_foot(const Profile& profile) {
    return !profile.weapon.bands.empty() && (profile.has_pikes() || profile.is(Type::muskets));
}

/// The share of its VBU that the unit has lost.
float share_lost(const Battle& battle, UnitId unit) {
    return 1 - static_cast<float>(battle.units[unit].strength) /
                   static_cast<float>(battle.profile(unit).full_strength());
}

bool is_sheltered(const Table& table, const Base& base) {
    const PieceSet under = table.containing(table.all(), base.centre);
    for (const int piece : under) {
        if (table[piece].kind.high) return true;
    }
    return (under & table.giving_cover()).any();
}

/// The furthest range at which the unit's fire is worth standing still for.
float effective_range(const Battle& battle, UnitId unit, UnitId target) {
    float range = 0;
    for (const Band& band : battle.profile(unit).weapon.bands) {
        if (fire_dice(battle, unit, {}, target, band.range).total() >= 3) range = band.range;
    }
    return range;
}

} // namespace

PositionEvaluator::PositionEvaluator(const Battle& battle, const CombatModel& model,
                                     const Weights& weights, UnitId unit)
    : battle_(battle), model_(model), weights_(weights), unit_(unit),
      profile_(battle.profile(unit)), prefers_to_shoot_(prefers_to_shoot(battle, unit)),
      relies_on_fire_(prefers_to_shoot_ || is_musket_foot(profile_)),
      forward_(battle.forward(side_of(unit))) {
    const Base& base = battle.base(unit);
    const float move = battle.move_of(unit);
    UnitSet left = battle.bounds.within(battle.enemies_of(unit), base.front(), horizon);
    while (left.any() && !near_enemies_.full()) {
        const auto [enemy, gap] = battle.bounds.nearest(left, base.front());
        left.remove(enemy);
        const bool close = gap < move + battle.move_of(enemy) + charge_horizon;
        near_enemies_.push_back(evaluate_enemy(enemy, close));
        in_action_ |= close;
        threatened_ |= near_enemies_.back().threat[0] > 0;
    }
    choose_goal();

    const Side side = side_of(unit);
    float overdue = std::max(static_cast<float>(battle.turn) - weights_.patience, 0.0F);
    const bool ahead = overdue > 0 && battle.lost(other(side)).any() &&
                       vd_lost(battle, side) * total_vd(battle, other(side)) <
                           vd_lost(battle, other(side)) * total_vd(battle, side);
    if (ahead) overdue = 0;
    progress_worth_ = (relies_on_fire_ ? weights_.advance : weights_.horse_advance) +
                      weights_.impatience * overdue;
    progress_worth_ /= std::max(move, 1.0F) * (1 + weights_.preserve * share_lost(battle, unit));

    if (in_action_)
        withdrawal_worth_ =
            weights_.withdraw * squared(share_lost(battle, unit)) / std::max(move, 1.0F);

    line_cost_ = profile_.is_mounted() ? weights_.horse_line : weights_.line;
    if (line_cost_ == 0 || battle.routed.any()) return;
    float sum = 0;
    float count = 0;
    for (const UnitId friendly : battle.friends_of(unit)) {
        if (!battle.profile(friendly).has_pikes()) continue;
        const float due = battle.waiting.has(friendly) ? battle.move_of(friendly) : 0;
        sum += dot(battle.base(friendly).front(), forward_) + due;
        count += 1;
    }
    if (count > 0) line_ = sum / count + weights_.lead;
}

PositionEvaluator::NearEnemy PositionEvaluator::evaluate_enemy(UnitId enemy, bool close) const {
    const Profile& his = battle_.profile(enemy);
    const bool engaged = battle_.engaged.has(enemy);
    const bool disordered = battle_.disordered.has(enemy);
    NearEnemy near{enemy, engaged ? 0 : his.weapon.reach()};
    const auto reach_of = [&](UnitId charger, UnitId target) {
        return ChargeReach{battle_.move_of(charger, charging_at(target, false)),
                           static_cast<float>(most_charge_bonus(battle_, charger, target))};
    };
    if (!close) return near;
    near.own_charge = reach_of(unit_, enemy);
    near.his_charge = reach_of(enemy, unit_);
    for (const bool flank : {false, true}) {
        if (may_contact(battle_, unit_, enemy, flank)) {
            near.menace[flank ? 1 : 0] = std::max(
                model_.charge(battle_, weights_, unit_, false, enemy, {false, disordered, flank}),
                0.0F);
        }
        if (!engaged && may_contact(battle_, enemy, unit_, flank)) {
            const Posture defence{false, battle_.disordered.has(unit_), flank};
            near.threat[flank ? 1 : 0] = std::max(
                model_.charge(battle_, model_.weights(), enemy, disordered, unit_, defence), 0.0F);
        }
    }
    near.threat_if_advancing = near.threat[0];
    if (near.threat[0] > 0 && his.has_pikes() && profile_.has_pikes()) {
        const Posture defence{.disordered = battle_.disordered.has(unit_), .advanced = true};
        near.threat_if_advancing = std::max(
            model_.charge(battle_, model_.weights(), enemy, disordered, unit_, defence), 0.0F);
    }
    return near;
}

/// The nearest enemy that it can hurt, allowing for the turn toward him.
UnitId PositionEvaluator::choose_opponent() const {
    const Base& base = battle_.base(unit_);
    float least = far_away;
    UnitId opponent = nobody;
    for (const UnitId enemy : battle_.enemies_of(unit_)) {
        const Profile& his = battle_.profile(enemy);
        const Point seen = base.seen(battle_.base(enemy).centre);
        float cost = std::abs(seen.x) * (seen.x < 0 ? 2.0F : 1.0F) +
                     weights_.sideways * std::abs(seen.y) -
                     weights_.hunt_weak * share_lost(battle_, enemy) -
                     weights_.hunt_stake * static_cast<float>(his.vd) /
                         static_cast<float>(battle_.units[enemy].strength) -
                     weights_.hunt_engaged * static_cast<float>(battle_.engaged.has(enemy));
        if (profile_.is_mounted() && his.has_pikes())
            cost += weights_.shun_pikes * (his.is_pike_block() ? 2.0F : 1.0F);
        if (!profile_.is_mounted() && his.is_mounted()) cost += weights_.shun_horse;
        if (his.is_unformed()) cost -= weights_.hunt_guns;
        if (cost >= least) continue;
        least = cost;
        opponent = enemy;
    }
    return opponent;
}

/// The goal is the chosen opponent, but horse make for the flank of pikes or of an engaged unit.
void PositionEvaluator::choose_goal() {
    const Base& base = battle_.base(unit_);
    const bool shoots = relies_on_fire_;
    const UnitId opponent = opponent_ = choose_opponent();
    const Base& enemy = battle_.base(opponent);
    const Profile& his = battle_.profile(opponent);
    goal_ = enemy.centre;
    slack_ = weights_.slack + (profile_.is_mounted() ? 0 : weights_.foot_slack);
    standoff_ = enemy.half_depth;
    if (shoots)
        standoff_ +=
            profile_.fires_only_at_rest() ? effective_range(battle_, unit_, opponent) - 1 : 4;
    if (profile_.is(Type::artillery)) slack_ += std::max(base.seen(goal_).x, 0.0F);
    const bool strong_in_front =
        (his.has_pikes() && battle_.vbu(opponent) > 2) || battle_.engaged.has(opponent);
    if (profile_.is_mounted() && !shoots && strong_in_front && !his.is_pike_block() &&
        !strikes_flank(base, enemy, his)) {
        const float way = enemy.seen(base.centre).y < 0 ? -1.0F : 1.0F;
        goal_ = enemy.centre + enemy.left() * (way * (enemy.half_width + weights_.berth)) -
                enemy.facing * weights_.overshoot;
        slack_ = 2;
        standoff_ = 0;
    }
}

float PositionEvaluator::to_next_band() const {
    const Point front = battle_.base(unit_).front();
    const float range = distance(front, battle_.base(opponent_).nearest(front));
    float length = far_away;
    for (const Band& band : profile_.weapon.bands) {
        if (band.range < range) length = range - band.range;
    }
    return length;
}

/// `seen` is the target's nearest point, from the charger's front.
float PositionEvaluator::chance_of_charge(ChargeReach reach, const Base& from, Point seen) {
    if (seen.x < -1) return 0;

    const float off_line = std::max(std::abs(seen.y) - from.half_width, 0.0F);
    const float shortfall = seen.x + 1.5F * off_line - reach.move;

    const float chance = std::clamp(1 - shortfall / (reach.bonus + 1), 0.0F, 1.0F);
    return off_line > 0 ? 0.7F * chance : chance;
}

float PositionEvaluator::danger_from(const NearEnemy& near, const Base& base,
                                     Bearing bearing) const {
    const Base& enemy = battle_.base(near.id);
    const Point seen = enemy.seen(base.nearest(enemy.front()));
    float danger = 0;
    if (const float chance = chance_of_charge(near.his_charge, enemy, seen); chance > 0) {
        const float fear = prefers_to_shoot_ ? 1 + weights_.skirmish : 1;
        const bool flank = strikes_flank(enemy, base, profile_);
        const float to_front = bearing.advanced ? near.threat_if_advancing : near.threat[0];
        danger = fear * chance *
                 (flank ? weights_.flank_threat * near.threat[1] : weights_.threat * to_front);
    }
    if (near.reach > 0 && dot(seen, seen) < squared(near.reach + 1) &&
        is_in_arc(battle_, near.id, seen)) {
        const Stance stance{.disordered = battle_.disordered.has(near.id)};
        const float share = std::abs(seen.y) < enemy.half_width ? 1 : weights_.crossfire;
        danger += weights_.caution * share *
                  model_.shot(battle_, near.id, stance, unit_, bearing, length(seen));
    }
    return danger;
}

float PositionEvaluator::worth_of_progress(const Base& base) const {
    const float to_go = std::max(distance(base.front(), goal_) - standoff_, 0.0F);
    const float to_wheel =
        std::abs(turn_needed(base, goal_, slack_)) * radians_per_degree * 2 * base.half_width;
    const float too_far = std::max(dot(base.front(), forward_) - line_, 0.0F);
    return -progress_worth_ * (to_go + weights_.alignment * to_wheel) + withdrawal_worth_ * to_go -
           line_cost_ * too_far +
           (model_.auras().is_empty() ? 0 : model_.auras().worth_at(battle_, unit_, base.centre));
}

float PositionEvaluator::worth_of(const Base& base, Stance stance, bool advanced) const {
    float worth = worth_of_progress(base);
    if (stance.disordered)
        worth -=
            weights_.disorder * model_.worth(unit_) * (in_action_ ? 1 : weights_.early_disorder);
    if (weights_.shelter > 0 && !near_enemies_.empty() && is_sheltered(*battle_.table, base))
        worth += weights_.shelter;
    const bool first_go = battle_.active == battle_.initiative;
    const float fear = first_go ? 1 + weights_.first_go_danger : 1;
    const float hope = first_go ? 1 : 1 + weights_.second_go_menace;
    float menace = 0;
    UnitId target = nobody;
    float range = profile_.weapon.bands.empty() ? 0 : profile_.weapon.reach() + 1;
    for (const NearEnemy& near : near_enemies_) {
        worth -= fear * danger_from(near, base, {stance.disordered, advanced});
        const Base& enemy = battle_.base(near.id);
        const Point seen = base.seen(enemy.nearest(base.front()));
        const float gain =
            near.menace[strikes_flank(base, enemy, battle_.profile(near.id)) ? 1 : 0];
        if (gain > menace)
            menace = std::max(menace, gain * chance_of_charge(near.own_charge, base, seen));
        if (length(seen) < range && !battle_.engaged.has(near.id) &&
            is_in_arc(battle_, unit_, seen)) {
            range = length(seen);
            target = near.id;
        }
    }
    worth += hope * weights_.menace * menace;
    if (target == nobody) return worth;
    const Bearing his = bearing_of(battle_, target);
    const float later =
        model_.shot(battle_, unit_, {.disordered = stance.disordered}, target, his, range, &base);
    const float now = stance.moved || stance.rallied
                          ? model_.shot(battle_, unit_, stance, target, his, range, &base)
                          : later;
    return worth + weights_.fire * now + hope * weights_.prospect * later;
}

} // namespace muster::baroque
