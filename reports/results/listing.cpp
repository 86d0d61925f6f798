#include "reports/results/listing.hpp"

#include "reports/numbers.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/sections.hpp"

namespace muster::report {
namespace {

void add_shipped(Page& page, const System& system, FileKind kind, DataList& items) {
    const bool lists = kind == FileKind::list;
    Grid grid{
        lists ? Names{"", ">points", ">" + system.vocabulary().unit + "s", ""} : Names{"", ""}, {}};
    for (const std::string& name : shipped_names(kind, system.name())) {
        const auto documents = std::make_shared<Documents>();
        const Node document = documents->load({name}, kind, system.name());
        const Node* note = document.find("description");
        const std::string description = note != nullptr ? note->text : "";
        Record item{{"name", name},
                    {"kind", kind_name(kind)},
                    {"system", system.name()},
                    {"description", description}};
        Names& row = grid.rows.emplace_back(Names{name});
        if (lists) {
            const Inputs inputs{gather({.lists = {name}}, documents)};
            const Army& army = *inputs.armies[0];
            row.insert(row.end(), {grouped(army.points), grouped(army.size)});
            item.insert(item.end(), {{"points", army.points}, {"size", army.size}});
        }
        row.push_back(description);
        items.emplace_back(std::move(item));
    }
    page.section(system.vocabulary().title + " " + kind_name(kind) + "s");
    page.add(std::move(grid));
}

/// For a troop that is made of no other parts.
Names stats_of(const UnitType& troop) {
    Names stats;
    for (const Stat& stat : troop.details->explain()) {
        if (stat.name != "points") stats.push_back(stat.name + " " + stat.value);
    }
    return stats;
}

Page shipped_page(FileKind kind, const System* only) {
    Page page = begin_page("list", "");
    DataList items;
    for (const System* system : systems()) {
        if (only != nullptr && system != only) continue;
        for (const FileKind each :
             {FileKind::catalogue, FileKind::list, FileKind::scenario, FileKind::commander}) {
            if (kind == FileKind::any || kind == each) add_shipped(page, *system, each, items);
        }
    }
    page.aside(
        "All shipped profiles and points are house values, not the publishers'. See also "
        "'muster list troops' and 'muster list rules'; 'muster list NAME' prints a file to copy.");
    page.put({{"items", items}});
    return page;
}

Page troops_page(const Inputs& inputs) {
    const Catalogue& catalogue = *inputs.catalogue;
    Page page = begin_page("list", "The troops and parts of " + catalogue.name,
                           {std::make_shared<const Inputs>(inputs)});
    Grid troops{{"troop", ">points", "made of"}, {}};
    DataList troop_data;
    for (const UnitType& troop : catalogue.troops) {
        const Names items = catalogue.items_of(troop);
        Names parts;
        for (const std::string& item : items) parts.push_back(item.substr(item.find('.') + 1));
        if (catalogue.is_own_part(troop)) parts = stats_of(troop);
        troops.rows.push_back({troop.name, grouped(troop.points), joined(parts, ", ")});
        troop_data.emplace_back(Record{{"name", troop.name},
                                       {"points", troop.points},
                                       {"parts", items},
                                       {"title", troop.title()},
                                       {"tags", troop.labels.tags}});
    }
    Grid parts{{"part", ">points"}, {}};
    DataList part_data;
    for (const PricedPart& part : catalogue.parts) {
        const std::string& title = part.labels.title;
        if (!is_troop_item(part.item))
            parts.rows.push_back(
                {part.item + (title.empty() ? "" : " (" + title + ")"), grouped(part.points)});
        part_data.emplace_back(Record{{"item", part.item},
                                      {"points", part.points},
                                      {"title", title.empty() ? part.name() : title},
                                      {"tags", part.labels.tags}});
    }
    page.add(std::move(troops));
    page.add(std::move(parts));
    if (!catalogue.source.empty()) page.aside("Source: " + catalogue.source);
    page.put({{"troops", troop_data}, {"parts", part_data}});
    return page;
}

Page list_rules_page(const std::string& topic, const Inputs& inputs) {
    const Catalogue& catalogue = *inputs.catalogue;
    Page page = begin_page("list", "The " + topic + " of " + catalogue.name,
                           {std::make_shared<const Inputs>(inputs)});
    const DataList items =
        topic == "factions" ? add_factions(page, catalogue) : add_special_rules(page, catalogue);
    if (items.empty()) page.say("The catalogue has none.");
    if (!catalogue.source.empty()) page.aside("Source: " + catalogue.source);
    page.put({{topic, items}});
    return page;
}

Page keys_page(const std::string& topic, const std::vector<KeyInfo>& keys) {
    Page page = begin_page("list", "");
    Grid grid{{"[" + topic + "] key", ">default", "meaning"}, {}};
    DataList items;
    for (const KeyInfo& key : keys) {
        std::string meaning =
            key.meaning + (key.ruling ? " (our ruling: " + key.allowed + ")" : "");
        if (key.value != key.standard) meaning += ". Set to " + key.value + " here";
        grid.rows.push_back({key.key, key.standard, meaning});
        items.emplace_back(Record{{"name", key.key},
                                  {"value", key.value},
                                  {"default", key.standard},
                                  {"allowed", key.allowed},
                                  {"ruling", key.ruling},
                                  {"meaning", key.meaning}});
    }
    page.add(std::move(grid));
    page.put({{topic, items}});
    return page;
}

Page features_page(const TrainingTerms& terms) {
    Page page = begin_page("list", "");
    Grid grid{{"feature", "meaning"}, {}};
    DataList items;
    for (const Feature& feature : terms.features) {
        grid.rows.push_back({feature.key, feature.meaning});
        items.emplace_back(Record{{"name", feature.key}, {"meaning", feature.meaning}});
    }
    page.add(std::move(grid));
    page.aside(
        "These weights depend on them: " +
        listed(transformed(terms.weights,
                           [](const TrainedWeight& weight) { return std::string{weight.key}; })) +
        ".");
    page.put({{"features", items}});
    return page;
}

} // namespace

Names list_topics() {
    return {"catalogues", "lists",    "scenarios", "commanders", "troops",
            "specials",   "factions", "rules",     "weights",    "features"};
}

std::optional<Page> topic_page(const std::string& asked, const System* system,
                               const std::function<Inputs()>& read) {
    const std::string topic = fold(asked);
    if (asked.empty()) return shipped_page(FileKind::any, system);
    const Names topics = list_topics();
    const auto place = std::ranges::find(topics, topic) - topics.begin();
    if (place == std::ssize(topics)) return std::nullopt;
    if (place < static_cast<int>(FileKind::any))
        return shipped_page(static_cast<FileKind>(place), system);
    const Inputs inputs = read();
    if (topic == "troops") return troops_page(inputs);
    if (topic == "features") return features_page(inputs.sources.system->training_terms());
    if (topic == "specials" || topic == "factions") return list_rules_page(topic, inputs);
    return keys_page(topic,
                     topic == "rules" ? inputs.catalogue->rules : inputs.commanders[0]->weights);
}

Page starter_page(const std::string& folder, const StarterProject& project,
                  const FrontEnd& front_end) {
    const Suggestion check{
        "check",
        {.lists = {project.catalogue, project.lists[0], project.lists[1], project.scenario}}};
    const Suggestion duel{"duel", {.lists = project.lists, .scenarios = {project.scenario}}};
    Page page;
    page.say("Wrote " + listed(project.files) + " in " + folder +
             ". Their numbers are house values: type your own over them.");
    page.section("Try next");
    page.add(Commands{{{"", "cd " + shell_word(folder)},
                       {"see what your files say", front_end.command(check)},
                       {"play them", front_end.command(duel)}}});
    return page;
}

} // namespace muster::report
