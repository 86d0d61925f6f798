#pragma once

#include "scenarios/reader/schema/scenario.hpp"

// Reading a scenario's objectives and goals.

namespace muster {

/// `[[objectives]]`, once the table is known.
void read_objectives(Scenario& scenario, const Value& list);

/// A seat's `wins_by` and then its `goals`, once the objectives and both seats' units are known.
void read_goals(Scenario& scenario, int seat, Fields& fields, const ScenarioTerms& terms);

/// The goal as an order to its seat, with its reward.
std::string goal_text(const SeatGoal& goal, const Scenario& scenario, const ScenarioTerms& terms);

const Names& edge_names();
/// As `do` gives them.
const Names& goal_kind_names();

/// The seat whose units the goal of this seat is about.
inline int subject_seat(const Goal& goal, int seat) {
    return goal.kind == Goal::Kind::kill ? 1 - seat : seat;
}
/// The fewest units that can meet it.
inline int units_needed(const Goal& goal) {
    return goal.kind == Goal::Kind::hold && !goal.objective ? 1 : goal.count;
}

} // namespace muster
