#include "reports/numbers.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/sections.hpp"
#include "scenarios/reader/schema/list_faults.hpp"
#include "scenarios/reader/schema/list_standing.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

namespace muster::report {
namespace {

/// Adds the profile's rows under the unit's name, and returns its data.
DataList add_profile(Grid& grid, const std::string& name, const std::vector<Stat>& profile) {
    DataList data;
    for (const Stat& stat : profile) {
        grid.rows.push_back({data.empty() ? name : "", stat.name, stat.value, stat.origin});
        data.emplace_back(
            Record{{"name", stat.name}, {"value", stat.value}, {"origin", stat.origin}});
    }
    return data;
}

std::string titled(const UnitType& unit) {
    return unit.title() == unit.name ? unit.name : unit.name + ", " + in_quotes(unit.title());
}

Grid profile_grid() { return {{"profile", "stat", ">value", "from"}, {}}; }

/// Says whether the list is legal. Returns the reasons why it is only a trial.
Names add_legality(Page& page, const Inputs& inputs, const Army& army) {
    const std::string& noun = inputs.vocabulary().unit;
    const std::string size =
        counted(army.size, noun) +
        (army.is_priced() ? " and " + grouped(army.points) + " points" : " without points") +
        (army.points_limit ? " of " + grouped(*army.points_limit) : "");
    const std::string faction = army.faction != nullptr ? " for " + army.faction->title : "";
    const std::vector<Problem> trial = trial_faults(*inputs.catalogue, army, noun);
    if (trial.empty()) {
        page.answer(fmt::format("A legal list of {}{}, from the catalogue {}.", size,
                                faction.empty() ? "" : "," + faction, inputs.catalogue->name));
    } else {
        page.answer(fmt::format(
            "A trial list of {}, from the catalogue {}. It can be played, but it is not legal{}.",
            size, inputs.catalogue->name, faction));
    }
    if (const auto allies = allies_text(*inputs.catalogue, army)) page.say(*allies + ".");
    for (const Problem& reason : trial) page.say(reason.text() + ".");
    return transformed(trial, &Problem::message);
}

Record add_list(Page& page, const Inputs& inputs, const Army& army) {
    const Vocabulary& words = inputs.vocabulary();
    const Names trial = add_legality(page, inputs, army);
    Grid costs{{">count", "line", "made of", ">each", ">points"}, {}};
    Grid profiles = profile_grid();
    DataList lines;
    for (const Line& line : army.lines) {
        const UnitType& unit = line.unit;
        costs.rows.push_back({std::to_string(line.count),
                              titled(unit) + (line.leader ? " (" + words.leader + ")" : "") +
                                  (line.reserve ? " (reserve)" : ""),
                              unit.troop, unit.is_priced() ? grouped(unit.points) : "-",
                              points_text(line)});
        lines.emplace_back(
            Record{{"name", unit.name},
                   {"troop", unit.troop},
                   {"count", line.count},
                   {"each", unit.points},
                   {"points", line.points},
                   {"leader", line.leader},
                   {"reserve", line.reserve},
                   {"title", unit.title()},
                   {"tags", unit.labels.tags},
                   {"profile", add_profile(profiles, unit.name, unit.details->explain())}});
    }
    costs.rows.push_back({std::to_string(army.size), "in all", "", "", points_text(army)});
    page.add(std::move(costs));
    for (const std::string& note : army.notes) page.aside(note);
    if (std::ranges::any_of(army.lines, &Line::reserve))
        page.aside("Lines marked as reserves are held back only in a seat that has reserves.");
    const DataList specials = add_special_rules(
        page, *inputs.catalogue, inputs.catalogue->specials.with_states(army.specials));
    page.add(std::move(profiles));
    Names notes = army.notes;
    notes.insert(notes.end(), army.skipped.begin(), army.skipped.end());
    return {{"legal", trial.empty()},
            {"trial", trial},
            {"points", army.points},
            {"priced", army.is_priced()},
            {"size", army.size},
            {"lines", lines},
            {"notes", notes},
            {"faction", army.faction != nullptr ? Data{army.faction->name} : Data{}},
            {"points_limit", army.points_limit},
            {"specials", specials}};
}

/// The keys under an entry that each place gave.
using KeysByPlace = std::map<std::string, Names>;

void add_keys(KeysByPlace& keys, const Node& node, const std::string& key, const Place& entry) {
    if (node.children.empty()) {
        // An entry's values in one file are listed together, at its own line.
        Names& own =
            keys[(node.place.file == entry.file && node.place.sheet == entry.sheet ? entry
                                                                                   : node.place)
                     .text()];
        if (own.empty() || own.back() != key) own.push_back(key);
    }
    for (const Node& child : node.children)
        add_keys(keys, child, key.empty() ? child.key : key, entry);
}

/// Which file gave each value. The text shows it only for a catalogue that has several.
DataList add_origins(Page& page, const Node& catalogue) {
    Grid grid{{"entry", "written in", "keys"}, {}};
    DataList data;
    std::set<std::string> files;
    for (const Node& table : catalogue.children) {
        if (table.id == "terrain") continue; // it gives a profile nothing
        for (const Node& entry : table.children) {
            KeysByPlace places;
            add_keys(places, entry, "", entry.place);
            const std::string item = table.key + "." + entry.key;
            for (auto& [place, keys] : places) {
                std::erase(keys, "");
                files.insert(place.substr(0, std::min(place.rfind(':'), place.rfind('#'))));
                grid.rows.push_back({item, place, joined(keys, ", ")});
                data.emplace_back(Record{{"item", item}, {"place", place}, {"keys", keys}});
            }
        }
    }
    if (files.size() > 1) page.add(std::move(grid));
    return data;
}

Record add_catalogue(Page& page, const Inputs& inputs) {
    const Catalogue& catalogue = *inputs.catalogue;
    page.answer(fmt::format("A valid {} catalogue, with {} and {}.", inputs.vocabulary().title,
                            counted(std::ssize(catalogue.parts), "priced part"),
                            counted(std::ssize(catalogue.troops), "troop")));
    const DataList specials = add_special_rules(page, catalogue);
    const DataList factions = add_factions(page, catalogue);
    const DataList troop_rules = add_troop_rules(page, catalogue);
    Grid profiles = profile_grid();
    DataList troops;
    for (const UnitType& troop : catalogue.troops) {
        const std::vector<Stat> profile = troop.details->explain();
        troops.emplace_back(Record{{"name", troop.name},
                                   {"points", troop.points},
                                   {"title", troop.title()},
                                   {"tags", troop.labels.tags},
                                   {"profile", add_profile(profiles, titled(troop), profile)}});
    }
    if (!troops.empty()) page.add(std::move(profiles));
    return {{"troops", troops},
            {"notes", catalogue.skipped},
            {"origins", add_origins(page, inputs.sources.catalogue)},
            {"specials", specials},
            {"factions", factions},
            {"troop_rules", troop_rules}};
}

Record add_file(Page& page, const CheckedFile& file) {
    switch (file.kind) {
    case FileKind::list: return add_list(page, *file.inputs, *file.army);
    case FileKind::scenario: return add_scenario(page, file);
    case FileKind::catalogue: return add_catalogue(page, *file.inputs);
    default: page.answer("A valid " + file.inputs->vocabulary().title + " commander."); return {};
    }
}

} // namespace

Page page_of(const std::vector<CheckedFile>& files, const std::string& command) {
    Page page = begin_page(command, "");
    DataList entries;
    for (const CheckedFile& file : files) {
        const Heading& heading = file.heading();
        const std::string& argument = file.argument;
        page.section(escaped(argument) + (argument == heading.name ? "" : ": " + heading.name));
        const Catalogue& catalogue = *file.inputs->catalogue;
        const Record about{{"name", heading.name},
                           {"kind", kind_name(file.kind)},
                           {"file", argument},
                           {"system", catalogue.system},
                           {"hash", fmt::format("{:016x}", heading.hash)},
                           {"source", heading.source},
                           {"settings", texts_of(file.inputs->sources.names.settings)},
                           {"warnings", heading.warnings}};
        entries.emplace_back(about + add_file(page, file));
        for (const std::string& note : heading.skipped) page.aside("Note: " + note + ".");
        for (const std::string& warning : heading.warnings) page.warn(warning);
        const std::string& source = file.kind == FileKind::list ? catalogue.source : heading.source;
        if (!source.empty()) page.aside("Source: " + source);
    }
    page.put({{"files", entries}});
    return page;
}

} // namespace muster::report
