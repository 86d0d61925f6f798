#include "core/circles.hpp"

#include "core/simd.hpp"

namespace muster {
namespace {

/// Calls `visit` with the first index of each group of eight that has a member of `among`, which
/// must not be empty.
template <typename Visit> void for_each_group(IndexSet among, Visit visit) {
    std::uint64_t left = among.bits();
    do {
        const int first = __builtin_ctzll(left) & -simd::lane_count;
        left &= ~std::uint64_t{0xFF} << first;
        visit(first);
    } while (left != 0);
}

/// The members of `among` for which `test` holds. It gives the mask of one group of eight.
template <typename Test> IndexSet members_where(IndexSet among, Test test) {
    std::uint64_t found = 0;
    for_each_group(among, [&](int first) { found |= test(first).bits() << first; });
    return IndexSet{found} & among;
}

} // namespace

IndexSet Circles::within(IndexSet among, Point point, float reach) const {
    if (among.empty()) return {};

    const auto kernel = [this]<typename Floats>(IndexSet set, float x, float y, float margin) {
        return members_where(set, [&](int first) {
            const Floats east = Floats{&x_[first]} - x;
            const Floats north = Floats{&y_[first]} - y;
            const Floats limit = Floats{&radius_[first]} + margin;
            return east * east + north * north <= limit * limit;
        });
    };
    return simd::run(kernel, among, point.x, point.y, reach);
}

IndexSet Circles::along(IndexSet among, const Ray& ray, float reach) const {
    if (among.empty()) return {};
    const auto kernel = [this, &ray]<typename Floats>(IndexSet set, float margin) {
        return members_where(set, [&](int first) {
            const Floats x = Floats{&x_[first]} - ray.from.x;
            const Floats y = Floats{&y_[first]} - ray.from.y;
            const Floats run = min(max(x * ray.heading.x + y * ray.heading.y, 0), ray.length);
            const Floats east = x - run * ray.heading.x;
            const Floats north = y - run * ray.heading.y;
            const Floats limit = Floats{&radius_[first]} + margin;
            return east * east + north * north <= limit * limit;
        });
    };
    return simd::run(kernel, among, reach);
}

Circles::Nearest Circles::nearest(IndexSet among, Point point) const {
    if (among.empty()) return {};
    const auto kernel = [this]<typename Floats>(IndexSet set, float x, float y) {
        std::array<float, 64> gaps;
        Floats least = far_away;
        for_each_group(set, [&](int first) {
            const Floats east = Floats{&x_[first]} - x;
            const Floats north = Floats{&y_[first]} - y;
            const Floats gap = sqrt(east * east + north * north) - Floats{&radius_[first]};
            gap.store(&gaps[first]);
            least = min(least, gap + (Floats::mask_without(set.bits() >> first) & far_away));
        });
        simd::Lanes lanes;
        least.store(lanes);
        const auto half = [&](int at) {
            return std::min(std::min(lanes[at], lanes[at + 1]),
                            std::min(lanes[at + 2], lanes[at + 3]));
        };
        const float gap = std::min(half(0), half(4));
        const auto is_least = [&](int first) { return Floats{&gaps[first]} <= gap; };
        return Nearest{members_where(set, is_least).first(), gap};
    };
    return simd::run(kernel, among, point.x, point.y);
}

} // namespace muster
