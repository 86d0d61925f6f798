#include "reports/results/basis.hpp"
#include "reports/results/sections.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

Record circle_data(Circle circle) { return {{"at", circle.centre}, {"radius", circle.radius}}; }

Record piece_data(const Piece& piece, const Scenario& scenario) {
    const Member kind{"kind", scenario.terrain_names[piece.kind.number]};
    const Shape& shape = piece.shape;
    if (shape.form() == Shape::Form::circle) return {kind, {"circle", circle_data(shape.bounds())}};
    return {kind,
            {shape.form() == Shape::Form::line ? "line" : "polygon",
             DataList(shape.corners().begin(), shape.corners().end())}};
}

Record table_data(const Table& table, const Scenario& scenario) {
    const auto piece = [&](int index) { return piece_data(table[index], scenario); };
    DataList objectives;
    for (int index = 0; index < scenario.layout.objectives.size(); ++index) {
        objectives.emplace_back(circle_data(scenario.layout.objectives[index]) +
                                Record{{"name", scenario.objective_names[index]},
                                       {"movable", scenario.layout.movable.has(index)}});
    }
    return {{"width", table.area().high.x},
            {"depth", table.area().high.y},
            {"terrain", transformed(table.all(), piece)},
            {"objectives", objectives}};
}

const Seat& seat_of(const ReplayStudy& study, Side side) {
    return study.matchup.scenario->seats[study.replay.seats[side]];
}

DataList goals_data(const ReplayStudy& study, Side side) {
    const IndexSet met = study.replay.outcome.value_or(Outcome{}).sides[side].goals_met;
    DataList goals;
    for (int index = 0; const SeatGoal& goal : seat_of(study, side).goals)
        goals.emplace_back(Record{{"text", goal.text}, {"met", met.has(index++)}});
    return goals;
}

Record replay_data(const ReplayStudy& study) {
    const Replay& replay = study.replay;
    const Outcome outcome = replay.outcome.value_or(Outcome{});
    DataList units;
    for (const auto& [name, title, line, leader, free, start] : replay.units) {
        units.emplace_back(Record{{"name", name},
                                  {"id", start.id},
                                  {"side", side_of(start.id)},
                                  {"line", line + 1},
                                  {"leader", leader},
                                  {"free", free},
                                  {"reserve", start.in_reserve},
                                  {"at", start.at},
                                  {"facing", start.facing == Point{} ? Data() : Data(start.facing)},
                                  {"width", start.width},
                                  {"depth", start.depth}});
    }
    const auto events = transformed(replay.events, [](const ReplayEvent& event) {
        return Record{{"turn", event.turn}, {"type", event.type}} + event.facts +
               Record{{"text", event.text}};
    });
    return {{"battle", study.battle},
            {"winner", outcome.winner == neither_side ? Data() : Data(outcome.winner)},
            {"ending", replay.outcome
                           ? Data(study.matchup.system->vocabulary().endings[outcome.ending].key)
                           : Data()},
            {"turns", outcome.turns},
            {"casualties", std::array{outcome.sides[0].casualties, outcome.sides[1].casualties}},
            {"seats", Names{seat_of(study, 0).name, seat_of(study, 1).name}},
            {"victory_points",
             std::array{outcome.sides[0].victory_points, outcome.sides[1].victory_points}},
            {"goals", std::array{goals_data(study, 0), goals_data(study, 1)}},
            {"table", table_data(replay.table, *study.matchup.scenario)},
            {"units", units},
            {"events", events}};
}

void add_deployment(Page& page, const ReplayStudy& study) {
    const Table& table = study.replay.table;
    const Scenario& scenario = *study.matchup.scenario;
    const auto place = [](Point at) { return fmt::format("({:.0f}, {:.0f})", at.x, at.y); };
    Names ground{fmt::format("The table is {} by {} cm, measured from its south-west corner",
                             table.area().high.x, table.area().high.y)};
    for (int index = 0; const Circle objective : scenario.layout.objectives)
        ground.push_back(scenario.objective_names[index++] + " at " + place(objective.centre));
    for (const int index : table.all()) {
        const Circle bounds = table[index].shape.bounds();
        ground.push_back(fmt::format("{} at {}, {:.0f} across",
                                     scenario.terrain_names[table[index].kind.number],
                                     place(bounds.centre), 2 * bounds.radius));
    }
    Bullets facts{{joined(ground, "; ") + "."}};
    for (const Side side : both_sides) {
        Names units;
        for (const ReplayUnit& unit : study.replay.units) {
            if (side_of(unit.start.id) != side) continue;
            const std::string rank =
                unit.leader ? ", the " + study.matchup.system->vocabulary().leader + "," : "";
            units.push_back(
                unit.title + rank +
                (unit.start.in_reserve ? " in reserve" : " at " + place(unit.start.at)));
        }
        facts.items.push_back(fmt::format("{} ({}), in the seat '{}': {}.",
                                          study.matchup.armies[side]->name, "AB"[side],
                                          seat_of(study, side).name, joined(units, "; ")));
        const Names goals =
            transformed(seat_of(study, side).goals, [](const SeatGoal& goal) { return goal.text; });
        if (!goals.empty())
            facts.items.push_back(
                fmt::format("The goals of {}: {}", "AB"[side], joined(goals, " ")));
    }
    page.section("Deployment");
    page.add(std::move(facts));
}

void add_log(Page& page, const Replay& replay) {
    std::vector<Log> turns;
    for (const ReplayEvent& event : replay.events) {
        if (event.type == "turn" || turns.empty()) turns.emplace_back();
        if (event.type == "turn") {
            turns.back().title = event.text;
        } else {
            turns.back().lines.push_back((event.consequence ? "    " : "") + event.text);
        }
    }
    for (Log& turn : turns) page.add(std::move(turn));
}

} // namespace

std::string outcome_sentence(const ReplayStudy& study) {
    if (!study.replay.outcome) return "The battle was not finished.";
    const Outcome& outcome = *study.replay.outcome;
    const Vocabulary& words = study.matchup.system->vocabulary();
    const auto& armies = study.matchup.armies;
    const std::string result =
        outcome.winner == neither_side
            ? "A draw"
            : fmt::format("A win for {} ({})", armies[outcome.winner]->name, "AB"[outcome.winner]);
    const std::string score =
        study.matchup.scenario->has_points()
            ? fmt::format(" A scored {}, and B {}.",
                          counted(outcome.sides[0].victory_points, "victory point"),
                          outcome.sides[1].victory_points)
            : "";
    return fmt::format("{} in turn {} ({}). A lost {} of {} {}s, and B {} of {}.{}", result,
                       outcome.turns, words.endings[outcome.ending].label,
                       outcome.sides[0].casualties, armies[0]->size, words.unit,
                       outcome.sides[1].casualties, armies[1]->size, score);
}

std::string battle_title(const ReplayStudy& study) {
    const auto& armies = study.matchup.armies;
    return fmt::format("Battle {}: {} (A) against {} (B), in {}", study.battle, armies[0]->name,
                       armies[1]->name, study.matchup.scenario->name);
}

Map viewer_of(const Matchup& matchup, const std::shared_ptr<const Replay>& replay) {
    return {matchup.scenario,
            {replay, &replay->table},
            replay,
            {matchup.armies[0]->name, matchup.armies[1]->name},
            &matchup.system->vocabulary()};
}

Page page_of(const ReplayStudy& study) {
    Page page = begin_page("replay", battle_title(study), study.basis);
    page.put(replay_data(study));
    page.answer(outcome_sentence(study));
    page.add(viewer_of(study.matchup, std::make_shared<const Replay>(study.replay)));
    add_deployment(page, study);
    add_log(page, study.replay);
    page.say(outcome_sentence(study));
    add_basis(page, study.basis);
    return page;
}

} // namespace muster::report
