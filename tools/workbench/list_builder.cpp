#include "tools/workbench/list_builder.hpp"

#include "reports/files/toml_export.hpp"
#include "reports/print/printed_units.hpp"
#include "scenarios/reader/formats/toml.hpp"
#include "scenarios/reader/schema/list_faults.hpp"
#include "tools/workbench/json.hpp"

namespace muster::workbench {
namespace {

DataList limits_data(const Catalogue& catalogue, const Army& army) {
    if (army.faction == nullptr) return {};
    return transformed(army.faction->limits, [&](const ListLimit& limit) -> Data {
        const int count = catalogue.count_called(army, fold(limit.name));
        return Record{
            {"text", limit.text()},
            {"count", count},
            {"met", count >= limit.fewest_in(army.size) && count <= limit.most_in(army.size)}};
    });
}

/// What a typed list leaves out.
Names settings_for(const Node& list) {
    Names settings;
    for (const char* key : {"name", "faction", "points_limit"}) {
        const Node* value = list.find(key);
        if (value == nullptr) continue;
        const Setting setting = Setting::of({key}, *value, Setting::Input::list, 0);
        // A setting would read it as TOML.
        if (setting.written.starts_with('[') || setting.written.starts_with('{')) continue;
        settings.push_back(setting.text());
    }
    const auto is_typed = [](const Node& line) {
        return std::ranges::all_of(line.keys(), [](const std::string& key) {
            return is_among(key, {"troop", "count", "leader"});
        });
    };
    if (!std::ranges::all_of(list.find("units")->children, is_typed))
        settings.push_back(lines_setting(list).text());
    return settings;
}

} // namespace

Record built_list_data(const Node& list, const EditedCatalogue& edited, const Project& project) {
    const Inputs inputs{edited.sources(project)};
    const Catalogue& catalogue = *inputs.catalogue;
    const std::shared_ptr<const Army> army = catalogue.read_army(list);
    const auto lines = transformed(army->lines, [&](const Line& line) {
        return Record{{"title", report::printed_troop(catalogue, line.unit)},
                      {"points", line.points}};
    });
    const std::vector<Problem> problems = problems_in([&] { inputs.require_legal(*army, 0); });
    Names notes = army->notes;
    if (const auto trial = trial_text(catalogue, *army, inputs.vocabulary().unit))
        notes.push_back("This list is " + *trial + ".");
    return {{"points", army->points},
            {"size", army->size},
            {"sizes", std::array{catalogue.size.fewest, catalogue.size.most}},
            {"lines", lines},
            {"limits", limits_data(catalogue, *army)},
            {"notes", notes},
            {"problems", problems_data(problems)},
            {"operand", typed_text(*army)},
            {"set", settings_for(list)}};
}

std::string built_list_file(const Node& list, const EditedCatalogue& edited,
                            const std::string& file, const Project& project) {
    const Inputs inputs{edited.sources(project)};
    const std::shared_ptr<const Army> army = inputs.catalogue->read_army(list);
    inputs.require_legal(*army, 0);
    return list_file(inputs, list, "Built in Muster's workbench", file, army->name);
}

} // namespace muster::workbench
