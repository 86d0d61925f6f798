#include "tools/workbench/drawn_scenario.hpp"

#include "reports/files/toml_export.hpp"
#include "reports/formats/formats.hpp"
#include "scenarios/reader/schema/scenario_goals.hpp"
#include "tools/workbench/json.hpp"
#include "tools/workbench/table_fields.hpp"

namespace muster::workbench {
namespace {

/// The inputs with no scenario, and with only the terrain that a user's own scenario may have.
Inputs inputs_for_drawing(const EditedCatalogue& edited, const Project& project) {
    Sources sources = edited.sources(project);
    const Node written = sources.documents->load({edited.name}, FileKind::catalogue);
    if (const Node* own = written.find("terrain")) {
        std::erase_if(sources.catalogue.find("terrain")->children, [&](const Node& kind) {
            return is_shipped(kind) && own->find(kind.key) == nullptr;
        });
    }
    return Inputs{std::move(sources)};
}

std::shared_ptr<const Scenario> read_drawn(const Node& document, const Inputs& inputs) {
    return inputs.catalogue->read_scenario(document, inputs.sources.catalogue);
}

DataList zones_data(const Zones& zones) {
    return transformed(zones, [](const Box& zone) -> Data {
        return Record{{"x", std::array{zone.low.x, zone.high.x}},
                      {"y", std::array{zone.low.y, zone.high.y}}};
    });
}

Data goal_data(const SeatGoal& own, const Scenario& scenario) {
    const Goal& goal = own.goal;
    Record keys{{"do", goal_kind_names()[static_cast<int>(goal.kind)]}};
    if (goal.objective) keys.emplace_back("objective", scenario.objective_names[*goal.objective]);
    if (goal.leader || !own.who.empty()) keys.emplace_back("who", goal.leader ? "leader" : own.who);
    if (goal.count != 1) keys.emplace_back("count", goal.count);
    if (goal.kind == Goal::Kind::exit || goal.kind == Goal::Kind::carry)
        keys.emplace_back("edge", edge_names()[static_cast<int>(goal.edge)]);
    if (goal.points > 0) keys.emplace_back("points", goal.points);
    if (goal.each_turn) keys.emplace_back("each_turn", true);
    if (goal.wins) keys.emplace_back("wins", true);
    return keys;
}

/// The table's keys, with these in place of any that it has, and without those that are cleared.
Record restated(const Node* table, Record keys) {
    for (const Node& value : table != nullptr ? table->children : std::vector<Node>{}) {
        if (!value.is_none() && value.id != "wins_by" &&
            std::ranges::count(keys, value.id, &Member::key) == 0)
            keys.emplace_back(value.id, data_of(value));
    }
    return keys;
}

Record seat_data(const Node& document, const Scenario& scenario, int seat) {
    const Node* seats = document.find("seats");
    const Node* written =
        seats != nullptr && seats->children.size() == 2 ? &seats->children[seat] : nullptr;
    Record keys{{"name", scenario.seats[seat].name},
                {"deploy", zones_data(scenario.layout.zones[seat])},
                {"goals", transformed(scenario.seats[seat].goals, [&](const SeatGoal& goal) {
                     return goal_data(goal, scenario);
                 })}};
    if (const Node* reserves = written != nullptr ? written->find("reserves") : nullptr;
        reserves != nullptr && !reserves->is_none()) {
        Record zones;
        if (reserves->find("deploy") != nullptr)
            zones.emplace_back("deploy", zones_data(scenario.layout.reserves[seat].zones));
        keys.emplace_back("reserves", restated(reserves, zones));
    }
    return restated(written, keys);
}

/// A sheet may have a table of positions in place of a list.
Node with_lists(Node node) {
    for (Node& child : node.children) child = with_lists(std::move(child));
    if (node.is_table() && node.find("1") != nullptr) {
        std::ranges::sort(node.children, {}, [](const Node& item) { return position_in(item.id); });
        node.kind = Node::Kind::list;
    }
    return node;
}

/// Whatever makes the first list too small or too large to play is left out.
std::vector<int> budgets_to_try(const InputNames& names, const Project& project) {
    const Inputs inputs{gather(names, project.documents())};
    inputs.require_legal_lists();
    std::vector<int> budgets;
    for (const int percent : {40, 55, 75, 100, 130, 175, 250}) {
        const int points = inputs.armies[1]->points * percent / 100;
        const Setting budget =
            Setting::of({"points"}, Node::of_number(points), Setting::Input::list, 0);
        if (problems_in([&] { inputs.with({budget}).require_legal_lists(); }).empty())
            budgets.push_back(points);
    }
    return budgets;
}

} // namespace

Record scenario_to_draw(const std::string& name, const EditedCatalogue& edited,
                        const Project& project) {
    Inputs inputs = inputs_for_drawing(edited, project);
    Node document = Node::table();
    document.add("name", Node::of_text("My scenario"));
    if (!name.empty()) {
        // A shipped scenario may have terrain that the catalogue lacks, which is then to be mended.
        Sources sources =
            gather({.catalogue = edited.name, .scenarios = {name}, .settings = edited.edits},
                   project.documents());
        document = with_lists(with_typed_cells(sources.scenarios.front()));
        inputs = Inputs{std::move(sources)};
    }
    const std::shared_ptr<const Scenario> scenario =
        name.empty() ? read_drawn(document, inputs) : inputs.scenarios[0];
    const Layout& layout = scenario->layout;
    DataList objectives;
    for (int at = 0; at < layout.objectives.size(); ++at) {
        objectives.emplace_back(Record{{"name", scenario->objective_names[at]},
                                       {"at", layout.objectives[at].centre},
                                       {"radius", layout.objectives[at].radius},
                                       {"movable", layout.movable.has(at)}});
    }
    const Point size = layout.fixed.area().high;
    const Record keys{
        {"name", scenario->name},
        {"system", inputs.sources.system->name()},
        {"turns", scenario->fewest_turns
                      ? Data{std::array{*scenario->fewest_turns, scenario->turns}}
                      : Data{scenario->turns}},
        {"swap_seats", scenario->swap_seats},
        {"table", Record{{"width", size.x}, {"depth", size.y}}},
        {"seats", std::array{seat_data(document, *scenario, 0), seat_data(document, *scenario, 1)}},
        {"objectives", objectives}};
    return {{"drawn", restated(&document, keys)}};
}

Record drawn_scenario_data(const Node& drawn, const Names& lists, const EditedCatalogue& edited,
                           const Project& project) {
    const Inputs inputs = inputs_for_drawing(edited, project);
    const std::shared_ptr<const Scenario> bare = read_drawn(Node::table(), inputs);
    const auto kinds = transformed(bare->terrain_kinds, [&](const TerrainKind& kind) {
        const std::string& name = bare->terrain_names[kind.number];
        return Record{{"name", name},
                      {"title", in_title_case(name)},
                      {"looks", report::looks_of(kind)},
                      {"linear", kind.going == Going::linear},
                      {"road", kind.is_road()}};
    });
    std::shared_ptr<const Scenario> scenario;
    const std::vector<Problem> problems =
        problems_in([&] { scenario = read_drawn(drawn, inputs); });
    const auto goals = transformed((scenario ? scenario : bare)->seats, [](const Seat& seat) {
        return transformed(seat.goals, &SeatGoal::text);
    });

    const std::string usual = inputs.sources.system->default_scenario();
    const Node base =
        inputs.sources.documents->load({usual}, FileKind::scenario, inputs.sources.system->name());
    const std::vector<Setting> settings =
        transformed(changes_between(base, drawn).children, [](const Node& value) {
            return Setting::of({value.key}, value, Setting::Input::scenario);
        });
    Record data{{"problems", problems_data(problems)},
                {"warnings", scenario ? scenario->warnings : Names{}},
                {"goals", goals},
                {"kinds", kinds},
                {"labels", labels_data(inputs.sources.catalogue)},
                {"scenario", usual},
                {"set", texts_of(settings)}};
    if (lists.size() != 2 || !scenario) return data;
    InputNames names{edited.name, lists, {usual}, {}, edited.edits};
    names.settings.insert(names.settings.end(), settings.begin(), settings.end());
    names.settings.push_back(swapping_seats(false));
    return data + Record{{"budgets", budgets_to_try(names, project)}};
}

std::string drawn_scenario_file(const Node& drawn, const EditedCatalogue& edited,
                                const Project& project) {
    Inputs inputs = inputs_for_drawing(edited, project);
    Node& document = inputs.sources.scenarios.emplace_back(Node::table());
    document.add("format", Node::of_number(file_format));
    merge(document, drawn);
    return scenario_file(inputs, 0);
}

} // namespace muster::workbench
