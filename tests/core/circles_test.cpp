#include "core/circles.hpp"
#include "core/dice.hpp"
#include "tests/support/without_avx2.hpp"

#include <doctest/doctest.h>

namespace muster {
namespace {

/// Searches random circles, and compares each answer with a plain loop over them.
bool searches_agree_with_loops(Generator generator) {
    const auto anywhere = [&] {
        const float x = generator.between(0.0F, 60.0F);
        return Point{x, generator.between(0.0F, 60.0F)};
    };
    Circles circles;
    for (int index = 0; index < 64; ++index) {
        const Point centre = anywhere();
        circles.set(index, {centre, generator.between(0.0F, 8.0F)});
    }
    IndexSet among{generator.next()};
    for (int thinning = generator.below(6); thinning > 0; --thinning)
        among &= IndexSet{generator.next()};
    const Point from = anywhere();
    const Ray ray = Ray::between(from, anywhere());
    const float reach = generator.between(0.0F, 20.0F);

    IndexSet within;
    IndexSet along;
    Circles::Nearest nearest;
    for (const int index : among) {
        const auto [centre, radius] = circles[index];
        const float run = std::clamp(dot(centre - from, ray.heading), 0.0F, ray.length);
        within.set(index, squared_distance(centre, from) <= squared(radius + reach));
        along.set(index,
                  squared_distance(centre - from, ray.heading * run) <= squared(radius + reach));
        if (const float gap = distance(centre, from) - radius; gap < nearest.gap)
            nearest = {index, gap};
    }
    const Circles::Nearest found = circles.nearest(among, from);
    std::array<float, 64> gaps{};
    circles.gaps_to_nearest(within, among - within, gaps);
    for (const int index : within) {
        const auto [centre, radius] = circles[index];
        if (gaps[index] != circles.nearest(among - within, centre).gap - radius) return false;
    }
    return circles.within(among, from, reach) == within &&
           circles.along(among, ray, reach) == along && found.index == nearest.index &&
           found.gap == nearest.gap;
}

TEST_CASE("searches of circles match plain loops, with and without AVX2") {
    for (std::uint64_t seed = 0; seed < 500; ++seed) {
        const auto agree = [&] { return searches_agree_with_loops(Generator{seed}); };
        CAPTURE(seed);
        CHECK(agree());
        CHECK(without_avx2(agree));
    }
}

} // namespace
} // namespace muster
