#include "reports/formats/formats.hpp"
#include "reports/html/templates.hpp"
#include "scenarios/reader/schema/terrain.hpp"

#include <fmt/core.h>
#include <map>
#include <numeric>

namespace muster::report {
namespace {

/// The table's y runs north, and a drawing's runs down.
class MapData {
public:
    explicit MapData(const Map& map) : map_(map), size_(map.table->area().high) {}

    Record table() const {
        const Layout& layout = map_.scenario->layout;
        const auto pieces = transformed(map_.table->all(), [&](int at) { return piece(at); });
        DataList objectives;
        for (int index = 0; index < layout.objectives.size(); ++index) {
            objectives.emplace_back(circle(layout.objectives[index]) +
                                    Record{{"name", map_.scenario->objective_names[index]},
                                           {"movable", layout.movable.has(index)}});
        }
        const DataList edges = exits();
        DataList units;
        for (const ReplayUnit& unit :
             map_.replay ? map_.replay->units : std::vector<ReplayUnit>{}) {
            units.emplace_back(Record{{"id", unit.start.id},
                                      {"side", side_of(unit.start.id)},
                                      {"leader", unit.leader},
                                      {"letter", unit_tag(unit.start.id).substr(0, 1)},
                                      {"number", unit_tag(unit.start.id).substr(1)}});
        }
        return {{"name", map_.scenario->name},
                {"width", size_.x},
                {"depth", size_.y},
                {"size", fmt::format("{} by {} cm", size_.x, size_.y)},
                {"replay", map_.replay != nullptr},
                {"squares", squares()},
                {"zones", zones()},
                {"exits", edges},
                {"has_exits", !edges.empty()},
                {"has_movable", layout.movable.any()},
                {"pieces", pieces},
                {"objectives", objectives},
                {"has_objectives", !objectives.empty()},
                {"units", units},
                {"random", !map_.replay && layout.random.most > 0}};
    }

    /// What the viewer's script reads. Its `Story` type has the meanings.
    Record story(const Replay& replay) const {
        const auto units = transformed(replay.units, [&](auto& unit) { return view(unit.start); });
        DataList steps;
        for (const ReplayEvent& event : replay.events) {
            const auto changes = transformed(event.changes, [&](auto& unit) { return view(unit); });
            Record step{{"turn", event.turn}, {"type", event.type}, {"changes", changes}};
            for (const auto& fact : event.facts) {
                if (is_among(fact.key, {"unit", "target", "result", "manner", "route", "targets",
                                        "succeeded"}) ||
                    (event.type == "goal" && is_among(fact.key, {"side", "goal", "points"})))
                    step.push_back(fact);
            }
            steps.emplace_back(std::move(step));
        }
        return {{"width", size_.x}, {"depth", size_.y}, {"units", units}, {"steps", steps}};
    }

private:
    DataList zones() const {
        DataList all;
        for (int seat = 0; seat < 2; ++seat) {
            for (const Box& zone : map_.scenario->layout.zones[seat]) {
                all.emplace_back(Record{{"name", map_.scenario->seats[seat].name},
                                        {"x", zone.low.x},
                                        {"y", size_.y - zone.high.y},
                                        {"width", zone.size().x},
                                        {"depth", zone.size().y}});
            }
        }
        return all;
    }

    /// The edges by which a goal lets units leave. Each is drawn along the x axis, with the table
    /// below it, and then turned into place.
    DataList exits() const {
        DataList all;
        for (const Edge edge : all_edges) {
            Names seats;
            for (const Seat& seat : map_.scenario->seats) {
                const auto leaves_by_it = [&](const SeatGoal& each) {
                    const Goal& goal = each.goal;
                    return goal.edge == edge &&
                           (goal.kind == Goal::Kind::exit || goal.kind == Goal::Kind::carry);
                };
                if (std::ranges::any_of(seat.goals, leaves_by_it)) seats.push_back(seat.name);
            }
            if (seats.empty()) continue;
            const Point way = outward(edge);
            const float length = way.x == 0 ? size_.x : size_.y;
            all.emplace_back(Record{{"seats", listed(seats)},
                                    {"x", size_.x * (1 + way.x) / 2},
                                    {"y", size_.y * (1 - way.y) / 2},
                                    {"angle", 90 * way.x},
                                    {"half", length / 2},
                                    {"label_at", length / 2 - 2},
                                    {"south", edge == Edge::south}});
        }
        return all;
    }

    /// Lines every 10 cm from the south-west corner, as a path.
    std::string squares() const {
        std::string path;
        for (int x = 10; x < static_cast<int>(size_.x); x += 10)
            path += fmt::format("M{} 0v{}", x, size_.y);
        for (auto y = static_cast<int>(size_.y) - 10; y > 0; y -= 10)
            path += fmt::format("M0 {}h{}", y, size_.x);
        return path;
    }

    Record circle(Circle shape) const {
        return {{"x", shape.centre.x}, {"y", size_.y - shape.centre.y}, {"radius", shape.radius}};
    }

    Record piece(int index) const {
        const auto& [kind, shape] = (*map_.table)[index];
        Names corners;
        for (const Point corner : shape.corners())
            corners.push_back(fmt::format("{:.2f},{:.2f}", corner.x, size_.y - corner.y));
        Names looks{looks_of(kind)};
        if (!map_.replay && !map_.scenario->layout.fixed.all().has(index))
            looks.emplace_back("drawn");
        return circle(shape.bounds()) + Record{{"kind", map_.scenario->terrain_names[kind.number]},
                                               {"looks", joined(looks, " ")},
                                               {"corners", joined(corners, " ")},
                                               {"round", shape.form() == Shape::Form::circle},
                                               {"polygon", shape.form() == Shape::Form::polygon},
                                               {"line", shape.form() == Shape::Form::line}};
    }

    /// Without keys, since a report holds thousands.
    DataList view(const UnitView& unit) const {
        const char* absence = unit.exited ? "away" : "fallen";
        const char* state = unit.on_table ? "present" : absence;
        return {unit.id,
                unit.at.x,
                size_.y - unit.at.y,
                Point{unit.facing.x, -unit.facing.y},
                unit.width,
                unit.depth,
                unit.in_reserve ? "reserve" : state,
                word(unit.symbol, {"figure", "rider", "foot", "horse", "gun"}),
                unit.strength,
                unit.troubled,
                unit.loaded,
                unit.status,
                static_cast<int>(unit.states.size()),
                unit.hidden,
                unit.carries};
    }

    const Map& map_;
    Point size_;
};

/// A dot's area is in proportion to its count, and the largest of a panel fills its square. Dots
/// of one size share a path, since a report holds thousands.
DataList dots_of(const DotMaps::Panel& panel, Point table) {
    constexpr int sizes = 10;
    const TableGrid grid{table};
    const auto most = static_cast<double>(
        std::max({std::ranges::max(panel.counts[0]), std::ranges::max(panel.counts[1]), Count{1}}));
    std::map<std::pair<long, Side>, std::string, std::greater<>> paths;
    for (const Side side : both_sides) {
        for (int square = 0; square < grid.size(); ++square) {
            const long size = std::lround(
                sizes * std::sqrt(static_cast<double>(panel.counts[side][square]) / most));
            const int row = square / grid.columns;
            const auto middle = [&](int place, float most_length) {
                return std::midpoint(
                    grid.side * static_cast<float>(place),
                    std::min(grid.side * static_cast<float>(place + 1), most_length));
            };
            if (size > 0)
                paths[{size, side}] +=
                    fmt::format("M{:g} {:g}h0", middle(square % grid.columns, table.x),
                                table.y - middle(row, table.y));
        }
    }
    return transformed(paths, [&](const auto& each) -> Data {
        return Record{{"colour", each.first.second},
                      {"size", grid.side * static_cast<float>(each.first.first) / sizes},
                      {"path", each.second}};
    });
}

} // namespace

std::string looks_of(const TerrainKind& kind) {
    const std::string ground = kind.high ? "high" : going_name(kind.going);
    return (kind.is_road() ? "road" : ground) + (kind.cover == Cover::heavy ? " heavy" : "");
}

std::string html_of(const DotMaps& maps) {
    const Table& table = maps.scenario->layout.fixed;
    const Map map{maps.scenario, {maps.scenario, &table}};
    const Point size = table.area().high;
    const auto panels = transformed(maps.panels, [&](const DotMaps::Panel& panel) {
        return Record{{"title", panel.title}, {"dots", dots_of(panel, size)}};
    });
    const auto names = transformed(both_sides, [&](Side side) {
        return Record{{"colour", side}, {"name", maps.names[side]}};
    });
    return render("dot_maps", {{"ground", render("ground", MapData{map}.table())},
                               {"width", size.x},
                               {"depth", size.y},
                               {"names", names},
                               {"square", fmt::format("{:g}", TableGrid{size}.side)},
                               {"random", maps.scenario->layout.random.most > 0},
                               {"panels", panels}});
}

std::string html_of(const Map& map) {
    const MapData data{map};
    const Record table = data.table();
    std::string drawing = render("map", table + Record{{"ground", render("ground", table)}});
    if (!map.replay) return drawing;
    const auto log = transformed(map.replay->events, [](const ReplayEvent& event) {
        return Record{{"text", event.text},
                      {"turn", event.type == "turn"},
                      {"consequence", event.consequence}};
    });
    DataList sides;
    for (const Side side : both_sides) {
        DataList units;
        for (const ReplayUnit& unit : map.replay->units) {
            if (side_of(unit.start.id) == side)
                units.emplace_back(
                    Record{{"id", unit.start.id}, {"name", unit.title}, {"leader", unit.leader}});
        }
        const Seat& seat = map.scenario->seats[map.replay->seats[side]];
        sides.emplace_back(Record{{"side", side},
                                  {"seat", seat.name},
                                  {"goals", transformed(seat.goals,
                                                        [](const SeatGoal& goal) {
                                                            return Record{{"text", goal.text}};
                                                        })},
                                  {"letter", std::string(1, "AB"[side])},
                                  {"list", map.side_names[side]},
                                  {"units", units}});
    }
    // No text may end the script element that holds it.
    const std::string story = replaced(as_json(data.story(*map.replay), false), "<", "\\u003c");
    return render("viewer", {{"map", drawing},
                             {"log", log},
                             {"steps", static_cast<int>(log.size())},
                             {"sides", sides},
                             {"has_goals", map.scenario->has_goals()},
                             {"has_points", map.scenario->has_points()},
                             {"leader_word", map.words->leader},
                             {"trouble", map.words->trouble},
                             {"abbreviations", map.words->abbreviations},
                             {"story", story}});
}

} // namespace muster::report
