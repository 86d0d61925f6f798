#include "scenarios/reader/schema/scenario.hpp"

#include "scenarios/reader/schema/scenario_forces.hpp"
#include "scenarios/reader/schema/scenario_goals.hpp"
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

/// One number, or the fewest and the most.
void read_turns(Scenario& scenario, const Value& value, int standard) {
    scenario.turns = standard;
    if (!value) return;
    const bool is_sum = value.node()->kind == Node::Kind::cell &&
                        value.node()->text.find('+', 1) != std::string::npos;
    const std::vector<Value> ends = is_sum ? value.names(2) : value.items(2);
    if (value.node()->is_list() && value.node()->children.empty())
        value.refuse("turns must be a number, or the fewest and the most, such as [8, 12]");
    if (ends.empty()) return;
    const std::optional<int> fewest = ends.front().whole({1, max_turns});
    if (!fewest) return;
    scenario.turns = ends.back().whole({1.0 * *fewest, max_turns}).value_or(*fewest);
    if (fewest < scenario.turns) scenario.fewest_turns = fewest;
}

SizeLimits read_size(const Value& value, SizeLimits standard) {
    const std::vector<Value> ends = value.items(2);
    if (ends.empty()) return standard;
    const int fewest = ends.front().whole({1, max_side_size}).value_or(1);
    return {fewest, ends.back().whole({1.0 * fewest, max_side_size}).value_or(max_side_size)};
}

/// One zone, or a list of them.
Zones read_zones(const Value& value, const Box& table, const Zones& standard) {
    if (!value) return standard;
    const Node& node = *value.node();
    if (node.is_list() && node.children.empty())
        value.refuse(value.name() + " needs at least one zone");
    const bool several = node.is_list() || node.find("1") != nullptr;
    Zones zones;
    for (const Value& entry : several ? value.items(max_zones) : std::vector{value}) {
        if (const std::optional<Box> zone = read_box(entry, table)) zones.push_back(*zone);
    }
    return zones.empty() ? standard : zones;
}

Reserves read_reserves(const Value& value, const Scenario& scenario, const Zones& own, int die) {
    if (!value) return {};
    Fields fields{value};
    const Value turn = fields["turn"];
    Reserves reserves;
    reserves.turn = turn.required().whole({1, max_turns}).value_or(1);
    reserves.share = fields["share"].required().whole({0, 100, true}).value_or(0);
    reserves.zones = read_zones(fields["deploy"], scenario.layout.fixed.area(), own);
    reserves.roll = fields["roll"].whole({1, 1.0 * die}).value_or(0);
    fields.finish();
    if (reserves.turn > scenario.turns)
        turn.warn(fmt::format("these reserves never arrive, because the battle ends with turn {}",
                              scenario.turns));
    return reserves;
}

void check_seats_together(const Scenario& scenario, const Value& seats) {
    const auto meets_second = [&](const Box& zone) {
        return std::ranges::any_of(scenario.layout.zones[1],
                                   [&](const Box& theirs) { return zone.overlaps(theirs); });
    };
    if (std::ranges::any_of(scenario.layout.zones[0], meets_second))
        seats.refuse("the two seats' deployment zones overlap");
    if (fold(scenario.seats[0].name) == fold(scenario.seats[1].name)) {
        seats.refuse("the two seats have the same name");
    }
    if (const SizeLimits both = scenario.size_for(0); both.fewest > both.most) {
        seats.refuse("no list's size suits both seats. Set swap_seats = false, or widen a size");
    }
}

/// Returns the place where each seat is described.
std::array<Place, 2> read_seats(Scenario& scenario, Fields& keys, const ScenarioTerms& terms) {
    const Value seats = keys["seats"];
    const Box table = scenario.layout.fixed.area();
    const float depth = std::min(terms.zone_depth, table.high.y / 3);
    auto& zones = scenario.layout.zones;
    zones = {Box{table.low, {table.high.x, depth}}, Box{{0, table.high.y - depth}, table.high}};
    scenario.seats = {Seat{"south"}, Seat{"north"}};
    const std::vector<int> shared = read_given_specials(scenario, keys);

    std::vector<Value> entries = seats.items(2);
    if (entries.size() == 1) seats.refuse("a scenario has two seats, and this has one");
    entries.resize(2, Value{nullptr, seats.name(), seats.place(), keys.problems()});
    std::array fields{Fields{entries[0]}, Fields{entries[1]}};
    for (int at = 0; at < 2; ++at) {
        Seat& seat = scenario.seats[at];
        seat.name = fields[at]["name"].text().value_or(seat.name);
        seat.size = read_size(fields[at]["size"], terms.catalogue.size);
        zones[at] = read_zones(fields[at]["deploy"], table, zones[at]);
        scenario.layout.reserves[at] =
            read_reserves(fields[at]["reserves"], scenario, zones[at], terms.die);
        read_seat_forces(scenario, at, fields[at], shared);
    }
    for (int at = 0; at < 2; ++at) {
        read_goals(scenario, at, fields[at], terms);
        fields[at].finish();
    }
    check_seats_together(scenario, seats);
    return {entries[0].place(), entries[1].place()};
}

int abreast_in(const Layout& layout, int seat, Point unit) {
    float width = 0;
    for (const Box& zone : layout.zones[seat])
        width += std::abs(dot(zone.size(), left_of(facing_of_zone(layout, seat, zone))));
    return std::max(static_cast<int>(width / unit.x), 1);
}

/// Counts the places on a grid of units where one could stand.
int room_in(const Layout& layout, int seat, const Box& zone, Point unit) {
    const bool sideways = facing_of_zone(layout, seat, zone).x != 0;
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

bool Scenario::seats_differ() const {
    return !seats[0].units.empty() || !seats[1].units.empty() ||
           seats[0].specials != seats[1].specials;
}

bool Scenario::has_points() const {
    const auto scores = [](const SeatGoal& own) { return own.goal.points > 0; };
    return std::ranges::any_of(seats[0].goals, scores) ||
           std::ranges::any_of(seats[1].goals, scores);
}

std::string Scenario::length_text() const {
    return (fewest_turns ? fmt::format("{} to ", *fewest_turns) : "") + counted(turns, "turn");
}

void read_scenario_keys(Scenario& scenario, const Node& document, Fields& fields,
                        const ScenarioTerms& terms) {
    read_heading(scenario, document, fields, terms.catalogue.system);
    read_own_catalogue(scenario, fields, terms);
    read_turns(scenario, fields["turns"], terms.turns);
    scenario.swap_seats = fields["swap_seats"].flag().value_or(true);
    scenario.terrain_names = terms.terrain.names();
    scenario.terrain_kinds = terms.terrain.all();
    Layout& layout = scenario.layout;
    layout.fixed.reset(read_table(fields["table"], terms.table));
    read_objectives(scenario, fields["objectives"]);
    const std::array<Place, 2> places = read_seats(scenario, fields, terms);
    scenario.first_seat = fields["first_turn"].choice(transformed(scenario.seats, &Seat::name));
    read_terrain(layout, fields, terms.terrain);

    scenario.abreast =
        std::min(abreast_in(layout, 0, terms.unit), abreast_in(layout, 1, terms.unit));
    for (int seat = 0; seat < 2; ++seat) {
        int room = 0;
        for (const Box& zone : layout.zones[seat]) room += room_in(layout, seat, zone, terms.unit);
        const int most = scenario.seats[seat].size.most + scenario.seats[seat].free_count();
        if (room >= most) continue;
        fields.problems().warn(
            places[seat],
            fmt::format("this deployment zone is too small or blocked: it has room for "
                        "about {} units of a possible {}, and the rest stand outside it",
                        room, most));
    }
}

} // namespace muster
