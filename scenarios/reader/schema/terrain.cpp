#include "scenarios/reader/schema/terrain.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

constexpr Limits coordinates{-10'000, 10'000};

bool is_barrier(const TerrainKind& kind) {
    return kind.going == Going::linear || kind.going == Going::blocking;
}

/// A piece may hang over the table's edge, so its corners need not be on the table.
std::optional<Shape> read_corners(const Value& list, bool closed) {
    Corners corners;
    bool sound = true;
    for (const Value& item : list.items(max_corners + 1)) {
        const auto pair = item.pair(coordinates);
        sound &= pair.has_value();
        if (!pair) continue;
        const Point corner{pair->first, pair->second};
        if (!corners.empty() && corner == corners.back()) continue;
        if (corners.full()) {
            if (closed && corner == corners[0]) continue;
            list.refuse(fmt::format("{} has more than {} corners", list.name(), max_corners));
            return std::nullopt;
        }
        corners.push_back(corner);
    }
    if (closed && corners.size() > 1 && corners.back() == corners[0]) corners.pop_back();
    const int fewest = closed ? 3 : 2;
    if (corners.size() >= fewest) return closed ? Shape::polygon(corners) : Shape::line(corners);
    if (sound) {
        list.refuse(fmt::format("{} needs {} to {} corners, each as [x, y]", list.name(), fewest,
                                max_corners));
    }
    return std::nullopt;
}

std::optional<Shape> read_circle(const Value& value) {
    Fields fields{value};
    const auto at = fields["at"].required().pair(coordinates);
    const auto radius = fields["radius"].required().real({0.1, 1000});
    fields.finish();
    if (!at || !radius) return std::nullopt;
    return Shape::circle({{at->first, at->second}, *radius});
}

/// The ground within half of the width on each side of a line, with mitred bends and square ends.
std::optional<Shape> widened(const Corners& line, const Value& width) {
    const std::optional<float> across = width.real({0.1, 1000});
    if (!across) return std::nullopt;
    if (2 * line.size() > max_corners) {
        width.refuse(fmt::format("a line with a width has at most {} corners, and this has {}",
                                 max_corners / 2, line.size()),
                     Problem::Kind::over_limit);
        return std::nullopt;
    }
    const int last = line.size() - 1;
    const auto heading = [&](int from) { return direction(line[from], line[from + 1]); };
    Corners offsets;
    bool doubles_back = false;
    for (int at = 0; at <= last; ++at) {
        const Point before = heading(std::max(at - 1, 0));
        const Point after = heading(std::min(at, last - 1));
        constexpr float sharpest = -0.75F; // the cosine of a turn whose mitre is 1.4 widths long
        doubles_back |= dot(before, after) < sharpest;
        const float stretch = 1 + std::max(dot(before, after), sharpest);
        offsets.push_back(left_of(before + after) * (*across / 2 / stretch));
    }
    Corners outline;
    for (int at = 0; at <= last; ++at) outline.push_back(line[at] - offsets[at]);
    for (int at = last; at >= 0; --at) outline.push_back(line[at] + offsets[at]);
    const Shape shape = Shape::polygon(outline);
    if (!doubles_back && !shape.crosses_itself()) return shape;
    width.refuse("this line bends too sharply for its width, or crosses itself. Make two pieces "
                 "of it");
    return std::nullopt;
}

std::optional<Shape> read_shape(Fields& fields) {
    const Value polygon = fields["polygon"];
    const Value line = fields["line"];
    const Value circle = fields["circle"];
    const Value width = fields["width"];
    if ((polygon ? 1 : 0) + (line ? 1 : 0) + (circle ? 1 : 0) != 1) {
        fields.table().refuse(fields.table().name() + " needs one of polygon, line or circle");
        return std::nullopt;
    }
    if (width && !line) width.refuse(width.name() + " is only for a line");
    if (circle) return read_circle(circle);
    const std::optional<Shape> shape = read_corners(polygon ? polygon : line, bool{polygon});
    return shape && line && width ? widened(shape->corners(), width) : shape;
}

void read_piece(Table& table, const Value& entry, const Named<TerrainKind>& kinds) {
    Fields fields{entry};
    const TerrainKind* kind = kinds.named_by(fields["kind"].required());
    const std::optional<Shape> shape = read_shape(fields);
    fields.finish();
    if (kind == nullptr || !shape) return;

    if (shape->form() == Shape::Form::line && !is_barrier(*kind)) {
        entry.refuse(fmt::format("{} is {} ground, which needs a polygon or a circle, not a line, "
                                 "unless the line has a width",
                                 entry.name(), going_name(kind->going)));
    }
    if (shape->form() == Shape::Form::polygon && shape->crosses_itself()) {
        entry.warn("this polygon crosses itself. List its corners in order");
    }
    const Circle bounds = shape->bounds();
    if (distance(table.area().nearest(bounds.centre), bounds.centre) > bounds.radius) {
        entry.warn("this piece lies off the table");
    }
    table.add({*kind, *shape});
}

/// The ground between the two zones.
Box no_mans_land(const Layout& layout) {
    Box box = layout.fixed.area();
    for (int seat = 0; seat < 2; ++seat) {
        const Point facing = facing_of_seat(layout, seat);
        for (const Box& zone : layout.zones[seat]) {
            if (facing.x > 0) box.low.x = std::max(box.low.x, zone.high.x);
            if (facing.x < 0) box.high.x = std::min(box.high.x, zone.low.x);
            if (facing.y > 0) box.low.y = std::max(box.low.y, zone.high.y);
            if (facing.y < 0) box.high.y = std::min(box.high.y, zone.low.y);
        }
    }
    return box.size().x > 0 && box.size().y > 0 ? box : layout.fixed.area();
}

void read_random_terrain(Layout& layout, const Value& table, const Named<TerrainKind>& kinds) {
    if (!table) return;
    RandomTerrain& random = layout.random;
    Fields fields{table};
    const Value pieces = fields["pieces"].required();
    const std::vector<Value> counts = pieces.items(2);
    if (!counts.empty()) {
        random.fewest = counts.front().whole({0, max_pieces}).value_or(0);
        random.most = counts.back().whole({1.0 * random.fewest, max_pieces}).value_or(max_pieces);
    }
    const int total = layout.fixed.all().size() + random.most;
    if (total > max_pieces) {
        pieces.refuse(fmt::format("the table may have {} terrain pieces, and the limit is {}",
                                  total, max_pieces));
    }
    const Value names = fields["kinds"].required();
    const std::vector<Value> items = names.names(max_pieces);
    for (const Value& name : items) {
        if (const TerrainKind* kind = kinds.named_by(name)) random.kinds.push_back(*kind);
    }
    if (names && items.empty()) names.refuse("random_terrain.kinds needs at least one kind");
    if (const auto size = fields["size"].pair({1, 200})) {
        random.smallest = std::min(size->first, size->second);
        random.largest = std::max(size->first, size->second);
    }
    random.within = read_box(fields["within"], layout.fixed.area()).value_or(no_mans_land(layout));
    fields.finish();
}

} // namespace

std::string going_name(Going going) {
    const Names names{"clear", "broken", "difficult", "bogging", "blocking", "linear"};
    return names[static_cast<int>(going)];
}

Named<TerrainKind> read_terrain_kinds(const Value& table, const TerrainClasses& classes) {
    const Names goings = transformed(classes.goings, going_name);
    Names covers{"none", "light", "heavy"};
    covers.resize(1 + static_cast<std::size_t>(classes.best_cover));

    Named<TerrainKind> kinds{"terrain kind"};
    kinds.read(table, [&](Fields& fields) {
        const Value pace = fields.key(
            "move_percent", "The share of its speed that a unit has on it: 150 for a road.");
        const TerrainKind kind{
            .going =
                classes.goings
                    [fields
                         .key("movement",
                              "How it slows or stops a move, such as clear, difficult or blocking.")
                         .choice(goings)
                         .value_or(0)],
            .cover = fields.key("cover", "The cover that it gives, such as none or light.")
                         .choice(covers, Cover::none),
            .sight = fields.key("sight", "Open, area or blocking.")
                         .choice({"open", "area", "blocking"}, Sight::open),
            .high = fields.key("high", "Yes for a hill.").flag().value_or(false),
            .number = static_cast<int>(kinds.all().size()),
            .move_percent = pace.whole({10, 300}).value_or(100)};
        if (kind.move_percent != 100 && is_barrier(kind)) {
            pace.refuse(fmt::format("{} is for ground that a unit moves on, and this kind is {}",
                                    pace.name(), going_name(kind.going)));
        }
        return kind;
    });
    const auto add_house_kind = [&](const char* name, TerrainKind kind) {
        kind.number = static_cast<int>(kinds.all().size());
        if (kinds.find(name) == nullptr) kinds.add(name, kind);
    };
    add_house_kind("road", {.move_percent = 150});
    add_house_kind("hill", {.sight = classes.hill_sight, .high = true});
    return kinds;
}

std::optional<Point> read_point(const Value& value, const Box& table) {
    const auto pair = value.pair(coordinates);
    if (!pair) return std::nullopt;
    const Point point{pair->first, pair->second};
    if (table.contains(point)) return point;
    value.refuse(fmt::format("{} is off the table, which is {} by {}", value.name(), table.high.x,
                             table.high.y));
    return std::nullopt;
}

std::optional<Box> read_box(const Value& value, const Box& table) {
    if (!value) return std::nullopt;
    Fields fields{value};
    const auto x = fields["x"].required().pair(coordinates);
    const auto y = fields["y"].required().pair(coordinates);
    fields.finish();
    if (!x || !y) return std::nullopt;
    const Box box{{x->first, y->first}, {x->second, y->second}};
    if (box.size().x <= 0 || box.size().y <= 0) {
        value.refuse(value.name() + " must run from the lower number to the higher, in x and y");
    } else if (!table.contains(box.low) || !table.contains(box.high)) {
        value.refuse(fmt::format("{} reaches off the table, which is {} by {}", value.name(),
                                 table.high.x, table.high.y));
    } else {
        return box;
    }
    return std::nullopt;
}

void read_terrain(Layout& layout, Fields& scenario, const Named<TerrainKind>& kinds) {
    for (const Value& entry : scenario["terrain"].items(max_pieces)) {
        read_piece(layout.fixed, entry, kinds);
    }
    read_random_terrain(layout, scenario["random_terrain"], kinds);
}

} // namespace muster
