#include "scenarios/reader/schema/flintloque/catalogue.hpp"
#include "scenarios/reader/schema/terrain.hpp"

#include <fmt/core.h>

namespace muster::flintloque {
namespace {

Goals read_wins_by(const Value& value, int objectives) {
    Fields fields{value};
    Goals goals;
    const Value hold = fields["hold"];
    const int held = hold.whole({0, max_objectives}).value_or(0);
    if (held > objectives) {
        hold.refuse(fmt::format("{} is {}, but the scenario has {} objectives", hold.name(), held,
                                objectives));
    }
    if (held > 0) goals.push_back({.kind = Goal::Kind::hold, .count = held, .wins = true});
    if (fields["kill_leader"].flag().value_or(false))
        goals.push_back({.kind = Goal::Kind::kill, .leader = true, .wins = true});
    if (Fields exit{fields["exit"]}; exit.table()) {
        const Edge edge =
            exit["edge"].required().choice({"south", "north", "west", "east"}, Edge::north);
        const int figures = exit["figures"].required().whole({1, max_side_size}).value_or(1);
        goals.push_back({.kind = Goal::Kind::exit, .count = figures, .edge = edge, .wins = true});
        exit.finish();
    }
    if (fields["time_limit"].flag().value_or(false))
        goals.push_back({.kind = Goal::Kind::keep, .wins = true});
    fields.finish();
    return goals;
}

void read_objectives(Layout& layout, const std::vector<Value>& entries) {
    for (const Value& entry : entries) {
        Fields fields{entry};
        const std::optional<Point> at = read_point(fields["at"].required(), layout.fixed.area());
        const float radius = fields["radius"].real({0.1, 1000}).value_or(10);
        fields.finish();
        if (at) layout.objectives.push_back({*at, radius});
    }
}

} // namespace

std::shared_ptr<const muster::Scenario> Catalogue::read_scenario(const Node& document) const {
    Problems problems;
    Fields fields{document, problems};
    auto scenario = std::make_shared<Scenario>();
    Mission& mission = scenario->mission;
    const std::vector<Value> objectives = fields["objectives"].items(max_objectives);
    const auto read_seat = [&](int seat, Fields& keys) {
        mission.goals[seat] = read_wins_by(keys["wins_by"], static_cast<int>(objectives.size()));
    };
    read_scenario_keys(*scenario, document, fields,
                       {.system = system_name,
                        .terrain = terrain_,
                        .turns = mission.turns,
                        .table = {183, 91},
                        .zone_depth = 10,
                        .size = size,
                        .unit = {rules_.real("foot_base"), rules_.real("foot_base")},
                        .read_seat = read_seat});
    read_objectives(scenario->layout, objectives);
    mission.turns = scenario->turns;
    Fields victory{fields["victory"]};
    scenario->loss_count =
        victory["count"].choice({"figures", "points", "share"}, LossCount::figures);
    victory.finish();
    if (scenario->loss_count == LossCount::figures) {
        scenario->pricing_notes = {
            "With objectives level, the side that lost fewer figures wins, as in the book. That "
            "favours small, dear sections; setting scenario.victory.count=points does not."};
    }
    fields.finish();
    problems.throw_if_any();
    return scenario;
}

} // namespace muster::flintloque
