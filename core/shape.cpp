#include "core/shape.hpp"

namespace muster {
namespace {

/// How far a circle travels before it touches a segment, leaving out the segment's ends.
float run_until_flat(const Ray& ray, float radius, Point a, Point b) {
    const Point edge = b - a;
    const float offset = cross(edge, ray.from - a);
    const float closing = offset > 0 ? -cross(edge, ray.heading) : cross(edge, ray.heading);
    if (closing <= 1e-6F) return far_away;
    const float run = std::max((std::abs(offset) - radius * length(edge)) / closing, 0.0F);
    const float along = dot(ray.at(run) - a, edge);
    return along >= 0 && along <= dot(edge, edge) ? run : far_away;
}

bool segments_cross(Point a, Point b, Point c, Point d) {
    return cross(b - a, c - a) * cross(b - a, d - a) < 0 &&
           cross(d - c, a - c) * cross(d - c, b - c) < 0;
}

} // namespace

Shape Shape::circle(Circle circle) {
    Shape shape;
    shape.bounds_ = circle;
    return shape;
}

Shape::Shape(Form form, const Corners& corners) : form_(form), corners_(corners) {
    Box box{corners[0], corners[0]};
    for (const Point corner : corners) {
        box.low = {std::min(box.low.x, corner.x), std::min(box.low.y, corner.y)};
        box.high = {std::max(box.high.x, corner.x), std::max(box.high.y, corner.y)};
    }
    bounds_.centre = box.centre();
    for (const Point corner : corners) {
        bounds_.radius = std::max(bounds_.radius, distance(corner, bounds_.centre));
    }
}

bool Shape::contains(Point point) const {
    if (form_ == Form::line) return false;
    if (squared_distance(point, bounds_.centre) > squared(bounds_.radius)) return false;
    if (form_ == Form::circle) return true;
    bool inside = false;
    for (int edge = 0; edge < edge_count(); ++edge) {
        const Point a = corners_[edge];
        const Point b = edge_end(edge);
        const bool straddles = (a.y > point.y) != (b.y > point.y);
        inside ^= straddles && (cross(b - a, point - a) > 0) == (b.y > a.y);
    }
    return inside;
}

Point Shape::nearest_on_outline(Point point) const {
    if (form_ == Form::circle) {
        return bounds_.centre + direction(bounds_.centre, point) * bounds_.radius;
    }
    Point best = corners_[0];
    for (int edge = 0; edge < edge_count(); ++edge) {
        const Point near = nearest_on_segment(point, corners_[edge], edge_end(edge));
        if (squared_distance(near, point) < squared_distance(best, point)) best = near;
    }
    return best;
}

float Shape::distance_to(Point point) const {
    if (form_ == Form::circle) {
        return std::max(distance(point, bounds_.centre) - bounds_.radius, 0.0F);
    }
    return contains(point) ? 0 : distance(point, nearest_on_outline(point));
}

Crossings Shape::crossings_of_whole_line(const Ray& ray) const {
    Crossings found;
    if (form_ == Form::circle) {
        const Span inside = chord(ray, bounds_);
        if (!inside.empty()) {
            found.push_back(inside.enter);
            found.push_back(inside.leave);
        }
        return found;
    }
    for (int edge = 0; edge < edge_count(); ++edge) {
        const Point a = corners_[edge] - ray.from;
        const Point b = edge_end(edge) - ray.from;
        const float left_a = cross(ray.heading, a);
        const float left_b = cross(ray.heading, b);
        if ((left_a > 0) == (left_b > 0)) continue;
        found.push_back(dot(a + (b - a) * (left_a / (left_a - left_b)), ray.heading));
        for (int at = found.size() - 1; at > 0 && found[at] < found[at - 1]; --at) {
            std::swap(found[at], found[at - 1]);
        }
    }
    return found;
}

Crossings Shape::crossings(const Ray& ray) const {
    Crossings found;
    for (const float along : crossings_of_whole_line(ray)) {
        if (along > 0 && along <= ray.length) found.push_back(along);
    }
    return found;
}

Spans Shape::spans(const Ray& ray) const {
    Spans found;
    if (form_ == Form::line) return found;
    const Crossings all = crossings_of_whole_line(ray);
    for (int at = 0; at + 1 < all.size(); at += 2) {
        const Span span{std::max(all[at], 0.0F), std::min(all[at + 1], ray.length)};
        if (!span.empty()) found.push_back(span);
    }
    return found;
}

float Shape::run_until_touching(const Ray& ray, float radius) const {
    if (form_ == Form::circle) return run_until(ray, {bounds_.centre, bounds_.radius + radius});
    float run = far_away;
    for (const Point corner : corners_) run = std::min(run, run_until(ray, {corner, radius}));
    for (int edge = 0; edge < edge_count(); ++edge) {
        run = std::min(run, run_until_flat(ray, radius, corners_[edge], edge_end(edge)));
    }
    return run;
}

bool Shape::crosses_itself() const {
    for (int a = 0; a < edge_count(); ++a) {
        for (int b = a + 2; b < edge_count(); ++b) {
            if (segments_cross(corners_[a], edge_end(a), corners_[b], edge_end(b))) return true;
        }
    }
    return false;
}

} // namespace muster
