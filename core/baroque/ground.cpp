#include "core/baroque/ground.hpp"

namespace muster::baroque {
namespace {

/// Where the base's centre may be.
Box room_on(const Table& table, const Base& base) {
    const Point reach{base.extent({1, 0}), base.extent({0, 1})};
    return {table.area().low + reach, table.area().high - reach};
}

/// Shows each edge of a polygon or line to `visit`, as a base without depth.
template <typename Visit> void for_edges(const Shape& shape, Visit visit) {
    const Corners& corners = shape.corners();
    const int edges = corners.size() - (shape.form() == Shape::Form::polygon ? 0 : 1);
    for (int edge = 0; edge < edges; ++edge) {
        const Ray ray = Ray::between(corners[edge], corners[(edge + 1) % corners.size()]);
        visit(Base{ray.at(ray.length / 2), left_of(ray.heading), ray.length / 2, 0});
    }
}

bool lies_on(const Base& base, const Shape& shape) {
    if (shape.form() == Shape::Form::circle) {
        const auto [centre, radius] = shape.bounds();
        return base.distance_to(centre) < radius - tolerance;
    }
    bool crossed = shape.contains(base.centre);
    for_edges(shape, [&](const Base& edge) { crossed |= overlap(base, edge); });
    return crossed;
}

float run_until(const Base& base, Point heading, const Shape& shape) {
    if (shape.form() == Shape::Form::circle) { // as if the circle came at the base
        const auto [a, b, c, d] = base.corners();
        const auto [centre, radius] = shape.bounds();
        return Shape::polygon({a, b, c, d})
            .run_until_touching({centre, -heading, far_away}, radius);
    }
    float run = far_away;
    for_edges(shape,
              [&](const Base& edge) { run = std::min(run, sweep(base, heading, edge).enter); });
    return run;
}

bool is_on_open_ground(const Table& table, const Base& base) {
    if (!room_on(table, base).shrunk(-tolerance).contains(base.centre)) return false;
    for (const int piece :
         table.bounds().within(table.with(Going::blocking), base.centre, base.radius())) {
        if (lies_on(base, table[piece].shape)) return false;
    }
    return true;
}

bool is_clear_of(const Battle& battle, const Base& base, UnitSet units) {
    for (const UnitId unit : units) {
        if (overlap(base, battle.base(unit))) return false;
    }
    return true;
}

/// `first_in` gives the first place that counts, of the stretches of the ray that are in one piece.
GroundAhead first_bad_ground(const Table& table, const Ray& ray, auto first_in) {
    GroundAhead ground;
    const PieceSet rough = table.with(Going::broken) | table.with(Going::difficult);
    for (const int piece : table.bounds().along(rough, ray, 0)) {
        const Spans spans = table[piece].shape.spans(ray);
        float& first = table[piece].kind.going == Going::broken ? ground.broken : ground.difficult;
        if (!spans.empty()) first = std::min(first, first_in(spans));
    }
    return ground;
}

/// For a unit that may fly, or on a table with roads or other ground that has a `move_percent`.
[[gnu::noinline]] GroundAhead unusual_ground_along(const Battle& battle, UnitId unit, Ray ray) {
    if (flies(battle, unit)) return {};
    const Table& table = *battle.table;
    ray.length *= table.top_pace();
    GroundAhead ground = first_bad_ground(table, ray, [&](const Spans& spans) {
        float first = far_away;
        for (const Span span : spans) first = std::min(first, table.first_off_road(ray, span));
        return first;
    });
    if (table.paced().any()) ground.paced = {&table, ray.from, ray.heading};
    return ground;
}

} // namespace

GroundAhead ground_along(const Battle& battle, UnitId unit, const Ray& ray) {
    const Table& table = *battle.table;
    if (battle.crafty.has(unit) || table.paced().any()) [[unlikely]]
        return unusual_ground_along(battle, unit, ray);
    return first_bad_ground(table, ray, [](const Spans& spans) { return spans[0].enter; });
}

bool fits(const Battle& battle, const Base& base, UnitSet among) {
    return is_clear_of(battle, base, battle.bounds.within(among, base.centre, base.radius())) &&
           is_on_open_ground(*battle.table, base);
}

float open_ground(const Table& table, const Base& base, Point heading, float wanted) {
    const Ray ray{base.centre, heading, wanted};
    const Box room = room_on(table, base);
    float run = room.contains(ray.end()) ? wanted : std::min(wanted, run_within(ray, room));
    const PieceSet blocking = table.with(Going::blocking);
    if (blocking.empty()) return run;
    for (const int piece : table.bounds().along(blocking, ray, base.radius() + stop_margin)) {
        run = std::min(run, run_until(base, heading, table[piece].shape) - stop_margin);
    }
    return std::max(run, 0.0F);
}

Corridor::Corridor(const Battle& battle, UnitId unit, const Base& from, Point heading,
                   float farthest, bool through_all_friends)
    : longest_{open_ground(*battle.table, from, heading, farthest)} {
    if (flies(battle, unit)) [[unlikely]] {
        fly(battle, unit, from, heading, farthest);
        return;
    }
    const Base path{from.centre, heading, from.extent(left_of(heading)), 0};
    const Ray ray{from.centre, heading, longest_.length};
    for (const UnitId near : battle.bounds.along(battle.on_table.without(unit), ray,
                                                 battle.bounds.radius(unit) + stop_margin)) {
        if (is_beside(path, battle.base(near))) continue;
        const Span span = sweep(from, heading, battle.base(near));
        if (span.enter - stop_margin > longest_.length) continue;
        if (side_of(near) != side_of(unit)) {
            longest_ = {span.enter - stop_margin, near};
        } else if (through_all_friends ||
                   passes_through(battle.profile(unit), battle.profile(near))) {
            passed_.push_back({span, nobody});
        } else {
            longest_ = {span.enter - stop_margin};
        }
    }
}

void Corridor::fly(const Battle& battle, UnitId unit, const Base& from, Point heading,
                   float farthest) {
    const Table& table = *battle.table;
    const Ray ray{from.centre, heading, farthest};
    longest_ = {std::min(farthest, run_within(ray, room_on(table, from)))};
    const float margin = from.radius() + stop_margin;
    for (const UnitId near : battle.bounds.along(battle.on_table.without(unit), ray, margin)) {
        const Span span = sweep(from, heading, battle.base(near));
        if (span.empty()) continue;
        if (side_of(near) == side_of(unit)) {
            passed_.push_back({span, nobody});
        } else {
            passed_.push_back({{span.enter - stop_margin, span.leave + 2 * stop_margin}, near});
        }
    }
    for (const int piece : table.bounds().along(table.with(Going::blocking), ray, margin)) {
        const Shape& shape = table[piece].shape;
        const float beyond = farthest + 2 * (shape.bounds().radius + margin);
        const Span span{run_until(from, heading, shape),
                        beyond - run_until(from.moved(heading * beyond), -heading, shape)};
        if (!span.empty()) passed_.push_back({span, nobody});
    }
}

Way Corridor::way(float wanted) const {
    Way way = longest_.length <= wanted ? longest_ : Way{wanted};
    for (int at = 0; at < passed_.size(); ++at) {
        const auto [span, enemy] = passed_[at];
        if (way.length <= span.enter || way.length >= span.leave) continue;
        way = {enemy == nobody ? span.enter - stop_margin : span.enter, enemy};
        at = -1; // the shorter move may end on another friend
    }
    way.length = std::max(way.length, 0.0F);
    return way;
}

int room_to_wheel(const Battle& battle, UnitId unit, int degrees) {
    constexpr int stride = 15; // too little to step over a base
    const Base& base = battle.base(unit);
    const int sign = degrees < 0 ? -1 : 1;
    // The base stays within its diagonal of the pivot, and behind its outer front corner.
    const float radius = battle.bounds.radius(unit);
    const float gain = base.half_width * turn_of(sign * degrees).y;
    const Base area{base.centre + base.facing * gain +
                        base.left() * (static_cast<float>(sign) * (base.half_width - radius)),
                    base.facing, radius + stop_margin, base.half_depth + gain + stop_margin};
    UnitSet near;
    for (const UnitId other :
         battle.bounds.within(battle.on_table.without(unit), area.centre, area.radius()))
        near.set(other, overlap(area, battle.base(other)));
    const bool open =
        is_on_open_ground(*battle.table, area) && battle.table->with(Going::blocking).empty();
    if (open && near.empty()) return degrees;
    const auto is_free = [&](int angle) {
        const Base end = base.wheeled(sign * angle);
        return is_clear_of(battle, end, near) && (open || is_on_open_ground(*battle.table, end));
    };
    int free = 0;
    while (free < sign * degrees) {
        int next = std::min(free + stride, sign * degrees);
        if (is_free(next)) {
            free = next;
            continue;
        }
        while (next - free > 1) {
            const int middle = (free + next) / 2;
            (is_free(middle) ? free : next) = middle;
        }
        break;
    }
    return sign * free;
}

} // namespace muster::baroque
