#include "sim/systems/baroque/commanders/position_evaluator.hpp"

#include "core/simd_sets.hpp"
#include "sim/systems/baroque/commanders/steering.hpp"
#include "sim/systems/baroque/commanders/trigger_values.hpp"

#include <limits>

namespace muster::baroque {
namespace {

/// Enemies further off than this, in U, are ignored.
constexpr float horizon = 33;
/// No charge is expected across more than this, beyond the Moves of both units.
constexpr float charge_horizon = 8;

bool can_fire(const Battle& battle, UnitId unit) {
    return !battle.profile(unit).weapon.bands.empty() &&
           !(battle.rationed.has(unit) && battle.is_out_of_ammo(unit));
}

bool prefers_to_shoot(const Battle& battle, UnitId unit) {
    return !has_impetus(battle, unit, nobody) ||
           battle.profile(unit).is(Type::reiters, Type::light_horse, Type::dragoons);
}

bool is_musket_foot(const Profile& profile) {
    return profile.has_pikes() || profile.is(Type::muskets);
}

/// The share of its VBU that the unit has lost.
float share_lost(const Battle& battle, UnitId unit) {
    return 1 - static_cast<float>(battle.units[unit].strength) /
                   static_cast<float>(battle.profile(unit).full_strength());
}

/// The lanes in which the unit is in cover or on a hill.
template <typename Floats>
IndexSet sheltered(const Table& table, const Positions& at, const Points<Floats>& centre) {
    IndexSet found;
    for (const int piece : table.all()) {
        if (!table.giving_cover().has(piece) && !table[piece].kind.high) continue;
        const Points<Floats> offset = centre - table.bounds().centre(piece);
        for (const int lane :
             at.where(dot(offset, offset) <= squared(table.bounds().radius(piece)))) {
            if (table[piece].shape.contains(at.centre(lane))) found.add(lane);
        }
    }
    return found;
}

/// `seen` is the target's nearest point, from the charger's front.
template <typename Floats>
Floats chance_of_charge(const Battle& battle, UnitId charger, UnitId target,
                        const Points<Floats>& seen) {
    const float move = battle.move_of(charger, charging_at(target, false));
    const auto bonus = static_cast<float>(most_charge_bonus(battle, charger, target));
    const Floats off_line = max(abs(seen.y) - battle.base(charger).half_width, 0);
    const Floats shortfall = seen.x + 1.5F * off_line - move;
    const Floats chance = min(max(1 - shortfall / (bonus + 1), 0), 1);
    return (-1 <= seen.x) & select(0 < off_line, 0.7F * chance, chance);
}

/// The furthest range at which the unit's fire is worth standing still for.
float effective_range(const Battle& battle, UnitId unit, UnitId target) {
    float range = 0;
    for (const RangeBand& band : battle.profile(unit).weapon.bands) {
        if (fire_dice(battle, unit, {}, target, band.range).total() >= 3) range = band.range;
    }
    return std::min(range, exposure_of(battle, target));
}

} // namespace

PositionEvaluator::PositionEvaluator(const Battle& battle, const CombatModel& model,
                                     const Troops& troops, const Weights& weights, UnitId unit,
                                     const Orders& orders)
    : battle_(battle), model_(model), weights_(weights), unit_(unit),
      profile_(battle.profile(unit)), can_fire_(can_fire(battle, unit)),
      prefers_to_shoot_(can_fire_ && prefers_to_shoot(battle, unit)),
      relies_on_fire_(prefers_to_shoot_ || (can_fire_ && is_musket_foot(profile_))),
      hope_(battle.active == battle.initiative ? 1 : 1 + weights["second_go_menace"]) {
    const float move = battle.move_of(unit);
    survey_enemies(troops);
    choose_goal();

    const float overdue =
        orders.ahead ? 0 : std::max(static_cast<float>(battle.turn) - weights_["patience"], 0.0F);
    progress_worth_ = (relies_on_fire_ ? weights_["advance"] : weights_["horse_advance"]) +
                      weights_["impatience"] * overdue;
    if (orders.behind) progress_worth_ += weights_["behind"];
    progress_worth_ /= std::max(move, 1.0F) * (1 + weights_["preserve"] * share_lost(battle, unit));

    if (in_action_)
        withdrawal_worth_ =
            weights_["withdraw"] * squared(share_lost(battle, unit)) / std::max(move, 1.0F);

    line_cost_ = profile_.is_mounted() ? weights_["horse_line"] : weights_["line"];
    if (orders.errands != nullptr) follow_errand(*orders.errands);
    if (orders.waits && !in_action_) standoff_ = distance(battle.base(unit).front(), goal_);
    if (line_cost_ == 0 || battle.routed.any()) return;
    forward_ = battle.forward(side_of(unit));
    float sum = 0;
    float count = 0;
    for (const UnitId friendly : battle.friends_of(unit) & troops.pikes) {
        const float due = battle.waiting.has(friendly) ? battle.move_of(friendly) : 0;
        sum += dot(battle.base(friendly).front(), forward_) + due;
        count += 1;
    }
    if (count > 0) line_ = sum / count + weights_["lead"];
}

/// Finds the near enemies, and the opponent: the nearest enemy that it can hurt, allowing for the
/// turn toward him. Each gap and cost is tagged with its enemy, so the least one names him.
void PositionEvaluator::survey_enemies(const Troops& troops) {
    const UnitSet enemies = battle_.enemies_of(unit_);
    const PerUnit<float>& shunned = profile_.is_mounted() ? troops.pike_bases : troops.mounted;
    const float shun = profile_.is_mounted() ? weights_["shun_pikes"] : weights_["shun_horse"];
    PerUnit<float> gaps;
    simd::Lanes costs;
    UnitSet in_view;
    simd::run([&]<typename Floats>() {
        const Bases<Floats> base = in_every_lane<Floats>(battle_.base(unit_));
        Floats least = std::numeric_limits<float>::max();
        simd::for_each_group(enemies, [&](int first) {
            const auto column = [&](auto value_of) {
                simd::Lanes values;
                for (int lane = 0; lane < simd::lane_count; ++lane)
                    values[lane] = value_of(first + lane);
                return Floats{values};
            };
            const auto mask = [&](UnitSet set) { return mask_of<Floats>(set, first); };
            const Points<Floats> centre{
                column([&](UnitId each) { return battle_.bounds.centre(each).x; }),
                column([&](UnitId each) { return battle_.bounds.centre(each).y; })};
            const Floats gap = length(centre - base.front()) -
                               column([&](UnitId each) { return battle_.bounds.radius(each); });
            tagged_by_lane(gap, first).store(&gaps[first]);
            in_view |= UnitSet{(gap <= horizon).bits() << first};
            const Points<Floats> seen = base.seen(centre);
            const Floats strength = column(
                [&](UnitId each) { return static_cast<float>(battle_.units[each].strength); });
            const Floats cost =
                max(seen.x, -2 * seen.x) + weights_["sideways"] * abs(seen.y) -
                weights_["hunt_weak"] * (1 - strength / Floats{&troops.full_strengths[first]}) -
                weights_["hunt_stake"] * Floats{&troops.vds[first]} / strength -
                (mask(battle_.engaged) & weights_["hunt_engaged"]) +
                shun * Floats{&shunned[first]} -
                weights_["hunt_guns"] * Floats{&troops.unformed[first]};
            least = min(least, select(mask(enemies), tagged_by_lane(cost, first), least));
        });
        least.store(costs);
    });
    opponent_ = tag_of(std::ranges::min(costs));

    std::array<float, most_near> nearest{far_away, far_away, far_away};
    for (const UnitId enemy : in_view& enemies) {
        for (float gap = gaps[enemy]; float& held : nearest)
            gap = std::max(gap, std::exchange(held, std::min(held, gap)));
    }
    const float move = battle_.move_of(unit_);
    for (const float gap : nearest) {
        if (gap == far_away) break;
        const UnitId enemy = tag_of(gap);
        const float his_charge = battle_.move_of(enemy) + charge_horizon;
        const bool close = gap < move + his_charge;
        // The gap is to the circle around him, and he is taken to face the unit.
        const float range = gap + battle_.bounds.radius(enemy) - battle_.base(enemy).half_depth;
        const float his_reach = battle_.profile(enemy).weapon.reach();
        if (!close && weights_["pruning"] > 0 &&
            range - move > std::max(profile_.weapon.reach(), his_reach))
            continue;
        near_enemies_.push_back({enemy, close});
        in_action_ |= close;
        exposed_ |= range <= std::max(his_reach + 1, his_charge) && !battle_.engaged.has(enemy);
    }
}

/// The goal is the chosen opponent, but horse make for the flank of pikes or of an engaged unit.
void PositionEvaluator::choose_goal() {
    const Base& base = battle_.base(unit_);
    const bool shoots = relies_on_fire_;
    const UnitId opponent = opponent_;
    const Base& enemy = battle_.base(opponent);
    const Profile& his = battle_.profile(opponent);
    goal_ = enemy.centre;
    slack_ = weights_["slack"] + (profile_.is_mounted() ? 0 : weights_["foot_slack"]);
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
        goal_ = enemy.centre + enemy.left() * (way * (enemy.half_width + weights_["berth"])) -
                enemy.facing * weights_["overshoot"];
        slack_ = 2;
        standoff_ = 0;
    }
}

/// A unit makes for its post. Once it is there, or has an enemy close, it faces him, and the post
/// only holds it back. One that is in haste heads for its place whatever is near.
void PositionEvaluator::follow_errand(const Errands<Battle>& errands) {
    const Errand::Kind errand = errands.of(unit_).kind;
    if (errand == Errand::Kind::none) return;
    const bool in_haste = errand == Errand::Kind::exit || errand == Errand::Kind::fetch;
    const Base& base = battle_.base(unit_);
    const float worth = (in_haste ? weights_["haste"] : weights_["errand"]) /
                        std::max(battle_.move_of(unit_), 1.0F);
    const Circle place = errands.place_of(battle_, unit_);
    line_cost_ = 0;
    if (errand == Errand::Kind::hunt) {
        if (in_action_) return;
        opponent_ = errands.of(unit_).subject;
        progress_worth_ = std::max(progress_worth_, worth / 2);
        return choose_goal();
    }
    const bool there = gap_to_point(battle_, unit_, place.centre) <= place.radius;
    if (!in_haste && (there || in_action_)) {
        post_ = {place.centre, place.radius + base.half_depth};
        post_cost_ = worth;
        if (there) standoff_ = std::max(standoff_, distance(base.front(), goal_));
        return;
    }
    goal_ = place.centre;
    seeks_place_ = true;
    standoff_ = 0;
    slack_ = base.half_width + place.radius / 2;
    if (errand == Errand::Kind::exit)
        goal_ = goal_ + outward(errands.of(unit_).edge) * battle_.move_of(unit_);
    progress_worth_ = worth;
    withdrawal_worth_ = 0;
}

float PositionEvaluator::to_next_band() const {
    const float range = battle_.base(opponent_).distance_to(battle_.base(unit_).front());
    float length = far_away;
    for (const RangeBand& band : profile_.weapon.bands) {
        if (band.range < range) length = range - band.range;
    }
    return length;
}

bool PositionEvaluator::is_threatened() const {
    return std::ranges::any_of(near_enemies_, [&](NearEnemy near) {
        return near.close && !battle_.engaged.has(near.id) && threat_of(near.id, false) > 0;
    });
}

float PositionEvaluator::threat_of(UnitId enemy, bool flank, bool advanced) const {
    if (!may_contact(battle_, enemy, unit_, flank)) return 0;
    const Posture defence{
        .disordered = battle_.disordered.has(unit_), .flanked = flank, .advanced = advanced};
    return std::max(model_.charge(battle_, model_.weights(), enemy, battle_.disordered.has(enemy),
                                  unit_, defence),
                    0.0F);
}

float PositionEvaluator::menace_to(UnitId enemy, bool flank) const {
    if (!may_contact(battle_, unit_, enemy, flank)) return 0;
    const Posture defence{.disordered = battle_.disordered.has(enemy), .flanked = flank};
    return std::max(model_.charge(battle_, weights_, unit_, false, enemy, defence), 0.0F);
}

float PositionEvaluator::worth_of_specials(Point centre) const {
    const float auras = model_.auras().worth_at(battle_, unit_, centre);
    if (!model_.has_reach(unit_)) return auras;
    const auto triggers = trigger_worth(battle_, model_);
    return auras + triggers.of_place(unit_, centre, weights_["falling"]) +
           triggers.best_action(unit_, &centre).worth;
}

simd::Lanes PositionEvaluator::worths_of_specials(const Positions& at) const {
    simd::Lanes worths{};
    for (int lane = 0; lane < at.count; ++lane) worths[lane] = worth_of_specials(at.centre(lane));
    return worths;
}

simd::Lanes PositionEvaluator::harms_of_fire(UnitId enemy, const Positions& at, IndexSet lanes,
                                             const simd::Lanes& ranges) const {
    const Stance stance{.disordered = battle_.disordered.has(enemy)};
    simd::Lanes harms{};
    const float exposure = exposure_of(battle_, unit_);
    const bool plain = model_.is_plain(battle_, enemy, unit_);
    int last = -1; // the dice and the bearing that `harm` is for
    float harm = 0;
    for (const int lane : lanes) {
        if (ranges[lane] > exposure) continue;
        const Bearing bearing{at.disordered.has(lane), at.advanced.has(lane)};
        const int dice = fire_dice(battle_, enemy, stance, unit_, ranges[lane]).total();
        if (dice <= 0) continue;
        const int now = 4 * dice + 2 * int{bearing.disordered} + int{bearing.advanced};
        if (std::exchange(last, now) != now || !plain)
            harm = model_.shot(battle_, enemy, dice, ranges[lane], unit_, bearing);
        harms[lane] = harm;
    }
    return harms;
}

/// Adds the worth of its shot in this turn and in the next.
void PositionEvaluator::add_own_fire(const Positions& at, IndexSet lanes,
                                     const simd::Lanes& targets, const simd::Lanes& ranges,
                                     simd::Lanes& worths) const {
    std::optional<int> last; // the dice and the target that `later` is for
    float later = 0;
    for (const int lane : lanes) {
        const auto target = static_cast<UnitId>(targets[lane]);
        const Bearing his = bearing_of(battle_, target);
        const Stance stance = at.stances[lane];
        const Point from = at.centre(lane);
        const float range = ranges[lane];
        const int at_rest =
            fire_dice(battle_, unit_, {.disordered = stance.disordered}, target, range, &from)
                .total();
        const int at_once = stance.moved || stance.rallied
                                ? fire_dice(battle_, unit_, stance, target, range, &from).total()
                                : at_rest;
        if (at_rest <= 0 && at_once <= 0) continue;
        const int key = at_rest * max_units + target;
        if (std::exchange(last, key) != key || !model_.is_plain(battle_, unit_, target))
            later = model_.shot(battle_, unit_, at_rest, range, target, his);
        const float now =
            at_once == at_rest ? later : model_.shot(battle_, unit_, at_once, range, target, his);
        worths[lane] = worths[lane] + weights_["fire"] * now + hope_ * weights_["prospect"] * later;
    }
}

template <typename P> auto PositionEvaluator::progress(const BasicBase<P>& base) const {
    using std::abs, std::max;
    const auto to_go = max(length(base.front() - goal_) - standoff_, 0.0F);
    const auto to_wheel =
        abs(turn_needed(base, goal_, slack_)) * radians_per_degree * (2 * base.half_width);
    const auto too_far = max(dot(base.front(), forward_) - line_, 0.0F);
    const auto worth = -progress_worth_ * (to_go + weights_["alignment"] * to_wheel) +
                       withdrawal_worth_ * to_go - line_cost_ * too_far;
    if (post_cost_ == 0) [[likely]]
        return worth;
    return worth - post_cost_ * max(length(base.centre - post_.centre) - post_.radius, 0.0F);
}

float PositionEvaluator::worth_of_progress(const Base& base) const {
    return progress(base) + (minds_specials() ? worth_of_specials(base.centre) : 0);
}

/// A charge is valued only if some position is open to it, since that is most of the work.
template <typename Floats>
Floats PositionEvaluator::danger_from(NearEnemy near, const Bases<Floats>& enemy,
                                      const Bases<Floats>& base, const Positions& at) const {
    const Profile& his = battle_.profile(near.id);
    const Points<Floats> seen = enemy.seen(base.nearest(enemy.front()));
    Floats danger = near.close ? chance_of_charge(battle_, near.id, unit_, seen) : 0;
    if (const IndexSet open = at.where(0 < danger); open.any()) {
        const Floats flank = strikes_flank(enemy, base, profile_);
        const IndexSet frontal = open - at.where(flank);
        const float to_flank = frontal != open ? threat_of(near.id, true) : 0;
        const float to_front = frontal.any() ? threat_of(near.id, false) : 0;
        const bool pushes = to_front > 0 && his.has_pikes() && profile_.has_pikes() &&
                            (frontal & at.advanced).any();
        const float if_advancing = pushes ? threat_of(near.id, false, true) : to_front;
        const float fear = prefers_to_shoot_ ? 1 + weights_["skirmish"] : 1;
        danger = fear * danger *
                 select(flank, weights_["flank_threat"] * to_flank,
                        weights_["threat"] *
                            select(mask_of<Floats>(at.advanced), if_advancing, to_front));
    }
    if (!can_fire(battle_, near.id)) return danger;
    const Floats range = length(seen);
    const IndexSet exposed =
        at.where((range < his.weapon.reach() + 1) & is_in_arc(battle_, near.id, seen));
    if (exposed.empty()) return danger;
    simd::Lanes ranges;
    range.store(ranges);
    const Floats share = select(abs(seen.y) < enemy.half_width, 1, weights_["crossfire"]);
    return danger + weights_["caution"] * share * harms_of_fire(near.id, at, exposed, ranges);
}

template <typename Floats>
void PositionEvaluator::score(const Positions& at, simd::Lanes& worths) const {
    const Base& own = battle_.base(unit_);
    const Bases<Floats> base{{at.x, at.y}, {at.east, at.north}, own.half_width, own.half_depth};
    Floats worth = progress(base);
    if (minds_specials()) worth = worth + worths_of_specials(at);
    const float disorder =
        weights_["disorder"] * model_.worth(unit_) * (in_action_ ? 1 : weights_["early_disorder"]);
    worth = worth - (mask_of<Floats>(at.disordered) & disorder);
    if (near_enemies_.empty()) return worth.store(worths);

    if (weights_["shelter"] > 0)
        worth = worth +
                (mask_of<Floats>(sheltered(*battle_.table, at, base.centre)) & weights_["shelter"]);
    const float fear = battle_.active == battle_.initiative ? 1 + weights_["first_go_danger"] : 1;
    Floats menace = 0;
    Floats target = static_cast<float>(nobody);
    Floats range = profile_.weapon.reach() + 1;
    for (const NearEnemy near : near_enemies_) {
        const Bases<Floats> enemy = in_every_lane<Floats>(battle_.base(near.id));
        const Points<Floats> seen = base.seen(enemy.nearest(base.front()));
        const Floats chance = near.close ? chance_of_charge(battle_, unit_, near.id, seen) : 0;
        if (const IndexSet open = at.where(0 < chance); open.any()) {
            const Floats flank = strikes_flank(base, enemy, battle_.profile(near.id));
            const IndexSet frontal = open - at.where(flank);
            menace =
                max(menace, chance * select(flank, frontal != open ? menace_to(near.id, true) : 0,
                                            frontal.any() ? menace_to(near.id, false) : 0));
        }
        if (battle_.engaged.has(near.id)) continue;
        worth = worth - fear * danger_from(near, enemy, base, at);
        if (!can_fire_) continue;
        Floats nearer = (length(seen) < range) & is_in_arc(battle_, unit_, seen);
        if (battle_.unrevealed.has(near.id)) [[unlikely]]
            nearer = nearer & (length(seen) <= exposure_of(battle_, near.id));
        range = select(nearer, length(seen), range);
        target = select(nearer, static_cast<float>(near.id), target);
    }
    (worth + hope_ * weights_["menace"] * menace).store(worths);
    simd::Lanes targets;
    simd::Lanes ranges;
    target.store(targets);
    range.store(ranges);
    if (const IndexSet firing = at.where(0 <= target); firing.any())
        add_own_fire(at, firing, targets, ranges, worths);
}

simd::Lanes PositionEvaluator::worths_of(const Positions& positions) const {
    simd::Lanes worths;
    simd::run([&]<typename Floats>() { this->score<Floats>(positions, worths); });
    return worths;
}

} // namespace muster::baroque
