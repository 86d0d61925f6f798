#include "tools/workbench/game.hpp"

#include "reports/files/toml_export.hpp"
#include "reports/print/printed_units.hpp"
#include "scenarios/reader/schema/list_faults.hpp"
#include "scenarios/reader/schema/list_standing.hpp"
#include "tools/workbench/catalogue_tables.hpp"
#include "tools/workbench/json.hpp"

namespace muster::workbench {
namespace {

/// A swap has the difference between the prices of its two parts.
DataList options_data(const Catalogue& catalogue, const std::vector<int>& options) {
    const auto price = [&](std::optional<int> part) {
        return part ? catalogue.parts[*part].points : 0;
    };
    return transformed(options, [&](int option) -> Data {
        const Swap* swap = catalogue.swap_of(option);
        return Record{{"name", catalogue.word_for(option)},
                      {"title", report::printed_option(catalogue, option)},
                      {"points", price(catalogue.part_of_option(option)) -
                                     (swap != nullptr ? price(swap->dropped.part) : 0)}};
    });
}

Record choices_data(const Catalogue& catalogue) {
    const PrintTerms terms = catalogue.print_terms();
    const auto troops = transformed(catalogue.troops, [&](const UnitType& troop) {
        const PrintedProfile profile = troop.details->printed();
        const std::optional<std::vector<int>>& options = catalogue.troop_rules[*troop.base].options;
        return Record{{"name", troop.name},
                      {"title", report::printed_troop(catalogue, troop)},
                      {"points", troop.points},
                      {"profile", report::stats_text(terms, profile.stats)},
                      {"equipment", report::equipment_of(catalogue, troop, profile)},
                      {"unique", catalogue.is_unique(troop)},
                      {"options", options ? Data{options_data(catalogue, *options)} : Data{}}};
    });
    const auto factions = transformed(catalogue.factions, [&](const Faction& faction) {
        Names own;
        for (const UnitType& troop : catalogue.troops) {
            if (has_troop(catalogue, faction, troop)) own.push_back(troop.name);
        }
        return Record{
            {"name", faction.name},
            {"title", faction.title},
            {"troops", own},
            {"allies",
             transformed(faction.allies, [&](int ally) { return catalogue.factions[ally].name; })},
            {"options", options_data(catalogue, faction.options)}};
    });
    return {{"troops", troops},
            {"factions", factions},
            {"options", options_data(catalogue, catalogue.usual_options())}};
}

/// The lines with their keys spelt in one way, whatever a sheet's headings were.
DataList lines_data(const Node& list, const Army& army) {
    const Node units = with_typed_cells(*list.find("units"));
    DataList lines;
    for (const Node& written : units.children) {
        const Line& line = army.lines.at(lines.size());
        Record fields;
        for (const Node& value : written.children) {
            if (is_among(value.id, {"count", "leader", "general", "reserve", "notes"})) continue;
            fields.emplace_back(value.id, data_of(value));
        }
        fields.emplace_back("count", line.count);
        if (line.unit.leads) fields.emplace_back("leader", true);
        if (line.reserve) fields.emplace_back("reserve", true);
        lines.emplace_back(std::move(fields));
    }
    return lines;
}

DataList lists_data(const Names& lists, const Inputs& inputs) {
    const ListResolver resolver{inputs.sources.catalogue};
    return transformed(lists, [&](const std::string& name) -> Data {
        Node list;
        std::shared_ptr<const Army> army;
        const std::vector<Problem> problems = problems_in([&] {
            list = inputs.sources.documents->load({name}, FileKind::list);
            resolver.resolve(list);
            army = inputs.catalogue->read_army(list);
            inputs.require_legal(*army, 0);
        });
        if (!army)
            return Record{{"name", name}, {"title", name}, {"problems", problems_data(problems)}};
        return Record{{"name", name},
                      {"title", army->name},
                      {"problems", problems_data(problems)},
                      {"points", army->points},
                      {"faction", army->faction != nullptr ? army->faction->name : ""},
                      {"points_limit", army->points_limit},
                      {"units", lines_data(list, *army)}};
    });
}

DataList limits_data(const Catalogue& catalogue, const Army& army) {
    if (army.faction == nullptr) return {};
    return transformed(
        standings_in(catalogue, army, *army.faction), [&](const LimitStanding& each) -> Data {
            const std::string count = std::to_string(each.held.units);
            return Record{{"text", each.limit->text()},
                          {"held", each.limit->has_points_share()
                                       ? count + ", for " + share_text(each.held, army)
                                       : count},
                          {"met", each.met}};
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

EditedCatalogue::EditedCatalogue(Fields& fields) : name(word_of(fields["catalogue"].required())) {
    for (const std::string& text : words_of(fields["set"]))
        edits.push_back(Setting::parse(text, "the edit"));
}

Sources EditedCatalogue::sources(const Project& project) const {
    Sources found = gather({name}, project.documents());
    found.scenarios.clear();
    // Only what the catalogue itself holds can be saved with it.
    for (const Setting& edit : edits) {
        if (!changes_catalogue(edit))
            throw InputError(edit.place(), "that is no key of a catalogue");
        apply_setting(found.catalogue, edit);
    }
    return found;
}

Record game_data(const EditedCatalogue& edited, const Names& lists, const Project& project) {
    const Sources sources = edited.sources(project);
    const System& system = *sources.system;
    std::optional<Inputs> inputs;
    const std::vector<Problem> problems = problems_in([&] { inputs.emplace(sources); });
    const std::shared_ptr<const Catalogue> standard =
        inputs ? inputs->catalogue
               : system.read_catalogue(
                     Documents{}.load({system.default_catalogue()}, FileKind::catalogue));
    CatalogueTables shown = tables_of(sources.catalogue, inputs ? inputs->catalogue.get() : nullptr,
                                      standard->rules, problems);
    const auto text_at = [&](const char* key) {
        return sources.catalogue.find(key) != nullptr ? sources.catalogue.find(key)->text : "";
    };
    const Vocabulary& words = system.vocabulary();
    return {{"title", text_at("name")},
            {"source", text_at("source")},
            {"system", system.name()},
            {"words", Record{{"system", words.title},
                             {"unit", words.unit},
                             {"leader", words.leader},
                             {"abbreviations", words.abbreviations}}},
            {"main_stat", words.main_stat},
            {"usual_points", system.usual_points()},
            {"tables", std::move(shown.tables)},
            {"problems", problems_data(shown.problems)},
            {"warnings", shown.warnings},
            {"notes", inputs ? inputs->catalogue->skipped : Names{}},
            {"choices", inputs ? Data(choices_data(*inputs->catalogue)) : Data()},
            {"lists", inputs ? lists_data(lists, *inputs) : DataList{}}};
}

std::string edits_file(const EditedCatalogue& edited, const std::string& file,
                       const Project& project) {
    if (edited.edits.empty()) throw InputError("there are no edits to save");
    return extending_catalogue(Inputs{edited.sources(project)}, "Edited in Muster's workbench",
                               file, "edited");
}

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
