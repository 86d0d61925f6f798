#include "sim/systems/flintloque/commanders/terrain_approximation.hpp"

namespace muster::flintloque {
namespace {

/// A circle between the shape's inner and outer ones, and nearer the inner.
Circle rounded(const Shape& shape) {
    const Circle bounds = shape.bounds();
    if (shape.form() == Shape::Form::circle) return bounds;
    if (!shape.contains(bounds.centre)) return {bounds.centre, 0};
    const float inner = distance(bounds.centre, shape.nearest_on_outline(bounds.centre));
    return {bounds.centre, std::min(1.25F * inner, (inner + bounds.radius) / 2)};
}

} // namespace

TerrainApproximation::TerrainApproximation(const Table& table, const Rules& rules) {
    constexpr float solid = 100;
    difficult = table.with(Going::difficult);
    bogging = table.with(Going::bogging);
    for (const int index : difficult | bogging) slow_ground.set(index, rounded(table[index].shape));
    for (const int index :
         (table.hindering_sight() | table.giving_cover()) - table.with(Going::linear)) {
        const auto& [kind, shape] = table[index];
        const Circle circle = rounded(shape);
        if (circle.radius == 0) continue;
        // A hill hides nothing from those who are on it, so only the real table can say.
        const std::array<float, 3> densities{0, 1, solid};
        circles.set(discs.size(), circle);
        all.add(discs.size());
        discs.push_back(
            {circle,
             kind.high && kind.sight == Sight::area ? 0 : densities[static_cast<int>(kind.sight)],
             cover_of(kind, rules)});
    }
}

Point TerrainApproximation::round_bog(const Ray& way, float reach) const {
    constexpr float margin = 0.5F;
    const IndexSet met =
        slow_ground.along(bogging, {way.from, way.heading, std::min(way.length, reach)}, 0);
    if (met.empty()) return way.heading;
    const Circle bog = slow_ground[slow_ground.nearest(met, way.from).index];
    const Ray to_bog = Ray::between(way.from, bog.centre);
    if (to_bog.length < bog.radius || squared_distance(way.end(), bog.centre) < squared(bog.radius))
        return way.heading;
    const float sine = std::min((bog.radius + margin) / to_bog.length, 1.0F);
    return rotated(to_bog.heading, {std::sqrt(1 - sine * sine),
                                    cross(to_bog.heading, way.heading) > 0 ? sine : -sine});
}

LocalCover local_cover(const Table& table, const Rules& rules, Circle base) {
    LocalCover found;
    for (const int index : table.bounds().within(table.giving_cover(), base.centre, base.radius)) {
        const auto& [kind, shape] = table[index];
        const float cover = cover_of(kind, rules);
        if (kind.going != Going::linear && shape.contains(base.centre)) {
            found.all_round = std::max(found.all_round, cover);
            continue;
        }
        const Point way = shape.nearest_on_outline(base.centre) - base.centre;
        if (dot(way, way) > squared(base.radius + contact_gap) || cover <= found.behind) continue;
        found.behind = cover;
        found.obstacle = way;
    }
    return found;
}

} // namespace muster::flintloque
