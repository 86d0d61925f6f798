#include "sim/systems/flintloque/commanders/candidate_moves.hpp"

#include "core/flintloque/firing.hpp"
#include "core/flintloque/movement.hpp"
#include "sim/systems/flintloque/commanders/gun_crews.hpp"

namespace muster::flintloque {
namespace {

// The lane of each kind of place. Lane 0 is the figure's own.
constexpr int close_range = 1;
constexpr int next_column = 2;
constexpr int quick_to_goal = 3;
constexpr int double_to_goal = 4;
constexpr int away = 5;
constexpr int in_cover = 6;

constexpr float least_step = 1;
/// A figure that is further than this ahead of its section, or behind it, is drawn back no harder.
constexpr float widest_lag = 25;

} // namespace

CandidateMoves::CandidateMoves(const Battle& battle, const EvaluationCache& cache,
                               const Situation& situation, const MarchRates& allowances,
                               UnitId melee_target)
    : battle_(battle), cache_(cache), weights_(cache.weights(situation.figure)),
      situation_(situation), allowances_(allowances), melee_target_(melee_target),
      gunner_(battle.gunners.any() ? gunner_served_by(battle, situation.figure) : nobody),
      at_(battle.at(situation.figure)),
      to_enemy_(direction(at_, battle.at(situation.nearest_enemy))),
      goal_(goal_of(battle, cache, situation.figure)) {
    const UnitId figure = situation.figure;
    const Activation& allowed = situation.allowed;
    marches_.fill(March::none);
    places_.cover = {cache.cover_at(figure).against(to_enemy_)};
    if (allowed.may_move) {
        const bool shoots = battle.armed.has(figure) && situation.may_move_and_fire();
        head(away,
             shoots && !fires_at_the_double(situation.gap) ? March::quick : March::double_march,
             -to_enemy_, far_away);
    }
    if (allowed.may_move && !battle.engaged.has(figure)) head_for_places();
    walk();
    if (cache.is_hunted(figure) && leader_hides(battle, weights_, side_of(figure))) {
        weigh_hiding();
    } else {
        weigh_ground();
        weigh_presence();
        if (!cache.is_plain_scenario()) weigh_garrison();
    }
    if (has_company()) weigh_company();
}

/// Those that a figure has only while it is free of the enemy.
void CandidateMoves::head_for_places() {
    toward_enemy();
    toward_goal();
    const Table& table = *battle_.table;
    const PieceSet useful = table.giving_cover() - table.with(Going::blocking);
    const auto [piece, gap] =
        table.bounds().nearest(useful, at_ + to_enemy_ * weights_["cover_ahead"]);
    if (gap < allowance(situation_.allowed.fastest)) into_cover(in_cover, table[piece]);
    if (melee_target_ != nobody) {
        head(melee_place, situation_.allowed.fastest, direction(at_, battle_.at(melee_target_)),
             std::max(battle_.gap(situation_.figure, melee_target_), least_step));
    } else if (!to_section(melee_place) &&
               !to_charge_range(melee_place)) { // a sidestep, toward the goal's side
        const Point across = left_of(to_enemy_);
        head(melee_place, March::quick, dot(across, goal_.area.centre - at_) > 0 ? across : -across,
             weights_["sidestep"]);
    }
    if (!has_company()) return;
    const int spare = melee_target_ == nobody ? melee_place : in_cover;
    toward_friend(spare);
    if (cache_.model().has_reach(situation_.figure))
        lure_ = lure_of(battle_, cache_, situation_.figure);
    if (lure_.enemy != nobody) {
        head(spare, March::double_march, direction(at_, battle_.at(lure_.enemy)),
             battle_.gap(situation_.figure, lure_.enemy) - engagement_range(battle_, lure_.enemy));
        places_.cover[spare] = 0;
    }
}

UnitRules<Rules> CandidateMoves::firing_rules(int slot) const {
    return rules_for(
        battle_, situation_.figure,
        firing_at(situation_.nearest_enemy, slot, situation_.gap, FireMode::manoeuvre, true));
}

bool CandidateMoves::fires_at_the_double(float range) const {
    const int slot = cache_.model().main_weapon(situation_.figure).slot;
    const int columns = columns_allowed(March::double_march, false, *firing_rules(slot));
    return columns > 0 &&
           battle_.profile(situation_.figure).weapons[slot].column_at(range) < columns;
}

void CandidateMoves::count_columns(int slot) {
    const auto rules = firing_rules(slot);
    const bool led = battle_.is_near_leader(situation_.figure, rules->real("leader_column_range"));
    std::array<float, all_marches.size() + 1> columns;
    for (int march = 0; float& count : columns)
        count = static_cast<float>(columns_allowed(static_cast<March>(march++), led, *rules));
    for (int lane = 0; lane < place_count; ++lane)
        places_.columns[slot][lane] = columns[static_cast<int>(marches_[lane])];
}

/// To the gun that it serves, or into an aura, or so that its own aura reaches one more friend.
void CandidateMoves::toward_friend(int place) {
    const UnitId figure = situation_.figure;
    const AuraModel& auras = cache_.model().auras();
    const auto [other, range] =
        gunner_ != nobody
            ? AuraModel::Attraction{gunner_, rules_for(battle_, gunner_)->real("crew_range")}
            : auras.attraction(battle_, figure);
    if (other == nobody) return;
    const float length = battle_.gap(figure, other) - std::max(range - 3, range / 2);
    if (length < least_step) return;
    int march = -1;
    for (const float rate : allowances_) march += rate >= length ? 1 : 0;
    head(place, static_cast<March>(std::max(march, 0)), direction(at_, battle_.at(other)), length);
    places_.cover[place] = 0;
}

void CandidateMoves::weigh_company() {
    const UnitId figure = situation_.figure;
    const AuraModel& auras = cache_.model().auras();
    for (int lane = 0; lane < place_count; ++lane) {
        if (ground_[lane] < -far_away / 2) continue;
        const Point place = place_at(lane);
        ground_[lane] += auras.worth_at(battle_, figure, place);
        if (gunner_ != nobody && gap_to_bearer(battle_, gunner_, figure, {.at = &place}) <=
                                     rules_for(battle_, gunner_)->real("crew_range"))
            ground_[lane] += weights_["gun_crew"];
    }
    if (cache_.model().has_reach(figure)) weigh_triggers();
}

/// A melee has this in its own worth, since it decides whom he closes with.
void CandidateMoves::weigh_triggers() {
    const UnitId figure = situation_.figure;
    const auto triggers = trigger_worth(battle_, cache_);
    for (int lane = 0; lane < place_count; ++lane) {
        const bool closes =
            lane == melee_place && melee_target_ != nobody && !battle_.engaged.has(figure);
        if (ground_[lane] < -far_away / 2 || closes) continue;
        const Point place = lane == melee_place && melee_target_ != nobody ? at_ : place_at(lane);
        const float there = triggers.of_place(figure, place, weights_["falling"]);
        ground_[lane] += lure_.enemy == nobody
                             ? there
                             : std::max(there, pull_of(battle_, cache_, figure, lure_, place));
    }
}

void CandidateMoves::head(int place, March march, Point way, float wanted) {
    marches_[place] = std::max(march, situation_.allowed.fastest);
    way_x_[place] = way.x;
    way_y_[place] = way.y;
    wanted_[place] = wanted;
    run_[place] = std::min(wanted, allowance(marches_[place]));
}

void CandidateMoves::toward_enemy() {
    const UnitId figure = situation_.figure;
    const float gap = situation_.gap;
    const float closest = engagement_range(battle_, situation_.nearest_enemy) + 0.5F;
    if (!battle_.armed.has(figure)) {
        head(close_range, March::double_march, to_enemy_, gap - closest);
        head(next_column, March::slow, to_enemy_, gap - closest);
        return;
    }
    const MainWeapon& arms = cache_.model().main_weapon(figure);
    const float to_close = gap - std::max(arms.full_range - 0.5F, closest);
    const bool gallops =
        to_close > allowance(March::quick) &&
        fires_at_the_double(gap - std::min(to_close, allowance(March::double_march)));
    head(close_range, gallops ? March::double_march : March::quick, to_enemy_, to_close);
    float next = closest;
    for (const Column& column : battle_.profile(figure).weapons[arms.slot].columns) {
        next = std::max(next, column.range < gap ? column.range - 0.5F : 0);
    }
    const bool short_step = gap - next <= allowance(March::half_step);
    head(next_column, short_step ? March::half_step : March::slow, to_enemy_, gap - next);
}

/// A leader who has been left behind, or has run ahead, rejoins the middle of his section.
bool CandidateMoves::to_section(int place) {
    constexpr float near_enough = 6;
    const UnitId figure = situation_.figure;
    const UnitSet friends = battle_.friends_of(figure);
    if (weights_["presence"] == 0 || !battle_.is_leader(figure) || friends.empty()) return false;
    Point sum{0, 0};
    for (const UnitId other : friends) sum = sum + battle_.at(other);
    const Ray way = Ray::between(at_, sum * (1 / static_cast<float>(friends.size())));
    if (way.length < 2 * near_enough) return false;
    head(place, March::quick, way.heading, way.length - near_enough);
    return true;
}

/// A Shaken friend counts double, since the leader may rally him.
void CandidateMoves::weigh_presence() {
    const UnitId figure = situation_.figure;
    if (weights_["presence"] == 0 || !battle_.is_leader(figure)) return;
    const float range =
        rules_for(battle_, figure)->real("rally_range") + 2 * battle_.radius(figure);
    const UnitSet troubled = battle_.shaken | battle_.hit;
    simd::run([&]<typename Floats>() {
        Floats worth = ground_;
        for (const UnitId other : battle_.friends_of(figure)) {
            const Floats east = Floats{places_.x} - battle_.at(other).x;
            const Floats north = Floats{places_.y} - battle_.at(other).y;
            worth = worth + ((east * east + north * north < squared(range)) &
                             (weights_["presence"] * (troubled.has(other) ? 2.0F : 1.0F)));
        }
        worth.store(ground_);
    });
}

/// Whether half of the enemy stand loaded, yet to act, and within range of the place.
bool CandidateMoves::faces_volley(Point place) const {
    const UnitSet enemies = battle_.enemies_of(situation_.figure);
    int ready = 0;
    for (const UnitId enemy :
         battle_.undisturbed(other(side_of(situation_.figure))) & battle_.armed) {
        ready +=
            int{distance(place, battle_.at(enemy)) < cache_.model().main_weapon(enemy).end_range};
    }
    return 2 * ready >= enemies.size();
}

/// Whether the move ends in a melee, or in a shot at the weapon's best range.
bool CandidateMoves::strikes_from(int place) const {
    const UnitId figure = situation_.figure;
    if (place == melee_place) return melee_target_ != nobody;
    return place == close_range && battle_.armed.has(figure) &&
           situation_.gap - run_[place] < cache_.model().main_weapon(figure).full_range;
}

[[gnu::noinline]] void CandidateMoves::weigh_garrison() {
    const std::optional<Box> position =
        position_to_hold(battle_, side_of(situation_.figure), goal_);
    if (!position) return;
    for (int lane = 0; lane < place_count; ++lane) {
        if (position->contains(place_at(lane))) {
            ground_[lane] += weights_["garrison"];
        } else if (position->contains(at_) && !strikes_from(lane) && faces_volley(place_at(lane))) {
            ground_[lane] -= weights_["sortie"];
        }
    }
}

/// Just near enough to charge in the next turn, if a Double March would go nearer than that.
bool CandidateMoves::to_charge_range(int place) {
    const UnitId figure = situation_.figure;
    const float reach = allowance(March::double_march);
    const float length = situation_.gap - weights_["charge_range"] * reach;
    if (weights_["charge_range"] == 0 || situation_.gap < reach || length > reach ||
        (battle_.armed - battle_.mounted).has(figure))
        return false;
    head(place, March::double_march, to_enemy_, length);
    return true;
}

void CandidateMoves::toward_goal() {
    const Ray way = Ray::between(at_, goal_.area.centre);
    head(quick_to_goal, March::quick, way.heading, way.length - goal_.area.radius * 0.8F);
    const float dash = allowance(March::double_march);
    head(double_to_goal, March::double_march,
         goal_.errand == Errand::Kind::exit
             ? best_way_out(battle_, situation_.figure, way.end(), dash)
             : cache_.terrain().round_bog(way, dash),
         way.length - goal_.area.radius * 0.4F);
    if (battle_.table->paced().any()) {
        for (const int place : {quick_to_goal, double_to_goal})
            run_[place] = std::min(wanted_[place],
                                   battle_.table->paced_run(at_, {way_x_[place], way_y_[place]},
                                                            allowance(marches_[place])));
    }
}

/// Behind an obstacle, or just inside the edge of an area that faces the enemy.
void CandidateMoves::into_cover(int place, const Piece& piece) {
    const Shape& shape = piece.shape;
    const float radius = battle_.radius(situation_.figure);
    const bool linear = piece.kind.going == Going::linear;
    const Point edge =
        shape.nearest_on_outline(linear ? at_ : at_ + to_enemy_ * (situation_.gap / 2));
    Point inward = (shape.bounds().centre - edge) * (1 / shape.bounds().radius);
    if (shape.form() == Shape::Form::line) {
        inward = left_of(direction(shape.corners()[0], shape.corners()[1]));
        if (dot(inward, battle_.at(situation_.nearest_enemy) - edge) > 0) inward = -inward;
    }
    Point spot = edge + inward * (radius * 0.8F);
    const auto takers_of_spot = [&] {
        return battle_.bases.within(battle_.on_table, spot, radius);
    };
    if (const UnitSet takers = takers_of_spot(); takers.any()) {
        if (weights_["crowding"] == 0 || takers.has(situation_.figure)) return;
        const Point along = left_of(inward);
        spot =
            spot + along * (dot(along, shape.bounds().centre - spot) > 0 ? weights_["crowding"]
                                                                         : -weights_["crowding"]);
        if (takers_of_spot().any()) return;
    }
    const Ray way = Ray::between(at_, spot);
    const float effort = linear ? way.length : way.length * 1.2F + 1;
    int march = -1;
    for (const float rate : allowances_) march += rate >= effort ? 1 : 0;
    if (march < static_cast<int>(situation_.allowed.fastest)) return;
    head(place, static_cast<March>(march), way.heading, way.length);
    if (linear) places_.cover[place] = cover_of(piece.kind, battle_.rules());
}

/// Each run, shortened by the slow ground on its way. It notes those that end in a bog.
template <typename Floats> Floats CandidateMoves::slowed_runs() {
    const TerrainApproximation& terrain = cache_.terrain();
    const auto rules = rules_for(battle_, situation_.figure);
    const float waste = 1 - 1 / rules->real("difficult_ground_cost");
    Floats run = run_;
    if (flies(battle_, situation_.figure)) return run;
    Floats bogged = 0;
    for (const int index :
         terrain.slow_ground.within(terrain.difficult | terrain.bogging, at_, allowances_[0])) {
        const Circle ground = terrain.slow_ground[index];
        const Point offset = ground.centre - at_;
        const float power = squared(ground.radius) - dot(offset, offset);
        const bool is_bog = terrain.bogging.has(index);
        const float stops_after =
            is_bog && power < 0 ? rules->real("bogging_entry_distance") : far_away;
        const Floats middle = Floats{way_x_} * offset.x + Floats{way_y_} * offset.y;
        const Floats half_squared = power + middle * middle;
        const Floats half = sqrt(max(half_squared, 0));
        const Floats enter = max(middle - half, 0);
        const Floats inside = max(min(middle + half, run) - enter, 0);
        run = min(run - (is_bog ? 0 : waste) * inside,
                  enter + stops_after + ((inside <= 0) & far_away));
        const Floats ends_inside = (run - middle) * (run - middle) < half_squared;
        bogged = bogged + (ends_inside & static_cast<float>(is_bog));
    }
    bogged.store(bogged_);
    return run;
}

/// Keeps each place on the table, and within a Regular's distance of his leader. It rules out the
/// moves that go nowhere, and those toward the enemy for a figure that may not advance.
void CandidateMoves::walk() {
    const UnitId figure = situation_.figure;
    const Circle range = leader_range_of(battle_, figure);
    const Point to_leader = range.centre - at_;
    const float slack = std::max(squared(range.radius) - dot(to_leader, to_leader), 0.0F);
    const Box room = battle_.table->area().shrunk(battle_.radius(figure));
    const float most_approach = situation_.allowed.may_advance() ? 2 : 0;
    const int distinct = cache_.model().is_plain() ? 1 : battle_.profile(figure).weapons.size();
    for (int slot = 0; slot < distinct; ++slot) count_columns(slot);
    simd::run([&]<typename Floats>() {
        const Floats along = Floats{way_x_} * to_leader.x + Floats{way_y_} * to_leader.y;
        Floats run = max(min(slowed_runs<Floats>(), along + sqrt(along * along + slack)), 0);
        // The real table says whether slow ground forbids the melee.
        const Floats marches =
            Floats::mask_without(std::uint64_t{melee_target_ != nobody} << melee_place);
        const Floats x = select(marches, min(max(at_.x + way_x_ * run, room.low.x), room.high.x),
                                at_.x + Floats{way_x_} * wanted_);
        const Floats y = select(marches, min(max(at_.y + way_y_ * run, room.low.y), room.high.y),
                                at_.y + Floats{way_y_} * wanted_);
        const Floats east = x - range.centre.x;
        const Floats north = y - range.centre.y;
        run =
            select(marches, run, (east * east + north * north <= squared(range.radius)) & wanted_);
        run = select(Floats::mask_without(1U << own_place), run, least_step);
        const Floats approach = Floats{way_x_} * to_enemy_.x + Floats{way_y_} * to_enemy_.y;
        x.store(places_.x);
        y.store(places_.y);
        run.store(run_);
        (((run < least_step) & -far_away) - ((most_approach < approach) & far_away)).store(ground_);
    });
}

void CandidateMoves::weigh_ground() {
    const Weights& weights = weights_;
    const UnitId figure = situation_.figure;
    const GoalWorth goal_worth =
        goal_worth_of(battle_, weights, figure, goal_, allowance(March::quick));
    const Point goal = goal_.area.centre;
    const float reach = goal_.area.radius + battle_.radius(figure) + contact_gap;
    const Side side = side_of(figure);
    const Point leader = battle_.at(battle_.section(side).leader);
    const float cohesion =
        battle_.has_leader(side) && !battle_.is_leader(figure) ? weights["cohesion"] : 0;
    const float led_range =
        squared(battle_.rules().real("leader_column_range") + 2 * battle_.radius(figure));
    const float furthest =
        cache_.is_hunted(figure) ? far_away : furthest_from_goal(battle_, cache_, figure, goal_);

    const float closing =
        (battle_.armed.has(figure) ? weights["closing"] : weights["closing_empty"]) / 10 +
        weights["keep_line"] * std::clamp(situation_.lag, -widest_lag, widest_lag) / 100;
    const float his_reach = cache_.evaluation(situation_.nearest_enemy).reach;
    const float retiring = battle_.is_leader(figure) && situation_.gap > his_reach
                               ? weights["leader_retiring"] / 10
                               : 0;
    const float poised =
        battle_.mounted.has(figure) ? weights["poised_mounted"] : weights["poised"];
    const float bog_cost =
        battle_.mounted.has(figure) ? weights["bogged_mounted"] : weights["bogged"];
    const float out_of_reach = situation_.gap - allowance(March::double_march);
    simd::run([&]<typename Floats>() {
        const auto squared_distance_to = [&](Point point) {
            const Floats east = Floats{places_.x} - point.x;
            const Floats north = Floats{places_.y} - point.y;
            return east * east + north * north;
        };
        const Floats to_go = max(sqrt(squared_distance_to(goal)) - reach, 0);
        const Floats approach = Floats{way_x_} * to_enemy_.x + Floats{way_y_} * to_enemy_.y;
        const Floats gained = approach * run_;
        (closing * gained - Floats{bogged_} * bog_cost + ((out_of_reach < gained) & poised) +
         ((gained < situation_.gap - his_reach) & weights["out_of_reach"]) +
         retiring * min(gained, 0) + ((to_go <= 0) & goal_worth.arrival) +
         ((squared_distance_to(leader) < led_range) & cohesion) - goal_worth.each_cm * to_go -
         goal_worth.each_late_cm * max(to_go - goal_worth.spare_cm, 0) -
         weights["deadline"] / 10 * max(to_go - furthest, 0) + ground_)
            .store(ground_);
    });
}

/// A leader in hiding wants only to be further from an enemy who could soon strike at him.
[[gnu::noinline]] void CandidateMoves::weigh_hiding() {
    const UnitId enemy = situation_.nearest_enemy;
    const float safe_gap = std::max(cache_.model().main_weapon(enemy).end_range, 0.0F) +
                           2 * cache_.evaluation(enemy).reach;
    for (int lane = 0; lane < place_count; ++lane) {
        const float gap = gap_to_nearest_enemy(battle_, situation_.figure, place_at(lane));
        ground_[lane] += weights_["hunted"] / 100 * std::min(gap, safe_gap);
    }
}

FigurePlan::Copy CandidateMoves::copy_of(int place) {
    if (place == in_cover) return FigurePlan::Copy::never;
    return place == quick_to_goal || place == double_to_goal ? FigurePlan::Copy::same_goal
                                                             : FigurePlan::Copy::same_step;
}

Choice CandidateMoves::move_to(int place) const {
    if (place == melee_place && melee_target_ != nobody)
        return Choice::close(marches_[place], melee_target_);
    // The order names the wanted point, not the reached one, so a route round a house has an end.
    const float length = place == away ? allowance(marches_[place]) : wanted_[place];
    Choice order =
        Choice::move(marches_[place], at_ + Point{way_x_[place], way_y_[place]} * length);
    if (goal_.kind == Destination::Kind::exit &&
        (place == quick_to_goal || place == double_to_goal)) {
        order.action = Action::leave;
    }
    return order;
}

} // namespace muster::flintloque
