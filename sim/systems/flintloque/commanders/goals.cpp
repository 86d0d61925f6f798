#include "sim/systems/flintloque/commanders/goals.hpp"

#include "core/flintloque/victory.hpp"

namespace muster::flintloque {
namespace {

Point beyond_edge(const Box& table, Edge edge, Point from) {
    switch (edge) {
    case Edge::south: return {from.x, table.low.y};
    case Edge::north: return {from.x, table.high.y};
    case Edge::west: return {table.low.x, from.y};
    default: return {table.high.x, from.y};
    }
}

/// The nearest objective, where each friend to spare at one counts as some way further.
Circle objective_for(const Battle& battle, UnitId figure) {
    constexpr float cm_for_a_spare_friend = 12;
    const auto& objectives = battle.setup->layout.objectives;
    if (objectives.size() == 1) return objectives[0];
    return std::ranges::min(objectives, {}, [&](Circle objective) {
        const UnitSet holders = holders_of(battle, objective);
        const int lead = (holders & battle.friends_of(figure)).size() -
                         (holders & battle.enemies_of(figure)).size();
        return distance(battle.at(figure), objective.centre) +
               cm_for_a_spare_friend * static_cast<float>(std::max(lead, 0));
    });
}

Point point_of_interest(const Battle& battle, Side side) {
    const Layout& layout = battle.setup->layout;
    if (layout.objectives.empty()) return layout.zones[battle.sides[other(side)].seat].centre();
    Point sum{0, 0};
    for (const Circle objective : layout.objectives) sum = sum + objective.centre;
    return sum * (1 / static_cast<float>(layout.objectives.size()));
}

} // namespace

Goal goal_of(const Battle& battle, UnitId figure) {
    const WinsBy& wins_by = battle.wins_by(side_of(figure));
    const Point at = battle.at(figure);
    if (wins_by.exit_figures > 0) {
        return {Goal::Kind::exit, {beyond_edge(battle.table->area(), wins_by.exit_edge, at), 0}};
    }
    if (!battle.setup->layout.objectives.empty()) {
        return {Goal::Kind::objective, objective_for(battle, figure)};
    }
    const UnitId enemy = battle.bases.nearest(battle.enemies_of(figure), at).index;
    return {Goal::Kind::enemy, {enemy == nobody ? at : battle.at(enemy), 0}};
}

Deployment line_facing_goal(const Battle& battle, Side side, float spacing, Generator& generator) {
    const Layout& layout = battle.setup->layout;
    const Section& section = battle.section(side);
    const int seat = battle.sides[side].seat;
    const Box& zone = layout.zones[seat];
    const Point across = left_of(facing_of_seat(layout, seat));
    const float frontage = std::abs(dot(zone.size(), across));

    FixedVector<UnitId, max_side_size> order;
    for (const UnitId figure : section.figures.without(section.leader)) order.push_back(figure);
    generator.shuffle(order);

    const auto width = [&](UnitId figure) { return spacing + 2 * battle.base_radius(figure); };
    Point middle = zone.nearest(point_of_interest(battle, side));
    Deployment line{{section.leader, middle}};
    std::array<float, 2> wings{width(section.leader) / 2, width(section.leader) / 2};
    int wing = generator.below(2);
    for (const UnitId figure : order) {
        if (2 * (wings[wing] + width(figure)) > frontage) { // the next rank
            middle = middle - facing_of_seat(layout, seat) * width(figure);
            wings = {0, 0};
        }
        const float offset = wings[wing] + width(figure) / 2;
        line.push_back({figure, middle + across * (wing == 0 ? offset : -offset)});
        wings[wing] += width(figure);
        wing = 1 - wing;
    }
    return line;
}

} // namespace muster::flintloque
