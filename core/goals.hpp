// Goals, victory points and objectives, in every rule system. A system supplies `holders_of` and
// `gap_to_point`, which are found by argument-dependent lookup, and has an `Ending` for each way to
// win by a goal.
#pragma once

#include "core/mission.hpp"

namespace muster {

/// A seat has met a goal. It is told when that is first so, and whenever it scores.
struct GoalMet {
    Side side;
    int goal; ///< its place among the seat's
    int points;
};

/// In a battle of random length, the roll that ends it on a 1.
struct LengthRolled {
    int die;
    int faces;
};

struct ObjectiveTaken {
    UnitId unit;
    int objective;
};

struct ObjectiveDropped {
    UnitId unit;
    int objective;
};

struct Exited {
    UnitId unit;
    Edge edge;
};

template <typename Ending> struct BasicResult {
    Side winner; ///< neither in a draw
    Ending ending;
};

/// Where it lies now, or where its carrier stands.
template <typename Battle> Circle objective_of(const Battle& battle, int index) {
    Circle objective = battle.setup->layout.objectives[index];
    if (!battle.shifted.has(index)) [[likely]]
        return objective;
    const UnitId carrier = battle.carriers[index];
    objective.centre = carrier == nobody ? battle.dropped_at[index] : battle.at(carrier);
    return objective;
}

/// The unit that has it, or has taken it off the table.
template <typename Battle> UnitId carrier_of(const Battle& battle, int index) {
    return battle.shifted.has(index) ? battle.carriers[index] : nobody;
}

/// Those that have not been carried off.
template <typename Battle> IndexSet objectives_on_table(const Battle& battle) {
    IndexSet found{(std::uint64_t{1} << battle.setup->layout.objectives.size()) - 1};
    for (const int index : battle.shifted)
        found.set(index, !battle.exited.holds(battle.carriers[index]));
    return found;
}

/// The side with more units on the objective.
template <typename Battle> Side holder_of(const Battle& battle, int index) {
    const UnitSet holders = holders_of(battle, objective_of(battle, index));
    return side_with_more((holders & units_of(0)).size(), (holders & units_of(1)).size());
}

template <typename Battle> PerSide<int> objectives_held(const Battle& battle) {
    PerSide<int> held{};
    for (const int index : objectives_on_table(battle)) {
        if (const Side side = holder_of(battle, index); side != neither_side) ++held[side];
    }
    return held;
}

/// The units that the side's goal is about: the enemy's for a kill, and otherwise its own.
template <typename Battle> UnitSet subjects_of(const Battle& battle, Side side, const Goal& goal) {
    const Side whose = goal.kind == Goal::Kind::kill ? other(side) : side;
    if (!goal.leader) return goal.who.value_or(units_of(whose)) & battle.force(whose);
    return battle.has_lost_leader(whose) ? UnitSet{} : UnitSet::only(battle.leader_of(whose));
}

/// How many units or objectives count toward the goal now.
template <typename Battle> int progress_of(const Battle& battle, Side side, const Goal& goal) {
    const UnitSet subjects = subjects_of(battle, side, goal);
    const UnitSet gone = subjects & battle.exited_by[static_cast<int>(goal.edge)];
    int count = 0;
    switch (goal.kind) {
    case Goal::Kind::kill:
        return goal.leader ? int{battle.has_lost_leader(other(side))}
                           : (subjects & battle.lost(other(side))).size();
    case Goal::Kind::keep:
        return goal.leader ? int{!battle.has_lost_leader(side)}
                           : (subjects - battle.lost(side)).size();
    case Goal::Kind::exit: return gone.size();
    case Goal::Kind::carry:
        for (const int index : battle.shifted)
            count += int{goal.is_for(index) && gone.holds(battle.carriers[index])};
        return count;
    default:
        for (const int index : objectives_on_table(battle)) {
            if (!goal.is_for(index) || holder_of(battle, index) != side) continue;
            const int present = (holders_of(battle, objective_of(battle, index)) & subjects).size();
            count += goal.objective ? present : int{present > 0};
        }
        return count;
    }
}

template <typename Battle> bool is_met(const Battle& battle, Side side, const Goal& goal) {
    return progress_of(battle, side, goal) >= goal.count;
}

template <typename Battle> bool is_time_up(const Battle& battle) {
    return battle.turn >= battle.mission().turns || battle.cut_short;
}

/// A goal that can be undone, and does not score in each turn, scores only as the battle ends.
inline bool scores_at_end(const Goal& goal) { return !goal.is_lasting() && !goal.each_turn; }

/// The side's victory points, were the battle to end now.
template <typename Battle> int final_score(const Battle& battle, Side side) {
    int points = battle.score[side];
    for (int index = 0; const Goal& goal : battle.goals(side)) {
        if (!battle.goals_met[side].has(index++) && goal.points != 0 && scores_at_end(goal) &&
            is_met(battle, side, goal))
            points += goal.points;
    }
    return points;
}

/// Scores the goals that are met and that `is_due` accepts.
template <typename Battle> void score_goals(Battle& battle, const auto& referee, auto is_due) {
    for (const Side side : both_sides) {
        for (int index = 0; index < battle.goals(side).size(); ++index) {
            const Goal& goal = battle.goals(side)[index];
            if (!is_due(goal) || (battle.goals_met[side].has(index) && !goal.each_turn) ||
                !is_met(battle, side, goal))
                continue;
            battle.goals_met[side].add(index);
            battle.score[side] += goal.points;
            referee.tell(battle, GoalMet{side, index, goal.points});
        }
    }
}

/// As a turn ends, and before victory is checked: scores it, and rolls for a random length. With
/// n turns that may yet be the last, this one is on a 1 of n, so each is as likely.
template <typename Battle> void end_turn_of_goals(Battle& battle, const auto& referee) {
    const Mission& mission = battle.mission();
    if (mission.has_goals())
        score_goals(battle, referee, [](const Goal& goal) { return !scores_at_end(goal); });
    if (battle.turn < mission.fewest_turns.value_or(mission.turns) || battle.turn >= mission.turns)
        return;
    const int faces = mission.turns - battle.turn + 1;
    const int die = referee.dice.roll(faces);
    battle.cut_short = die == 1;
    referee.tell(battle, LengthRolled{die, faces});
}

/// Ends the battle, and scores the goals that wait for that. One that wins by lasting is met only
/// at the time limit.
template <typename Battle>
void end_battle(Battle& battle, const auto& result, const auto& referee) {
    score_goals(battle, referee, [&](const Goal& goal) {
        return scores_at_end(goal) &&
               (goal.kind != Goal::Kind::keep || !goal.wins || is_time_up(battle));
    });
    battle.winner = result.winner;
    battle.ending = result.ending;
    battle.decision = decltype(battle.decision)::none;
}

template <typename Battle> using ResultOf = BasicResult<decltype(Battle::ending)>;

/// The win of a side that has met a goal which wins at once. If both have, it is a draw.
template <typename Battle> std::optional<ResultOf<Battle>> result_by_goals(const Battle& battle) {
    using Ending = decltype(battle.ending);
    std::optional<ResultOf<Battle>> result;
    for (const Side side : both_sides) {
        const auto won = std::ranges::find_if(battle.goals(side), [&](const Goal& goal) {
            return goal.wins && goal.kind != Goal::Kind::keep && is_met(battle, side, goal);
        });
        if (won == battle.goals(side).end()) continue;
        if (result) return ResultOf<Battle>{neither_side, Ending::level};
        const std::array by_kind{Ending::objectives_held,
                                 won->leader ? Ending::leader_killed : Ending::targets_killed,
                                 Ending::held_out, Ending::broke_out, Ending::carried_off};
        result = {side, by_kind[static_cast<int>(won->kind)]};
    }
    return result;
}

/// The side that wins at the time limit by what it has kept, if only one does.
template <typename Battle> Side side_that_holds_out(const Battle& battle) {
    const auto holds_out = [&](Side side) {
        return std::ranges::any_of(battle.goals(side), [&](const Goal& goal) {
            return goal.wins && goal.kind == Goal::Kind::keep && is_met(battle, side, goal);
        });
    };
    return side_with_more(holds_out(0), holds_out(1));
}

/// At the time limit: lasting, then victory points, then objectives. Nothing if all are level.
template <typename Battle> std::optional<ResultOf<Battle>> result_on_time(const Battle& battle) {
    using Ending = decltype(battle.ending);
    const PerSide<int> held = objectives_held(battle);
    for (const ResultOf<Battle> result :
         {ResultOf<Battle>{side_that_holds_out(battle), Ending::held_out},
          {side_with_more(final_score(battle, 0), final_score(battle, 1)), Ending::more_points},
          {side_with_more(held[0], held[1]), Ending::more_objectives}}) {
        if (result.winner != neither_side) return result;
    }
    return std::nullopt;
}

/// When a side has nobody left to fight, it loses. But if some of it got away, and the scenario
/// has victory points, then those decide.
template <typename Battle> std::optional<ResultOf<Battle>> result_by_absence(const Battle& battle) {
    using Ending = decltype(battle.ending);
    const auto fights_on = [&](Side side) {
        return ((battle.on_table | battle.reserves) & units_of(side)).any();
    };
    if (fights_on(0) && fights_on(1)) return std::nullopt;
    const auto survives = [&](Side side) {
        return fights_on(side) || (battle.exited & units_of(side)).any();
    };
    const Side ahead = side_with_more(final_score(battle, 0), final_score(battle, 1));
    if (survives(0) && survives(1) && ahead != neither_side)
        return ResultOf<Battle>{ahead, Ending::more_points};
    return ResultOf<Battle>{side_with_more(fights_on(0), fights_on(1)), Ending::wiped_out};
}

/// Whether leaving by that edge would count toward one of the unit's side's goals.
template <typename Battle> bool may_exit_by(const Battle& battle, UnitId unit, Edge edge) {
    const Side side = side_of(unit);
    return std::ranges::any_of(battle.goals(side), [&](const Goal& goal) {
        if (goal.edge != edge || !subjects_of(battle, side, goal).has(unit)) return false;
        if (goal.kind != Goal::Kind::carry) return goal.kind == Goal::Kind::exit;
        for (const int index : battle.shifted) {
            if (battle.carriers[index] == unit && goal.is_for(index)) return true;
        }
        return false;
    });
}

/// Call this once the unit is off the table. It is no casualty, and keeps what it carries.
template <typename Battle>
void note_exit(Battle& battle, UnitId unit, Edge edge, const auto& referee) {
    battle.exited.add(unit);
    battle.exited_by[static_cast<int>(edge)].add(unit);
    referee.tell(battle, Exited{unit, edge});
}

/// The movable objectives that the unit touches and could take. It carries one at most, and takes
/// none while it is in melee.
template <typename Battle> IndexSet objectives_to_take(const Battle& battle, UnitId unit) {
    if ((battle.carrying | battle.engaged).has(unit)) return {};
    IndexSet found;
    for (const int index : battle.setup->layout.movable) {
        const Circle objective = objective_of(battle, index);
        found.set(index,
                  carrier_of(battle, index) == nobody &&
                      gap_to_point(battle, unit, objective.centre) <= objective.radius + tolerance);
    }
    return found;
}

template <typename Battle>
void take_objective(Battle& battle, UnitId unit, int index, const auto& referee) {
    battle.shifted.add(index);
    battle.carriers[index] = static_cast<std::int16_t>(unit);
    battle.carrying.add(unit);
    referee.tell(battle, ObjectiveTaken{unit, index});
}

/// A unit that is removed leaves what it carried where it stood.
template <typename Battle> void drop_objective(Battle& battle, UnitId unit, const auto& referee) {
    if (!battle.carrying.has(unit)) [[likely]]
        return;
    battle.carrying.remove(unit);
    for (const int index : battle.shifted) {
        if (battle.carriers[index] != unit) continue;
        battle.carriers[index] = nobody;
        battle.dropped_at[index] = battle.at(unit);
        referee.tell(battle, ObjectiveDropped{unit, index});
    }
}

} // namespace muster
