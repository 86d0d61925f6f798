#include "sim/systems/flintloque/commanders/goals.hpp"

#include "core/flintloque/ground.hpp"
#include "core/flintloque/victory.hpp"
#include "sim/systems/flintloque/commanders/evaluation_cache.hpp"

namespace muster::flintloque {
namespace {

/// The nearest objective. One that friends already hold counts as further off, for each spare
/// friend.
[[gnu::noinline]] Circle objective_for(const Battle& battle, UnitId figure) {
    constexpr float cm_for_a_spare_friend = 12;
    const auto& objectives = battle.setup->layout.objectives;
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
    return needed_to(battle, 0, Goal::Kind::hold) + needed_to(battle, 1, Goal::Kind::hold) > 0;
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

/// How far a figure can expect to get in the turns after this one. An enemy who holds his objective
/// must be driven off it, which takes some of them.
float distance_in_time_left(const Battle& battle, const Weights& weights, UnitId figure,
                            const Destination& goal, float quick_march) {
    const float whole = static_cast<float>(turns_left(battle)) * weights["pace"] * quick_march;
    if (goal.kind != Destination::Kind::objective || weights["contest"] == 0) return whole;
    const UnitSet holders = holders_of(battle, goal.area);
    const bool lost = 2 * (holders & battle.enemies_of(figure)).size() > holders.size();
    return lost ? whole * (1 - weights["contest"]) : whole;
}

[[gnu::noinline]] Destination enemy_as_goal(const Battle& battle, UnitId figure, UnitSet enemies) {
    const UnitId enemy = battle.bases.nearest(enemies, battle.at(figure)).index;
    return {Destination::Kind::enemy, {battle.at(enemy == nobody ? figure : enemy), 0}};
}

/// Whether the side has an exit, and enough figures left to win by it.
bool can_break_out(const Battle& battle, Side side) {
    const int needed = needed_to(battle, side, Goal::Kind::exit);
    return needed > 0 && (battle.section(side).figures - battle.lost(side)).size() >= needed;
}

/// The side's figures that have left by the exit at `edge`, or are a short dash from it.
[[gnu::noinline]] UnitSet close_to_exit(const Battle& battle, Side side, Point edge) {
    constexpr float double_marches = 3;
    const Point way = outward(battle.winning(side, Goal::Kind::exit)->edge);
    UnitSet close = battle.exited & units_of(side);
    for (const UnitId figure : battle.standing(side)) {
        close.set(figure, dot(edge - battle.at(figure), way) <
                              double_marches * march_rates(battle, figure)[0]);
    }
    return close;
}

/// Whether the side wins on time, and has no ground to deny the enemy.
bool need_only_last(const Battle& battle, Side side) {
    return side_that_wins_on_time(battle) == side &&
           needed_to(battle, other(side), Goal::Kind::exit) +
                   needed_to(battle, other(side), Goal::Kind::hold) ==
               0;
}

float gap_to_goal(const Battle& battle, UnitId figure, const Destination& goal) {
    return distance(battle.at(figure), goal.area.centre) - goal.area.radius - battle.radius(figure);
}

} // namespace

Destination goal_of(const Battle& battle, UnitId figure) {
    const Point at = battle.at(figure);
    if (needed_to(battle, side_of(figure), Goal::Kind::exit) > 0) {
        const Point edge = battle.table->area().nearest(
            at + outward(battle.winning(side_of(figure), Goal::Kind::exit)->edge) * far_away);
        return {Destination::Kind::exit, {edge, 0}};
    }
    const auto& objectives = battle.setup->layout.objectives;
    if (objectives.size() == 1) return {Destination::Kind::objective, objectives[0]};
    if (!objectives.empty()) return {Destination::Kind::objective, objective_for(battle, figure)};
    return enemy_as_goal(battle, figure, battle.enemies_of(figure));
}

Destination goal_of(const Battle& battle, const Weights& weights, UnitId figure) {
    const Side side = side_of(figure);
    if (side_that_wins_on_time(battle) != other(side) || weights["deadline"] == 0 ||
        needed_to(battle, side, Goal::Kind::hold) > 0 || can_break_out(battle, side))
        return goal_of(battle, figure);
    const bool hunts = wins_by_leader_kill(battle, side) && battle.has_leader(other(side));
    return enemy_as_goal(battle, figure,
                         hunts ? UnitSet::only(battle.section(other(side)).leader)
                               : battle.enemies_of(figure));
}

float furthest_from_goal(const Battle& battle, const Weights& weights, UnitId figure,
                         const Destination& goal) {
    // The share of a Double March that a figure makes good in a turn, among terrain and enemies.
    constexpr float pace = 0.6F;
    constexpr float fighting_range = 20;
    const Side side = side_of(figure);
    const bool runs = goal.kind == Destination::Kind::exit;
    if ((!runs && side_that_wins_on_time(battle) != other(side)) || weights["deadline"] == 0)
        return far_away;
    const float march = march_rates(battle, figure)[0];
    const float to_go = gap_to_goal(battle, figure, goal);
    if (runs) { // a dash from further off, or by too few, loses more battles than fighting does
        const UnitSet close = close_to_exit(battle, side, goal.area.centre);
        const bool dashes =
            close.has(figure) && close.size() >= needed_to(battle, side, Goal::Kind::exit);
        return dashes ? std::max(to_go - pace * march, 0.0F) : far_away;
    }
    const auto turns = static_cast<float>(turns_left(battle));
    if (goal.kind == Destination::Kind::enemy) return turns * pace * march + fighting_range;
    // One who cannot arrive does better to shoot, but Regulars need their leader to come on.
    const bool too_late = to_go > (turns + 1) * march && !battle.is_leader(figure);
    return too_late ? far_away : turns * pace * march;
}

std::optional<Box> position_to_hold(const Battle& battle, Side side, const Destination& goal) {
    constexpr float margin = 2;
    const Box position = battle.zone(side).shrunk(-margin);
    const bool holds =
        needed_to(battle, other(side), Goal::Kind::hold) > 0
            ? needed_to(battle, side, Goal::Kind::hold) == 0 && position.contains(goal.area.centre)
            : need_only_last(battle, side);
    return holds ? std::optional{position} : std::nullopt;
}

bool leader_hides(const Battle& battle, const Weights& weights, Side side) {
    return wins_by_leader_kill(battle, other(side)) && weights["hunted"] > 0 &&
           need_only_last(battle, side);
}

GoalWorth goal_worth_of(const Battle& battle, const Weights& weights, UnitId figure,
                        const Destination& goal, float quick_march) {
    const float spare = distance_in_time_left(battle, weights, figure, goal, quick_march);
    const float factor = battle.is_leader(figure)
                             ? weights["leader_advance"]
                             : (battle.mounted.has(figure) ? weights["mounted_advance"] : 1);
    const float late = weights["lateness"] / 10;
    if (goal.kind == Destination::Kind::exit)
        return {weights["exit_advance"] / 10, spare, late, weights["exit"]};
    if (goal.kind == Destination::Kind::enemy)
        return {factor * weights["hunt"] / 10, far_away, 0, 0};
    const float early = is_sudden_death(battle) ? weights["sudden_death"] : 0;
    const float each_cm =
        factor * (weights["advance"] + weights["advance_late"] * lateness(battle)) / 10;
    return {each_cm, spare, late,
            weights["occupy"] + weights["objective"] * (turns_left(battle) == 0 ? 1 : early)};
}

bool is_pressed_for_time(const Battle& battle, const Weights& weights, UnitId figure) {
    const Destination goal = goal_of(battle, weights, figure);
    if (gap_to_goal(battle, figure, goal) > furthest_from_goal(battle, weights, figure, goal))
        return true;
    if (goal.kind != Destination::Kind::objective) return goal.kind == Destination::Kind::exit;
    const float to_go = distance(battle.at(figure), goal.area.centre) - goal.area.radius;
    if (to_go <= 0 || is_sudden_death(battle) || turns_left(battle) == 0) return to_go > 0;
    const MarchRates rates = march_rates(battle, figure);
    const float late = to_go - distance_in_time_left(battle, weights, figure, goal, rates[1]);
    return late > 0 &&
           std::min(late, rates[0]) * weights["lateness"] / 10 >= weights["tolerated_delay"];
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
