#include "core/baroque/base.hpp"

#include "core/simd.hpp"

#include <cstddef>

namespace muster::baroque {
namespace {

/// A value for each of the four directions in which two bases could be apart.
using ByAxis = simd::Baseline::Register;

ByAxis magnitude(ByAxis values) { return (ByAxis)((simd::Baseline::Bits)values & 0x7FFF'FFFF); }

float greatest(ByAxis values) {
    simd::Baseline::max(values, __builtin_shufflevector(values, values, 2, 3, 0, 1));
    return std::max(values[0], values[1]);
}

/// Its facing and its size, in one load.
ByAxis shape_of(const Base& base) {
    static_assert(sizeof(Base) == sizeof(Point) + sizeof(ByAxis));
    ByAxis shape;
    std::memcpy(&shape, reinterpret_cast<const std::byte*>(&base) + offsetof(Base, facing),
                sizeof shape);
    return shape;
}

/// Those directions, and how far apart the centres must be in each.
struct Axes {
    Axes(const Base& first, const Base& second) {
        const ByAxis a = shape_of(first);
        const ByAxis b = shape_of(second);
        x = __builtin_shufflevector(a, b, 0, 1, 4, 5) * ByAxis{1, -1, 1, -1};
        y = __builtin_shufflevector(a, b, 1, 0, 5, 4);
        const ByAxis other_x = __builtin_shufflevector(b, a, 0, 0, 4, 4);
        const ByAxis other_y = __builtin_shufflevector(b, a, 1, 1, 5, 5);
        needs = __builtin_shufflevector(a, b, 3, 2, 7, 6) +
                magnitude(x * other_x + y * other_y) * __builtin_shufflevector(b, a, 3, 3, 7, 7) +
                magnitude(x * other_y - y * other_x) * __builtin_shufflevector(b, a, 2, 2, 6, 6);
    }
    ByAxis parts_of(Point vector) const { return x * vector.x + y * vector.y; }

    ByAxis x;
    ByAxis y;
    ByAxis needs;
};

} // namespace

// Neither is inlined, because the bases would then be taken apart and put together again.
[[gnu::noinline]] float clearance(const Base& a, const Base& b) {
    const Axes axes{a, b};
    return greatest(magnitude(axes.parts_of(b.centre - a.centre)) - axes.needs);
}

[[gnu::noinline]] Span sweep(const Base& mover, Point heading, const Base& fixed) {
    constexpr Span never{far_away, -far_away};
    const Axes axes{mover, fixed};
    const ByAxis speed = axes.parts_of(heading);
    const ByAxis offset = axes.parts_of(fixed.centre - mover.centre);
    const ByAxis ahead = speed < 0 ? -offset : offset;
    const auto still = magnitude(speed) < 1e-5F;
    const auto misses =
        still ? magnitude(offset) >= axes.needs - tolerance : ahead + axes.needs <= tolerance;
    const ByAxis pace = 1 / magnitude(speed);
    const ByAxis enter = still ? -far_away : (ahead - axes.needs) * pace;
    const ByAxis leave = still ? far_away : (ahead + axes.needs) * pace;
    const Span span{greatest(misses ? far_away : enter), -greatest(-leave)};
    return span.empty() || span.enter >= far_away ? never
                                                  : Span{std::max(span.enter, 0.0F), span.leave};
}

} // namespace muster::baroque
