#include "sim/systems/flintloque/commanders/goals.hpp"

#include "core/flintloque/ground.hpp"
#include "core/flintloque/path.hpp"
#include "core/flintloque/victory.hpp"
#include "sim/systems/flintloque/commanders/evaluation_cache.hpp"

namespace muster::flintloque {
namespace {

/// The nearest objective. One that friends already hold counts as further off, for each spare
/// friend.
[[gnu::noinline]] Circle objective_for(const Battle& battle, UnitId figure) {
    constexpr float cm_for_a_spare_friend = 12;
    FixedVector<Circle, max_objectives> objectives;
    for (const int index : objectives_on_table(battle))
        objectives.push_back(objective_of(battle, index));
    return std::ranges::min(objectives, {}, [&](Circle objective) {
        const UnitSet holders = holders_of(battle, objective);
        const int lead = (holders & battle.friends_of(figure)).size() -
                         (holders & battle.enemies_of(figure)).size();
        return distance(battle.at(figure), objective.centre) +
               cm_for_a_spare_friend * static_cast<float>(std::max(lead, 0));
    });
}

bool is_sudden_death(const Battle& battle) {
    return battle.mission().has_goals() &&
           needed_to(battle, 0, Goal::Kind::hold) + needed_to(battle, 1, Goal::Kind::hold) > 0;
}

/// How far a figure can expect to get in the turns after this one. An enemy who holds his objective
/// must be driven off it, which takes some of them.
float distance_in_time_left(const Battle& battle, const Weights& weights, UnitId figure,
                            const Destination& goal, float quick_march) {
    const float whole = static_cast<float>(sure_turns_left(battle)) * weights["pace"] * quick_march;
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

[[gnu::noinline]] Destination destination_of_errand(const Battle& battle,
                                                    const Errands<Battle>& errands, UnitId figure) {
    const Errand::Kind errand = errands.of(figure).kind;
    if (errand == Errand::Kind::none)
        return enemy_as_goal(battle, figure, battle.enemies_of(figure));
    Destination::Kind kind =
        errand == Errand::Kind::exit ? Destination::Kind::exit : Destination::Kind::objective;
    if (errand == Errand::Kind::hunt) kind = Destination::Kind::enemy;
    return {kind, errands.place_of(battle, figure), errand};
}

float gap_to_goal(const Battle& battle, UnitId figure, const Destination& goal) {
    return distance(battle.at(figure), goal.area.centre) - goal.area.radius - battle.radius(figure);
}

} // namespace

Destination goal_of(const Battle& battle, UnitId figure) {
    const Point at = battle.at(figure);
    const Goal* exit = battle.winning(side_of(figure), Goal::Kind::exit);
    if (exit != nullptr && may_exit_by(battle, figure, exit->edge)) {
        const Point edge = battle.table->area().nearest(at + outward(exit->edge) * far_away);
        return {Destination::Kind::exit, {edge, 0}};
    }
    const IndexSet objectives = objectives_on_table(battle);
    if (objectives == IndexSet::only(0))
        return {Destination::Kind::objective, objective_of(battle, 0)};
    if (objectives.any()) return {Destination::Kind::objective, objective_for(battle, figure)};
    return enemy_as_goal(battle, figure, battle.enemies_of(figure));
}

Destination goal_of(const Battle& battle, const EvaluationCache& cache, UnitId figure) {
    if (cache.is_plain_scenario() && battle.setup->layout.objectives.size() == 1 &&
        battle.shifted.empty()) [[likely]]
        return {Destination::Kind::objective, battle.setup->layout.objectives[0]};
    if (cache.errands() != nullptr) [[unlikely]]
        return destination_of_errand(battle, *cache.errands(), figure);
    const Side side = side_of(figure);
    if (cache.wins_on_time() != other(side) || cache.weights(figure)["deadline"] == 0 ||
        needed_to(battle, side, Goal::Kind::hold) > 0 || can_break_out(battle, side))
        return goal_of(battle, figure);
    const bool hunts = wins_by_leader_kill(battle, side) && battle.has_leader(other(side));
    return enemy_as_goal(battle, figure,
                         hunts ? UnitSet::only(battle.section(other(side)).leader)
                               : battle.enemies_of(figure));
}

float furthest_under_goals(const Battle& battle, const EvaluationCache& cache, UnitId figure,
                           const Destination& goal) {
    // The share of a Double March that a figure makes good in a turn, among terrain and enemies.
    constexpr float pace = 0.6F;
    constexpr float fighting_range = 20;
    const Side side = side_of(figure);
    const bool runs = goal.kind == Destination::Kind::exit;
    const bool hurries = runs || goal.errand == Errand::Kind::fetch;
    if ((!hurries && cache.wins_on_time() != other(side)) || cache.weights(figure)["deadline"] == 0)
        return far_away;
    const float march = march_rates(battle, figure)[0];
    const float to_go = gap_to_goal(battle, figure, goal);
    if (hurries && goal.errand != Errand::Kind::none) {
        // One who has an escort may wait for it, as long as he can still be in time.
        const float in_time = static_cast<float>(sure_turns_left(battle)) * pace * march;
        return std::max(to_go - pace * march, cache.is_ward(figure) ? in_time : 0.0F);
    }
    if (goal.errand == Errand::Kind::escort || cache.is_ward(figure)) return far_away;
    if (runs) { // a dash from further off, or by too few, loses more battles than fighting does
        const UnitSet close = close_to_exit(battle, side, goal.area.centre);
        const bool dashes =
            close.has(figure) && close.size() >= needed_to(battle, side, Goal::Kind::exit);
        return dashes ? std::max(to_go - pace * march, 0.0F) : far_away;
    }
    const auto turns = static_cast<float>(sure_turns_left(battle));
    if (goal.kind == Destination::Kind::enemy) return turns * pace * march + fighting_range;
    // One who cannot arrive does better to shoot, but Regulars need their leader to come on.
    const bool too_late = to_go > (turns + 1) * march && !battle.is_leader(figure);
    return too_late ? far_away : turns * pace * march;
}

Point best_way_out(const Battle& battle, UnitId figure, Point exit, float allowance) {
    constexpr Point turn{0.965926F, 0.258819F}; // 15 degrees
    constexpr int turns = 4;
    const Table& table = *battle.table;
    const Ray out = Ray::between(battle.at(figure), exit);
    const auto gain_by = [&](Point heading) {
        const Point end = travel(battle, figure, out.from + heading * out.length, allowance,
                                 EnemyAvoidance::keeping_clear)
                              .end();
        const float next =
            table.paced().any() ? table.paced_run(end, out.heading, allowance) : allowance;
        return dot(end - out.from, out.heading) + next;
    };
    Point best = out.heading;
    float most = gain_by(best);
    // The side that is tried first is the table's middle, which favours no seat.
    const float hand = cross(out.heading, table.area().centre() - out.from) > 0 ? 1.0F : -1.0F;
    for (const float side : {hand, -hand}) {
        Point heading = out.heading;
        for (int step = 0; step < turns; ++step) {
            heading = rotated(heading, {turn.x, side * turn.y});
            const float gain = gain_by(heading);
            if (gain > most) best = heading;
            most = std::max(most, gain);
        }
    }
    return best;
}

std::optional<Box> position_to_hold(const Battle& battle, Side side, const Destination& goal) {
    if (goal.errand != Errand::Kind::none) return std::nullopt;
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
    switch (goal.errand) {
    case Errand::Kind::escort: return {weights["errand"] / 10, far_away, 0, weights["occupy"]};
    case Errand::Kind::exit: return {weights["haste"] / 10, far_away, 0, weights["exit"]};
    case Errand::Kind::hold:
    case Errand::Kind::fetch:
        return {(weights["errand"] + weights["advance_late"] * lateness(battle)) / 10, spare, late,
                weights["occupy"] + weights["objective"]};
    [[likely]] default:
        break;
    }
    if (goal.kind == Destination::Kind::exit)
        return {weights["exit_advance"] / 10, spare, late, weights["exit"]};
    if (goal.kind == Destination::Kind::enemy)
        return {factor * weights["hunt"] / 10, far_away, 0, 0};
    const float early = is_sudden_death(battle) ? weights["sudden_death"] : 0;
    const float each_cm =
        factor * (weights["advance"] + weights["advance_late"] * lateness(battle)) / 10;
    return {each_cm, spare, late,
            weights["occupy"] + weights["objective"] * (sure_turns_left(battle) == 0 ? 1 : early)};
}

bool is_pressed_for_time(const Battle& battle, const EvaluationCache& cache, UnitId figure) {
    const Weights& weights = cache.weights(figure);
    const Destination goal = goal_of(battle, cache, figure);
    if (gap_to_goal(battle, figure, goal) > furthest_from_goal(battle, cache, figure, goal))
        return true;
    if (goal.kind != Destination::Kind::objective) return goal.kind == Destination::Kind::exit;
    const float to_go = distance(battle.at(figure), goal.area.centre) - goal.area.radius;
    if (to_go <= 0 || is_sudden_death(battle) || sure_turns_left(battle) == 0 ||
        goal.errand != Errand::Kind::none)
        return to_go > 0;
    const MarchRates rates = march_rates(battle, figure);
    const float late = to_go - distance_in_time_left(battle, weights, figure, goal, rates[1]);
    return late > 0 &&
           std::min(late, rates[0]) * weights["lateness"] / 10 >= weights["tolerated_delay"];
}

} // namespace muster::flintloque
