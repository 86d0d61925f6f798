#include "scenarios/reader/schema/scenario.hpp"

#include "core/sides.hpp"
#include "scenarios/reader/schema/terrain.hpp"

#include <fmt/core.h>
#include <fmt/format.h>

namespace muster {
namespace {

Box read_table(const Value& value, Point standard) {
    constexpr Limits lengths{30, 1000};
    Fields fields{value};
    const float width = fields["width"].real(lengths).value_or(standard.x);
    const float depth = fields["depth"].real(lengths).value_or(standard.y);
    fields.finish();
    return {{0, 0}, {width, depth}};
}

SizeLimits read_size(const Value& value, SizeLimits standard) {
    const std::vector<Value> ends = value.items(2);
    if (ends.empty()) return standard;
    const int fewest = ends.front().whole({1, max_side_size}).value_or(1);
    return {fewest, ends.back().whole({1.0 * fewest, max_side_size}).value_or(max_side_size)};
}

Reserves read_reserves(const Value& value, const Scenario& scenario, const Box& own_zone) {
    if (!value) return {};
    Fields fields{value};
    const Value turn = fields["turn"];
    Reserves reserves;
    reserves.turn = turn.required().whole({1, max_turns}).value_or(1);
    reserves.share = fields["share"].required().whole({0, 100, true}).value_or(0);
    reserves.zones = read_box(fields["deploy"], scenario.layout.fixed.area()).value_or(own_zone);
    fields.finish();
    if (reserves.turn > scenario.turns)
        turn.warn(fmt::format("these reserves never arrive, because the battle ends with turn {}",
                              scenario.turns));
    return reserves;
}

/// Returns the place where each seat is described.
std::array<Place, 2> read_seats(Scenario& scenario, const Value& seats,
                                const ScenarioTerms& terms) {
    const Box table = scenario.layout.fixed.area();
    const float depth = std::min(terms.zone_depth, table.high.y / 3);
    auto& zones = scenario.layout.zones;
    zones = {Box{table.low, {table.high.x, depth}}, Box{{0, table.high.y - depth}, table.high}};
    scenario.seats = {Seat{"south", terms.size}, Seat{"north", terms.size}};
    std::array<Place, 2> places{seats.place(), seats.place()};

    const std::vector<Value> entries = seats.items(2);
    if (entries.size() == 1) seats.refuse("a scenario has two seats, and this has one");
    for (int at = 0; at < std::ssize(entries); ++at) {
        Fields fields{entries[at]};
        Seat& seat = scenario.seats[at];
        seat.name = fields["name"].text().value_or(seat.name);
        seat.size = read_size(fields["size"], terms.size);
        zones[at] = read_box(fields["deploy"], table).value_or(zones[at][0]);
        scenario.layout.reserves[at] = read_reserves(fields["reserves"], scenario, zones[at][0]);
        terms.read_seat(at, fields);
        fields.finish();
        places[at] = entries[at].place();
    }
    if (zones[0][0].overlaps(zones[1][0])) seats.refuse("the two seats' deployment zones overlap");
    if (fold(scenario.seats[0].name) == fold(scenario.seats[1].name)) {
        seats.refuse("the two seats have the same name");
    }
    if (const SizeLimits both = scenario.size_for(0); both.fewest > both.most) {
        seats.refuse("no list's size suits both seats. Set swap_seats = false, or widen a size");
    }
    return places;
}

int abreast_in(const Layout& layout, int seat, Point unit) {
    const float width = dot(layout.zones[seat][0].size(), left_of(facing_of_seat(layout, seat)));
    return std::max(static_cast<int>(std::abs(width) / unit.x), 1);
}

/// Counts the places on a grid of units where one could stand.
int room_in(const Layout& layout, int seat, Point unit) {
    const Box& zone = layout.zones[seat][0];
    const bool sideways = facing_of_seat(layout, seat).x != 0;
    const Point step = sideways ? Point{unit.y, unit.x} : unit;
    const int columns = std::clamp(static_cast<int>(zone.size().x / step.x), 1, 100);
    const int rows = std::clamp(static_cast<int>(zone.size().y / step.y), 1, 100);
    int room = 0;
    for (int cell = 0; cell < columns * rows; ++cell) {
        const int row = cell / columns;
        const float x = (static_cast<float>(cell % columns) + 0.5F) / static_cast<float>(columns);
        const float y = (static_cast<float>(row) + 0.5F) / static_cast<float>(rows);
        const Point centre = zone.low + Point{x * zone.size().x, y * zone.size().y};
        if (!layout.fixed.is_blocked({centre, std::min(unit.x, unit.y) / 2})) ++room;
    }
    return room;
}

} // namespace

SizeLimits Scenario::size_for(int side) const {
    if (!swap_seats) return seats[side].size;
    return {std::max(seats[0].size.fewest, seats[1].size.fewest),
            std::min(seats[0].size.most, seats[1].size.most)};
}

void read_scenario_keys(Scenario& scenario, const Node& document, Fields& fields,
                        const ScenarioTerms& terms) {
    read_heading(scenario, document, fields, terms.system);
    scenario.turns = fields["turns"].whole({1, max_turns}).value_or(terms.turns);
    scenario.swap_seats = fields["swap_seats"].flag().value_or(true);
    scenario.terrain_names = terms.terrain.names();
    scenario.layout.fixed.reset(read_table(fields["table"], terms.table));
    const std::array<Place, 2> places = read_seats(scenario, fields["seats"], terms);
    read_terrain(scenario.layout, fields, terms.terrain);

    scenario.abreast = std::min(abreast_in(scenario.layout, 0, terms.unit),
                                abreast_in(scenario.layout, 1, terms.unit));
    for (int seat = 0; seat < 2; ++seat) {
        const int room = room_in(scenario.layout, seat, terms.unit);
        if (room >= scenario.seats[seat].size.most) continue;
        fields.problems().warn(
            places[seat],
            fmt::format("this deployment zone is too small or blocked: it has room for "
                        "about {} units of a possible {}, and the rest stand outside it",
                        room, scenario.seats[seat].size.most));
    }
}

} // namespace muster
