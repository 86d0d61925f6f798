#pragma once

#include "core/baroque/base.hpp"
#include "core/index_set.hpp"
#include "core/simd.hpp"

// What lets geometry be written once, for one position or for a vector of them.
namespace muster::baroque {

/// A point in each lane, with the arithmetic of `Point`.
template <typename Floats> struct Points {
    using In = const Points&;

    Points(const Floats& east, const Floats& north) : x(east), y(north) {}
    Points(Point point) : x(point.x), y(point.y) {}

    friend Points operator+(In a, In b) { return {a.x + b.x, a.y + b.y}; }
    friend Points operator-(In a, In b) { return {a.x - b.x, a.y - b.y}; }
    friend Points operator*(In a, const Floats& scale) { return {a.x * scale, a.y * scale}; }
    friend Floats dot(In a, In b) { return a.x * b.x + a.y * b.y; }
    friend Floats cross(In a, In b) { return a.x * b.y - a.y * b.x; }
    friend Floats length(In a) { return sqrt(dot(a, a)); }
    friend Points left_of(In a) { return {0 - a.y, a.x}; }

    Floats x;
    Floats y;
};

template <typename Floats> using Bases = BasicBase<Points<Floats>>;

template <typename Floats> Bases<Floats> in_every_lane(const Base& base) {
    return {base.centre, base.facing, base.half_width, base.half_depth};
}

/// The mask of the lanes whose numbers, counted from `first`, are in the set.
template <typename Floats> Floats mask_of(IndexSet set, int first = 0) {
    return Floats::mask_without(~set.bits() >> first);
}

/// The values, with each lane's number, counted from `first`, in place of their lowest bits.
template <typename Floats> Floats tagged_by_lane(const Floats& values, int first) {
    return values.tagged(first) ^ std::bit_cast<simd::Lanes>(std::array{0, 1, 2, 3, 4, 5, 6, 7});
}
inline int tag_of(float value) { return std::bit_cast<int>(value) & 0xFF; }

inline float select(bool condition, float a, float b) { return condition ? a : b; }

} // namespace muster::baroque
