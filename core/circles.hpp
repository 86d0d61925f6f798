#pragma once

#include "core/geometry.hpp"
#include "core/index_set.hpp"

#include <array>

namespace muster {

/// Up to 64 circles, stored by column so that a search takes a few vector instructions. Each
/// search looks only at the circles in `among`.
class Circles {
public:
    Point centre(int index) const { return {x_[index], y_[index]}; }
    float radius(int index) const { return radius_[index]; }
    Circle operator[](int index) const { return {centre(index), radius(index)}; }

    void set(int index, Circle circle) {
        x_[index] = circle.centre.x;
        y_[index] = circle.centre.y;
        radius_[index] = circle.radius;
    }

    struct Nearest {
        int index = -1;
        float gap = far_away; ///< from the point to the circle's edge
    };

    /// The circles whose edge is within `reach` of the point.
    IndexSet within(IndexSet among, Point point, float reach) const;
    /// The circles whose edge is within `reach` of the ray.
    IndexSet along(IndexSet among, const Ray& ray, float reach) const;
    Nearest nearest(IndexSet among, Point point) const;
    /// For each circle of `from`, the gap between its edge and that of the nearest of `among`.
    /// Other places of `gaps` may be overwritten.
    void gaps_to_nearest(IndexSet from, IndexSet among, std::array<float, 64>& gaps) const;

private:
    // Not aligned for vectors, because aligned allocations fragment the heap and gain no speed.
    std::array<float, 64> x_{};
    std::array<float, 64> y_{};
    std::array<float, 64> radius_{};
};

} // namespace muster
