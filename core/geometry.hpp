#pragma once

#include <algorithm>
#include <cmath>

// Only + - * / and sqrt are used on lengths, so that every compiler plays the same battles.
namespace muster {

/// A place or a displacement, in cm from the table's south-west corner.
struct Point {
    float x;
    float y;

    constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    constexpr Point operator-() const { return {-x, -y}; }
    constexpr Point operator*(float scale) const { return {x * scale, y * scale}; }
    constexpr bool operator==(const Point&) const = default;
};

/// Longer than any distance on a table, and still finite when squared.
constexpr float far_away = 1e6F;
/// Lengths this close are equal, so that a limit includes its end in spite of rounding.
constexpr float tolerance = 0.002F;

constexpr float squared(float value) { return value * value; }
constexpr float dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
constexpr float cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
constexpr float squared_distance(Point a, Point b) { return dot(a - b, a - b); }
inline float length(Point v) { return std::sqrt(dot(v, v)); }
inline float distance(Point a, Point b) { return length(a - b); }
constexpr Point left_of(Point v) { return {-v.y, v.x}; }

/// `v` turned anticlockwise by the angle whose cosine and sine are `turn`.
constexpr Point rotated(Point v, Point turn) { return v * turn.x + left_of(v) * turn.y; }

/// The unit vector from one point to another; east if they coincide.
inline Point direction(Point from, Point to) {
    const float size = distance(from, to);
    return size > 1e-6F ? (to - from) * (1 / size) : Point{1, 0};
}

/// The point at most `reach` from `from` on the way to `to`.
inline Point toward(Point from, Point to, float reach) {
    const float size = distance(from, to);
    return size <= reach || size == 0 ? to : from + (to - from) * (reach / size);
}

constexpr Point nearest_on_segment(Point point, Point a, Point b) {
    const float along = dot(point - a, b - a) / std::max(squared_distance(a, b), 1e-12F);
    return a + (b - a) * std::clamp(along, 0.0F, 1.0F);
}

struct Circle {
    Point centre;
    float radius;

    bool operator==(const Circle&) const = default;
};

/// A rectangle that lies square to the table.
struct Box {
    Point low;
    Point high;

    constexpr Point centre() const { return (low + high) * 0.5F; }
    constexpr Point size() const { return high - low; }
    constexpr bool contains(Point p) const {
        return p.x >= low.x && p.x <= high.x && p.y >= low.y && p.y <= high.y;
    }
    constexpr Point nearest(Point p) const {
        return {std::min(std::max(p.x, low.x), high.x), std::min(std::max(p.y, low.y), high.y)};
    }
    constexpr Box shrunk(float margin) const {
        return {low + Point{margin, margin}, high - Point{margin, margin}};
    }
    constexpr bool overlaps(const Box& box) const {
        return low.x < box.high.x && box.low.x < high.x && low.y < box.high.y && box.low.y < high.y;
    }

    bool operator==(const Box&) const = default;
};

/// A straight stretch, with places on it given as cm from its start.
struct Ray {
    Point from;
    Point heading; ///< a unit vector
    float length;

    static Ray between(Point from, Point to) {
        const float size = distance(from, to);
        return {from, size > 1e-6F ? (to - from) * (1 / size) : Point{1, 0}, size};
    }
    constexpr Point at(float along) const { return from + heading * along; }
    constexpr Point end() const { return at(length); }
};

/// Part of a ray, in cm from its start.
struct Span {
    float enter;
    float leave;

    constexpr bool empty() const { return leave <= enter; }
};

/// Where the ray's whole line lies inside the circle. It may start behind the ray.
inline Span chord(const Ray& ray, Circle circle) {
    const Point offset = circle.centre - ray.from;
    const float half_squared = squared(circle.radius) - squared(cross(ray.heading, offset));
    if (half_squared <= 0) return {far_away, -far_away};
    const float middle = dot(offset, ray.heading);
    const float half = std::sqrt(half_squared);
    return {middle - half, middle + half};
}

/// How far the ray goes before it runs into the circle. From inside, it may only move outward.
inline float run_until(const Ray& ray, Circle circle) {
    if (dot(circle.centre - ray.from, ray.heading) <= 0) return far_away;
    return std::max(chord(ray, circle).enter, 0.0F);
}

/// How far a ray that starts in the box goes before it leaves.
constexpr float run_within(const Ray& ray, const Box& box) {
    const auto run = [](float from, float heading, float low, float high) {
        if (heading > 1e-6F) return (high - from) / heading;
        return heading < -1e-6F ? (low - from) / heading : far_away;
    };
    return std::max(0.0F, std::min(run(ray.from.x, ray.heading.x, box.low.x, box.high.x),
                                   run(ray.from.y, ray.heading.y, box.low.y, box.high.y)));
}

} // namespace muster
