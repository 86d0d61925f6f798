#include "core/flintloque/path.hpp"

#include "core/flintloque/ground.hpp"

namespace muster::flintloque {
namespace {

/// Where on a target's base a figure may try to arrive: head on, then 31, 62 and 90 degrees round.
constexpr std::array<Point, 4> approaches{
    {{1, 0}, {0.857167F, 0.515038F}, {0.469472F, 0.882948F}, {0, 1}}};

float widest_engagement_range(const Battle& battle) {
    const Rules& rules = battle.rules();
    if (battle.own_bases || battle.specials().changing_rules().any()) return max_engagement_range;
    return std::max(rules.real("foot_engagement_range"), rules.real("mounted_engagement_range"));
}

float run_until_enemy(const Battle& battle, UnitId figure, const Ray& ray,
                      EnemyAvoidance avoidance) {
    if (avoidance == EnemyAvoidance::fleeing) return far_away;
    const float radius = battle.radius(figure);
    const bool keeping_clear = avoidance == EnemyAvoidance::keeping_clear;
    const float margin = keeping_clear ? 2 * contact_gap : 0;
    const float widest = keeping_clear ? widest_engagement_range(battle) : 0;
    float run = far_away;
    for (const UnitId enemy :
         battle.bases.along(battle.enemies_of(figure), ray, radius + widest + margin)) {
        const float range = keeping_clear ? engagement_range(battle, enemy) + margin : 0;
        run = std::min(run,
                       run_until(ray, {battle.at(enemy), battle.radius(enemy) + radius + range}));
    }
    return run;
}

/// Adds as much of the leg as the figure can cover, and returns whether that is all of it.
bool go_along(const Battle& battle, UnitId figure, Ray leg, EnemyAvoidance avoidance,
              MovementLeft& movement, Path& path) {
    const Table& table = *battle.table;
    const float radius = battle.radius(figure);
    const Box room = table.area().shrunk(radius);
    const float wanted = leg.length;
    leg.length = std::min(wanted, movement.left * table.top_pace());
    const float to_edge = room.contains(leg.end()) ? far_away : run_within(leg, room);
    leg.length = std::min({leg.length, to_edge, run_until_enemy(battle, figure, leg, avoidance)});
    const float run = cross_ground(table, *rules_for(battle, figure), leg, radius, movement);
    if (run > tolerance) path.route.push_back(leg.at(run));
    path.reached_edge = run >= to_edge;
    return run >= wanted;
}

bool can_land(const Battle& battle, UnitId figure, Point spot, EnemyAvoidance avoidance) {
    const float radius = battle.radius(figure);
    if (battle.table->is_blocked({spot, clearance(battle.rules(), radius)}) ||
        battle.bases.within(battle.on_table.without(figure), spot, radius - tolerance).any())
        return false;
    if (avoidance == EnemyAvoidance::closing) return true;
    for (const UnitId enemy : battle.enemies_of(figure)) {
        const float range =
            avoidance == EnemyAvoidance::fleeing ? 0 : engagement_range(battle, enemy);
        if (distance(spot, battle.at(enemy)) <
            battle.radius(enemy) + radius + range + 2 * contact_gap)
            return false;
    }
    return true;
}

/// Straight over terrain and figures, to the last place on the way where it could stand.
[[gnu::noinline]] Path flight(const Battle& battle, UnitId figure, Point goal, float allowance,
                              EnemyAvoidance avoidance) {
    constexpr float step = 0.25F;
    Ray way = Ray::between(battle.at(figure), goal);
    const float to_edge = run_within(way, battle.table->area().shrunk(battle.radius(figure)));
    way.length = std::min({way.length, allowance, to_edge});
    while (way.length > tolerance && !can_land(battle, figure, way.end(), avoidance))
        way.length -= step;
    Path path{{way.from}, way.length >= to_edge};
    if (way.length > tolerance) path.route.push_back(way.end());
    return path;
}

/// The path toward the goal, which may end on another base.
Path path_toward(const Battle& battle, UnitId figure, Point goal, float allowance,
                 EnemyAvoidance avoidance) {
    if (flies(battle, figure)) return flight(battle, figure, goal, allowance, avoidance);
    const Table& table = *battle.table;
    const float margin = clearance(battle.rules(), battle.radius(figure));
    Path path;
    path.route.push_back(battle.at(figure));
    MovementLeft movement{allowance};
    const Ray straight = Ray::between(battle.at(figure), goal);
    if (table.first_block(straight, margin).piece < 0) {
        go_along(battle, figure, straight, avoidance, movement, path);
        return path;
    }
    const Route route = find_route(table, straight.from, goal, margin);
    for (int corner = 1; corner < route.size(); ++corner) {
        Ray leg = Ray::between(route[corner - 1], route[corner]);
        if (route.size() == 2)
            leg.length = table.first_block(leg, margin).run; // there is no way round
        if (!go_along(battle, figure, leg, avoidance, movement, path)) break;
    }
    return path;
}

/// Friends may be passed through, but a figure backs off until its base is clear of them all.
void end_clear_of_bases(const Battle& battle, UnitId figure, Path& path) {
    const UnitSet others = battle.on_table.without(figure);
    const float radius = battle.radius(figure);
    Route& route = path.route;
    while (route.size() > 1) {
        const UnitSet under = battle.bases.within(others, route.back(), radius - tolerance);
        if (under.empty()) return;
        path.reached_edge = false;
        const Ray leg = Ray::between(route[route.size() - 2], route.back());
        float run = leg.length - contact_gap;
        for (const UnitId base : under) {
            const float margin = battle.radius(base) + radius + 2 * contact_gap;
            run = std::min(run, chord(leg, {battle.at(base), margin}).enter);
        }
        route.pop_back();
        if (run > tolerance) route.push_back(leg.at(run));
    }
}

bool ends_in_contact(const Battle& battle, UnitId figure, const Path& path) {
    const float reach = battle.radius(figure) + contact_gap / 2;
    return battle.bases.within(battle.enemies_of(figure), path.end(), reach).any();
}

/// Whether the path would touch an enemy through blocking terrain, such as a high wall.
bool ends_walled_off(const Battle& battle, UnitId figure, const Path& path) {
    const float reach = battle.radius(figure) + contact_gap;
    for (const UnitId enemy : battle.bases.within(battle.enemies_of(figure), path.end(), reach)) {
        const Ray line = Ray::between(path.end(), battle.at(enemy));
        if (battle.table->first_block(line, tolerance).piece >= 0) return true;
    }
    return false;
}

} // namespace

float engagement_range(const Battle& battle, UnitId figure) {
    if (battle.own_bases && battle.own_base(figure) > 0) return battle.own_base(figure);
    const auto rules = rules_for(battle, figure);
    return battle.mounted.has(figure) ? rules->real("mounted_engagement_range")
                                      : rules->real("foot_engagement_range");
}

Path travel(const Battle& battle, UnitId figure, Point goal, float allowance,
            EnemyAvoidance avoidance) {
    Path path = path_toward(battle, figure, goal, allowance, avoidance);
    if (avoidance != EnemyAvoidance::fleeing || !path.reached_edge ||
        !rules_for(battle, figure)["flee_off_table"]) {
        end_clear_of_bases(battle, figure, path);
    }
    return path;
}

std::optional<Path> path_to_contact(const Battle& battle, UnitId figure, UnitId target,
                                    float allowance) {
    const float furthest = allowance * battle.table->top_pace();
    const Point centre = battle.at(target);
    const float apart = battle.radius(figure) + battle.radius(target) + contact_gap / 4;
    if (squared_distance(centre, battle.at(figure)) > squared(furthest + apart + contact_gap))
        return std::nullopt;
    const float radius = battle.radius(figure);
    const UnitSet crowd = battle.bases.within(battle.on_table.without(figure).without(target),
                                              centre, apart + radius);
    const Point front = direction(centre, battle.at(figure)) * apart;
    // The side that is tried first is the table's middle, which favours no seat.
    const float hand = cross(front, battle.table->area().centre() - centre) > 0 ? 1.0F : -1.0F;
    for (int attempt = 1; attempt < 2 * static_cast<int>(approaches.size()); ++attempt) {
        const Point turn = approaches[attempt / 2];
        const Point spot = centre + rotated(front, {turn.x, turn.y * (attempt % 2 ? -hand : hand)});
        if (squared_distance(spot, battle.at(figure)) > squared(furthest + contact_gap)) break;
        if (battle.bases.within(crowd, spot, radius - tolerance).any()) continue;
        Path path = path_toward(battle, figure, spot, allowance, EnemyAvoidance::closing);
        if (squared_distance(path.end(), spot) >= squared(tolerance / 2)) {
            end_clear_of_bases(battle, figure, path);
            if (!ends_in_contact(battle, figure, path)) continue;
        }
        if (!ends_walled_off(battle, figure, path)) return path;
    }
    return std::nullopt;
}

Path travel_to_contact(const Battle& battle, UnitId figure, UnitId target, float allowance) {
    const std::optional<Path> path = path_to_contact(battle, figure, target, allowance);
    return path ? *path
                : travel(battle, figure, battle.at(target), allowance,
                         EnemyAvoidance::keeping_clear);
}

bool keep_within(const Battle& battle, UnitId figure, Circle circle, Path& path) {
    const auto holds = [&](Point at) {
        return squared_distance(at, circle.centre) <= squared(circle.radius + tolerance);
    };
    if (holds(path.end())) return false;
    Route& route = path.route;
    path.reached_edge = false;
    // Backing off from a base can leave the circle again, where the route winds.
    while (route.size() > 1 && !holds(route.back())) {
        const Ray leg = Ray::between(route[route.size() - 2], route.back());
        const float run = chord(leg, circle).leave;
        route.pop_back();
        if (run > tolerance && run < leg.length) {
            if (flies(battle, figure)) {
                path = flight(battle, figure, leg.at(run), run, EnemyAvoidance::keeping_clear);
            } else {
                route.push_back(leg.at(run));
            }
        }
        end_clear_of_bases(battle, figure, path);
    }
    return true;
}

} // namespace muster::flintloque
