#pragma once

#include "core/geometry.hpp"
#include "core/index_set.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace muster {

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

    /// The circles whose edge is within `reach` of the point.
    IndexSet within(IndexSet among, Point point, float reach) const {
        return select(among, [&](Floats x, Floats y, Floats radius) {
            x -= point.x;
            y -= point.y;
            radius += reach;
            return x * x + y * y <= radius * radius;
        });
    }

    /// The circles whose edge is within `reach` of the ray.
    IndexSet along(IndexSet among, const Ray& ray, float reach) const {
        return select(among, [&](Floats x, Floats y, Floats radius) {
            x -= ray.from.x;
            y -= ray.from.y;
            Floats run = x * ray.heading.x + y * ray.heading.y;
            run = run > 0 ? run : 0;
            run = run < ray.length ? run : ray.length;
            x -= run * ray.heading.x;
            y -= run * ray.heading.y;
            radius += reach;
            return x * x + y * y <= radius * radius;
        });
    }

    struct Nearest {
        int index = -1;
        float gap = far_away; ///< from the point to the circle's edge
    };

    Nearest nearest(IndexSet among, Point point) const {
        Nearest best;
        for (const int index : among) {
            const float gap = distance(point, centre(index)) - radius(index);
            best.index = gap < best.gap ? index : best.index;
            best.gap = std::min(gap, best.gap);
        }
        return best;
    }

private:
    static constexpr int width = 4; // every 64-bit processor has vectors this wide
    using Floats = float __attribute__((vector_size(width * sizeof(float))));
    using Flags = std::int32_t __attribute__((vector_size(width * sizeof(float))));
    using Column = std::array<float, 64>;

    static Floats load(const Column& column, int first) {
        Floats values;
        __builtin_memcpy(&values, &column[first], sizeof values);
        return values;
    }

    static std::uint64_t bits_of(Flags flags) {
#ifdef __SSE__
        return static_cast<std::uint64_t>(__builtin_ia32_movmskps(std::bit_cast<Floats>(flags)));
#else
        flags &= Flags{1, 2, 4, 8};
        return static_cast<std::uint64_t>(flags[0] | flags[1] | flags[2] | flags[3]);
#endif
    }

    template <typename Test> IndexSet select(IndexSet among, Test test) const {
        const auto block = [&](int at) {
            return bits_of(test(load(x_, at), load(y_, at), load(radius_, at))) << at;
        };
        std::uint64_t found = 0;
        for (std::uint64_t left = among.bits(); left != 0;) {
            const int first = std::countr_zero(left) & -(2 * width);
            found |= block(first) | block(first + width);
            left &= ~(std::uint64_t{0xFF} << first);
        }
        return IndexSet{found} & among;
    }

    alignas(16) Column x_{};
    alignas(16) Column y_{};
    alignas(16) Column radius_{};
};

} // namespace muster
