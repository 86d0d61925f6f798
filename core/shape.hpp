#pragma once

#include "core/fixed_vector.hpp"
#include "core/geometry.hpp"

#include <cstdint>

namespace muster {

constexpr int max_corners = 32;
using Corners = FixedVector<Point, max_corners>;
/// Places along a ray, in order.
using Crossings = FixedVector<float, max_corners>;
using Spans = FixedVector<Span, max_corners>;

/// The outline of a terrain piece.
class Shape {
public:
    enum class Form : std::uint8_t { circle, polygon, line };

    Shape() = default;
    static Shape circle(Circle circle);
    static Shape polygon(const Corners& corners) { return {Form::polygon, corners}; }
    static Shape line(const Corners& corners) { return {Form::line, corners}; }

    Form form() const { return form_; }
    const Corners& corners() const { return corners_; }
    /// A circle that holds the whole shape.
    Circle bounds() const { return bounds_; }

    bool contains(Point point) const;
    Point nearest_on_outline(Point point) const;
    /// Zero inside the shape.
    float distance_to(Point point) const;

    /// Where the ray crosses the outline.
    Crossings crossings(const Ray& ray) const;
    /// Where the ray is inside the shape. A line has no inside.
    Spans spans(const Ray& ray) const;
    /// How far a circle of `radius` travels along the ray before the outline stops it.
    float run_until_touching(const Ray& ray, float radius) const;

    bool crosses_itself() const;
    bool operator==(const Shape&) const = default;

private:
    Shape(Form form, const Corners& corners);

    int edge_count() const { return corners_.size() - (form_ == Form::polygon ? 0 : 1); }
    Point edge_end(int edge) const { return corners_[edge + 1 == corners_.size() ? 0 : edge + 1]; }
    Crossings crossings_of_whole_line(const Ray& ray) const;

    Form form_ = Form::circle;
    Circle bounds_{};
    Corners corners_;
};

} // namespace muster
