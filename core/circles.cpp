#include "core/circles.hpp"

namespace muster {

IndexSet Circles::within_one_by_one(IndexSet among, Point point, float reach) const {
    IndexSet found;
    for (const int index : among) {
        found.set(index, squared_distance(centre(index), point) <= squared(radius(index) + reach));
    }
    return found;
}

IndexSet Circles::along_one_by_one(IndexSet among, const Ray& ray, float reach) const {
    IndexSet found;
    for (const int index : among) {
        const Point offset = centre(index) - ray.from;
        const float run = std::min(std::max(dot(offset, ray.heading), 0.0F), ray.length);
        found.set(index,
                  squared_distance(offset, ray.heading * run) <= squared(radius(index) + reach));
    }
    return found;
}

Circles::Nearest Circles::nearest_one_by_one(IndexSet among, Point point) const {
    Nearest best;
    for (const int index : among) {
        const float gap = distance(centre(index), point) - radius(index);
        if (gap < best.gap) best = {index, gap};
    }
    return best;
}

#ifdef __x86_64__

#define MUSTER_AVX2 __attribute__((target("avx2")))

namespace {

using Eight = float __attribute__((vector_size(32), may_alias));
using EightFlags = std::int32_t __attribute__((vector_size(32)));

MUSTER_AVX2 Eight load(const std::array<float, 64>& column, int first) {
    return *reinterpret_cast<const Eight*>(&column[first]);
}

MUSTER_AVX2 std::uint64_t bits_of(EightFlags flags) {
    return static_cast<unsigned>(__builtin_ia32_movmskps256(reinterpret_cast<Eight>(flags)));
}

MUSTER_AVX2 Eight least_of(Eight a, Eight b) { return __builtin_ia32_minps256(a, b); }

/// Takes the next eight places that have a member out of `left`, and returns the first of them.
MUSTER_AVX2 int take_eight(std::uint64_t& left) {
    const int first = __builtin_ctzll(left) & -8;
    left &= ~std::uint64_t{0xFF} << first;
    return first;
}

} // namespace

MUSTER_AVX2 IndexSet Circles::within_by_eights(IndexSet among, float x, float y,
                                               float reach) const {
    std::uint64_t found = 0;
    for (std::uint64_t left = among.bits(); left != 0;) {
        const int first = take_eight(left);
        const Eight east = load(x_, first) - x;
        const Eight north = load(y_, first) - y;
        const Eight limit = load(radius_, first) + reach;
        found |= bits_of(east * east + north * north <= limit * limit) << first;
    }
    return IndexSet{found} & among;
}

MUSTER_AVX2 IndexSet Circles::along_by_eights(IndexSet among, const Ray& ray, float reach) const {
    std::uint64_t found = 0;
    for (std::uint64_t left = among.bits(); left != 0;) {
        const int first = take_eight(left);
        Eight east = load(x_, first) - ray.from.x;
        Eight north = load(y_, first) - ray.from.y;
        const Eight ahead =
            __builtin_ia32_maxps256(east * ray.heading.x + north * ray.heading.y, Eight{});
        const Eight run = least_of(ahead, ray.length - Eight{});
        east -= run * ray.heading.x;
        north -= run * ray.heading.y;
        const Eight limit = load(radius_, first) + reach;
        found |= bits_of(east * east + north * north <= limit * limit) << first;
    }
    return IndexSet{found} & among;
}

MUSTER_AVX2 Circles::Nearest Circles::nearest_by_eights(IndexSet among, float x, float y) const {
    constexpr EightFlags places{1, 2, 4, 8, 16, 32, 64, 128};
    alignas(32) std::array<float, 64> gaps;
    Eight least = far_away - Eight{};
    for (std::uint64_t left = among.bits(); left != 0;) {
        const int first = take_eight(left);
        const Eight east = load(x_, first) - x;
        const Eight north = load(y_, first) - y;
        const Eight gap =
            __builtin_ia32_sqrtps256(east * east + north * north) - load(radius_, first);
        *reinterpret_cast<Eight*>(&gaps[first]) = gap;
        const EightFlags absent = (static_cast<std::int32_t>(among.bits() >> first) & places) == 0;
        least = least_of(least, absent ? least : gap);
    }
    least = least_of(least, __builtin_shufflevector(least, least, 4, 5, 6, 7, 0, 1, 2, 3));
    least = least_of(least, __builtin_shufflevector(least, least, 2, 3, 0, 1, 6, 7, 4, 5));
    least = least_of(least, __builtin_shufflevector(least, least, 1, 0, 3, 2, 5, 4, 7, 6));
    std::uint64_t equal = 0;
    for (std::uint64_t left = among.bits(); left != 0;) {
        const int first = take_eight(left);
        equal |= bits_of(load(gaps, first) == least) << first;
    }
    return {(IndexSet{equal} & among).first(), least[0]};
}

#else

IndexSet Circles::within_by_eights(IndexSet among, float x, float y, float reach) const {
    return within_one_by_one(among, {x, y}, reach);
}
IndexSet Circles::along_by_eights(IndexSet among, const Ray& ray, float reach) const {
    return along_one_by_one(among, ray, reach);
}
Circles::Nearest Circles::nearest_by_eights(IndexSet among, float x, float y) const {
    return nearest_one_by_one(among, {x, y});
}

#endif

} // namespace muster
