#pragma once

#include "core/geometry.hpp"
#include "core/index_set.hpp"

#include <array>

namespace muster {

/// Whether this processor has AVX2. Code that asks gives the same bits either way.
inline bool has_avx2() {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

/// Up to 64 circles, laid out so that a question about all of them takes a few vector
/// instructions. Each question is put to the circles in `among`.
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
    IndexSet within(IndexSet among, Point point, float reach) const {
        if (among.empty()) return {};
        return has_avx2() ? within_by_eights(among, point.x, point.y, reach)
                          : within_one_by_one(among, point, reach);
    }

    /// The circles whose edge is within `reach` of the ray.
    IndexSet along(IndexSet among, const Ray& ray, float reach) const {
        if (among.empty()) return {};
        return has_avx2() ? along_by_eights(among, ray, reach)
                          : along_one_by_one(among, ray, reach);
    }

    Nearest nearest(IndexSet among, Point point) const {
        if (among.empty()) return {};
        return has_avx2() ? nearest_by_eights(among, point.x, point.y)
                          : nearest_one_by_one(among, point);
    }

    // What any processor can run, and the measure that the tests hold the vector forms to.
    IndexSet within_one_by_one(IndexSet among, Point point, float reach) const;
    IndexSet along_one_by_one(IndexSet among, const Ray& ray, float reach) const;
    Nearest nearest_one_by_one(IndexSet among, Point point) const;

private:
    IndexSet within_by_eights(IndexSet among, float x, float y, float reach) const;
    IndexSet along_by_eights(IndexSet among, const Ray& ray, float reach) const;
    Nearest nearest_by_eights(IndexSet among, float x, float y) const;

    alignas(32) std::array<float, 64> x_{};
    alignas(32) std::array<float, 64> y_{};
    alignas(32) std::array<float, 64> radius_{};
};

} // namespace muster
