#include "sim/systems/flintloque/commanders/goals.hpp"

#include "core/flintloque/ground.hpp"
#include "core/flintloque/victory.hpp"
#include "sim/systems/flintloque/commanders/evaluation_cache.hpp"

namespace muster::flintloque {
namespace {

/// The nearest objective. One that friends already hold counts as further off, for each spare
/// friend.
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
    if (layout.objectives.empty()) return battle.zone(other(side)).centre();
    Point sum{0, 0};
    for (const Circle objective : layout.objectives) sum = sum + objective.centre;
    return sum * (1 / static_cast<float>(layout.objectives.size()));
}

bool is_sudden_death(const Battle& battle) {
    return battle.wins_by(0).hold + battle.wins_by(1).hold > 0;
}

using FigureOrder = FixedVector<UnitId, max_side_size>;

/// Those whom others must stand near come first, and the reserves last.
FigureOrder by_station(const Battle& battle, const FigureOrder& figures) {
    UnitSet central = battle.gunners;
    for (const int place : battle.specials().all()) {
        if (battle.specials()[place].aura > 0) central |= battle.specials()[place].bearers;
    }
    FigureOrder order;
    const UnitSet present = (units_of(0) | units_of(1)) - battle.reserves;
    for (const UnitSet station : {present & central, present - central, battle.reserves}) {
        for (const UnitId figure : figures) {
            if (station.has(figure)) order.push_back(figure);
        }
    }
    return order;
}

/// How far a figure can expect to get in the turns after this one.
float distance_in_time_left(const Battle& battle, const Weights& weights, float quick_march) {
    return static_cast<float>(turns_left(battle)) * weights.pace * quick_march;
}

} // namespace

Goal goal_of(const Battle& battle, UnitId figure) {
    const WinsBy& wins_by = battle.wins_by(side_of(figure));
    const Point at = battle.at(figure);
    if (wins_by.exit_figures > 0) {
        const Point edge = battle.table->area().nearest(at + wins_by.exit_direction() * far_away);
        return {Goal::Kind::exit, {edge, 0}};
    }
    if (!battle.setup->layout.objectives.empty()) {
        return {Goal::Kind::objective, objective_for(battle, figure)};
    }
    const UnitId enemy = battle.bases.nearest(battle.enemies_of(figure), at).index;
    return {Goal::Kind::enemy, {enemy == nobody ? at : battle.at(enemy), 0}};
}

GoalWorth goal_worth_of(const Battle& battle, const Weights& weights, UnitId figure,
                        Goal::Kind goal, float quick_march) {
    const float spare = distance_in_time_left(battle, weights, quick_march);
    const float factor = battle.is_leader(figure)
                             ? weights.leader_advance
                             : (battle.mounted.has(figure) ? weights.mounted_advance : 1);
    const float late = weights.lateness / 10;
    if (goal == Goal::Kind::exit) return {weights.exit_advance / 10, spare, late, weights.exit};
    if (goal == Goal::Kind::enemy) return {factor * weights.hunt / 10, far_away, 0, 0};
    const float early = is_sudden_death(battle) ? weights.sudden_death : 0;
    const float each_cm = factor * (weights.advance + weights.advance_late * lateness(battle)) / 10;
    return {each_cm, spare, late,
            weights.occupy + weights.objective * (turns_left(battle) == 0 ? 1 : early)};
}

bool is_pressed_for_time(const Battle& battle, const Weights& weights, UnitId figure) {
    const Goal goal = goal_of(battle, figure);
    if (goal.kind != Goal::Kind::objective) return goal.kind == Goal::Kind::exit;
    const float spare =
        is_sudden_death(battle)
            ? 0
            : distance_in_time_left(battle, weights, march_rates(battle, figure)[1]);
    return squared_distance(battle.at(figure), goal.area.centre) >
           squared(goal.area.radius + spare);
}

Deployment line_facing_goal(const Battle& battle, Side side, float spacing, Generator& generator) {
    const Section& section = battle.section(side);
    const Box& zone = battle.zone(side);
    const Point across = left_of(battle.forward(side));
    const float frontage = std::abs(dot(zone.size(), across));

    FigureOrder order;
    for (const UnitId figure : section.figures.without(section.leader)) order.push_back(figure);
    generator.shuffle(order);
    order = by_station(battle, order);

    const auto width = [&](UnitId figure) { return spacing + 2 * battle.base_radius(figure); };
    Point middle = zone.nearest(point_of_interest(battle, side));
    Deployment line{{section.leader, middle}};
    std::array<float, 2> wings{width(section.leader) / 2, width(section.leader) / 2};
    int wing = generator.below(2);
    for (const UnitId figure : order) {
        if (2 * (wings[wing] + width(figure)) > frontage) { // the next rank
            middle = middle - battle.forward(side) * width(figure);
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
