#include "core/route.hpp"

namespace muster {
namespace {

/// Routes stay this many radii from blocking terrain, so that rounding never blocks a leg.
constexpr float wall_margin = 1.05F;

/// A* over the corners of blocking pieces. A piece joins the search only once it is in the way.
class RouteSearch {
public:
    RouteSearch(const Table& table, Point from, Point to, float radius)
        : table_(table), goal_(to), radius_(radius) {
        waypoints_.push_back({from, 0, distance(from, to), -1, false});
    }

    Route run() {
        for (int next = 0; next >= 0; next = most_promising()) {
            waypoints_[next].settled = true;
            if (is_open(waypoints_[next].at, goal_)) return route_through(next);
            for (int index = 1; index < waypoints_.size(); ++index) try_leg(next, index);
        }
        return {waypoints_[0].at, goal_};
    }

private:
    struct Waypoint {
        Point at;
        float travelled;
        float to_go;
        int previous;
        bool settled;
        std::array<Point, 2> edges{}; ///< the edges of its corner, if the corner has one waypoint
    };

    /// A shortest route passes a corner with both of the corner's edges on the same side.
    static bool is_tangent(Point leg, const Waypoint& waypoint) {
        return cross(leg, waypoint.edges[0]) * cross(leg, waypoint.edges[1]) >=
               -1e-3F * dot(leg, leg);
    }

    int most_promising() const {
        int best = -1;
        float shortest = far_away;
        for (int index = 0; index < waypoints_.size(); ++index) {
            const Waypoint& waypoint = waypoints_[index];
            if (waypoint.settled || waypoint.travelled + waypoint.to_go >= shortest) continue;
            shortest = waypoint.travelled + waypoint.to_go;
            best = index;
        }
        return best;
    }

    void try_leg(int from, int to) {
        Waypoint& waypoint = waypoints_[to];
        const float travelled =
            waypoints_[from].travelled + distance(waypoints_[from].at, waypoint.at);
        if (waypoint.settled || travelled >= waypoint.travelled) return;
        // The start may be nearer to a piece than its waypoints are, so it may use any leg.
        const Point leg = waypoint.at - waypoints_[from].at;
        if (from > 0 && !is_tangent(leg, waypoint)) return;
        if (!is_open(waypoints_[from].at, waypoint.at)) return;
        waypoint.travelled = travelled;
        waypoint.previous = from;
    }

    bool is_open(Point from, Point to) {
        const int piece = table_.first_block(Ray::between(from, to), radius_).piece;
        if (piece >= 0 && !known_.has(piece)) {
            known_.add(piece);
            add_waypoints(table_[piece].shape);
        }
        return piece < 0;
    }

    void add_waypoints(const Shape& shape) {
        const float margin = radius_ * wall_margin;
        if (shape.form() == Shape::Form::circle) {
            constexpr float octagon = 1.0824F; // its corners, for sides at distance 1
            Point spoke{(shape.bounds().radius + margin) * octagon, 0};
            for (int corner = 0; corner < 8; ++corner) {
                add_waypoint(shape.bounds().centre + spoke);
                spoke = rotated(spoke, {0.70710678F, 0.70710678F});
            }
            return;
        }
        const Corners& corners = shape.corners();
        const int last = corners.size() - 1;
        const bool closed = shape.form() == Shape::Form::polygon;
        for (int at = 0; at <= last; ++at) {
            const int before = at > 0 ? at - 1 : (closed ? last : 1);
            const int after = at < last ? at + 1 : (closed ? 0 : last - 1);
            add_corner(corners[at], direction(corners[before], corners[at]),
                       direction(corners[after], corners[at]), margin);
        }
    }

    /// `a` and `b` run along the two edges, into the corner.
    void add_corner(Point corner, Point a, Point b, float margin) {
        const float sine = cross(a, b);
        if (dot(a, b) > 0.2F) { // a sharp corner needs two waypoints
            const float outward = sine > 0 ? margin : -margin;
            add_waypoint(corner + a * margin + left_of(a) * outward);
            add_waypoint(corner + b * margin - left_of(b) * outward);
        } else if (std::abs(sine) > 0.01F) {
            add_waypoint(corner + (a + b) * (margin / std::abs(sine)), {a, b});
        }
    }

    void add_waypoint(Point at, const std::array<Point, 2>& edges = {}) {
        if (waypoints_.full() || !table_.area().shrunk(2 * radius_).contains(at)) return;
        waypoints_.push_back({at, far_away, distance(at, goal_), -1, false, edges});
    }

    /// A very winding route is cut short, and found again from there on the next move.
    Route route_through(int last) const {
        FixedVector<Point, max_waypoints + 1> backwards{goal_};
        for (int at = last; at >= 0; at = waypoints_[at].previous) {
            backwards.push_back(waypoints_[at].at);
        }
        Route route;
        for (; !backwards.empty() && !route.full(); backwards.pop_back()) {
            route.push_back(backwards.back());
        }
        return route;
    }

    static constexpr int max_waypoints = 96;

    const Table& table_;
    Point goal_;
    float radius_;
    PieceSet known_;
    FixedVector<Waypoint, max_waypoints> waypoints_;
};

/// A goal that is beside a blocking piece, but too near for the circle, moves out from it.
Point beside_blocking_terrain(const Table& table, Point goal, float radius) {
    for (const int index : table.touching(table.with(Going::blocking), {goal, radius})) {
        const Shape& shape = table[index].shape;
        if (shape.contains(goal)) break;
        const Point wall = shape.nearest_on_outline(goal);
        goal = wall + direction(wall, goal) * (radius * wall_margin);
    }
    return goal;
}

} // namespace

Route find_route(const Table& table, Point from, Point to, float radius) {
    if (table.first_block(Ray::between(from, to), radius).piece < 0) return {from, to};
    const Point goal = beside_blocking_terrain(table, to, radius);
    if (table.is_blocked({goal, radius})) return {from, to};
    return RouteSearch{table, from, goal, radius}.run();
}

} // namespace muster
