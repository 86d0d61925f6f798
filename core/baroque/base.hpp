#pragma once

#include "core/geometry.hpp"

#include <array>

// The rectangles that units stand on.
namespace muster::baroque {

constexpr int right_angle = 90;
constexpr float radians_per_degree = 0.01745329252F;

/// The cosine and sine of each whole degree, from their series so that no library is involved.
constexpr std::array<Point, right_angle + 1> turns_by_degree = [] {
    std::array<Point, right_angle + 1> turns{};
    for (int degree = 0; degree < right_angle; ++degree) {
        const double angle = degree * 0.017453292519943295;
        std::array<double, 2> sums{};
        double term = 1;
        for (int power = 0; power < 24; ++power) {
            sums[power % 2] += power % 4 < 2 ? term : -term;
            term *= angle / (power + 1);
        }
        turns[degree] = {static_cast<float>(sums[0]), static_cast<float>(sums[1])};
    }
    turns[right_angle] = {0, 1};
    return turns;
}();

/// For `rotated`: up to a right angle, and anticlockwise if positive.
constexpr Point turn_of(int degrees) {
    const Point turn = turns_by_degree[degrees < 0 ? -degrees : degrees];
    return {turn.x, degrees < 0 ? -turn.y : turn.y};
}

/// `P` is a point, or a vector of points for a commander who weighs several positions at once.
template <typename P> struct BasicBase {
    P centre;
    P facing; ///< a unit vector
    float half_width;
    float half_depth;

    bool operator==(const BasicBase&) const = default;

    P left() const { return left_of(facing); }
    /// The centre of the front edge.
    P front() const { return centre + facing * half_depth; }
    float radius() const { return length({half_width, half_depth}); }
    /// How far the base reaches from its centre along a unit vector.
    float extent(Point axis) const {
        return half_depth * std::abs(dot(facing, axis)) +
               half_width * std::abs(cross(facing, axis));
    }
    /// The point as cm ahead of the front edge, and cm to the left of its centre.
    P seen(const P& point) const {
        return {dot(point - centre, facing) - half_depth, cross(facing, point - centre)};
    }
    P nearest(const P& point) const {
        using std::max, std::min;
        const P offset = point - centre;
        return centre + facing * min(max(dot(offset, facing), -half_depth), half_depth) +
               left() * min(max(cross(facing, offset), -half_width), half_width);
    }
    /// From the nearest point of the base.
    float distance_to(Point point) const {
        return length({std::max(std::abs(dot(point - centre, facing)) - half_depth, 0.0F),
                       std::max(std::abs(cross(facing, point - centre)) - half_width, 0.0F)});
    }
    /// Front left, front right, rear right, rear left.
    std::array<Point, 4> corners() const {
        const Point ahead = facing * half_depth;
        const Point aside = left() * half_width;
        return {centre + ahead + aside, centre + ahead - aside, centre - ahead - aside,
                centre - ahead + aside};
    }

    BasicBase moved(Point by) const { return {centre + by, facing, half_width, half_depth}; }
    BasicBase reversed() const { return {centre, -facing, half_width, half_depth}; }
    /// The front corner that stays still in a wheel: the left one for positive degrees.
    Point pivot(int degrees) const {
        return front() + left() * (degrees > 0 ? half_width : -half_width);
    }
    BasicBase wheeled(int degrees) const {
        const Point turn = turn_of(degrees);
        const Point corner = pivot(degrees);
        return {corner + rotated(centre - corner, turn), rotated(facing, turn), half_width,
                half_depth};
    }
    /// The strip of ground before the front edge.
    BasicBase zone(float depth) const {
        return {front() + facing * (depth / 2), facing, half_width, depth / 2};
    }
};
using Base = BasicBase<Point>;

/// The widest lane between the bases that runs along an edge of one. Negative if they overlap.
float clearance(const Base& a, const Base& b);

/// Whether `b` is wholly to one side of the path that `a` faces along. It is a quick way to rule
/// out the neighbours in a line.
inline bool is_beside(const Base& a, const Base& b) {
    return std::abs(a.seen(b.centre).y) > a.half_width + b.extent(a.left()) + tolerance;
}

inline bool overlap(const Base& a, const Base& b) {
    return !is_beside(a, b) && clearance(a, b) < -tolerance;
}

/// Where `mover`, going along `heading`, overlaps `fixed`. Empty if that never lies ahead.
Span sweep(const Base& mover, Point heading, const Base& fixed);

} // namespace muster::baroque
