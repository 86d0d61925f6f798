#include "core/layout.hpp"

namespace muster {
namespace {

constexpr int tries_for_a_piece = 24;
constexpr int tries_before_crowding = 12;

Point random_direction(Generator& generator) {
    while (true) {
        const float x = generator.between(-1.0F, 1.0F);
        const float y = generator.between(-1.0F, 1.0F);
        if (x * x + y * y <= 1) return direction({0, 0}, {x, y});
    }
}

/// A wall is a line, a building a rectangle, and anything else a circle.
Shape shape_for(const TerrainKind& kind, Circle room, Generator& generator) {
    if (kind.going != Going::linear && kind.going != Going::blocking) return Shape::circle(room);
    const Point centre = room.centre;
    const Point spoke = random_direction(generator) * room.radius;
    if (kind.going == Going::linear) return Shape::line({centre - spoke, centre + spoke});
    const Point along = spoke * 0.65F;
    const Point across = left_of(spoke) * 0.45F;
    return Shape::polygon({centre - along - across, centre + along - across,
                           centre + along + across, centre - along + across});
}

bool lies_on_zone_or_objective(const Layout& layout, Circle room) {
    const auto on_zone = [&](const Box& zone) {
        return distance(zone.nearest(room.centre), room.centre) < room.radius;
    };
    const auto on_objective = [&](Circle objective) {
        return distance(objective.centre, room.centre) < objective.radius + room.radius;
    };
    return std::ranges::any_of(layout.zones[0], on_zone) ||
           std::ranges::any_of(layout.zones[1], on_zone) ||
           std::ranges::any_of(layout.objectives, on_objective);
}

void add_random_piece(const Layout& layout, Generator& generator, Table& table) {
    const RandomTerrain& random = layout.random;
    const TerrainKind& kind = generator.pick(random.kinds);
    const float radius = generator.between(random.smallest, random.largest) / 2;
    for (int attempt = 0; attempt < tries_for_a_piece; ++attempt) {
        const float x = generator.between(random.within.low.x, random.within.high.x);
        const float y = generator.between(random.within.low.y, random.within.high.y);
        const Circle room{{x, y}, radius};
        if (kind.going == Going::blocking && lies_on_zone_or_objective(layout, room)) continue;
        if (attempt < tries_before_crowding && table.touching(table.all(), room).any()) continue;
        table.add({kind, shape_for(kind, room, generator)});
        return;
    }
}

} // namespace

Point Zones::centre() const {
    if (size() == 1) return (*this)[0].centre();
    Point sum{0, 0};
    for (const Box& zone : *this) sum = sum + zone.centre();
    return sum * (1 / static_cast<float>(size()));
}

const Box& Zones::nearest_to(Point point) const {
    if (size() == 1) return (*this)[0];
    return *std::ranges::min_element(
        *this, {}, [&](const Box& zone) { return squared_distance(point, zone.nearest(point)); });
}

void lay_table(const Layout& layout, Generator& generator, Table& table) {
    table.reset(layout.fixed.area());
    for (const int piece : layout.fixed.all()) table.add(layout.fixed[piece]);
    const int count = generator.between(layout.random.fewest, layout.random.most);
    for (int piece = 0; piece < count; ++piece) add_random_piece(layout, generator, table);
}

Point facing_of_seat(const Layout& layout, int seat) {
    const Point way = layout.zones[1 - seat].centre() - layout.zones[seat].centre();
    if (std::abs(way.x) > std::abs(way.y)) return {way.x > 0 ? 1.0F : -1.0F, 0};
    return {0, way.y > 0 ? 1.0F : -1.0F};
}

Point facing_of_zone(const Layout& layout, int seat, const Box& zone) {
    if (layout.zones[seat].size() == 1) return facing_of_seat(layout, seat);
    const Point inward = layout.fixed.area().centre() - zone.centre();
    if (zone.size().y > zone.size().x) return {inward.x > 0 ? 1.0F : -1.0F, 0};
    return {0, inward.y > 0 ? 1.0F : -1.0F};
}

InfiltrationRoom::InfiltrationRoom(const Layout& layout, int seat, float reach)
    : own_(layout.zones[seat]), enemy_(layout.zones[1 - seat]), table_(layout.fixed.area()),
      reach_(reach) {
    for (const Box& ours : own_) {
        for (const Box& theirs : enemy_) {
            const Point near = ours.nearest(theirs.centre());
            half_gap_ = std::min(half_gap_, distance(near, theirs.nearest(near)) / 2);
        }
    }
}

bool InfiltrationRoom::allows(Circle base) const {
    const float outside = own_.distance_to(base.centre);
    return outside == 0 || (outside <= reach_ + tolerance &&
                            enemy_.distance_to(base.centre) - base.radius >= half_gap_ - tolerance);
}

Box InfiltrationRoom::bounds_near(Point point) const {
    const Box wider = own_.nearest_to(point).shrunk(-reach_);
    return {table_.nearest(wider.low), table_.nearest(wider.high)};
}

} // namespace muster
