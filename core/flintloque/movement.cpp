#include "core/flintloque/movement.hpp"

#include "core/flintloque/figures.hpp"
#include "core/flintloque/ground.hpp"

namespace muster::flintloque {
namespace {

/// The edge that the figure stands at, if it may leave by it.
std::optional<Edge> exit_reached(const Battle& battle, UnitId figure) {
    const Box room = battle.table->area().shrunk(battle.radius(figure) + contact_gap);
    const Point at = battle.at(figure);
    for (const Edge edge : all_edges) {
        const Point way = outward(edge);
        if (dot(room.nearest(at + way * far_away) - at, way) <= 0 &&
            may_exit_by(battle, figure, edge))
            return edge;
    }
    return std::nullopt;
}

Path plan(const Battle& battle, UnitId figure, const Choice& order, float allowance) {
    const bool closing = order.action == Action::close;
    Path path = closing
                    ? travel_to_contact(battle, figure, order.target, allowance)
                    : travel(battle, figure, order.goal, allowance, EnemyAvoidance::keeping_clear);
    const Circle leader_range = leader_range_of(battle, figure);
    if (keep_within(battle, figure, leader_range, path) && closing) {
        // Held short of contact, it has no right to any engagement range on the way.
        path = travel(battle, figure, path.end(), allowance, EnemyAvoidance::keeping_clear);
        keep_within(battle, figure, leader_range, path);
    }
    return path;
}

/// How much nearer to the closest enemy the path ends.
float ground_gained(const Battle& battle, UnitId figure, const Path& path) {
    return gap_to_nearest_enemy(battle, figure, battle.at(figure)) -
           gap_to_nearest_enemy(battle, figure, path.end());
}

/// Applies the limits on approaching the enemy to a planned move.
void limit_approach(const Battle& battle, UnitId figure, float allowance, Path& path) {
    const Path stay{{battle.at(figure)}};
    if (battle.activation.morale == Morale::no_advance) {
        if (ground_gained(battle, figure, path) > tolerance) path = stay;
    } else if (must_advance(battle, figure)) {
        if (ground_gained(battle, figure, path) > tolerance) return;
        const UnitId enemy =
            battle.bases.nearest(battle.enemies_of(figure), battle.at(figure)).index;
        const float step = std::min(allowance, march_allowances(battle, figure).back());
        path = travel(battle, figure, battle.at(enemy), step, EnemyAvoidance::keeping_clear);
        if (ground_gained(battle, figure, path) <= tolerance) {
            path = travel_to_contact(battle, figure, enemy, allowance);
        }
    } else if (must_gain_ground(battle, figure)) {
        if (ground_gained(battle, figure, path) <= tolerance) path = stay;
    }
}

bool make(Battle& battle, const Moved& move, const Referee& referee) {
    if (move.route.size() == 1) return false;
    use_specials(battle, move.figure,
                 applying(battle, move.figure, set_of(Effect{"march_percent"})), referee.stats);
    if (battle.crafty.has(move.figure))
        use_fieldcraft(battle, move.figure, &Fieldcraft::flies, referee.stats);
    place(battle, move.figure, move.route.back());
    battle.moved.add(move.figure);
    referee.tell(battle, move);
    return true;
}

} // namespace

float gap_to_nearest_enemy(const Battle& battle, UnitId figure, Point where) {
    return battle.bases.nearest(battle.enemies_of(figure), where).gap - battle.radius(figure);
}

Circle leader_range_of(const Battle& battle, UnitId figure) {
    const UnitId leader = battle.section(side_of(figure)).leader;
    const float range = battle.profile(figure).leader_range;
    if (range == 0 || leader == figure || battle.carrying.has(figure) ||
        !battle.on_table.has(leader))
        return {{}, far_away};
    const float limit = range + battle.radius(figure) + battle.radius(leader);
    const float now = distance(battle.at(figure), battle.at(leader));
    return {battle.at(leader), std::max(limit, now - 2 * tolerance)};
}

bool must_advance(const Battle& battle, UnitId figure) {
    return battle.is_leader(figure, Reputation::aggressive) && !battle.engaged.has(figure) &&
           battle.enemies_of(figure).any();
}

bool must_gain_ground(const Battle& battle, UnitId figure) {
    return battle.is_led_by(side_of(figure), Reputation::aggressive) &&
           (battle.is_leader(figure) || battle.rules().is({"aggressive_advance", "section"}));
}

bool march(Battle& battle, const Choice& order, const Referee& referee) {
    const UnitId figure = battle.activation.figure;
    const float allowance = march_allowances(battle, figure)[static_cast<int>(order.march)];
    Path path = plan(battle, figure, order, allowance);
    limit_approach(battle, figure, allowance, path);
    const bool moved = make(battle, {figure, order.march, allowance, path.route, false}, referee);
    if (const auto edge =
            order.action == Action::leave ? exit_reached(battle, figure) : std::nullopt)
        exit_table(battle, figure, *edge, referee);
    return moved;
}

bool flee(Battle& battle, UnitId figure, const Referee& referee) {
    const Point from = battle.at(figure);
    const UnitId enemy = battle.bases.nearest(battle.enemies_of(figure), from).index;
    if (enemy == nobody) return false;
    if (battle.enemies_touching(figure).size() >= rules_for(battle, figure)["pinned_by_enemies"])
        return false;

    const float allowance = march_allowances(battle, figure).front();
    const float margin = clearance(battle.rules(), battle.radius(figure));
    const Point away = direction(battle.at(enemy), from);
    Point goal = from + away * (allowance + contact_gap);
    while (battle.table->is_blocked({goal, margin})) goal = goal + away * battle.radius(figure);

    const Path path = travel(battle, figure, goal, allowance, EnemyAvoidance::fleeing);
    const Moved flight{figure, March::double_march, allowance, path.route, true};
    if (!path.reached_edge || !rules_for(battle, figure)["flee_off_table"]) {
        return make(battle, flight, referee);
    }
    make(battle, flight, referee);
    remove(battle, figure, Cause::fled, referee);
    return false;
}

void push_back(Battle& battle, UnitId loser, UnitId winner, const Referee& referee) {
    const Table& table = *battle.table;
    const float radius = battle.radius(loser);
    const Point from = battle.at(loser);
    Ray ray{from, direction(battle.at(winner), from),
            rules_for(battle, loser)->real("push_back_distance")};
    ray.length = std::min(ray.length, run_within(ray, table.area().shrunk(radius)));
    ray.length = table.first_block(ray, clearance(battle.rules(), radius)).run;
    const float margin = radius + 2 * contact_gap;
    for (const UnitId base : battle.bases.along(battle.on_table.without(loser), ray, margin)) {
        ray.length =
            std::min(ray.length, run_until(ray, {battle.at(base), battle.radius(base) + margin}));
    }
    place(battle, loser, ray.end());
    referee.tell(battle, PushedBack{loser, from, ray.end()});
}

} // namespace muster::flintloque
