#include "scenarios/reader/schema/scenario_goals.hpp"

#include "scenarios/reader/schema/catalogue.hpp"
#include "scenarios/reader/schema/terrain.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

constexpr int max_goal_points = 1000;
constexpr int max_points_each_turn = 100;

std::vector<SeatGoal> read_wins_by(const Value& value, int objectives) {
    Fields fields{value};
    std::vector<SeatGoal> goals;
    const auto add = [&](Goal goal) {
        goal.wins = true;
        goals.push_back({.goal = goal, .place = value.place()});
    };
    const Value hold = fields["hold"];
    if (const int count = hold.whole({0, max_objectives}).value_or(0); count > objectives) {
        hold.refuse(fmt::format("{} is {}, but the scenario has {} objectives", hold.name(), count,
                                objectives));
    } else if (count > 0) {
        add({.kind = Goal::Kind::hold, .count = count});
    }
    if (fields["kill_leader"].flag().value_or(false))
        add({.kind = Goal::Kind::kill, .leader = true});
    if (Fields exit{fields["exit"]}; exit.table()) {
        const Edge edge = exit["edge"].required().choice(edge_names(), Edge::north);
        const int count = exit["figures"].required().whole({1, max_side_size}).value_or(1);
        add({.kind = Goal::Kind::exit, .count = count, .edge = edge});
        exit.finish();
    }
    if (fields["time_limit"].flag().value_or(false)) add({.kind = Goal::Kind::keep});
    fields.finish();
    return goals;
}

/// Whether the key suits the goal. It is refused if it is given and does not.
bool suits(const Value& key, const Goal& goal, Goal::Kind first, Goal::Kind second) {
    if (goal.kind == first || goal.kind == second) return true;
    const auto name = [](Goal::Kind kind) { return goal_kind_names()[static_cast<int>(kind)]; };
    if (key) {
        key.refuse(fmt::format("{} is only for a goal to {} or {}, and this one is to {}",
                               key.name(), name(first), name(second), name(goal.kind)));
    }
    return false;
}

std::optional<int> read_objective_name(const Value& value, const Names& names) {
    const std::optional<std::string> name = value.text();
    if (!name || fold(*name) == "any") return std::nullopt;
    const auto found = std::ranges::find(names, fold(*name), fold);
    if (found != names.end()) return static_cast<int>(found - names.begin());
    value.refuse(unknown("objective", *name, names), Problem::Kind::unknown_name);
    return std::nullopt;
}

void read_goal_objective(Goal& goal, Fields& fields, const Scenario& scenario) {
    const Value named = fields["objective"];
    if (!suits(named, goal, Goal::Kind::hold, Goal::Kind::carry)) return;
    const Layout& layout = scenario.layout;
    const Value& entry = fields.table();
    const bool carries = goal.kind == Goal::Kind::carry;
    const int available = carries ? layout.movable.size() : layout.objectives.size();
    if (!layout.objectives.empty())
        goal.objective = read_objective_name(named, scenario.objective_names);
    if (!goal.objective && goal.count > available) {
        entry.refuse(fmt::format("{} needs {}, but the scenario has {}", entry.name(),
                                 counted(goal.count, carries ? "movable objective" : "objective"),
                                 available));
    } else if (carries && goal.objective && !layout.movable.has(*goal.objective)) {
        named.refuse(fmt::format("{} cannot be carried. Give that objective movable = true",
                                 scenario.objective_names[*goal.objective]));
    } else if (carries && goal.objective && goal.count > 1) {
        entry.refuse(entry.name() + " names one objective to carry, so its count must be 1");
    }
}

void read_who(SeatGoal& own, const Value& value, const Catalogue& catalogue,
              const ScenarioTerms& terms) {
    const std::optional<std::string> name = value.text();
    if (!name || fold(*name) == "any") return;
    if (fold(*name) == Catalogue::plain_leader || fold(*name) == terms.leader_noun) {
        own.goal.leader = true;
        if (units_needed(own.goal) > 1)
            value.refuse(fmt::format("a list has one {}, so this goal's count must be 1",
                                     terms.leader_noun));
    } else if (const auto fault = catalogue.unknown_label(*name)) {
        value.refuse(*fault, Problem::Kind::unknown_name);
    } else {
        own.who = *name;
    }
}

void read_reward(Goal& goal, Fields& fields) {
    const Value& entry = fields.table();
    const Value each_turn = fields["each_turn"];
    const int problems = fields.problems().count();
    goal.each_turn = each_turn.flag().value_or(false);
    const double most = goal.each_turn ? max_points_each_turn : max_goal_points;
    goal.points = fields["points"].whole({0, most}).value_or(0);
    goal.wins = fields["wins"].flag().value_or(false);
    if (fields.problems().count() > problems) return;
    if (goal.each_turn && goal.points == 0) {
        each_turn.refuse(each_turn.name() + " needs points. Say how many it scores in each turn");
    } else if (goal.each_turn && goal.wins && goal.kind != Goal::Kind::keep) {
        each_turn.refuse(entry.name() + " wins the battle at once, so it cannot score in each "
                                        "turn. Keep one of wins and each_turn");
    } else if (goal.points == 0 && !goal.wins) {
        entry.warn(entry.name() + " has neither points nor wins, so it decides no battle");
    }
}

std::optional<SeatGoal> read_goal(const Value& entry, const Scenario& scenario,
                                  const ScenarioTerms& terms) {
    Fields fields{entry};
    if (!entry.is_table()) return std::nullopt;
    const int problems = fields.problems().count();
    const std::optional<int> kind = fields["do"].required().choice(goal_kind_names());
    SeatGoal own{.place = entry.place()};
    Goal& goal = own.goal;
    goal.count = fields["count"].whole({1, max_side_size}).value_or(1);
    const Value edge = fields["edge"];
    fields["objective"];
    if (kind) {
        goal.kind = static_cast<Goal::Kind>(*kind);
        read_goal_objective(goal, fields, scenario);
        if (suits(edge, goal, Goal::Kind::exit, Goal::Kind::carry))
            goal.edge = edge.required().choice(edge_names(), Edge::north);
    }
    read_who(own, fields["who"], scenario.catalogue ? *scenario.catalogue : terms.catalogue, terms);
    read_reward(goal, fields);
    fields.finish();
    return fields.problems().count() == problems ? std::optional{own} : std::nullopt;
}

/// The most units that could count toward the goal, whatever list takes the seat.
int most_subjects(const SeatGoal& own, const Seat& seat, const Scenario& scenario,
                  const Catalogue& catalogue) {
    if (own.who.empty()) return seat.size.most + seat.free_count();
    const std::string id = fold(own.who);
    const auto is_given = [&](int special) {
        const UnitType bearer{.specials = {special}};
        return scenario.catalogue->is_called(bearer, id);
    };
    if (std::ranges::any_of(seat.specials, is_given)) return seat.size.most + seat.free_count();
    int count = catalogue.unknown_label(own.who) ? 0 : seat.size.most;
    for (const Line& line : seat.units)
        count += scenario.catalogue->is_called(line.unit, id) ? line.count : 0;
    return count;
}

void warn_if_never_met(const SeatGoal& own, int seat, const Scenario& scenario,
                       const ScenarioTerms& terms, Problems& problems) {
    const Seat& subject = scenario.seats[subject_seat(own.goal, seat)];
    const int most = most_subjects(own, subject, scenario, terms.catalogue);
    if (most >= units_needed(own.goal)) return;
    const std::string noun = own.who.empty() ? terms.unit_noun : own.who + " " + terms.unit_noun;
    problems.warn(own.place,
                  fmt::format("this goal can never be met, because it needs {}, and the seat {} {}",
                              counted(units_needed(own.goal), noun), in_quotes(subject.name),
                              most == 0 ? "has none" : fmt::format("has at most {}", most)));
}

} // namespace

const Names& edge_names() {
    static const Names names{"south", "north", "west", "east"};
    return names;
}

const Names& goal_kind_names() {
    static const Names names{"hold", "kill", "keep", "exit", "carry"};
    return names;
}

void read_objectives(Scenario& scenario, const Value& list) {
    Layout& layout = scenario.layout;
    Names& names = scenario.objective_names;
    for (const Value& entry : list.items(max_objectives)) {
        Fields fields{entry};
        const Value stated = fields["name"];
        const std::string name =
            in_title_case(stated.text().value_or(fmt::format("objective {}", names.size() + 1)));
        if (name.empty() || fold(name) == "any") {
            stated.refuse(in_quotes(stated.text().value_or("")) + " cannot be an objective's name");
        } else if (std::ranges::count(names, fold(name), fold) > 0) {
            stated.refuse("two objectives are called " + in_quotes(name));
        }
        const std::optional<Point> at = read_point(fields["at"].required(), layout.fixed.area());
        const float radius = fields["radius"].real({0.1, 1000}).value_or(10);
        layout.movable.set(layout.objectives.size(), fields["movable"].flag().value_or(false));
        fields.finish();
        layout.objectives.push_back({at.value_or(Point{}), radius});
        names.push_back(name);
    }
}

void read_goals(Scenario& scenario, int seat, Fields& fields, const ScenarioTerms& terms) {
    std::vector<SeatGoal>& goals = scenario.seats[seat].goals;
    goals = read_wins_by(fields["wins_by"], scenario.layout.objectives.size());
    const Value list = fields["goals"];
    for (const Value& entry : list.items(max_goals)) {
        if (auto goal = read_goal(entry, scenario, terms)) goals.push_back(std::move(*goal));
    }
    if (goals.size() > max_goals) {
        list.refuse(fmt::format("this seat has {} goals with those of wins_by, and the limit is {}",
                                goals.size(), max_goals),
                    Problem::Kind::over_limit);
    }
    for (SeatGoal& goal : goals) {
        goal.text = goal_text(goal, scenario, terms);
        warn_if_never_met(goal, seat, scenario, terms, fields.problems());
    }
}

} // namespace muster
