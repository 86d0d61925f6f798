#include "core/circles.hpp"

#include "core/simd_sets.hpp"

namespace muster {

IndexSet Circles::within(IndexSet among, Point point, float reach) const {
    if (among.empty()) return {};

    const auto kernel = []<typename Floats>(const Circles* all, IndexSet set, float x, float y,
                                            float margin) {
        return simd::members_where(set, [&](int first) {
            const Floats east = Floats{&all->x_[first]} - x;
            const Floats north = Floats{&all->y_[first]} - y;
            const Floats limit = Floats{&all->radius_[first]} + margin;
            return east * east + north * north <= limit * limit;
        });
    };
    return simd::run(kernel, this, among, point.x, point.y, reach);
}

IndexSet Circles::along(IndexSet among, const Ray& ray, float reach) const {
    if (among.empty()) return {};
    const auto kernel = []<typename Floats>(const Circles* all, IndexSet set, const Ray* way,
                                            float margin) {
        return simd::members_where(set, [&](int first) {
            const Floats x = Floats{&all->x_[first]} - way->from.x;
            const Floats y = Floats{&all->y_[first]} - way->from.y;
            const Floats run = min(max(x * way->heading.x + y * way->heading.y, 0), way->length);
            const Floats east = x - run * way->heading.x;
            const Floats north = y - run * way->heading.y;
            const Floats limit = Floats{&all->radius_[first]} + margin;
            return east * east + north * north <= limit * limit;
        });
    };
    return simd::run(kernel, this, among, &ray, reach);
}

Circles::Nearest Circles::nearest(IndexSet among, Point point) const {
    if (among.empty()) return {};
    const auto kernel = []<typename Floats>(const Circles* all, IndexSet set, float x, float y) {
        const auto [members, gap] = simd::least_of<Floats>(set, [&](int first) {
            const Floats east = Floats{&all->x_[first]} - x;
            const Floats north = Floats{&all->y_[first]} - y;
            return sqrt(east * east + north * north) - Floats{&all->radius_[first]};
        });
        return Nearest{members.first(), gap};
    };
    return simd::run(kernel, this, among, point.x, point.y);
}

void Circles::gaps_to_nearest(IndexSet from, IndexSet among, std::array<float, 64>& gaps) const {
    if (from.empty()) return;
    simd::run([&]<typename Floats>() {
        simd::for_each_group(from, [&](int first) {
            Floats least = far_away;
            for (const int other : among) {
                const Floats east = Floats{&x_[first]} - x_[other];
                const Floats north = Floats{&y_[first]} - y_[other];
                least = min(least, sqrt(east * east + north * north) - radius_[other]);
            }
            (least - Floats{&radius_[first]}).store(&gaps[first]);
        });
    });
}

} // namespace muster
