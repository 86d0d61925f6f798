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
        Floats least = far_away - Floats{};
        Flags which = -1 - Flags{};
        for (std::uint64_t left = among.bits(); left != 0;) {
            const int first = std::countr_zero(left) & -width;
            const Flags members =
                (static_cast<std::int32_t>(left >> first) & Flags{1, 2, 4, 8}) != 0;
            const Floats x = load(x_, first) - point.x;
            const Floats y = load(y_, first) - point.y;
            const Floats gap = roots(x * x + y * y) - load(radius_, first);
            const Flags nearer = members & (gap < least);
            least = nearer ? gap : least;
            which = nearer ? first + Flags{0, 1, 2, 3} : which;
            left &= ~(std::uint64_t{0xF} << first);
        }
        const float gap = std::min(std::min(least[0], least[1]), std::min(least[2], least[3]));
        return {which[std::countr_zero(bits_of(least == gap))], gap};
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

    static Floats roots(Floats of) {
#ifdef __SSE__
        return __builtin_ia32_sqrtps(of);
#else
        return Floats{std::sqrt(of[0]), std::sqrt(of[1]), std::sqrt(of[2]), std::sqrt(of[3])};
#endif
    }

    static std::uint64_t bits_of(Flags flags) {
#ifdef __SSE__
        return static_cast<std::uint64_t>(__builtin_ia32_movmskps(std::bit_cast<Floats>(flags)));
#else
        flags &= Flags{1, 2, 4, 8};
        return static_cast<std::uint64_t>(flags[0] | flags[1] | flags[2] | flags[3]);
#endif
    }

    template <typename Test>
    __attribute__((always_inline)) IndexSet select(IndexSet among, Test test) const {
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
