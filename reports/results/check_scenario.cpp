// What `check` says of a scenario.

#include "reports/results/sections.hpp"
#include "scenarios/reader/schema/scenario_goals.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

std::string span_text(float from, float to) { return fmt::format("{} to {}", from, to); }

DataList zones_data(const Zones& zones) {
    return transformed(zones, [](const Box& zone) -> Data {
        return Record{{"x", DataList{zone.low.x, zone.high.x}},
                      {"y", DataList{zone.low.y, zone.high.y}}};
    });
}

Names special_names(const Scenario& scenario, const std::vector<int>& places) {
    return transformed(places, [&](int place) { return scenario.catalogue->specials[place].name; });
}

void add_scenario_summary(Page& page, const Scenario& scenario, const Vocabulary& words) {
    const Layout& layout = scenario.layout;
    const Point size = layout.fixed.area().high;
    Names features{counted(layout.fixed.all().size(), "fixed terrain piece"),
                   fmt::format("{} to {} random ones", layout.random.fewest, layout.random.most)};
    if (!layout.objectives.empty())
        features.push_back(counted(layout.objectives.size(), "objective"));
    page.answer(fmt::format("A valid {} scenario of {} on a table of {} by {} cm, with {}.",
                            words.title, scenario.length_text(), size.x, size.y, listed(features)));
    Names facts;
    if (scenario.fewest_turns) facts.emplace_back("Each of those lengths is equally likely.");
    if (scenario.first_seat) {
        facts.push_back("The seat '" + scenario.seats[*scenario.first_seat].name +
                        "' goes first in turn 1.");
    }
    if (!scenario.swap_seats) facts.emplace_back("The first list always takes the first seat.");
    if (!facts.empty()) page.say(joined(facts, " "));
}

void add_zones(Page& page, const Scenario& scenario, const Vocabulary& words) {
    Grid grid{{"seat", "deploys at x", "and y", words.unit + "s"}, {}};
    for (int at = 0; const Seat& seat : scenario.seats) {
        for (bool first = true; const Box& zone : scenario.layout.zones[at++]) {
            grid.rows.push_back(
                {first ? seat.name : "", span_text(zone.low.x, zone.high.x),
                 span_text(zone.low.y, zone.high.y),
                 first ? fmt::format("{} to {}", seat.size.fewest, seat.size.most) : ""});
            first = false;
        }
    }
    page.add(std::move(grid));
}

std::string reserves_sentence(const Reserves& reserves, const Seat& seat, const Vocabulary& words) {
    const Names places = transformed(reserves.zones, [](const Box& zone) {
        return "at x " + span_text(zone.low.x, zone.high.x) + " and y " +
               span_text(zone.low.y, zone.high.y);
    });
    const std::string when =
        reserves.roll == 0
            ? fmt::format("in turn {}", reserves.turn)
            : fmt::format("from turn {}, on a roll of {} or more", reserves.turn, reserves.roll);
    return fmt::format("In the seat '{}', {}% of the {}s arrive {}, {}.", seat.name, reserves.share,
                       words.unit, when, joined(places, ", or "));
}

DataList add_free_units(Page& page, const Seat& seat) {
    Grid grid{{"free in the seat '" + seat.name + "'", "stat", ">value", "from"}, {}};
    DataList data;
    for (const Line& line : seat.units) {
        std::string name = fmt::format("{} {}", line.count, line.unit.title());
        for (const Stat& stat : line.unit.details->explain()) {
            if (stat.name != "points")
                grid.rows.push_back({std::exchange(name, ""), stat.name, stat.value, stat.origin});
        }
        data.emplace_back(Record{{"name", line.unit.name}, {"count", line.count}});
    }
    if (!data.empty()) page.add(std::move(grid));
    return data;
}

DataList add_goal_list(Page& page, const Seat& seat) {
    if (!seat.goals.empty()) {
        page.say("The goals of the seat '" + seat.name + "' are these.");
        page.add(Bullets{transformed(seat.goals, &SeatGoal::text)});
    }
    return transformed(seat.goals, [](const SeatGoal& own) -> Data {
        return Record{{"text", own.text},
                      {"do", goal_kind_names()[static_cast<int>(own.goal.kind)]},
                      {"points", own.goal.points},
                      {"each_turn", own.goal.each_turn},
                      {"wins", own.goal.wins}};
    });
}

Record add_seat(Page& page, const Scenario& scenario, int at, const Vocabulary& words) {
    const Seat& seat = scenario.seats[at];
    const Reserves& reserves = scenario.layout.reserves[at];
    Data held_back;
    if (reserves.share > 0) {
        page.say(reserves_sentence(reserves, seat, words));
        held_back = Record{{"turn", reserves.turn},
                           {"share", reserves.share},
                           {"roll", reserves.roll == 0 ? Data{} : Data{reserves.roll}},
                           {"deploy", zones_data(reserves.zones)}};
    }
    const Names specials = special_names(scenario, seat.specials);
    if (!specials.empty()) {
        page.say(fmt::format("Every {} in the seat '{}' has {}.", words.unit, seat.name,
                             listed(specials)));
    }
    const DataList goals = add_goal_list(page, seat);
    const DataList units = add_free_units(page, seat);
    return {{"name", seat.name},     {"deploy", zones_data(scenario.layout.zones[at])},
            {"reserves", held_back}, {"specials", specials},
            {"units", units},        {"goals", goals}};
}

DataList add_objectives(Page& page, const Scenario& scenario) {
    Grid grid{{"objective", "at", ">radius", ""}, {}};
    DataList data;
    for (int at = 0; const Circle objective : scenario.layout.objectives) {
        const bool movable = scenario.layout.movable.has(at);
        const std::string& name = scenario.objective_names[at++];
        const auto [x, y] = objective.centre;
        grid.rows.push_back({name, fmt::format("{}, {}", x, y), fmt::format("{}", objective.radius),
                             movable ? "it can be carried" : ""});
        data.emplace_back(Record{{"name", name},
                                 {"at", DataList{x, y}},
                                 {"radius", objective.radius},
                                 {"movable", movable}});
    }
    if (!data.empty()) page.add(std::move(grid));
    return data;
}

/// The rules whose values are not the catalogue's.
DataList add_changed_rules(Page& page, const Scenario& scenario, const Catalogue& catalogue) {
    if (!scenario.catalogue) return {};
    Grid grid{{"changed rule", ">here", ">in the catalogue", "meaning"}, {}};
    DataList data;
    for (std::size_t at = 0; const KeyInfo& rule : scenario.catalogue->rules) {
        const std::string& usual = catalogue.rules[at++].value;
        if (rule.value == usual) continue;
        grid.rows.push_back({rule.key, rule.value, usual, rule.meaning});
        data.emplace_back(Record{{"name", rule.key}, {"value", rule.value}, {"usual", usual}});
    }
    if (!data.empty()) page.add(std::move(grid));
    return data;
}

DataList add_scenario_specials(Page& page, const Scenario& scenario) {
    if (!scenario.catalogue) return {};
    std::vector<int> places = scenario.seats[0].all_specials();
    for (const int place : scenario.seats[1].all_specials()) {
        if (std::ranges::count(places, place) == 0) places.push_back(place);
    }
    return add_special_rules(page, *scenario.catalogue, places);
}

void add_house_terrain(Page& page, const Scenario& scenario) {
    std::vector<TerrainKind> kinds{scenario.layout.random.kinds.begin(),
                                   scenario.layout.random.kinds.end()};
    for (const int piece : scenario.layout.fixed.all())
        kinds.push_back(scenario.layout.fixed[piece].kind);
    Names notes;
    for (const TerrainKind& kind : kinds) {
        Names effects;
        if (kind.move_percent != 100)
            effects.push_back(fmt::format("moves at {}% of its speed", kind.move_percent));
        if (kind.high) effects.emplace_back("sees and is seen over terrain that is not high");
        const std::string note = fmt::format("On '{}', a unit {}.",
                                             scenario.terrain_names[kind.number], listed(effects));
        if (!effects.empty() && !is_among(note, notes)) notes.push_back(note);
    }
    if (!notes.empty()) page.aside("House rules of ours: " + joined(notes, " "));
}

} // namespace

Record add_scenario(Page& page, const CheckedFile& file) {
    const Scenario& scenario = *file.scenario;
    const Vocabulary& words = file.inputs->vocabulary();
    add_scenario_summary(page, scenario, words);
    page.add(Map{file.scenario, file.table, nullptr, {}});
    add_zones(page, scenario, words);
    const DataList objectives = add_objectives(page, scenario);
    DataList seats;
    for (int seat = 0; seat < 2; ++seat) seats.emplace_back(add_seat(page, scenario, seat, words));
    const DataList rules = add_changed_rules(page, scenario, *file.inputs->catalogue);
    const DataList specials = add_scenario_specials(page, scenario);
    add_house_terrain(page, scenario);
    return {{"turns", scenario.turns},
            {"fewest_turns", scenario.fewest_turns.value_or(scenario.turns)},
            {"first_turn",
             scenario.first_seat ? Data{scenario.seats[*scenario.first_seat].name} : Data{}},
            {"seats", seats},
            {"objectives", objectives},
            {"rules", rules},
            {"specials", specials}};
}

} // namespace muster::report
