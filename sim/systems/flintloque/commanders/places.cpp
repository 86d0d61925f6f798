#include "sim/systems/flintloque/commanders/places.hpp"

#include "core/flintloque/firing.hpp"
#include "core/flintloque/journey.hpp"
#include "core/flintloque/movement.hpp"
#include "core/wide.hpp"

namespace muster::flintloque {
namespace {

/// Fills an itinerary, keeping each place within the figure's limits.
class Scout {
public:
    Scout(const Battle& battle, const Outlook& outlook, UnitId figure, const Freedom& freedom,
          Itinerary& itinerary)
        : battle_(battle), outlook_(outlook), figure_(figure), freedom_(freedom), out_(itinerary),
          at_(battle.at(figure)), radius_(battle.radius(figure)) {
        const auto nearest = battle.bases.nearest(battle.enemies_of(figure), at_);
        enemy_ = nearest.index;
        gap_ = nearest.gap - radius_;
        to_enemy_ = direction(at_, battle.at(enemy_));
        const Rules& rules = battle.rules();
        led_ = battle.is_near_leader(figure, rules.leader_column_range) ? rules.leader_column_bonus
                                                                        : 0;
        const UnitId leader = battle.section(side_of(figure)).leader;
        const float range = battle.profile(figure).leader_range;
        if (range > 0 && leader != figure && battle.on_table.has(leader)) {
            leash_ = {battle.at(leader),
                      std::max(range + 2 * radius_, distance(at_, battle.at(leader)))};
        }
        Places& places = itinerary.places;
        places.x.fill(at_.x);
        places.y.fill(at_.y);
        places.columns.fill(static_cast<float>(rules.stationary_column + led_));
        places.cover.fill(0);
        places.cover[own_place] = outlook.shelter(figure).against(to_enemy_);
    }

    void toward_enemy() {
        const float closest = engagement_range(battle_, enemy_) + 0.5F;
        const Armament& arms = outlook_.appraisal().armament(figure_);
        if (!outlook_.armed().has(figure_)) {
            add(1, March::double_march, to_enemy_, gap_ - closest);
            add(2, March::slow, to_enemy_, gap_ - closest);
            return;
        }
        // To just inside the first column, and to just inside whichever column is next.
        add(1, March::quick, to_enemy_, gap_ - std::max(arms.full_range - 0.5F, closest));
        float next = closest;
        for (const Column& column : battle_.profile(figure_).weapons[arms.main_weapon].columns) {
            if (column.range < gap_) next = std::max(next, column.range - 0.5F);
        }
        const bool short_step = gap_ - next <= allowance(March::half_step);
        add(2, short_step ? March::half_step : March::slow, to_enemy_, gap_ - next);
    }

    void toward_goal() {
        const Goal& goal = out_.goal;
        const Point way = direction(at_, goal.area.centre);
        const float apart = distance(at_, goal.area.centre);
        add(3, March::quick, way, apart - goal.area.radius * 0.8F);
        add(4, March::double_march, way, apart - goal.area.radius * 0.4F);
        if (goal.kind != Goal::Kind::exit) return;
        for (const int lane : {3, 4}) {
            if (out_.moves[lane].action == Action::move) out_.moves[lane].action = Action::leave;
        }
    }

    void away() {
        const bool shoots =
            outlook_.armed().has(figure_) && freedom_.may_fire && freedom_.two_actions;
        add(5, shoots ? March::quick : March::double_march, -to_enemy_, far_away);
    }

    void into_cover(bool two_places) {
        const Table& table = *battle_.table;
        const PieceSet useful = table.giving_cover() - table.with(Going::blocking);
        PieceSet near = table.bounds().within(useful, at_, allowance(March::double_march));
        for (int lane = 6; lane < (two_places ? 8 : 7) && near.any(); ++lane) {
            const int piece = table.bounds().nearest(near, at_).index;
            near.remove(piece);
            add_cover(lane, table[piece]);
        }
    }

    void into_contact(UnitId target) {
        const Point way = direction(at_, battle_.at(target));
        const float gap = battle_.gap(figure_, target);
        const Point spot = at_ + way * gap;
        if (squared_distance(spot, leash_.centre) > squared(leash_.radius)) return;
        put(melee_place, spot, Choice::close(freedom_.fastest, target));
    }

private:
    float allowance(March march) const {
        return out_.allowances[static_cast<int>(std::max(march, freedom_.fastest))];
    }

    /// Behind an obstacle, or just inside the edge of an area that faces the enemy.
    void add_cover(int lane, const Piece& piece) {
        const Point enemy = battle_.at(enemy_);
        const bool linear = piece.kind.going == Going::linear;
        const Point edge =
            piece.shape.nearest_on_outline(linear ? at_ : at_ + to_enemy_ * (gap_ / 2));
        Point inward = direction(edge, piece.shape.bounds().centre);
        if (piece.shape.form() == Shape::Form::line) {
            inward = left_of(direction(piece.shape.corners()[0], piece.shape.corners()[1]));
            if (dot(inward, enemy - edge) > 0) inward = -inward;
        }
        const Point spot = edge + inward * (radius_ * 0.8F);
        const float apart = distance(at_, spot);
        const float effort = linear ? apart : apart * 1.2F + 1;
        March march = March::half_step;
        while (march > freedom_.fastest && allowance(march) < effort) {
            march = static_cast<March>(static_cast<int>(march) - 1);
        }
        if (allowance(march) < effort) return;
        if (battle_.bases.within(battle_.on_table, spot, radius_).any()) return;
        if (add(lane, march, direction(at_, spot), apart) && linear) {
            out_.places.cover[lane] = cover_of(piece.kind, battle_.rules());
        }
    }

    /// Returns whether the whole distance can be gone.
    bool add(int lane, March march, Point way, float wanted) {
        constexpr float least_step = 1;
        march = std::max(march, freedom_.fastest);
        const Ray ray{at_, way, std::min(wanted, allowance(march))};
        float run = ray.length;
        if (squared_distance(ray.end(), leash_.centre) > squared(leash_.radius)) {
            run = std::min(run, chord(ray, leash_).leave);
        }
        const bool approaches = dot(way, to_enemy_) > 0;
        if (run < least_step || (approaches && !freedom_.may_advance)) return false;
        const Point spot = battle_.table->area().shrunk(radius_).nearest(ray.at(run));
        // The order names a point further on, so that a route round a house has somewhere to go.
        const bool open_ended = wanted > run && wanted < far_away;
        put(lane, spot, Choice::move(march, open_ended ? ray.at(wanted) : ray.at(run)));
        return run == wanted;
    }

    void put(int lane, Point spot, const Choice& move) {
        out_.places.x[lane] = spot.x;
        out_.places.y[lane] = spot.y;
        const int led = move.march == March::double_march ? 0 : led_;
        out_.places.columns[lane] =
            static_cast<float>(columns_allowed(move.march, battle_.rules()) + led);
        out_.moves[lane] = move;
    }

    const Battle& battle_;
    const Outlook& outlook_;
    UnitId figure_;
    const Freedom& freedom_;
    Itinerary& out_;
    Point at_;
    float radius_;
    UnitId enemy_ = nobody;
    float gap_ = 0;
    Point to_enemy_{};
    int led_ = 0;
    Circle leash_{{0, 0}, far_away};
};

/// How a goal draws a figure: by the cm, by each cm that is too many, and by being there.
struct Draw {
    float each_cm;
    float spare_cm;
    float each_late_cm;
    float arrival;
};

Draw draw_of(const Battle& battle, const Weights& weights, UnitId figure,
             const Itinerary& itinerary) {
    const Side side = side_of(figure);
    const float spare =
        static_cast<float>(turns_left(battle)) * weights.pace * itinerary.allowances[1];
    const float keen = battle.is_leader(figure) ? weights.leader_advance : 1;
    const float late = weights.lateness / 10;
    switch (itinerary.goal.kind) {
    case Goal::Kind::exit: return {weights.exit_advance / 10, spare, late, weights.exit};
    case Goal::Kind::enemy: return {keen * weights.hunt / 10, far_away, 0, 0};
    default: break;
    }
    const bool sudden = battle.wins_by(side).hold > 0 || battle.wins_by(other(side)).hold > 0;
    const float decisive = turns_left(battle) == 0 ? 1 : (sudden ? weights.sudden_death : 0);
    const float each_cm = keen * (weights.advance + weights.advance_late * lateness(battle)) / 10;
    return {each_cm, spare, late, weights.objective * decisive};
}

} // namespace

Itinerary places_for(const Battle& battle, const Outlook& outlook, UnitId figure,
                     const Freedom& freedom, const MarchRates& allowances, UnitId melee_target) {
    Itinerary itinerary;
    itinerary.allowances = allowances;
    itinerary.goal = goal_of(battle, figure);
    Scout scout{battle, outlook, figure, freedom, itinerary};
    if (!freedom.may_move) return itinerary;
    scout.away();
    if (battle.engaged.has(figure)) return itinerary;
    scout.toward_enemy();
    scout.toward_goal();
    scout.into_cover(melee_target == nobody);
    if (melee_target != nobody) scout.into_contact(melee_target);
    return itinerary;
}

Lanes<float> worth_of_ground(const Battle& battle, const Outlook& outlook, UnitId figure,
                             const Itinerary& itinerary) {
    const Weights& weights = outlook.weights();
    const Draw draw = draw_of(battle, weights, figure, itinerary);
    const Point goal = itinerary.goal.area.centre;
    const float reach = itinerary.goal.area.radius + battle.radius(figure) + contact_gap;
    const Side side = side_of(figure);
    const Point leader = battle.at(battle.section(side).leader);
    const float cohesion =
        battle.has_leader(side) && !battle.is_leader(figure) ? weights.cohesion : 0;
    const float led_range = squared(battle.rules().leader_column_range + 2 * battle.radius(figure));
    const Places& places = itinerary.places;
    Lanes<float> worth;
#pragma omp simd
    for (int lane = 0; lane < place_count; ++lane) {
        const float x = places.x[lane];
        const float y = places.y[lane];
        const float to_go = larger(std::sqrt(squared(x - goal.x) + squared(y - goal.y)) - reach, 0);
        const bool led = squared(x - leader.x) + squared(y - leader.y) < led_range;
        worth[lane] = (to_go == 0 ? draw.arrival : 0) + (led ? cohesion : 0) -
                      draw.each_cm * to_go - draw.each_late_cm * larger(to_go - draw.spare_cm, 0);
    }
    return worth;
}

} // namespace muster::flintloque
