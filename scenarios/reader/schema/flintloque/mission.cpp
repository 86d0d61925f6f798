#include "scenarios/reader/schema/flintloque/catalogue.hpp"
#include "scenarios/reader/schema/terrain.hpp"

#include <fmt/core.h>

namespace muster::flintloque {
namespace {

constexpr int max_objectives = 16;

WinsBy read_wins_by(const Value& value, int objectives) {
    Fields fields{value};
    WinsBy wins_by;
    const Value hold = fields["hold"];
    wins_by.hold = hold.whole({0, max_objectives}).value_or(0);
    if (wins_by.hold > objectives) {
        hold.refuse(fmt::format("{} is {}, but the scenario has {} objectives", hold.name(),
                                wins_by.hold, objectives));
    }
    wins_by.kill_leader = fields["kill_leader"].flag().value_or(false);
    wins_by.time_limit = fields["time_limit"].flag().value_or(false);
    if (Fields exit{fields["exit"]}; exit.table()) {
        wins_by.exit_edge =
            exit["edge"].required().choice({"south", "north", "west", "east"}, Edge::north);
        wins_by.exit_figures = exit["figures"].required().whole({1, max_side_size}).value_or(1);
        exit.finish();
    }
    fields.finish();
    return wins_by;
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
        mission.wins_by[seat] = read_wins_by(keys["wins_by"], static_cast<int>(objectives.size()));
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
    mission.count = victory["count"].choice({"figures", "points", "share"}, LossCount::figures);
    victory.finish();
    if (mission.count == LossCount::figures) {
        scenario->pricing_notes = {
            "With objectives level, the side that lost fewer figures wins, as in the book. That "
            "favours small, dear sections; setting scenario.victory.count=points does not."};
    }
    fields.finish();
    problems.throw_if_any();
    return scenario;
}

} // namespace muster::flintloque
